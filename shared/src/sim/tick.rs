//! Time, as a count of fixed steps.

use std::ops::{Add, AddAssign};
use std::time::Duration;

pub const TICK_RATE: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);

/// A moment of a match. The count lasts for two years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub u32);

impl Tick {
    /// Ticks from `earlier` to this one, or zero if `earlier` is later.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// Negative if `other` is later.
    pub fn seconds_after(self, other: Self) -> f32 {
        (i64::from(self.0) - i64::from(other.0)) as f32 * TICK_SECONDS
    }

    pub fn back(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

impl Add<u32> for Tick {
    type Output = Self;

    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl AddAssign<u32> for Tick {
    fn add_assign(&mut self, ticks: u32) {
        *self = *self + ticks;
    }
}

/// The nearest whole number of ticks.
pub const fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32).round() as u32
}
