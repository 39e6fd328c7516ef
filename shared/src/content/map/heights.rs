//! Terrain whose heights are the brightness of a picture.

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};
use image::imageops::{FilterType, resize};
use image::{ImageBuffer, Luma};

use super::manifest::HeightmapDef;
use crate::content::Package;
use crate::content::model::decode_picture;

/// A picture with more detail than these allow is scaled down.
const FINEST_CELL: f32 = 1.0;
const MAX_CELLS: f32 = 1024.0;

pub struct Heights {
    samples: ImageBuffer<Luma<f32>, Vec<f32>>,
    height: f32,
    pub cell_size: f32,
}

impl Heights {
    pub(super) fn read(package: &Package, def: &HeightmapDef) -> Result<Self> {
        let file = package.require(&def.image)?;
        let picture = decode_picture(&file)?.to_luma32f();
        let steps = UVec2::from(picture.dimensions()).as_vec2() - 1.0;
        ensure!(
            steps.min_element() >= 1.0,
            "{} must be at least 2 pixels each way",
            file.label
        );
        let size = Vec2::new(def.width, def.width * steps.y / steps.x);
        ensure!(
            size.y <= 4000.0,
            "{} makes terrain {} m long, and the most is 4000",
            file.label,
            size.y
        );
        let finest = (def.width / steps.x)
            .max(FINEST_CELL)
            .max(size.max_element() / MAX_CELLS);
        let cells = (size / finest).round().max(Vec2::ONE).as_uvec2();
        let samples = resize(&picture, cells.x + 1, cells.y + 1, FilterType::Triangle);
        Ok(Self {
            samples,
            height: def.height,
            cell_size: def.width / cells.x as f32,
        })
    }

    /// Along X and along Z.
    pub fn cells(&self) -> [usize; 2] {
        [self.samples.width(), self.samples.height()].map(|samples| samples as usize - 1)
    }

    pub fn at(&self, [x, z]: [usize; 2]) -> f32 {
        self.samples.get_pixel(x as u32, z as u32)[0] * self.height
    }
}
