//! Finds an arena's floors for the radar, as the bots do, on a thread of its own.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use treadfall_server::nav::Nav;
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::Setting;

use crate::ui::Floors;

#[derive(Default)]
pub(super) struct Survey {
    arena: Option<Arc<Arena>>,
    thread: Option<JoinHandle<Floors>>,
}

impl Survey {
    pub(super) fn now(setting: &Setting) -> Floors {
        let (spacing, points) = Nav::build(setting).plan();
        Floors { spacing, points }
    }

    /// `Some` when there is news: no floors, as the arena changes, and later the new ones.
    pub(super) fn poll(&mut self, setting: &Setting) -> Option<Option<Floors>> {
        let is_current = self
            .arena
            .as_ref()
            .is_some_and(|arena| Arc::ptr_eq(arena, &setting.arena));
        if let Some(done) = self.thread.take_if(|thread| thread.is_finished()) {
            return Some(done.join().ok().filter(|_| is_current));
        }
        if !is_current && self.thread.is_none() {
            let setting = setting.clone();
            self.arena = Some(Arc::clone(&setting.arena));
            self.thread = Some(thread::spawn(move || Self::now(&setting)));
        }
        (!is_current).then_some(None)
    }
}
