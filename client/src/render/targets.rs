//! The images that one view is drawn into. Every view takes its turn with the same ones.

use anyhow::Result;
use glam::UVec2;
use glium::framebuffer::{DepthRenderBuffer, MultiOutputFrameBuffer, SimpleFrameBuffer};
use glium::texture::{DepthFormat, MipmapsOption, Texture2d, UncompressedFloatFormat as Format};
use glium::uniforms::Uniforms;
use glium::{Surface, uniform};

use super::pass::{blended, exact};
use super::{Gl, Quality};

/// The glow is this many times smaller than the view.
const GLOW_STEP: u32 = 4;

pub(super) struct Light {
    pub(super) image: Texture2d,
    /// The view's pixels along a side of each of its own.
    step: u32,
}

pub(super) struct Targets {
    /// What each solid surface is like, as `solid.glsl` notes it.
    shape: Texture2d,
    pub(super) albedo: Texture2d,
    normal: Texture2d,
    emission: Texture2d,
    depth: DepthRenderBuffer,
    /// What reaches those surfaces, and the sun's share: coarsely, and at the highest quality finely.
    pub(super) coarse_light: Light,
    pub(super) fine_light: Option<Light>,
    /// Linear light, which may be brighter than white.
    pub(super) colour: Texture2d,
    /// A blur goes from each of these to the other.
    pub(super) glows: [Texture2d; 2],
    /// In display colours.
    pub(super) shown: Texture2d,
}

impl Targets {
    pub(super) fn new(gl: &Gl, size: UVec2, quality: Quality) -> Result<Self> {
        let image = |format, step| {
            Texture2d::empty_with_format(
                gl,
                format,
                MipmapsOption::NoMipmap,
                size.x.div_ceil(step),
                size.y.div_ceil(step),
            )
        };
        let light = |step| image(Format::F16F16F16F16, step).map(|image| Light { image, step });
        Ok(Self {
            shape: image(Format::F32, 1)?,
            albedo: image(
                if quality == Quality::Low {
                    Format::U8U8U8U8
                } else {
                    Format::U10U10U10U2
                },
                1,
            )?,
            normal: image(Format::U8U8U8U8, 1)?,
            emission: image(Format::U8U8U8U8, 1)?,
            depth: DepthRenderBuffer::new(gl, DepthFormat::I24, size.x, size.y)?,
            coarse_light: light(quality.light_step())?,
            fine_light: (quality == Quality::High).then(|| light(1)).transpose()?,
            colour: image(Format::F16F16F16F16, 1)?,
            glows: [
                image(Format::F16F16F16F16, GLOW_STEP)?,
                image(Format::F16F16F16F16, GLOW_STEP)?,
            ],
            shown: image(Format::U8U8U8U8, 1)?,
        })
    }

    pub(super) fn size(&self) -> UVec2 {
        self.colour.dimensions().into()
    }

    /// Empty, to draw solid things into.
    pub(super) fn begin(&self, gl: &Gl) -> Result<MultiOutputFrameBuffer<'_>> {
        self.with_depth(gl, &self.shape)?
            .clear_color_and_depth((0.0, 0.0, 0.0, 0.0), 1.0);
        let outputs = [
            ("shape_out", &self.shape),
            ("albedo_out", &self.albedo),
            ("normal_out", &self.normal),
            ("glow_out", &self.emission),
        ];
        Ok(MultiOutputFrameBuffer::with_depth_buffer(
            gl,
            outputs,
            &self.depth,
        )?)
    }

    pub(super) fn with_depth<'a>(
        &'a self,
        gl: &Gl,
        image: &'a Texture2d,
    ) -> Result<SimpleFrameBuffer<'a>> {
        Ok(SimpleFrameBuffer::with_depth_buffer(
            gl,
            image,
            &self.depth,
        )?)
    }

    /// Those of `surfaces.glsl`, for a pass that writes or reads `light`.
    pub(super) fn surfaces<'a>(&'a self, light: &'a Light) -> impl Uniforms {
        uniform! {
        shapes: exact(&self.shape),
        albedos: exact(&self.albedo),
        normals: exact(&self.normal),
        glows: exact(&self.emission),
        pixel_size: self.size().as_vec2().recip().to_array(),
        arriving: if light.step > 1 { blended(&light.image) } else { exact(&light.image) },
        light_step: light.step as f32,
        square_size: UVec2::from(light.image.dimensions()).as_vec2().recip().to_array(),
        }
    }
}
