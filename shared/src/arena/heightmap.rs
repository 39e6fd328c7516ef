//! A grid of heights, centred on the origin.

use glam::{USizeVec2, Vec2, Vec3};
use rapier3d::parry::shape::{HeightField, HeightFieldFlags};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::SharedShape;

pub struct Heightmap {
    shape: SharedShape,
    /// Along X and along Z.
    cells: USizeVec2,
    cell_size: f32,
    half_size: Vec2,
}

impl Heightmap {
    /// `height` is given each sample's indices and position.
    pub fn from_fn(
        cells: [usize; 2],
        cell_size: f32,
        height: impl Fn([usize; 2], Vec2) -> f32,
    ) -> Self {
        let cells = USizeVec2::from(cells);
        let size = cells.as_vec2() * cell_size;
        let heights = Array2::from_fn(cells.y + 1, cells.x + 1, |z, x| {
            height(
                [x, z],
                Vec2::new(x as f32, z as f32) * cell_size - size / 2.0,
            )
        });
        // Without this flag a hull catches on the edges between triangles, even on flat ground.
        let flags = HeightFieldFlags::FIX_INTERNAL_EDGES;
        let field = HeightField::with_flags(heights, Vec3::new(size.x, 1.0, size.y), flags);
        Self {
            shape: SharedShape::new(field),
            cells,
            cell_size,
            half_size: size / 2.0,
        }
    }

    /// Along X and along Z. A cell is split along the diagonal from (x + 1, z) to (x, z + 1).
    pub fn cells(&self) -> [usize; 2] {
        self.cells.into()
    }

    /// Every sample's.
    pub fn heights(&self) -> &[f32] {
        self.field().heights().data()
    }

    pub fn sample(&self, x: usize, z: usize) -> Vec3 {
        self.sample_of(self.field().heights(), x, z)
    }

    /// At a sample, smoothed over those around it.
    pub fn normal(&self, x: usize, z: usize) -> Vec3 {
        let along_x = self.sample(self.cells.x.min(x + 1), z) - self.sample(x.saturating_sub(1), z);
        let along_z = self.sample(x, self.cells.y.min(z + 1)) - self.sample(x, z.saturating_sub(1));
        along_z.cross(along_x).normalize()
    }

    pub fn covers(&self, point: Vec2) -> bool {
        point.abs().cmple(self.half_size).all()
    }

    /// The height of the triangle over `point`, or of the nearest edge for a point outside.
    pub fn height_at(&self, point: Vec2) -> f32 {
        let heights = self.field().heights();
        let grid = self.to_grid(point);
        let cell = grid.as_usizevec2().min(self.cells - 1);
        let USizeVec2 { x, y: z } = cell;
        let Vec2 { x: u, y: v } = grid - cell.as_vec2();
        let east = heights[(z, x + 1)];
        let south = heights[(z + 1, x)];
        if u + v <= 1.0 {
            heights[(z, x)] * (1.0 - u - v) + east * u + south * v
        } else {
            heights[(z + 1, x + 1)] * (u + v - 1.0) + east * (1.0 - v) + south * (1.0 - u)
        }
    }

    /// The corners of each cell that touches the rectangle.
    pub(super) fn cells_around(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = [Vec3; 4]> {
        let min = self.to_grid(min).as_usizevec2();
        let end = (self.to_grid(max).as_usizevec2() + 1).min(self.cells);
        let heights = self.field().heights();
        let at = move |x, z| self.sample_of(heights, x, z);
        (min.x..end.x).flat_map(move |x| {
            (min.y..end.y).map(move |z| [at(x, z), at(x + 1, z), at(x, z + 1), at(x + 1, z + 1)])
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

    fn sample_of(&self, heights: &Array2<f32>, x: usize, z: usize) -> Vec3 {
        let flat = Vec2::new(x as f32, z as f32) * self.cell_size - self.half_size;
        Vec3::new(flat.x, heights[(z, x)], flat.y)
    }

    fn to_grid(&self, point: Vec2) -> Vec2 {
        ((point + self.half_size) / self.cell_size).clamp(Vec2::ZERO, self.cells.as_vec2())
    }
}
