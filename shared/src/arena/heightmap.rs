//! A square grid of heights, centred on the origin.

use glam::{Vec2, Vec3};
use rapier3d::parry::shape::{HeightField, HeightFieldFlags};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::SharedShape;

pub struct Heightmap {
    shape: SharedShape,
    cells: usize,
    cell_size: f32,
}

impl Heightmap {
    /// A grid of `cells` by `cells`, where `height` is given each sample's indices and position.
    pub fn from_fn(cells: usize, cell_size: f32, height: impl Fn([usize; 2], Vec2) -> f32) -> Self {
        let width = cells as f32 * cell_size;
        let heights = Array2::from_fn(cells + 1, cells + 1, |z, x| {
            height(
                [x, z],
                Vec2::new(x as f32, z as f32) * cell_size - width / 2.0,
            )
        });
        // Without this flag a hull catches on the edges between triangles, even on flat ground.
        let flags = HeightFieldFlags::FIX_INTERNAL_EDGES;
        let field = HeightField::with_flags(heights, Vec3::new(width, 1.0, width), flags);
        Self {
            shape: SharedShape::new(field),
            cells,
            cell_size,
        }
    }

    /// Along each side. A cell is split along the diagonal from (x + 1, z) to (x, z + 1).
    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn sample(&self, x: usize, z: usize) -> Vec3 {
        let flat = Vec2::new(x as f32, z as f32) * self.cell_size - self.half_width();
        Vec3::new(flat.x, self.field().heights()[(z, x)], flat.y)
    }

    /// The height of the triangle over `point`, or of the nearest edge for a point outside.
    pub fn height_at(&self, point: Vec2) -> f32 {
        let (heights, grid) = (self.field().heights(), self.to_grid(point));
        let [x, z] = grid
            .to_array()
            .map(|index| (index as usize).min(self.cells - 1));
        let Vec2 { x: u, y: v } = grid - Vec2::new(x as f32, z as f32);
        let (east, south) = (heights[(z, x + 1)], heights[(z + 1, x)]);
        if u + v <= 1.0 {
            heights[(z, x)] * (1.0 - u - v) + east * u + south * v
        } else {
            heights[(z + 1, x + 1)] * (u + v - 1.0) + east * (1.0 - v) + south * (1.0 - u)
        }
    }

    /// The corners of each cell that touches the rectangle.
    pub(super) fn cells_around(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = [Vec3; 4]> {
        let [min, max] = [min, max].map(|corner| self.to_grid(corner).as_usizevec2());
        let span = |min: usize, max: usize| min..self.cells.min(max + 1);
        let (heights, half_width, zs) = (
            self.field().heights(),
            self.half_width(),
            span(min.y, max.y),
        );
        let along = move |index: usize| index as f32 * self.cell_size - half_width;
        let at = move |x, z| Vec3::new(along(x), heights[(z, x)], along(z));
        span(min.x, max.x).flat_map(move |x| {
            zs.clone()
                .map(move |z| [at(x, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)])
        })
    }

    pub(super) fn shape(&self) -> &SharedShape {
        &self.shape
    }

    pub(super) fn field(&self) -> &HeightField {
        self.shape
            .as_heightfield()
            .expect("the shape was made from a heightfield")
    }

    fn half_width(&self) -> f32 {
        self.cells as f32 * self.cell_size / 2.0
    }

    fn to_grid(&self, point: Vec2) -> Vec2 {
        let grid = (point + self.half_width()) / self.cell_size;
        grid.clamp(Vec2::ZERO, Vec2::splat(self.cells as f32))
    }
}
