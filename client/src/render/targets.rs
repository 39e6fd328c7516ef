//! The images that one view is drawn into.

use anyhow::Result;
use glium::framebuffer::{DepthRenderBuffer, MultiOutputFrameBuffer, SimpleFrameBuffer};
use glium::texture::{DepthFormat, MipmapsOption, Texture2d, UncompressedFloatFormat as Format};

use super::Gl;

pub(super) struct Targets {
    /// Linear light, which may be brighter than white.
    pub(super) colour: Texture2d,
    /// What the outlines are found from: one over the depth, and a number for each part of a model.
    pub(super) shape: Texture2d,
    depth: DepthRenderBuffer,
}

impl Targets {
    pub(super) fn new(gl: &Gl, (width, height): (u32, u32)) -> Result<Self> {
        let image = |format| {
            Texture2d::empty_with_format(gl, format, MipmapsOption::NoMipmap, width, height)
        };
        Ok(Self {
            colour: image(Format::F16F16F16F16)?,
            shape: image(Format::F32F32)?,
            depth: DepthRenderBuffer::new(gl, DepthFormat::I24, width, height)?,
        })
    }

    pub(super) fn size(&self) -> (u32, u32) {
        self.colour.dimensions()
    }

    pub(super) fn for_solids(&self, gl: &Gl) -> Result<MultiOutputFrameBuffer<'_>> {
        let outputs = [("colour", &self.colour), ("shape", &self.shape)];
        Ok(MultiOutputFrameBuffer::with_depth_buffer(
            gl,
            outputs,
            &self.depth,
        )?)
    }

    pub(super) fn for_colour(&self, gl: &Gl) -> Result<SimpleFrameBuffer<'_>> {
        Ok(SimpleFrameBuffer::with_depth_buffer(
            gl,
            &self.colour,
            &self.depth,
        )?)
    }
}
