//! How good a bot is.

use std::ops::Range;

use treadfall_shared::sim::ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

pub(super) struct Talents {
    /// How far its aim may wander, as a share of the distance.
    pub(super) scatter: f32,
    /// How wrong it may be about its target's speed, as a share of that speed.
    pub(super) misjudging: f32,
    /// Ticks that it takes to act on a clear shot.
    pub(super) reaction: Range<u32>,
    /// The most throttle that it uses.
    pub(super) pace: f32,
}

impl Skill {
    pub(super) fn talents(self) -> Talents {
        let (scatter, misjudging, [quickest, slowest], pace) = match self {
            Self::Easy => (0.14, 0.9, [1.2, 3.0], 0.65),
            Self::Normal => (0.06, 0.45, [0.4, 1.6], 1.0),
            Self::Hard => (0.015, 0.1, [0.15, 0.4], 1.0),
        };
        Talents {
            scatter,
            misjudging,
            reaction: ticks(quickest)..ticks(slowest),
            pace,
        }
    }
}
