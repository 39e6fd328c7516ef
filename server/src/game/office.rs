//! What a host can ask of a match and do to it, and what the match needs its host for.

use std::collections::BTreeMap;

use serde::Serialize;
use treadfall_shared::link::{ConnectionId, Fingerprint, Party};
use treadfall_shared::protocol::{Banner, Card};
use treadfall_shared::sim::{TICK_RATE, Team};

use super::Match;

/// Work that takes files or the clock.
#[derive(Debug, PartialEq)]
pub enum Errand {
    /// From an admin, who waits for a [`Match::reply`].
    Command(ConnectionId, String),
    ChangeMap(String),
    /// A match has ended, and its mode starts the next in this many seconds.
    Finished(Box<Outcome>, f32),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub format: u32,
    pub map: String,
    pub mode: String,
    pub result: String,
    pub seconds: u32,
    pub teams: BTreeMap<&'static str, i32>,
    pub players: Vec<Standing>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Standing {
    pub name: String,
    /// `None` for a bot.
    pub key: Option<Fingerprint>,
    pub team: Option<&'static str>,
    pub score: i32,
}

/// A connection that plays or watches.
pub struct Visitor {
    pub id: ConnectionId,
    pub party: Party,
    pub names: Vec<String>,
}

impl Match {
    pub fn errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    /// Whether nothing would be lost if it stopped ticking.
    pub fn is_idle(&self) -> bool {
        self.callers.is_empty()
            && self.door.held.is_empty()
            && self.bots.fixed == 0
            && self.bots.present.is_empty()
    }

    pub fn card(&self) -> Card {
        let card = Card {
            name: self.policy.name.clone(),
            map: self.content.map.name.clone(),
            mode: self.mode().into(),
            players: self.count_people() as u16,
            max_players: self.door.max_players as u16,
            has_password: self.policy.password.is_some(),
        };
        card.tidied()
    }

    pub fn count_bots(&self) -> usize {
        self.bots.present.len()
    }

    pub fn visitors(&self) -> Vec<Visitor> {
        let names = |id| {
            let names: Vec<_> = self.connections[&id]
                .players()
                .map(|player| self.stage().roster.name(player).to_owned())
                .collect();
            if names.is_empty() {
                vec![self.name_of(id)]
            } else {
                names
            }
        };
        self.connections
            .keys()
            .map(|&id| Visitor {
                id,
                party: self.callers[&id].party,
                names: names(id),
            })
            .collect()
    }

    /// Hangs up on everyone with this key, and keeps them out for a while.
    pub fn kick(&mut self, key: Fingerprint, reason: &str) {
        self.door.bouncer.exile(key, self.now);
        let theirs = self.callers.iter().filter(|(_, caller)| {
            caller.party.key == key && !matches!(caller.standing, super::desk::Standing::Enquirer)
        });
        for id in theirs.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.hang_up(id, reason);
        }
    }

    pub fn pardon(&mut self, key: Fingerprint) {
        self.door.bouncer.pardon(key);
    }

    /// That of its first player. A spectator's cannot be taken for a player's.
    pub(super) fn name_of(&self, id: ConnectionId) -> String {
        let connection = &self.connections[&id];
        let watching = || format!("{} (who is only watching)", connection.watcher);
        connection.players().next().map_or_else(watching, |player| {
            self.stage().roster.name(player).to_owned()
        })
    }

    pub(super) fn note_result(&mut self) {
        let Some(Banner { title, seconds, .. }) = self.stage().result.take() else {
            return;
        };
        let stage = self.stage.borrow();
        let present = self
            .connections
            .values()
            .map(|connection| (connection.claim.0, connection.seats()));
        let seated: Vec<_> = present
            .chain(self.door.held.iter().map(|(claim, held)| (claim.0, held.0)))
            .collect();
        let players = stage.roster.iter().map(|player| Standing {
            name: player.info.name.clone(),
            key: seated
                .iter()
                .find(|(_, seats)| seats.contains(&Some(player.info.id)))
                .map(|&(key, _)| key),
            team: player.info.team.map(Team::name),
            score: player.info.score,
        });
        let outcome = Outcome {
            format: 1,
            map: self.content.map.name.clone(),
            mode: self.mode().into(),
            result: title,
            seconds: stage.sim.tick().since(self.began) / TICK_RATE,
            teams: stage
                .team_scores
                .iter()
                .map(|(team, &score)| (team.name(), score))
                .collect(),
            players: players.collect(),
        };
        self.began = stage.sim.tick();
        // A match with no host to take them keeps only the last.
        self.errands
            .retain(|errand| !matches!(errand, Errand::Finished(..)));
        self.errands
            .push(Errand::Finished(Box::new(outcome), seconds.unwrap_or(0.0)));
    }
}
