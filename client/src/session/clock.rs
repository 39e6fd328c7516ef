//! Keeps a client just far enough ahead of the server for its inputs to arrive in time.
//!
//! Each echo says which server tick a packet reached, and so how far ahead of the local clock that
//! tick was. Those samples do not depend on the steering, so the steering cannot oscillate.

use std::collections::VecDeque;
use std::time::Duration;

use treadfall_shared::protocol::Echo;
use treadfall_shared::sim::{TICK_RATE, Tick};

/// Echoes that are kept, and that are needed to start.
const WINDOW: usize = 45;
const ENOUGH: usize = 5;
/// Ticks to spare, beyond all but the slowest tenth of packets. Each is one more chance for an
/// input whose packet is lost.
const MARGIN: f64 = 2.0;
/// The pace changes by at most this share.
const SLEW: f64 = 0.04;
/// Past these errors, in ticks, the clock jumps. Being late loses inputs; being early only adds lag.
const TOO_LATE: f64 = 4.0;
const TOO_EARLY: f64 = 15.0;

#[derive(Default)]
pub(super) struct Clock {
    samples: VecDeque<f64>,
    /// The client's tick minus its local time in ticks: what it should be, and what it is.
    target: Option<f64>,
    lead: Option<f64>,
    steered_at: Duration,
    round_trip: Option<Duration>,
}

impl Clock {
    pub(super) fn stamp(now: Duration) -> u16 {
        now.as_millis() as u16
    }

    /// Takes in the echo of the snapshot for `tick`, which arrives at `now`.
    pub(super) fn observe(&mut self, now: Duration, tick: Tick, echo: Echo) {
        let age = Duration::from_millis(Self::stamp(now).wrapping_sub(echo.stamp).into());
        let held = Duration::from_millis(echo.held_ms.into());
        let round_trip = age.saturating_sub(held);
        self.round_trip = Some(
            self.round_trip
                .map_or(round_trip, |mean| (mean * 15 + round_trip) / 16),
        );

        // The snapshot follows the step of the tick before its own.
        let arrival = f64::from(tick.0) - 1.0 - in_ticks(held);
        self.samples
            .push_front(arrival - in_ticks(now.saturating_sub(age)));
        self.samples.truncate(WINDOW);
        if self.samples.len() >= ENOUGH {
            let mut sorted = Vec::from(self.samples.clone());
            sorted.sort_by(|a, b| b.total_cmp(a));
            self.target = Some(sorted[sorted.len() / 10] + MARGIN);
        }
    }

    /// The client's time at `now`, in ticks, once it is known. `now` never goes back.
    pub(super) fn steer(&mut self, now: Duration) -> Option<f64> {
        let reach = SLEW * in_ticks(now.saturating_sub(self.steered_at));
        self.steered_at = now;
        let target = self.target?;
        let lead = self
            .lead
            .filter(|lead| (-TOO_EARLY..TOO_LATE).contains(&(target - lead)));
        let lead = lead.map_or(target, |lead| lead + (target - lead).clamp(-reach, reach));
        self.lead = Some(lead);
        Some((in_ticks(now) + lead).max(0.0))
    }

    pub(super) fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }
}

fn in_ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICK_RATE)
}
