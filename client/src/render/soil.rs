//! The colour of the ground: broad patches for each vertex, and a fine grain for the shader.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use glium::texture::{MipmapsOption, RawImage2d, Texture2d, UncompressedFloatFormat};
use noise::{NoiseFn, Perlin};
use treadfall_shared::arena::{Arena, Heightmap};

use super::Gl;

/// Pixels along a side of the grain.
const GRAIN_SIDE: u32 = 128;

pub(super) struct Soil<'a> {
    arena: &'a Arena,
    heightmap: &'a Heightmap,
    noise: Perlin,
}

impl<'a> Soil<'a> {
    pub(super) fn new(arena: &'a Arena, heightmap: &'a Heightmap) -> Self {
        Self {
            arena,
            heightmap,
            noise: Perlin::new(1),
        }
    }

    /// From 0 in a hollow to 1 on a crest, which the shader cuts into bands of colour.
    pub(super) fn paleness(&self, point: Vec3) -> f32 {
        let around = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
            .map(|side| self.heightmap.height_at((point + side * 9.0).xz()));
        let prominence = point.y - around.iter().sum::<f32>() / 4.0;
        let patches = self.noise.get((point.xz() / 23.0).as_dvec2().to_array()) as f32;
        0.55 + 0.55 * prominence.clamp(-1.0, 1.0) + 0.28 * patches
    }

    /// From 1 in the middle of a foxhole to 0 at its lip and beyond.
    pub(super) fn digging(&self, point: Vec3) -> f32 {
        let Some((ring, def)) = self.arena.ring().zip(self.arena.map().terrain.as_ref()) else {
            return 0.0;
        };
        let distances = ring
            .foxholes
            .iter()
            .map(|start| start.position.xz().distance_squared(point.xz()));
        (1.0 - distances.fold(f32::MAX, f32::min).sqrt() / def.foxhole_radius).max(0.0)
    }
}

/// RGBA noise from 0 to 1 that tiles, from broad in red to fine in alpha.
pub(super) fn grain(gl: &Gl) -> Result<Texture2d> {
    let noise = Perlin::new(2);
    // A circle for each axis makes a torus, on which the noise has no seam.
    let circle = |index: u32| (f64::from(index) * TAU / f64::from(GRAIN_SIDE)).sin_cos();
    let pixel = |index: u32| {
        let (a, b) = circle(index % GRAIN_SIDE);
        let (c, d) = circle(index / GRAIN_SIDE);
        [0.6, 1.2, 2.4, 4.8]
            .map(|size| 0.5 + 0.63 * noise.get([a, b, c, d].map(|x| x * size + size * 7.3)) as f32)
    };
    let image = RawImage2d::from_raw_rgba(
        (0..GRAIN_SIDE * GRAIN_SIDE).flat_map(pixel).collect(),
        (GRAIN_SIDE, GRAIN_SIDE),
    );
    Ok(Texture2d::with_format(
        gl,
        image,
        UncompressedFloatFormat::U16U16U16U16,
        MipmapsOption::NoMipmap,
    )?)
}
