//! Lets people into a match, sees them out, and keeps the seats of those who drop.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use treadfall_shared::link::{ConnectionId, Fingerprint, Packet, Party};
use treadfall_shared::protocol::{Hello, MAX_PLAYERS, Notice, Seats};
use treadfall_shared::sim::{Tick, ticks};

use super::Match;
use super::connection::Connection;
use super::desk::{PATIENCE, Standing};
use super::policy::Bouncer;
use super::seating::count;
use crate::replicate::Ledger;

/// How long a bot keeps the seat of a player whose connection broke.
const HOLD: u32 = ticks(60.0);
const MAX_SPECTATORS: usize = 32;

/// A client's key and its secret. Seats are given back only for both.
pub(super) type Claim = (Fingerprint, u128);

pub(super) struct Door {
    pub(super) max_players: usize,
    pub(super) bouncer: Bouncer,
    /// The seats of clients that dropped, and until when.
    pub(super) held: BTreeMap<Claim, (Seats, Tick)>,
}

impl Door {
    pub(super) fn new(max_players: usize) -> Self {
        Self {
            max_players,
            bouncer: Bouncer::default(),
            held: BTreeMap::new(),
        }
    }
}

impl Match {
    /// Tells a newcomer which map to load, unless it would be turned away afterwards.
    pub(super) fn greet(&mut self, id: ConnectionId, party: Party, hello: &Hello) -> Result<()> {
        self.door
            .bouncer
            .check(&self.policy, party, hello.password.as_deref(), self.now)?;
        self.check_wishes(&hello.entrants)?;
        let claim = (party.key, hello.secret);
        if self.holder_of(claim).is_none() && !self.door.held.contains_key(&claim) {
            self.check_room(count(&hello.entrants))?;
        }
        self.post_notices();
        let plan = Notice::Arena(self.stage().venue.plan());
        self.outgoing.push((id, Packet::Control(plan.encode())));
        Ok(())
    }

    pub(super) fn admit(&mut self, id: ConnectionId, tick: Tick) -> Result<()> {
        // News of an arena must reach it while it is still a guest.
        self.post_notices();
        let Some(caller) = self.callers.get_mut(&id) else {
            return Ok(());
        };
        let Standing::Guest(hello) = std::mem::replace(&mut caller.standing, Standing::Member)
        else {
            return Ok(());
        };
        let claim = (caller.party.key, hello.secret);
        // A client can notice a broken connection, and come back, before the server does.
        if let Some(earlier) = self.holder_of(claim) {
            self.outgoing
                .push((earlier, Packet::Close("this player has rejoined".into())));
            self.hold_seats(earlier, tick);
        }
        let (seats, is_new) = match self.door.held.remove(&claim) {
            Some((seats, _)) => (seats, false),
            None => {
                self.check_room(count(&hello.entrants))?;
                (
                    hello
                        .entrants
                        .clone()
                        .map(|entrant| Some(self.stage().roster.add(entrant?))),
                    true,
                )
            }
        };
        for player in seats.into_iter().flatten() {
            self.stage().hand_to_person(player);
        }

        if self.connections.is_empty() {
            // The ledger is not kept while nobody is listening.
            self.ledger = Ledger::default();
        }
        let maps = if self.policy.has_votes {
            self.policy.maps.clone()
        } else {
            Vec::new()
        };
        let welcome = Notice::Welcome(self.stage().welcome(seats, maps));
        let news = [welcome].into_iter().chain(self.stage().lasting_banner());
        self.outgoing
            .extend(news.map(|notice| (id, Packet::Control(notice.encode()))));
        let turn = Connection::next_turn(self.connections.values());
        let mut connection = Connection::new(turn, claim, &hello.watcher, &self.ledger, tick);
        connection.set_seats(seats, &self.stage().roster);
        // People may have come or gone while the link was down.
        connection.wanted = (!is_new).then(|| Box::new(hello.entrants));
        self.connections.insert(id, connection);
        for player in seats.into_iter().flatten() {
            if is_new {
                self.announce_arrival(id, player);
            } else {
                tracing::info!("{} is back", self.stage().roster.name(player));
            }
        }
        Ok(())
    }

    /// Those whose seats a bot is holding count too.
    pub fn count_people(&self) -> usize {
        let present = self.connections.values().map(Connection::seats);
        let held = self.door.held.values().map(|held| held.0);
        present.chain(held).map(|seats| count(&seats)).sum()
    }

    /// For this many more players or, with none, for a spectator.
    pub(super) fn check_room(&self, seats: usize) -> Result<()> {
        let spectators = self
            .connections
            .values()
            .filter(|connection| count(&connection.seats()) == 0);
        ensure!(
            seats > 0 || spectators.count() < MAX_SPECTATORS,
            "the server has its {MAX_SPECTATORS} spectators already"
        );
        let taken = self.count_people();
        let places = self
            .door
            .max_players
            .min(MAX_PLAYERS - self.bots.present.len());
        ensure!(
            seats == 0 || taken + seats <= places,
            "the server is full: {taken} of {places} places are taken"
        );
        Ok(())
    }

    fn holder_of(&self, claim: Claim) -> Option<ConnectionId> {
        self.connections
            .iter()
            .find(|(_, connection)| connection.claim == claim)
            .map(|(&id, _)| id)
    }

    fn forget(&mut self, id: ConnectionId) -> Option<Connection> {
        self.callers.remove(&id);
        self.courier.forget(id);
        self.connections.remove(&id)
    }

    pub(super) fn see_out(&mut self, id: ConnectionId) {
        for player in self.forget(id).iter().flat_map(Connection::players) {
            self.remove_player(player);
        }
    }

    pub(super) fn hold_seats(&mut self, id: ConnectionId, tick: Tick) {
        let Some(connection) = self
            .forget(id)
            .filter(|connection| count(&connection.seats()) > 0)
        else {
            return;
        };
        for player in connection.players() {
            tracing::info!(
                "{} dropped; a bot holds the seat",
                self.stage().roster.name(player)
            );
            self.stage().hand_to_bot(player);
        }
        self.door
            .held
            .insert(connection.claim, (connection.seats(), tick + HOLD));
    }

    /// Closes connections that have stopped talking, and gives up on players who did not return.
    pub(super) fn drop_the_silent(&mut self) {
        let tick = self.stage().sim.tick();
        let waiting = self
            .callers
            .iter()
            .filter(|(_, caller)| !matches!(caller.standing, Standing::Member));
        let members = self
            .connections
            .iter()
            .map(|(&id, connection)| (id, connection.last_heard() + PATIENCE));
        let silent = waiting
            .map(|(&id, caller)| (id, caller.until))
            .chain(members)
            .filter(|&(_, until)| tick > until);
        for (id, _) in silent.collect::<Vec<_>>() {
            self.outgoing.push((
                id,
                Packet::Close("the server heard nothing for too long".into()),
            ));
            self.hold_seats(id, tick);
        }
        let expired: Vec<_> = self
            .door
            .held
            .extract_if(.., |_, held| held.1 <= tick)
            .collect();
        expired
            .into_iter()
            .flat_map(|(_, held)| held.0)
            .flatten()
            .for_each(|player| self.remove_player(player));
    }
}
