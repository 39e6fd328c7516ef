//! The baked cube maps on the graphics card. A view reflects the two that are nearest to its camera.

use std::sync::Arc;

use anyhow::Result;
use egui::ecolor::gamma_u8_from_linear_f32;
use glam::Vec3;
use glium::texture::Cubemap;

use super::Gl;
use super::pictures::cube;
use crate::bake::{Baked, Reflection};
use crate::scene::Ambience;

pub(super) struct Reflections {
    uploaded: Option<Arc<Baked>>,
    /// Each is scaled to a mean of white, since the light on a surface gives it its strength and its tint.
    cubes: Vec<(Vec3, Cubemap)>,
    plain: Cubemap,
    /// From 0 to 1, as they fade in.
    strength: f32,
}

#[derive(Clone, Copy)]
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
            plain: cube(gl, 1, |_, _| vec![0; 4])?,
            strength: 0.0,
        })
    }

    pub(super) fn update(&mut self, gl: &Gl, ambience: &Ambience) -> Result<()> {
        self.strength = 1.0 - ambience.lingering;
        if self.uploaded.as_ref().map(Arc::as_ptr) != ambience.now.as_ref().map(Arc::as_ptr) {
            let cube = |reflection: &Reflection| Ok((reflection.position, upload(gl, reflection)?));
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

fn upload(gl: &Gl, reflection: &Reflection) -> Result<Cubemap> {
    // As `material.glsl` has it, a picture's white is four times the mean.
    let mean = reflection.mean();
    let white = 4.0 * mean.max(Vec3::splat(0.2 * mean.max_element() + 1e-6));
    cube(gl, Reflection::SIDE, |face, side| {
        let pixels = &reflection.levels[(Reflection::SIDE / side).ilog2() as usize];
        let pixels = pixels
            .iter()
            .skip(face * pixels.len() / 6)
            .take(pixels.len() / 6);
        pixels
            .flat_map(|pixel| {
                (pixel / white)
                    .extend(1.0)
                    .to_array()
                    .map(gamma_u8_from_linear_f32)
            })
            .collect()
    })
}
