//! Lets people into a match, sees them out, and keeps the seats of those who drop.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use treadfall_shared::link::{ConnectionId, LinkEvent, Packet};
use treadfall_shared::protocol::{Hello, InputPacket, MAX_PLAYERS, Notice, Request, Seats};
use treadfall_shared::sim::{Tick, ticks};

use super::Match;
use super::connection::Connection;
use super::seating::count;
use crate::Setup;
use crate::replicate::Ledger;

/// How long a client may take to say hello, or go without acknowledging a snapshot.
const PATIENCE: u32 = ticks(10.0);
/// How long a client may take over loading the map, or between pieces of it.
const LOADING: u32 = ticks(90.0);
/// How long a bot keeps the seat of a player whose connection broke.
const HOLD: u32 = ticks(60.0);

pub(super) struct Door {
    max_players: usize,
    /// Connections that have no seats yet.
    waiting: BTreeMap<ConnectionId, Waiting>,
    /// The seats of clients that dropped, by their secrets.
    held: BTreeMap<u128, Held>,
}

struct Waiting {
    /// `Some` once it is a guest, which is fetching and loading the map.
    hello: Option<Hello>,
    until: Tick,
}

struct Held {
    seats: Seats,
    until: Tick,
}

impl Door {
    pub(super) fn new(setup: &Setup) -> Self {
        let max_players = setup.max_players.min(MAX_PLAYERS - setup.bots);
        Self {
            max_players,
            waiting: BTreeMap::new(),
            held: BTreeMap::new(),
        }
    }

    pub(super) fn guests(&self) -> impl Iterator<Item = ConnectionId> {
        self.waiting
            .iter()
            .filter(|(_, waiting)| waiting.hello.is_some())
            .map(|(&id, _)| id)
    }
}

impl Match {
    /// Takes in what has happened on a connection, at time `now`.
    pub fn handle(&mut self, now: Duration, id: ConnectionId, event: LinkEvent) {
        let tick = self.stage().sim.tick();
        match event {
            LinkEvent::Opened(_) => {
                _ = self.door.waiting.insert(
                    id,
                    Waiting {
                        hello: None,
                        until: tick + PATIENCE,
                    },
                )
            }
            LinkEvent::Received(Packet::Datagram(bytes)) => {
                if let Some(connection) = self.connections.get_mut(&id)
                    && let Ok(packet) = InputPacket::decode(&bytes)
                {
                    connection.receive(now, tick, &packet);
                }
            }
            LinkEvent::Received(Packet::Control(bytes)) => {
                if let Err(error) = self.answer(id, &bytes, tick) {
                    tracing::info!("refused a client: {error}");
                    self.outgoing.push((id, Packet::Close(error.to_string())));
                    self.see_out(id);
                }
            }
            LinkEvent::Received(Packet::Close(_)) => self.see_out(id),
            LinkEvent::Lost(_) => self.hold_seats(id, tick),
        }
    }

    fn answer(&mut self, id: ConnectionId, bytes: &[u8], tick: Tick) -> Result<()> {
        let is_guest = self.door.waiting.get_mut(&id).map(|waiting| {
            waiting.until = tick + LOADING;
            waiting.hello.is_some()
        });
        match is_guest {
            Some(false) => self.greet(id, Hello::decode(bytes)?),
            None if !self.connections.contains_key(&id) => Ok(()),
            _ => match Request::decode(bytes)? {
                Request::Chunk { file, offset } => self.courier.request(id, file, offset),
                Request::Seats(entrants) => {
                    self.check_wishes(&entrants)?;
                    if let Some(connection) = self.connections.get_mut(&id) {
                        connection.wanted = Some(entrants);
                    } else if let Some(Waiting {
                        hello: Some(hello), ..
                    }) = self.door.waiting.get_mut(&id)
                    {
                        hello.entrants = *entrants;
                    }
                    Ok(())
                }
                Request::Ready => {
                    // News of an arena must reach it while it is still a guest.
                    self.post_notices();
                    let hello = self
                        .door
                        .waiting
                        .remove(&id)
                        .and_then(|waiting| waiting.hello);
                    hello.map_or(Ok(()), |hello| self.admit(id, hello, tick))
                }
            },
        }
    }

