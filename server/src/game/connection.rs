//! One client in a match: its seats, what it has sent, and what it is due.

use std::time::Duration;

use bytes::Bytes;
use treadfall_shared::allowance::Allowance;
use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{
    Echo, Entrants, Header, InputPacket, MAX_NAME_CHARS, MAX_SEATS, SNAPSHOT_INTERVAL, Seats,
};
use treadfall_shared::sim::{PlayerId, Tick};
use treadfall_shared::text::plain;

use super::door::Claim;
use super::inputs::InputQueue;
use super::roster::Roster;
use crate::replicate::{Feed, Ledger};

/// This many connections share one turn before any other is used. A small match then does all of its sending
/// in one tick, while the code is still in the processor's cache, and its server wakes half as often.
const FIRST_TURN_SIZE: usize = 16;

pub(super) struct Connection {
    pub(super) claim: Claim,
    /// Its name while it has no seat.
    pub(super) watcher: String,
    pub(super) chatter: Allowance,
    pub(super) feed: Feed,
    /// A change of seats that waits its turn.
    pub(super) wanted: Option<Box<Entrants>>,
    seats: [Option<(PlayerId, InputQueue)>; MAX_SEATS],
    /// Connections take turns, so that each tick sends only its share of the snapshots.
    turn: u32,
    /// Waiting to leave in the same packet as the next snapshot.
    notices: Vec<Bytes>,
    /// The stamp of the last packet since the last snapshot, and when it arrived.
    last_packet: Option<(u16, Duration)>,
    late_inputs: u8,
}

impl Connection {
    pub(super) fn new(turn: u32, claim: Claim, watcher: &str, ledger: &Ledger, tick: Tick) -> Self {
        Self {
            claim,
            watcher: plain(watcher, MAX_NAME_CHARS),
            chatter: Allowance::default(),
            feed: Feed::new(ledger, tick),
            wanted: None,
            seats: Default::default(),
            turn,
            notices: Vec::new(),
            last_packet: None,
            late_inputs: 0,
        }
    }

    /// For one that joins these.
    pub(super) fn next_turn<'a>(others: impl Iterator<Item = &'a Self> + Clone) -> u32 {
        let load = |turn: &u32| others.clone().filter(|other| other.turn == *turn).count();
        (0..SNAPSHOT_INTERVAL)
            .min_by_key(|turn| load(turn).max(FIRST_TURN_SIZE - 1))
            .unwrap_or(0)
    }

    pub(super) fn is_due(&self, tick: Tick) -> bool {
        tick.0 % SNAPSHOT_INTERVAL == self.turn
    }

    pub(super) fn seats(&self) -> Seats {
        self.seats.each_ref().map(|seat| Some(seat.as_ref()?.0))
    }

    /// Those who stay keep the inputs that they have sent.
    pub(super) fn set_seats(&mut self, seats: Seats, roster: &Roster) {
        for (seat, player) in self.seats.iter_mut().zip(seats) {
            let kept = seat.take().filter(|&(sitter, _)| Some(sitter) == player);
            *seat = kept.or_else(|| Some((player?, InputQueue::new(roster.input(player?)))));
        }
        self.feed.serve(&self.players().collect::<Vec<_>>());
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.seats().into_iter().flatten()
    }

    pub(super) fn last_heard(&self) -> Tick {
        self.feed.newest_acknowledged()
    }

    /// Takes in a packet that arrives at `now`, before `tick` has run.
    pub(super) fn receive(&mut self, now: Duration, tick: Tick, packet: &InputPacket) {
        self.last_packet = Some((packet.stamp, now));
        self.feed.acknowledge(packet.acks, tick);
        for (seat, inputs) in self.seats.iter_mut().zip(&packet.seats) {
            let Some((_, queue)) = seat else { continue };
            for (age, &input) in (0..=packet.newest.0).zip(inputs) {
                queue.offer(packet.newest.back(age), input, tick);
            }
        }
    }

    /// Gives each seat's player exactly one input for `tick`.
    pub(super) fn take_inputs(&mut self, tick: Tick, roster: &mut Roster) {
        let mut is_late = false;
        for (player, queue) in self.seats.iter_mut().flatten() {
            is_late |= queue.is_late(tick);
            roster.set_input(*player, queue.take(tick));
        }
        self.late_inputs = self.late_inputs.wrapping_add(is_late.into());
    }

    pub(super) fn post(&mut self, notice: Bytes) {
        self.notices.push(notice);
    }

    /// Sends the notices and a snapshot, if it is this connection's turn.
    pub(super) fn send(
        &mut self,
        now: Duration,
        ledger: &mut Ledger,
        mut send: impl FnMut(Packet),
    ) {
        let tick = ledger.tick();
        if !self.is_due(tick) {
            return;
        }
        self.notices
            .drain(..)
            .map(Packet::Control)
            .for_each(&mut send);
        let echo = self.last_packet.take().map(|(stamp, arrived)| Echo {
            stamp,
            held_ms: now
                .saturating_sub(arrived)
                .as_millis()
                .try_into()
                .unwrap_or(u16::MAX),
        });
        let header = Header {
            tick,
            echo,
            late_inputs: self.late_inputs,
        };
        send(Packet::Datagram(self.feed.snapshot(header, ledger)));
    }
}
