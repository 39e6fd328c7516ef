//! How many bytes a connection's snapshots may have: fewer while its link is backing up.

use treadfall_shared::protocol::MAX_SNAPSHOT_BYTES;

/// The most for one seat, and what each further seat adds.
const CEILING: f32 = 420.0;
const CEILING_PER_SEAT: f32 = 140.0;
/// The least, as a share of the ceiling. It always has room for the client's own tanks.
const FLOOR: f32 = 0.25;
/// Acknowledgements that are this many ticks slower than usual mean a queue, not jitter.
const QUEUEING: f32 = 5.0;
/// Ticks added to the usual lag with each snapshot, so that a longer route becomes the usual one.
const FORGETTING: f32 = 0.005;

pub(super) struct Budget {
    bytes: f32,
    ceiling: f32,
    /// Ticks from a snapshot to its acknowledgement: the recent mean, and the least.
    lag: f32,
    usual_lag: f32,
}

impl Budget {
    pub(super) fn new(seats: usize) -> Self {
        let ceiling = CEILING + CEILING_PER_SEAT * (seats - 1) as f32;
        let ceiling = ceiling.min(MAX_SNAPSHOT_BYTES as f32);
        Self {
            bytes: ceiling,
            ceiling,
            lag: 0.0,
            usual_lag: f32::INFINITY,
        }
    }

    /// Takes in how many ticks old the newest acknowledged snapshot is. Call it for each snapshot.
    pub(super) fn observe(&mut self, lag: u32) {
        let lag = lag as f32;
        self.lag = if self.usual_lag.is_finite() {
            self.lag + 0.2 * (lag - self.lag)
        } else {
            lag
        };
        self.usual_lag = (self.usual_lag + FORGETTING).min(self.lag);

        self.bytes = if self.is_backing_up() {
            self.bytes * 0.93
        } else {
            self.bytes + 6.0
        };
        self.bytes = self.bytes.clamp(self.ceiling * FLOOR, self.ceiling);
    }

    pub(super) fn is_backing_up(&self) -> bool {
        self.lag > self.usual_lag + QUEUEING
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes as usize
    }

    pub(super) fn ceiling(&self) -> usize {
        self.ceiling as usize
    }

    /// Ticks after which an unacknowledged record has probably been lost.
    pub(super) fn patience(&self) -> u32 {
        self.lag.min(60.0) as u32 + 4
    }
}