    /// Tells a newcomer which map to load, unless there would be no room for it afterwards.
    fn greet(&mut self, id: ConnectionId, hello: Hello) -> Result<()> {
        self.check_wishes(&hello.entrants)?;
        let is_present = self
            .connections
            .values()
            .any(|connection| connection.secret == hello.secret);
        if !is_present && !self.door.held.contains_key(&hello.secret) {
            self.check_room(count(&hello.entrants))?;
        }
        self.post_notices();
        let plan = Notice::Arena(self.stage().venue.plan());
        self.outgoing.push((id, Packet::Control(plan.encode())));
        self.door
            .waiting
            .entry(id)
            .and_modify(|waiting| waiting.hello = Some(hello));
        Ok(())
    }

    fn admit(
        &mut self,
        id: ConnectionId,
        Hello { secret, entrants }: Hello,
        tick: Tick,
    ) -> Result<()> {
        // A client can notice a broken connection, and come back, before the server does.
        let earlier = self
            .connections
            .iter()
            .find(|(_, connection)| connection.secret == secret);
        if let Some((&earlier, _)) = earlier {
            self.outgoing
                .push((earlier, Packet::Close("this player has rejoined".into())));
            self.hold_seats(earlier, tick);
        }
        let (seats, is_new) = match self.door.held.remove(&secret) {
            Some(held) => (held.seats, false),
            None => {
                self.check_room(count(&entrants))?;
                (
                    entrants
                        .clone()
                        .map(|entrant| Some(self.stage().roster.add(entrant?))),
                    true,
                )
            }
        };
        seats
            .into_iter()
            .flatten()
            .for_each(|player| self.stage().hand_to_person(player));

        if self.connections.is_empty() {
            // The ledger is not kept while nobody is listening.
            self.ledger = Ledger::default();
        }
        let welcome = Notice::Welcome(self.stage().welcome(seats));
        self.outgoing.push((id, Packet::Control(welcome.encode())));
        let lasting = self.stage().lasting_banner();
        self.outgoing
            .extend(lasting.map(|banner| (id, Packet::Control(banner.encode()))));
        let mut connection = Connection::new(id, secret, &self.ledger, tick);
        connection.set_seats(seats, &self.stage().roster);
        // People may have come or gone while the link was down.
        connection.wanted = (!is_new).then(|| Box::new(entrants));
        self.connections.insert(id, connection);
        for player in seats.into_iter().flatten() {
            if is_new {
                self.announce_arrival(player);
            } else {
                tracing::info!("{} is back", self.stage().roster.name(player));
            }
        }
        Ok(())
    }

    pub(super) fn check_room(&self, seats: usize) -> Result<()> {
        let present = self.connections.values().map(Connection::seats);
        let held = self.door.held.values().map(|held| held.seats);
        let taken = present
            .chain(held)
            .map(|seats| count(&seats))
            .sum::<usize>();
        let places = self.door.max_players;
        ensure!(
            taken + seats <= places,
            "the server is full: {taken} of {places} places are taken"
        );
        Ok(())
    }

    fn see_out(&mut self, id: ConnectionId) {
        self.door.waiting.remove(&id);
        self.courier.forget(id);
        if let Some(connection) = self.connections.remove(&id) {
            connection
                .players()
                .for_each(|player| self.remove_player(player));
        }
    }

    fn hold_seats(&mut self, id: ConnectionId, tick: Tick) {
        self.door.waiting.remove(&id);
        self.courier.forget(id);
        let Some(connection) = self.connections.remove(&id) else {
            return;
        };
        for player in connection.players() {
            tracing::info!(
                "{} dropped; a bot holds the seat",
                self.stage().roster.name(player)
            );
            self.stage().hand_to_bot(player);
        }
        let held = Held {
            seats: connection.seats(),
            until: tick + HOLD,
        };
        self.door.held.insert(connection.secret, held);
    }

    /// Closes connections that have stopped talking, and gives up on players who did not return.
    pub(super) fn drop_the_silent(&mut self) {
        let tick = self.stage().sim.tick();
        let waiting = self
            .door
            .waiting
            .iter()
            .map(|(&id, waiting)| (id, waiting.until));
        let members = self
            .connections
            .iter()
            .map(|(&id, connection)| (id, connection.last_heard() + PATIENCE));
        let silent = waiting.chain(members).filter(|&(_, until)| tick > until);
        for (id, _) in silent.collect::<Vec<_>>() {
            self.outgoing.push((
                id,
                Packet::Close("the server heard nothing for too long".into()),
            ));
            self.hold_seats(id, tick);
        }
        let expired = self.door.held.extract_if(.., |_, held| held.until <= tick);
        for player in expired
            .flat_map(|(_, held)| held.seats)
            .flatten()
            .collect::<Vec<_>>()
        {
            self.remove_player(player);
        }
    }
}
