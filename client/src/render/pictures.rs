//! A model's textures on the graphics card.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use glium::Surface;
use glium::framebuffer::SimpleFrameBuffer;
use glium::texture::{
    CubeLayer, Cubemap, MipmapsOption, RawImage2d, Texture2d, UncompressedFloatFormat,
};
use glium::uniforms::MagnifySamplerFilter;
use image::RgbaImage;
use image::imageops::{crop_imm, thumbnail};
use rayon::prelude::*;
use treadfall_shared::content::{Environment, Model};
use treadfall_shared::text::plain;

use super::Gl;

const FACES: [CubeLayer; 6] = [
    CubeLayer::PositiveX,
    CubeLayer::NegativeX,
    CubeLayer::PositiveY,
    CubeLayer::NegativeY,
    CubeLayer::PositiveZ,
    CubeLayer::NegativeZ,
];
const LARGEST_FACE: u32 = 256;
/// Pictures are decoded side by side, but only this many are held at once.
const DECODED_AT_ONCE: usize = 4;

/// Those that could be decoded, by their numbers in the model.
#[derive(Default)]
pub(super) struct Pictures {
    pub(super) flat: BTreeMap<usize, Texture2d>,
    pub(super) cubes: BTreeMap<usize, Cubemap>,
}

impl Pictures {
    pub(super) fn of(gl: &Gl, model: &Model) -> Self {
        let mut pictures = Self::default();
        let numbers = Vec::from_iter(0..model.picture_count());
        for group in numbers.chunks(DECODED_AT_ONCE) {
            let decoded: Vec<_> = group
                .par_iter()
                .map(|&index| model.picture(index))
                .collect();
            for (&index, picture) in group.iter().zip(decoded) {
                let is_cube = model
                    .materials
                    .iter()
                    .any(|material| material.environment == Some(Environment::Cube(index)));
                if let Err(error) =
                    picture.and_then(|picture| pictures.add(gl, index, picture, is_cube))
                {
                    tracing::warn!(
                        "{}; a plain colour is used",
                        plain(&format!("{error:#}"), 400)
                    );
                }
            }
        }
        pictures
    }

    fn add(&mut self, gl: &Gl, index: usize, picture: RgbaImage, is_cube: bool) -> Result<()> {
        let size = picture.dimensions();
        if is_cube {
            let face = |face: usize, side| {
                thumbnail(
                    &*crop_imm(&picture, face as u32 * size.1, 0, size.1, size.1),
                    side,
                    side,
                )
                .into_raw()
            };
            self.cubes.insert(
                index,
                cube(gl, 1 << size.1.min(LARGEST_FACE).ilog2(), face)?,
            );
        } else {
            self.flat.insert(
                index,
                Texture2d::new(gl, RawImage2d::from_raw_rgba(picture.into_raw(), size))?,
            );
        }
        Ok(())
    }
}

/// `face` gives the RGBA bytes of the face with some number, at some width.
pub(super) fn cube(gl: &Gl, side: u32, face: impl Fn(usize, u32) -> Vec<u8>) -> Result<Cubemap> {
    let format = UncompressedFloatFormat::U8U8U8U8;
    let cube = Cubemap::empty_with_format(gl, format, MipmapsOption::EmptyMipmaps, side)?;
    for level in 0..=side.ilog2() {
        let side = side >> level;
        let target = cube.mipmap(level).context("a cube map lacks a level")?;
        for (number, layer) in FACES.into_iter().enumerate() {
            // glium cannot write a cube's face, only draw on it.
            let flat = Texture2d::with_format(
                gl,
                RawImage2d::from_raw_rgba(face(number, side), (side, side)),
                format,
                MipmapsOption::NoMipmap,
            )?;
            flat.as_surface().fill(
                &SimpleFrameBuffer::new(gl, target.image(layer))?,
                MagnifySamplerFilter::Nearest,
            );
        }
    }
    Ok(cube)
}
