//! Lets the server's bots drive a client's seats, from what the client can see.

use std::sync::Arc;

use treadfall_server::bot::{Bot, Skill};
use treadfall_server::nav::Nav;
use treadfall_shared::arena::Arena;
use treadfall_shared::protocol::MAX_SEATS;
use treadfall_shared::sim::{Controls, Sight, Tank};

use crate::session::Pilot;

pub struct Autopilot {
    bots: [Bot; MAX_SEATS],
    nav: Option<(Arc<Arena>, Nav)>,
}

impl Autopilot {
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self {
            bots: std::array::from_fn(|_| Bot::new(Skill::Normal, rng.u64(..))),
            nav: None,
        }
    }
}

impl Pilot for Autopilot {
    fn prepare(&mut self, sight: &Sight) {
        let arena = &sight.setting.arena;
        if !self
            .nav
            .as_ref()
            .is_some_and(|(known, _)| Arc::ptr_eq(known, arena))
        {
            self.nav = Some((Arc::clone(arena), Nav::build(sight.setting)));
            self.bots.iter_mut().for_each(Bot::forget);
        }
    }

    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        self.prepare(sight);
        self.nav
            .as_ref()
            .map_or_else(Controls::default, |(_, nav)| {
                self.bots[seat].drive(tank, sight, nav, None)
            })
    }
}
