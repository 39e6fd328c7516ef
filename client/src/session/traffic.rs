//! Counts what crosses a client's link, and what does not.

use std::time::Duration;

use treadfall_shared::protocol::{Header, SNAPSHOT_INTERVAL};

/// What IPv4, UDP and QUIC add to a datagram.
const HEADER_BYTES: usize = 58;
/// Seconds that the recent figures look back over.
const MEMORY: f32 = 2.0;

/// How much of something there has been each second, lately.
#[derive(Clone, Copy, Default)]
struct Rate {
    per_second: f32,
    at: Duration,
}

impl Rate {
    fn add(&mut self, now: Duration, amount: usize) {
        let fading = (-now.saturating_sub(self.at).as_secs_f32() / MEMORY).exp();
        *self = Self {
            per_second: self.per_second * fading + amount as f32 / MEMORY,
            at: now,
        };
    }
}

#[derive(Clone, Default)]
pub struct Traffic {
    pub snapshots: u64,
    /// Ticks that the client has sent an input for, and ticks that the server ran without one.
    inputs: u64,
    late_inputs: u64,
    last: Option<Header>,
    down: Rate,
    up: Rate,
    expected: Rate,
    missed: Rate,
}

impl Traffic {
    /// The same totals, for a new connection whose own counts start from zero.
    pub(super) fn reopened(&self) -> Self {
        Self {
            last: None,
            ..self.clone()
        }
    }

    pub(super) fn count_snapshot(&mut self, now: Duration, bytes: usize, header: &Header) {
        let last = self.last.replace(*header);
        let due = last
            .map_or(1, |last| header.tick.since(last.tick) / SNAPSHOT_INTERVAL)
            .max(1);
        self.snapshots += 1;
        self.late_inputs += u64::from(
            header
                .late_inputs
                .wrapping_sub(last.unwrap_or_default().late_inputs),
        );
        self.down.add(now, bytes + HEADER_BYTES);
        self.expected.add(now, due as usize);
        self.missed.add(now, due as usize - 1);
    }

    pub(super) fn count_inputs(&mut self, now: Duration, bytes: usize, ticks: usize) {
        self.inputs += ticks as u64;
        self.up.add(now, bytes + HEADER_BYTES);
    }

    pub fn late_input_ratio(&self) -> f64 {
        self.late_inputs as f64 / self.inputs.max(self.late_inputs).max(1) as f64
    }

    /// The share of recent snapshots that did not arrive.
    pub fn loss(&self) -> f32 {
        self.missed.per_second / self.expected.per_second.max(f32::EPSILON)
    }

    /// Recent bytes a second, down and up.
    pub fn bandwidth(&self) -> [f32; 2] {
        [self.down.per_second, self.up.per_second]
    }

    /// How long before `now` the last snapshot came.
    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.down.at)
    }
}
