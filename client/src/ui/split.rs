//! How the window is shared among the seats.

use glam::UVec2;

/// Equal views in rows. With three seats there is a fourth view, for the scores.
#[derive(Clone, Copy)]
pub struct Split {
    window: UVec2,
    grid: UVec2,
}

impl Split {
    pub fn new(window: UVec2, seats: usize) -> Self {
        let grid = match seats {
            0 | 1 => UVec2::ONE,
            2 if window.x >= window.y => UVec2::new(2, 1),
            2 => UVec2::new(1, 2),
            _ => UVec2::splat(2),
        };
        Self { window, grid }
    }

    /// In pixels.
    pub fn view_size(self) -> UVec2 {
        (self.window / self.grid).max(UVec2::ONE)
    }

    /// Each view's top left corner.
    pub fn corners(self) -> impl Iterator<Item = UVec2> {
        let cell = move |index| UVec2::new(index % self.grid.x, index / self.grid.x);
        (0..self.grid.element_product()).map(move |index| cell(index) * self.view_size())
    }
}
