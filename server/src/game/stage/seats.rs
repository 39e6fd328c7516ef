//! Comings and goings, which are the match's to decide and not the mode's.

use treadfall_shared::protocol::{Entrant, Notice, Seats, Welcome};
use treadfall_shared::sim::PlayerId;

use super::Stage;
use crate::bot::{self, Bot};
use crate::game::Report;
use crate::game::roster::Driver;

impl Stage {
    pub(in crate::game) fn add_bot(&mut self) -> PlayerId {
        let player = self
            .roster
            .add(Entrant::named(bot::call_sign(self.roster.iter().count())));
        self.hand_to_bot(player);
        if let Ok(player) = self.roster.get_mut(player) {
            player.info.is_bot = true;
        }
        self.introduce(player);
        player
    }

    pub(in crate::game) fn introduce(&mut self, player: PlayerId) {
        self.notices.extend(
            self.roster
                .get(player)
                .map(|player| Notice::Player(player.info.clone())),
        );
    }

    pub(in crate::game) fn hand_to_bot(&mut self, player: PlayerId) {
        let bot = Box::new(Bot::new(self.skill, self.rng.u64(..)));
        self.hand_over(player, Driver::Bot(bot));
    }

    pub(in crate::game) fn hand_to_person(&mut self, player: PlayerId) {
        self.hand_over(player, Driver::Person);
    }

    /// A new driver counts pulls of the trigger from zero, so the tank must too.
    fn hand_over(&mut self, player: PlayerId, driver: Driver) {
        let Ok(player) = self.roster.get_mut(player) else {
            return;
        };
        (player.driver, player.input) = (driver, player.input.released());
        if let Some(tank) = player.tank.and_then(|id| self.sim.tank(id)) {
            self.sim.put_tank(tank.handed_over());
        }
    }

    pub(in crate::game) fn remove_player(&mut self, player: PlayerId) {
        if self.remove_tank(player).is_ok() {
            self.roster.remove(player);
            self.notices.push(Notice::Left(player));
        }
    }

    pub(in crate::game) fn welcome(&self, seats: Seats, maps: Vec<String>) -> Welcome {
        Welcome {
            seats,
            maps,
            elements: self.board.all(),
            players: self
                .roster
                .iter()
                .map(|player| player.info.clone())
                .collect(),
        }
    }

    pub(in crate::game) fn report(&self) -> Report {
        self.tally.report(&self.sim, &self.roster)
    }
}
