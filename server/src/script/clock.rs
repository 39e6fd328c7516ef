//! The time that a script has used. It is the processor's time that counts, so that a busy machine does
//! not stop a sound script, but that is slow to read and is consulted only once the wall's has run out.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// For loading, and then for all the handlers and timers of each tick.
pub(super) const TIME_LIMIT: Duration = Duration::from_millis(60);

pub(super) struct Clock {
    /// What is left, as of the two moments after it.
    left: Cell<Duration>,
    wall: Cell<Instant>,
    processor: Cell<ThreadTime>,
}

impl Clock {
    pub(super) fn new() -> Self {
        Self {
            left: TIME_LIMIT.into(),
            wall: Instant::now().into(),
            processor: ThreadTime::now().into(),
        }
    }

    pub(super) fn refill(&self) {
        self.left.set(TIME_LIMIT);
    }

    /// Counts the time that `work` takes.
    pub(super) fn charge<T>(&self, work: impl FnOnce() -> T) -> T {
        self.resume();
        let outcome = work();
        self.pause();
        outcome
    }

    /// Within [`Self::charge`], leaves out the time that `work` takes.
    pub(super) fn excuse(&self, work: impl FnOnce()) {
        self.pause();
        work();
        self.resume();
    }

    pub(super) fn has_run_out(&self) -> bool {
        if self.wall.get().elapsed() >= self.left.get() {
            self.pause();
            self.resume();
        }
        self.left.get().is_zero()
    }

    fn resume(&self) {
        self.wall.set(Instant::now());
        self.processor.set(ThreadTime::now());
    }

    fn pause(&self) {
        let wall = self.wall.get().elapsed();
        let used = if wall < Duration::from_millis(1) {
            wall
        } else {
            self.processor.get().elapsed()
        };
        self.left.set(self.left.get().saturating_sub(used));
    }
}
