//! The baked cube maps on the graphics card. A view reflects the two that are nearest to its camera.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;
use glium::Surface;
use glium::framebuffer::SimpleFrameBuffer;
use glium::texture::{
    CubeLayer, Cubemap, MipmapsOption, RawImage2d, Texture2d, UncompressedFloatFormat,
};
use glium::uniforms::MagnifySamplerFilter;

use super::Gl;
use crate::bake::{Baked, Reflection};
use crate::scene::Ambience;

const FORMAT: UncompressedFloatFormat = UncompressedFloatFormat::F16F16F16F16;
const FACES: [CubeLayer; 6] = [
    CubeLayer::PositiveX,
    CubeLayer::NegativeX,
    CubeLayer::PositiveY,
    CubeLayer::NegativeY,
    CubeLayer::PositiveZ,
    CubeLayer::NegativeZ,
];

pub(super) struct Reflections {
    uploaded: Option<Arc<Baked>>,
    /// Each is scaled to a mean brightness of one, since the light on a surface sets its strength.
    cubes: Vec<(Vec3, Cubemap)>,
    plain: Cubemap,
    /// From 0 to 1, as they fade in.
    strength: f32,
}

pub(super) struct Reflected<'a> {
    pub(super) cubes: [&'a Cubemap; 2],
    /// What these leave of a whole is reflected as plain white.
    pub(super) shares: [f32; 2],
}

impl Reflections {
    pub(super) fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            uploaded: None,
            cubes: Vec::new(),
            plain: upload(gl, &[vec![Vec3::ONE; 6]], 1.0)?,
            strength: 0.0,
        })
    }

    pub(super) fn update(&mut self, gl: &Gl, ambience: &Ambience) -> Result<()> {
        self.strength = 1.0 - ambience.lingering;
        if self.uploaded.as_ref().map(Arc::as_ptr) != ambience.now.as_ref().map(Arc::as_ptr) {
            let cube = |reflection: &Reflection| {
                Ok((
                    reflection.position,
                    upload(gl, &reflection.levels, reflection.mean_brightness())?,
                ))
            };
            self.cubes = ambience
                .now
                .iter()
                .flat_map(|baked| &baked.reflections)
                .map(cube)
                .collect::<Result<_>>()?;
            self.uploaded.clone_from(&ambience.now);
        }
        Ok(())
    }

    pub(super) fn seen_from(&self, eye: Vec3) -> Reflected<'_> {
        let mut nearest: Vec<_> = self
            .cubes
            .iter()
            .map(|(position, cube)| (1.0 / position.distance(eye).max(0.1), cube))
            .collect();
        nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [first, second, third] =
            [0, 1, 2].map(|rank| nearest.get(rank).copied().unwrap_or((0.0, &self.plain)));
        // The second has no weight left by the time that the third takes its place.
        let weights = [first.0 - third.0, second.0 - third.0];
        let total = (weights[0] + weights[1]).max(1e-9);
        Reflected {
            cubes: [first.1, second.1],
            shares: weights.map(|weight| self.strength * weight / total),
        }
    }
}

fn upload(gl: &Gl, levels: &[Vec<Vec3>], brightness: f32) -> Result<Cubemap> {
    let side = 1 << (levels.len() - 1);
    let cube = Cubemap::empty_with_format(gl, FORMAT, MipmapsOption::EmptyMipmaps, side)?;
    for (level, pixels) in (0..).zip(levels) {
        let (side, target) = (
            side >> level,
            cube.mipmap(level).context("a cube map lacks a level")?,
        );
        for (face, pixels) in FACES.into_iter().zip(pixels.chunks(pixels.len() / 6)) {
            let pixels: Vec<_> = pixels
                .iter()
                .flat_map(|pixel| (pixel / brightness.max(1e-6)).to_array())
                .collect();
            // glium cannot write a cube's face, only draw on it.
            let flat = Texture2d::with_format(
                gl,
                RawImage2d::from_raw_rgb(pixels, (side, side)),
                FORMAT,
                MipmapsOption::NoMipmap,
            )?;
            flat.as_surface().fill(
                &SimpleFrameBuffer::new(gl, target.image(face))?,
                MagnifySamplerFilter::Nearest,
            );
        }
    }
    Ok(cube)
}
