//! Lets the server's bots drive a client's seats, from what the client can see.

use treadfall_server::bot::Bot;
use treadfall_shared::protocol::MAX_SEATS;
use treadfall_shared::sim::{Controls, Sight, Tank};

use crate::session::Pilot;

pub struct Autopilot([Bot; MAX_SEATS]);

impl Autopilot {
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self(std::array::from_fn(|_| Bot::new(rng.u64(..))))
    }
}

impl Pilot for Autopilot {
    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        self.0[seat].drive(tank, sight)
    }
}
