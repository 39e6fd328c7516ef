//! How the window is shared among the seats.

use glam::UVec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Stacking {
    /// Two players' views are side by side, unless the window is taller than it is wide
    #[default]
    Beside,
    /// One player's view is above the other's
    Above,
}

/// Equal views in rows. With three seats there is a fourth view, for the scores.
#[derive(Clone, Copy)]
pub struct Split {
    window: UVec2,
    grid: UVec2,
}

impl Split {
    pub fn new(window: UVec2, seats: usize, stacking: Stacking) -> Self {
        let grid = match seats {
            0 | 1 => UVec2::ONE,
            2 if window.x >= window.y && stacking == Stacking::Beside => UVec2::new(2, 1),
            2 => UVec2::new(1, 2),
            _ => UVec2::splat(2),
        };
        Self { window, grid }
    }

    /// In pixels.
    pub fn view_size(self) -> UVec2 {
        (self.window / self.grid).max(UVec2::ONE)
    }

    /// Where a view is: -1 on the left, 1 on the right, or 0 if it has the whole width.
    pub fn side(self, view: usize) -> f32 {
        (2 * (view as u32 % self.grid.x) + 1) as f32 - self.grid.x as f32
    }

    /// Each view's top left corner.
    pub fn corners(self) -> impl Iterator<Item = UVec2> {
        let cell = move |index| UVec2::new(index % self.grid.x, index / self.grid.x);
        (0..self.grid.element_product()).map(move |index| cell(index) * self.view_size())
    }
}
