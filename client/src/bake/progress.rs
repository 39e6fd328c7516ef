//! How far a bake has got, and whether it is still wanted.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// The count for a whole bake.
const WHOLE: f32 = (1 << 24) as f32;

#[derive(Default)]
pub struct Progress {
    done: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / WHOLE).min(1.0)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(super) fn advance(&self, share: f32) {
        self.done.fetch_add((share * WHOLE) as u32, Relaxed);
    }
}
