//! One direction of a simulated link.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use treadfall_shared::link::Packet;

/// What IPv4, UDP and QUIC add to a datagram.
const HEADER_BYTES: usize = 58;
/// A slow link drops what would wait longer than this.
const LONGEST_QUEUE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub round_trip: Duration,
    /// Added to or taken from each packet's delay, which reorders them.
    pub jitter: Duration,
    pub loss: f64,
    pub bytes_per_second: Option<f64>,
}

impl Conditions {
    pub const BAD: Self = Self {
        round_trip: Duration::from_millis(200),
        jitter: Duration::from_millis(20),
        loss: 0.1,
        bytes_per_second: None,
    };

    /// How long a datagram takes, or `None` if it is lost.
    pub(super) fn roll(&self, rng: &mut Rng) -> Option<Duration> {
        let delay = (self.round_trip / 2 + self.jitter.mul_f64(2.0 * rng.f64()))
            .saturating_sub(self.jitter);
        (rng.f64() >= self.loss).then_some(delay)
    }
}

pub struct Wire {
    pub conditions: Conditions,
    /// Everything sent so far, with headers.
    pub bytes: usize,
    rng: Rng,
    /// By time of arrival, then by order of sending.
    in_flight: BTreeMap<(Duration, usize), Packet>,
    /// Reliable packets that wait for the link to carry anything again.
    stalled: Vec<Packet>,
    last_reliable: Duration,
    busy_until: Duration,
}

impl Wire {
    pub(super) fn new(conditions: Conditions, rng: Rng) -> Self {
        Self {
            conditions,
            bytes: 0,
            rng,
            in_flight: BTreeMap::new(),
            stalled: Vec::new(),
            last_reliable: Duration::ZERO,
            busy_until: Duration::ZERO,
        }
    }

    pub(super) fn send(&mut self, now: Duration, packet: Packet) {
        let Packet::Datagram(datagram) = &packet else {
            return self.stalled.push(packet);
        };
        let size = datagram.len() + HEADER_BYTES;
        self.bytes += size;
        if let Some(delay) = self.conditions.roll(&mut self.rng)
            && self.busy_until < now + LONGEST_QUEUE
        {
            let sending = self
                .conditions
                .bytes_per_second
                .map_or(0.0, |rate| size as f64 / rate);
            self.busy_until = self.busy_until.max(now) + Duration::from_secs_f64(sending);
            self.in_flight
                .insert((self.busy_until + delay, self.bytes), packet);
        }
    }

    pub(super) fn receive(&mut self, now: Duration) -> Option<Packet> {
        if self.conditions.loss < 1.0 {
            for packet in std::mem::take(&mut self.stalled) {
                self.send_reliably(now, packet);
            }
        }
        Some(
            self.in_flight
                .first_entry()
                .filter(|first| first.key().0 <= now)?
                .remove(),
        )
    }

    pub(super) fn clear(&mut self) {
        self.in_flight.clear();
        self.stalled.clear();
    }

    /// Each loss costs a round trip, and holds up the packets behind.
    fn send_reliably(&mut self, mut now: Duration, packet: Packet) {
        let delay = loop {
            match self.conditions.roll(&mut self.rng) {
                Some(delay) => break delay,
                None => now += self.conditions.round_trip,
            }
        };
        self.bytes += 8 + if let Packet::Control(bytes) = &packet {
            bytes.len()
        } else {
            0
        };
        self.last_reliable = self.last_reliable.max(now + delay);
        self.in_flight
            .insert((self.last_reliable, self.bytes), packet);
    }
}
