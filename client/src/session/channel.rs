//! A client's end of the protocol: snapshots in, and inputs out on the server's schedule.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{
    Acks, Entrants, Hello, INPUT_WINDOW, InputPacket, MAX_SEATS, Opening, Request, Snapshot,
};
use treadfall_shared::sim::{Input, TICK, Tick};

use super::clock::Clock;
use super::traffic::Traffic;

/// Each packet repeats this many ticks' inputs, so that losing a few packets loses none.
const REPEATS: usize = 5;

/// One tick's input for each seat.
pub type Inputs = [Input; MAX_SEATS];

pub struct Channel {
    hello: Hello,
    clock: Clock,
    acks: Acks,
    /// The client's time in ticks, when it was last asked for.
    time: Option<f64>,
    /// The first tick that has no input yet.
    next: Tick,
    history: BTreeMap<Tick, Inputs>,
    unsent: usize,
    last_sent: Option<Duration>,
    traffic: Traffic,
    outgoing: Vec<Packet>,
}

impl Channel {
    pub fn new(hello: Hello) -> Self {
        Self {
            hello,
            clock: Clock::default(),
            acks: Acks::default(),
            time: None,
            next: Tick::default(),
            history: BTreeMap::new(),
            unsent: 0,
            last_sent: None,
            traffic: Traffic::default(),
            outgoing: Vec::new(),
        }
    }

    /// Starts afresh on a connection that has just opened.
    pub fn open(&mut self) {
        *self = Self {
            traffic: self.traffic.reopened(),
            ..Self::new(self.hello.clone())
        };
        self.outgoing.push(Packet::Control(
            Opening::Join(Box::new(self.hello.clone())).encode(),
        ));
    }

    /// The snapshot in a datagram, unless it is damaged or has been overtaken.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) -> Option<Snapshot> {
        let snapshot = Snapshot::decode(bytes)
            .ok()
            .filter(|new| new.header.tick > self.acks.newest)?;
        let header = snapshot.header;
        self.traffic.count_snapshot(now, bytes.len(), &header);
        self.acks.add(header.tick);
        if let Some(echo) = header.echo {
            self.clock.observe(now, header.tick, echo);
        }
        Some(snapshot)
    }

    /// The ticks that are due at `now`. Each needs a call to [`Channel::record`].
    pub fn due(&mut self, now: Duration) -> Range<u32> {
        self.time = self.clock.steer(now);
        let Some(time) = self.time else { return 0..0 };
        let end = Tick(time as u32) + 1;
        if end < self.next.back(1) || end.since(self.next) > InputPacket::MAX_REPEATS as u32 {
            // The clock has jumped, or this machine has stalled for longer than a packet covers.
            self.next = end.back(1);
            self.history.split_off(&self.next);
        }
        self.next.0..end.0
    }

    pub fn record(&mut self, inputs: Inputs) {
        self.history.insert(self.next, inputs);
        self.next += 1;
        self.unsent += 1;
        if self.history.len() > INPUT_WINDOW as usize {
            self.history.pop_first();
        }
    }

    /// Sends the newly recorded inputs or, until the time is known, packets that ask for it.
    pub fn flush(&mut self, now: Duration) {
        let is_probe_due =
            self.time.is_none() && self.last_sent.is_none_or(|sent| now >= sent + TICK);
        if self.unsent == 0 && !is_probe_due {
            return;
        }
        let newest = self.next.back(1);
        let count = (REPEATS + self.unsent.saturating_sub(1)).min(InputPacket::MAX_REPEATS);
        let recent = || (0..count as u32).map_while(|age| self.history.get(&newest.back(age)));
        let entrants = &self.hello.entrants;
        let last = entrants.iter().rposition(Option::is_some).unwrap_or(0);
        let seats = (0..=last).map(|seat| {
            recent()
                .filter(|_| entrants[seat].is_some())
                .map(|all| all[seat])
                .collect()
        });
        let packet = InputPacket {
            stamp: Clock::stamp(now),
            acks: self.acks,
            newest,
            seats: seats.collect(),
        };
        let bytes = packet.encode();
        self.traffic.count_inputs(now, bytes.len(), self.unsent);
        self.outgoing.push(Packet::Datagram(bytes));
        (self.unsent, self.last_sent) = (0, Some(now));
    }

    /// Asks for other seats, now and on any later connection.
    pub fn ask_for(&mut self, entrants: Entrants) {
        if self.hello.entrants != entrants {
            self.hello.entrants = entrants.clone();
            self.request(&Request::Seats(Box::new(entrants)));
        }
    }

    pub fn request(&mut self, request: &Request) {
        self.outgoing.push(Packet::Control(request.encode()));
    }

    pub fn outgoing(&mut self) -> impl Iterator<Item = Packet> {
        self.outgoing.drain(..)
    }

    pub fn inputs_at(&self, tick: Tick) -> Option<&Inputs> {
        self.history.get(&tick)
    }

    /// The inputs that were recorded last.
    pub fn latest(&self) -> Inputs {
        self.history
            .last_key_value()
            .map(|(_, &inputs)| inputs)
            .unwrap_or_default()
    }

    /// How far the present is into the last recorded tick, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.time.map_or(0.0, |time| time.fract() as f32)
    }

    pub fn round_trip(&self) -> Duration {
        self.clock.round_trip()
    }

    pub fn traffic(&self) -> &Traffic {
        &self.traffic
    }
}
