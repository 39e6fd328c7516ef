//! A grid of finished light, packed as the graphics card reads it. `volume.glsl` mirrors this file.

use glam::{IVec3, UVec3, Vec3A};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::walls::Survey;

/// The light on a white surface that faces +X, −X, +Y, −Y, +Z and −Z.
pub(super) type Cube = [Vec3A; 6];

/// Three texels: the faces along the axes and the trust; the faces against the axes; and the walls.
pub type Cell = [[u32; 4]; 3];

/// How much a cell counts, beside the others around a point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Full,
    /// It may be inside something, or in a room whose faces point outwards.
    Dubious,
    /// It has only its neighbours' light, for crevices that hold no cell.
    Buried,
}

/// A plane that a cell's light does not pass: a byte for each part of its normal, and one for its
/// distance, all in cells.
#[derive(Clone, Copy)]
pub(super) struct Wall(u32);

impl Wall {
    pub(super) const NONE: Self = Self(0xff80_8080);
    /// More than rounding can move a wall by, in cells.
    pub(super) const MARGIN: f32 = 0.03;

    /// Whether any point of the cell's own box is beyond it, or within the margin.
    pub(super) fn is_close(self) -> bool {
        let [x, y, z, _] = self.0.to_le_bytes().map(|part| f32::from(part) - 128.0);
        self.gap(Vec3A::new(x, y, z).signum() / 2.0) < Self::MARGIN
    }

    pub(super) fn new(outward: Vec3A, distance: f32) -> Self {
        let [x, y, z] = (outward * 127.0 + 128.0)
            .round()
            .to_array()
            .map(|part| part as u8);
        Self(u32::from_le_bytes([
            x,
            y,
            z,
            (distance * 128.0).round() as u8,
        ]))
    }

    /// How far short of it a point is, at this offset from the cell.
    pub(super) fn gap(self, offset: Vec3A) -> f32 {
        let [x, y, z, distance] = self.0.to_le_bytes().map(f32::from);
        distance / 128.0 - offset.dot((Vec3A::new(x, y, z) - 128.0) / 127.0)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Volume {
    pub grid: Grid,
    /// This many cells outside the grid its light starts to fade, and by that many it is gone.
    pub fade: [f32; 2],
    pub cells: Vec<Cell>,
}

impl Volume {
    pub(super) fn pack(survey: &Survey, cubes: &[Cube], fade: [f32; 2]) -> Self {
        let cells = survey.cells.par_iter().zip(cubes).map(|(around, cube)| {
            let [east, west, up, down, south, north] = cube.map(pack_light);
            let trust: f32 = match around.trust {
                Trust::Full => 1.0,
                Trust::Dubious => 0.02,
                Trust::Buried => 1e-10,
            };
            [
                [east, up, south, trust.to_bits()],
                [west, down, north, 0],
                around.walls.map(|wall| wall.0),
            ]
        });
        Self {
            grid: survey.grid,
            fade,
            cells: cells.collect(),
        }
    }

    pub fn is_buried(&self, cell: usize) -> bool {
        f32::from_bits(self.cells[cell][0][3]) < 1e-6
    }

    /// How much of the light at `point` is this volume's to give, from 0 to 1.
    pub fn cover(&self, point: Vec3A) -> f32 {
        let place = (point - self.grid.min) / self.grid.cell;
        let half = self.grid.cells.as_vec3a() / 2.0;
        let beyond = ((place - half).abs() - half).max_element();
        ((self.fade[1] - beyond) / (self.fade[1] - self.fade[0])).clamp(0.0, 1.0)
    }

    /// Blends the eight cells around `point`, leaving out those that are behind a wall.
    pub(super) fn sample(&self, point: Vec3A) -> Cube {
        let place = (point - self.grid.min) / self.grid.cell - 0.5;
        let last = self.grid.cells - 1;
        let within = place.clamp(Vec3A::ZERO, last.as_vec3a());
        let (mut sum, mut total) = (Cube::default(), 0.0);
        for corner in (0..8).map(|n| UVec3::new(n & 1, n >> 1 & 1, n >> 2)) {
            let nearness = (1.0 - corner.as_vec3a() - within.fract())
                .abs()
                .element_product();
            let corner = (within.as_uvec3() + corner).min(last);
            let [along, against, walls] = self.cells[self.grid.number(corner)];
            let gap = walls
                .into_iter()
                .map(|wall| Wall(wall).gap(place - corner.as_vec3a()))
                .fold(1.0, f32::min);
            let visibility = (gap * 5.0).clamp(0.02, 1.0) * (gap * 300.0).clamp(-25.0, 0.0).exp2();
            let weight = nearness * visibility * f32::from_bits(along[3]);
            for (face, sum) in sum.iter_mut().enumerate() {
                *sum += unpack_light([along, against][face % 2][face / 2]) * weight;
            }
            total += weight;
        }
        sum.map(|face| face / total)
    }
}

/// Nine bits for each of red, green and blue, and five for a power of two that they share.
#[inline]
pub(super) fn pack_light(light: Vec3A) -> u32 {
    let power = ((light.max_element().to_bits() >> 23) as i32 - 127 + 20).clamp(0, 31) as u32;
    let parts = (light / step(power) + 0.5)
        .as_ivec3()
        .clamp(IVec3::ZERO, IVec3::splat(511))
        .as_uvec3();
    parts.x | parts.y << 9 | parts.z << 18 | power << 27
}

#[inline]
pub(super) fn unpack_light(bits: u32) -> Vec3A {
    let parts = IVec3::splat(bits as i32) & IVec3::new(511, 511 << 9, 511 << 18);
    parts.as_vec3a() * Vec3A::new(1.0, 1.0 / 512.0, 1.0 / 262_144.0) * step(bits >> 27)
}

fn step(power: u32) -> f32 {
    f32::from_bits((power + 99) << 23)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_light_is_within_half_a_percent_from_starlight_to_a_furnace() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let light = (Vec3A::new(rng.f32(), rng.f32(), rng.f32()) + 0.01)
                * 10_f32.powf(rng.f32() * 7.0 - 4.0);
            assert!(
                unpack_light(pack_light(light)).abs_diff_eq(light, 0.005 * light.max_element()),
                "{light}"
            );
        }
        assert_eq!(unpack_light(pack_light(Vec3A::ZERO)), Vec3A::ZERO);
    }
}
