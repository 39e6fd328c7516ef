//! What a bake gives.

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::volume::Cube;
use super::{Reflection, Volume};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Baked {
    /// Finest first. The first that covers a point gives its light.
    pub volumes: Vec<Volume>,
    pub reflections: Vec<Reflection>,
    /// False for the rough light that comes first.
    pub is_finished: bool,
    pub(super) sky: Vec3A,
}

impl Baked {
    /// The light at `point` on a white surface that faces +X, −X, +Y, −Y, +Z and −Z, without the sun's own.
    pub fn sample(&self, point: Vec3) -> [Vec3; 6] {
        let (mut sum, mut left) = (Cube::default(), 1.0);
        for volume in &self.volumes {
            let share = left * volume.cover(point.into());
            for (sum, face) in sum.iter_mut().zip(volume.sample(point.into())) {
                *sum += face * share;
            }
            left -= share;
        }
        sum.map(|face| (face + self.sky * left).into())
    }

    /// Whether each part is as large as it says, which one that is read from a file may not be.
    pub fn is_whole(&self) -> bool {
        let is_full = |Volume { grid, cells, .. }: &Volume| {
            !cells.is_empty() && grid.cells.as_dvec3().element_product() == cells.len() as f64
        };
        self.volumes.iter().all(is_full) && self.reflections.iter().all(Reflection::is_whole)
    }

    pub fn cells(&self) -> usize {
        self.volumes.iter().map(|volume| volume.cells.len()).sum()
    }
}
