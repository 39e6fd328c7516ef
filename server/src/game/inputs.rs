//! One seat's inputs, waiting for their ticks. However many arrive, each tick takes one.

use treadfall_shared::protocol::INPUT_WINDOW;
use treadfall_shared::sim::{Input, Tick, ticks};

/// With no inputs for this long, a tank stops rather than drive on blindly.
const COAST: u32 = ticks(0.5);

pub(super) struct InputQueue {
    /// A ring, by tick.
    waiting: Vec<Option<Input>>,
    /// The newest input whose tick has come, which stands in for any that are missing.
    held: Input,
    held_from: Option<Tick>,
}

impl InputQueue {
    pub(super) fn new(last: Input) -> Self {
        Self {
            waiting: vec![None; INPUT_WINDOW as usize],
            held: last.idle(),
            held_from: None,
        }
    }

    /// Takes in an input that is meant for `tick`, when `next` is the next tick to run.
    pub(super) fn offer(&mut self, tick: Tick, input: Input, next: Tick) {
        if tick >= next {
            if tick.since(next) < INPUT_WINDOW {
                self.waiting[slot(tick)] = Some(input);
            }
        } else if self.held_from < Some(tick) {
            // Too late for its own tick, but still a better stand-in, and it may carry a shot.
            (self.held, self.held_from) = (input, Some(tick));
        }
    }

    /// Whether the client has started to send inputs, and this tick's is not here.
    pub(super) fn is_late(&self, tick: Tick) -> bool {
        self.held_from.is_some() && self.waiting[slot(tick)].is_none()
    }

    pub(super) fn take(&mut self, tick: Tick) -> Input {
        if let Some(input) = self.waiting[slot(tick)].take() {
            (self.held, self.held_from) = (input, Some(tick));
        }
        let is_stale = self.held_from.is_some_and(|from| tick.since(from) > COAST);
        if is_stale {
            self.held.idle()
        } else {
            self.held
        }
    }
}

fn slot(tick: Tick) -> usize {
    (tick.0 % INPUT_WINDOW) as usize
}
