//! People who sit down at a connection, or get up from it, while the match runs.

use anyhow::Result;
use treadfall_shared::link::{ConnectionId, Party};
use treadfall_shared::protocol::{Entrant, Entrants, Notice};
use treadfall_shared::sim::{PlayerId, ticks};
use treadfall_shared::text::plain;

use super::Match;
use super::desk::Standing;
use crate::script::Cue;

/// Seats change hands no more often than this, however often a client asks.
const INTERVAL: u32 = ticks(0.25);

pub(super) fn count<T>(seats: &[Option<T>]) -> usize {
    seats.iter().flatten().count()
}

impl Match {
    pub(super) fn check_wishes(&self, entrants: &Entrants) -> Result<()> {
        let definitions = &self.content.definitions;
        let mut tanks = entrants
            .iter()
            .flatten()
            .filter_map(|entrant| entrant.tank.as_ref());
        tanks.try_for_each(|tank| definitions.tank_named(&plain(tank, 60)).map(drop))
    }

    pub(super) fn ask_for_seats(
        &mut self,
        id: ConnectionId,
        entrants: Box<Entrants>,
    ) -> Result<()> {
        self.check_wishes(&entrants)?;
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.wanted = Some(entrants);
        } else if let Some(Standing::Guest(hello)) =
            self.callers.get_mut(&id).map(|caller| &mut caller.standing)
        {
            hello.entrants = *entrants;
        }
        Ok(())
    }

    pub(super) fn change_seats(&mut self) {
        if !self.stage().sim.tick().0.is_multiple_of(INTERVAL) {
            return;
        }
        let wishes = self
            .connections
            .iter_mut()
            .filter_map(|(&id, connection)| Some((id, connection.wanted.take()?)));
        for (id, entrants) in wishes.collect::<Vec<_>>() {
            let mut changes: Vec<_> = entrants.into_iter().enumerate().collect();
            // Those who leave make room for those who come.
            changes.sort_by_key(|(_, entrant)| entrant.is_some());
            for (seat, entrant) in changes {
                self.change_seat(id, seat, entrant);
            }
            // A client hears of a player before it hears that they have one of its seats.
            self.post_notices();
            let seats = self.connections[&id].seats();
            self.post_to(id, &Notice::Seats(seats));
        }
    }

    fn change_seat(&mut self, id: ConnectionId, seat: usize, entrant: Option<Entrant>) {
        match (self.connections[&id].seats()[seat], entrant) {
            (None, None) => {}
            (Some(player), Some(wishes)) => {
                self.stage().roster.grant(player, wishes);
                self.stage().introduce(player);
            }
            (Some(player), None) => {
                self.put_in_seat(id, seat, None);
                self.remove_player(player);
            }
            (None, Some(wishes)) => match self.check_room(1) {
                Ok(()) => {
                    let player = self.stage().roster.add(wishes);
                    self.put_in_seat(id, seat, Some(player));
                    self.announce_arrival(id, player);
                }
                Err(error) => self.post_to(id, &Notice::NoSeat(seat as u8, error.to_string())),
            },
        }
    }

    fn put_in_seat(&mut self, id: ConnectionId, seat: usize, player: Option<PlayerId>) {
        self.connections.entry(id).and_modify(|connection| {
            let mut seats = connection.seats();
            seats[seat] = player;
            connection.set_seats(seats, &self.stage.borrow().roster);
        });
    }

    pub(super) fn post_to(&mut self, id: ConnectionId, notice: &Notice) {
        self.connections
            .entry(id)
            .and_modify(|connection| connection.post(notice.encode()));
    }

    pub(super) fn announce_arrival(&mut self, id: ConnectionId, player: PlayerId) {
        let party = self.callers[&id].party;
        let [key, address] = [party.key.to_string(), party.address.to_string()]
            .map(|text| (party != Party::LOCAL).then_some(text));
        tracing::info!(key, address, "{} joined", self.stage().roster.name(player));
        self.stage().introduce(player);
        self.cue(Cue::Join(player));
    }

    pub(super) fn remove_player(&mut self, player: PlayerId) {
        tracing::info!("{} left", self.stage().roster.name(player));
        self.stage().remove_player(player);
        self.cue(Cue::Leave(player));
    }
}
