//! Chat, and votes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use treadfall_shared::allowance::{Allowances, Rate};
use treadfall_shared::link::{ConnectionId, Fingerprint};
use treadfall_shared::protocol::{Chat, MAX_CHAT_CHARS, Notice, Poll, Proposal};
use treadfall_shared::sim::{Tick, ticks};
use treadfall_shared::text::plain;

use super::connection::Connection;
use super::{Errand, Match};
use crate::script::Cue;

const CHAT: Rate = Rate::new(4, 2000);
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
    /// One for each key that was playing when it began.
    ballots: BTreeMap<Fingerprint, Option<bool>>,
    until: Tick,
}

#[derive(Default)]
pub(super) struct Floor {
    vote: Option<Vote>,
    proposals: Allowances,
}

impl Match {
    /// Says something to everyone, as the server.
    pub fn say(&mut self, text: &str) {
        self.stage().notices.push(from_server(text));
    }

    pub(super) fn chat(&mut self, id: ConnectionId, text: &str, is_for_team: bool) {
        let text = plain(text, MAX_CHAT_CHARS);
        let name = self.name_of(id);
        let Some(connection) = self.connections.get_mut(&id).filter(|_| !text.is_empty()) else {
            return;
        };
        if !connection.chatter.take(CHAT, self.now) {
            return self.post_to(
                id,
                &from_server("You are chatting too fast, and that was not sent."),
            );
        }
        let key = connection.claim.0;
        let player = connection.players().next();
        tracing::info!(name, text, is_for_team, "chat");
        if player.is_some_and(|player| !self.cue(Cue::Chat(player, text.clone(), is_for_team))) {
            return;
        }
        let roster = &self.stage.borrow().roster;
        let team_of = |player| roster.get(player).ok()?.info.team;
        // Spectators are a team of their own, and a player with none is alone.
        let is_ally = |other: &Connection| match player {
            None => other.players().next().is_none(),
            Some(player) => other.players().any(|other| {
                other == player || (team_of(player).is_some() && team_of(other) == team_of(player))
            }),
        };
        let bytes = Notice::Chat(Chat {
            speaker: Some((key, name)),
            text,
            is_for_team,
        })
        .encode();
        self.connections
            .values_mut()
            .filter(|other| !is_for_team || is_ally(other))
            .for_each(|other| other.post(bytes.clone()));
    }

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
        let count = |way| {
            vote.ballots
                .values()
                .filter(|&&ballot| ballot == way)
                .count() as u16
        };
        let ayes = count(Some(true));
        let undecided = count(None);
        let needed = vote.ballots.len() as u16 / 2 + 1;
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

    pub(super) fn close_stale_vote(&mut self) {
        if self
            .floor
            .vote
            .as_ref()
            .is_some_and(|vote| self.stage().sim.tick() > vote.until)
        {
            self.close_vote(false);
        }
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

fn from_server(text: &str) -> Notice {
    Notice::Chat(Chat {
        speaker: None,
        text: plain(text, MAX_CHAT_CHARS),
        is_for_team: false,
    })
}
