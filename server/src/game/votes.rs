//! Votes to change the map, or to kick a player.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use treadfall_shared::allowance::{Allowances, Rate};
use treadfall_shared::link::{ConnectionId, Fingerprint};
use treadfall_shared::protocol::{Notice, Poll, Proposal};
use treadfall_shared::sim::{Tick, ticks};

use super::chat::from_server;
use super::{Errand, Match};

const PROPOSALS: Rate = Rate::new(2, 60_000);
const VOTING_TIME: u32 = ticks(30.0);
/// With fewer, one player could throw out the only other.
const FEWEST_TO_KICK: usize = 3;

enum Business {
    Map(String),
    Kick(Fingerprint),
}

struct Vote {
    business: Business,
    question: String,
    /// One for each key that was playing when it began, and has not left since.
    ballots: BTreeMap<Fingerprint, Option<bool>>,
    until: Tick,
}

#[derive(Default)]
pub(super) struct Floor {
    vote: Option<Vote>,
    proposals: Allowances,
}

impl Match {
    pub(super) fn propose(&mut self, id: ConnectionId, proposal: Proposal) {
        match self.open_vote(id, proposal) {
            Ok(()) => self.vote(id, true),
            Err(error) => self.post_to(id, &from_server(&error.to_string())),
        }
    }

    pub(super) fn vote(&mut self, id: ConnectionId, is_aye: bool) {
        let (key, Some(vote)) = (self.connections[&id].claim.0, &mut self.floor.vote) else {
            return;
        };
        let Some(ballot @ None) = vote.ballots.get_mut(&key) else {
            return;
        };
        *ballot = Some(is_aye);
        self.count_ballots();
    }

    /// Ends a vote whose time is up, and counts again when a voter has left.
    pub(super) fn watch_vote(&mut self) {
        let tick = self.stage().sim.tick();
        let Some(vote) = &mut self.floor.vote else {
            return;
        };
        let present = self
            .connections
            .values()
            .map(|connection| &connection.claim);
        let keys: BTreeSet<_> = present
            .chain(self.door.held.keys())
            .map(|claim| claim.0)
            .collect();
        let voters = vote.ballots.len();
        vote.ballots.retain(|key, _| keys.contains(key));
        if tick > vote.until {
            self.close_vote(false);
        } else if vote.ballots.len() < voters {
            self.count_ballots();
        }
    }

    fn count_ballots(&mut self) {
        let Some(vote) = &self.floor.vote else {
            return;
        };
        let count = |way| {
            vote.ballots
                .values()
                .filter(|&&ballot| ballot == way)
                .count() as u16
        };
        let ayes = count(Some(true));
        let undecided = count(None);
        let electorate = match vote.business {
            Business::Map(_) => vote.ballots.len(),
            Business::Kick(_) => vote.ballots.len().max(FEWEST_TO_KICK),
        };
        let needed = electorate as u16 / 2 + 1;
        if ayes >= needed || ayes + undecided < needed {
            return self.close_vote(ayes >= needed);
        }
        let poll = Poll {
            question: vote.question.clone(),
            ayes,
            needed,
        };
        self.stage().notices.push(Notice::Poll(Some(poll)));
    }

    fn open_vote(&mut self, id: ConnectionId, proposal: Proposal) -> Result<()> {
        let playing = self
            .connections
            .values()
            .filter(|connection| connection.players().next().is_some());
        let ballots: BTreeMap<_, _> = playing
            .map(|connection| (connection.claim.0, None))
            .collect();
        let party = self.callers[&id].party;
        ensure!(self.policy.has_votes, "This server has no votes.");
        ensure!(
            ballots.contains_key(&party.key),
            "Only players can call a vote."
        );
        ensure!(self.floor.vote.is_none(), "There is a vote already.");
        let (business, action) = match proposal {
            Proposal::Map(map) => {
                ensure!(
                    self.policy.maps.contains(&map),
                    "This server does not offer that map."
                );
                (Business::Map(map.clone()), format!("Play {map}"))
            }
            Proposal::Kick(player) => {
                let seated = self
                    .connections
                    .values()
                    .find(|connection| connection.players().any(|other| other == player));
                let key = seated.context("Only people can be kicked.")?.claim.0;
                ensure!(
                    !self.policy.admins.contains(&key),
                    "The host and the admins cannot be kicked."
                );
                ensure!(
                    ballots.len() >= FEWEST_TO_KICK,
                    "It takes players at {FEWEST_TO_KICK} computers to kick one."
                );
                (
                    Business::Kick(key),
                    format!("Kick {}", self.stage().roster.name(player)),
                )
            }
        };
        ensure!(
            self.floor
                .proposals
                .take(party.address.ip(), PROPOSALS, self.now),
            "Wait a minute before you call another vote."
        );
        let until = self.stage().sim.tick() + VOTING_TIME;
        self.floor.vote = Some(Vote {
            business,
            question: format!("{action}?"),
            ballots,
            until,
        });
        self.say(&format!(
            "{} has called a vote: {action}?",
            self.name_of(id)
        ));
        Ok(())
    }

    fn close_vote(&mut self, has_passed: bool) {
        let Some(Vote {
            business, question, ..
        }) = self.floor.vote.take()
        else {
            return;
        };
        tracing::info!(question, has_passed, "a vote has ended");
        self.stage().notices.push(Notice::Poll(None));
        self.say(&format!(
            "{question} {}",
            if has_passed { "Yes." } else { "No." }
        ));
        match business {
            _ if !has_passed => {}
            Business::Map(map) => self.errands.push(Errand::ChangeMap(map)),
            Business::Kick(key) => self.kick(key, "the other players have voted to kick you"),
        }
    }
}
