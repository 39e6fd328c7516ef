//! A box that is divided into cells. They are numbered along X, then Y, then Z.

use glam::{UVec3, Vec3, Vec3A};
use serde::{Deserialize, Serialize};
use treadfall_shared::arena::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub min: Vec3A,
    /// The size of one cell.
    pub cell: Vec3A,
    pub cells: UVec3,
    /// The side of a cube as large as a cell.
    typical_cell: f32,
}

impl Grid {
    pub(super) fn new(bounds: Bounds, cells: UVec3) -> Self {
        let cell = bounds.size() / cells.as_vec3();
        Self {
            min: bounds.min.into(),
            cell: cell.into(),
            cells,
            typical_cell: cell.element_product().cbrt(),
        }
    }

    /// With cells of about `side` metres. They are a little flatter, since light changes most with height.
    pub(super) fn with_cells_of(bounds: Bounds, side: f32) -> Self {
        let cells = (bounds.size() / (side * Vec3::new(1.1, 0.83, 1.1))).ceil();
        Self::new(
            bounds,
            cells.clamp(Vec3::splat(2.0), Vec3::splat(256.0)).as_uvec3(),
        )
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds {
            min: self.min.into(),
            max: (self.min + self.cell * self.cells.as_vec3a()).into(),
        }
    }

    pub(super) fn typical_cell(&self) -> f32 {
        self.typical_cell
    }

    pub fn count(&self) -> usize {
        self.cells.element_product() as usize
    }

    /// How much a cell's number changes with a step along each axis.
    pub(super) fn strides(&self) -> [usize; 3] {
        [1, self.cells.x, self.cells.x * self.cells.y].map(|stride| stride as usize)
    }

    pub(super) fn place(&self, number: usize) -> UVec3 {
        let number = number as u32;
        let UVec3 { x, y, .. } = self.cells;
        UVec3::new(number % x, number / x % y, number / (x * y))
    }

    pub(super) fn number(&self, place: UVec3) -> usize {
        (place.x + self.cells.x * (place.y + self.cells.y * place.z)) as usize
    }

    pub fn centre(&self, number: usize) -> Vec3A {
        self.min + (self.place(number).as_vec3a() + 0.5) * self.cell
    }

    /// The cell beside this one, in one of the six [`WAYS`].
    pub(super) fn beside(&self, number: usize, way: usize) -> Option<usize> {
        let (axis, stride) = (way / 2, self.strides()[way / 2]);
        match self.place(number)[axis] {
            along if way.is_multiple_of(2) => {
                (along + 1 < self.cells[axis]).then_some(number + stride)
            }
            along => (along > 0).then(|| number - stride),
        }
    }

    /// In metres along whichever axis is farthest, and zero inside.
    #[inline]
    pub(super) fn distance_to(&self, point: Vec3A) -> f32 {
        let beyond = (self.min - point).max(point - self.min - self.cell * self.cells.as_vec3a());
        beyond.max_element().max(0.0)
    }
}

/// The order of a cell's six faces.
pub(super) const WAYS: [Vec3A; 6] = [
    Vec3A::X,
    Vec3A::NEG_X,
    Vec3A::Y,
    Vec3A::NEG_Y,
    Vec3A::Z,
    Vec3A::NEG_Z,
];
