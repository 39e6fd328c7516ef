//! Lets the server's bots drive a client's seats, from what the client can see.

use treadfall_server::Ground;
use treadfall_server::bot::{Bot, Skill};
use treadfall_shared::protocol::MAX_SEATS;
use treadfall_shared::sim::{Controls, Sight, Tank};

use crate::session::Pilot;

pub struct Autopilot {
    bots: [Bot; MAX_SEATS],
    /// It is worked out again whenever the arena is unlike this.
    pub ground: Option<Ground>,
}

impl Autopilot {
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self {
            bots: std::array::from_fn(|_| Bot::new(Skill::Normal, rng.u64(..))),
            ground: None,
        }
    }
}

impl Pilot for Autopilot {
    fn prepare(&mut self, sight: &Sight) {
        let is_known = |known: &Ground| known.setting.arena.is_like(&sight.setting.arena);
        if !self.ground.as_ref().is_some_and(is_known) {
            self.ground = Some(Ground::of(sight.setting.clone()));
            self.bots.iter_mut().for_each(Bot::forget);
        }
    }

    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        self.prepare(sight);
        self.ground
            .as_ref()
            .map_or_else(Controls::default, |Ground { nav, .. }| {
                self.bots[seat].drive(tank, sight, nav, None)
            })
    }
}
