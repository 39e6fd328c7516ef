//! The callbacks that a script has asked to have run later.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use mlua::Function;
use treadfall_shared::sim::Tick;

const MAX_TIMERS: usize = 4096;

#[derive(Default)]
pub(super) struct Timers {
    /// By when they are due, and then in the order that they were set.
    waiting: BTreeMap<(Tick, u32), Function>,
    last_id: u32,
}

impl Timers {
    pub(super) fn add(&mut self, due: Tick, callback: Function) -> Result<u32> {
        ensure!(
            self.waiting.len() < MAX_TIMERS,
            "more than {MAX_TIMERS} timers are waiting"
        );
        self.last_id = self.last_id.wrapping_add(1);
        self.waiting.insert((due, self.last_id), callback);
        Ok(self.last_id)
    }

    pub(super) fn cancel(&mut self, id: u32) {
        self.waiting.retain(|&(_, waiting), _| waiting != id);
    }

    pub(super) fn take_due(&mut self, tick: Tick) -> Option<Function> {
        Some(
            self.waiting
                .first_entry()
                .filter(|first| first.key().0 <= tick)?
                .remove(),
        )
    }
}
