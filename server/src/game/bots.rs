//! Keeps the right number of bots: those that the host asked for, and those that fill empty places.

use std::cmp::Reverse;

use treadfall_shared::protocol::MAX_PLAYERS;
use treadfall_shared::sim::PlayerId;

use super::Match;
use crate::script::Cue;

pub(super) struct Bots {
    pub(super) fixed: usize,
    pub(super) present: Vec<PlayerId>,
}

impl Match {
    /// The bots are those that stay however many people come.
    pub fn set_limits(&mut self, max_players: usize, bots: usize) {
        self.door.max_players = max_players;
        self.bots.fixed = bots;
    }

    pub(super) fn keep_bots(&mut self) {
        let people = self.count_people();
        let filling = if people > 0 || !self.connections.is_empty() {
            self.policy.fill.saturating_sub(people)
        } else {
            0
        };
        let wanted = self.bots.fixed.max(filling).min(MAX_PLAYERS - people);
        while self.bots.present.len() < wanted {
            let bot = self.stage().add_bot();
            self.bots.present.push(bot);
            self.cue(Cue::Join(bot));
        }
        while self.bots.present.len() > wanted {
            let bot = self.bots.present.remove(self.most_spare());
            self.remove_player(bot);
        }
    }

    /// Of those on the largest team, the one with the lowest score.
    fn most_spare(&self) -> usize {
        let roster = &self.stage.borrow().roster;
        let spareness = |&index: &usize| {
            let bot = &roster.get(self.bots.present[index]).ok()?.info;
            let allies = roster.iter().filter(|player| player.info.team == bot.team);
            Some((allies.count(), Reverse(bot.score)))
        };
        (0..self.bots.present.len())
            .max_by_key(spareness)
            .unwrap_or(0)
    }
}
