//! Fills one connection's snapshots with the records that it needs most.
//!
//! A record's urgency is 1 when it falls due and keeps growing, so a tight budget slows everything
//! in proportion and starves nothing.

use std::cmp::Reverse;
use std::rc::Rc;

use bytes::Bytes;
use glam::Vec3;
use treadfall_shared::protocol::{Acks, Detail, Header, MAX_PLAYERS, MAX_SNAPSHOT_BYTES};
use treadfall_shared::sim::{PlayerId, TankId, Tick, ticks};

use super::budget::Budget;
use super::ledger::{Fact, Ledger, Subject};
use super::motion::Mover;

/// Within this many metres tanks may touch, so a client gets their exact state.
const RAMMING_RANGE: f32 = 12.0;
/// Within this many, a client simulates them.
const NEAR_RANGE: f32 = 70.0;
/// The most ticks between updates of a near tank, and of a far one.
const NEAR_INTERVAL: f32 = 6.0;
const FAR_INTERVAL: f32 = 20.0;
/// The surprise that makes a tank due, for each metre that it is away.
const TOLERANCE: f32 = 0.03;
/// News from nearby goes in this many snapshots running, without waiting to hear of a loss.
const EAGER_COPIES: u32 = 3;
/// A client ends a missile by itself before this, so older news of one is dropped.
const MISSILE_NEWS: u32 = ticks(10.0);
/// A watcher with no tank follows the others, if there are no more than this.
const FEW_TANKS: usize = 8;

/// Few records have fewer bytes than this.
const SMALL_RECORD: usize = 9;

struct Unacknowledged {
    fact: Rc<Fact>,
    /// The snapshots that have carried it.
    carriers: Acks,
}

#[derive(Clone, Copy, Default)]
struct LastUpdate {
    tank: TankId,
    tick: Tick,
    surprise: f32,
}

#[derive(Clone, Copy)]
enum Item {
    /// An index into the feed's facts.
    Fact(u32),
    /// An index into the ledger's movers.
    Motion(u16, Detail),
}

pub(crate) struct Feed {
    seats: usize,
    /// By player.
    is_own: [bool; MAX_PLAYERS],
    /// Where the client's tanks are, or last were.
    viewpoints: Vec<Vec3>,
    facts: Vec<Unacknowledged>,
    /// By player.
    updates: Vec<LastUpdate>,
    acks: Acks,
    budget: Budget,
}

impl Feed {
    pub(crate) fn new(ledger: &Ledger, tick: Tick) -> Self {
        let mut feed = Self {
            seats: 0,
            is_own: [false; MAX_PLAYERS],
            viewpoints: Vec::new(),
            facts: Vec::new(),
            updates: vec![LastUpdate::default(); MAX_PLAYERS],
            acks: Acks {
                newest: tick,
                mask: 0,
            },
            budget: Budget::new(1),
        };
        for fact in ledger.facts() {
            feed.learn(fact);
        }
        feed
    }

    /// From now on the client drives these.
    pub(crate) fn serve(&mut self, players: &[PlayerId]) {
        self.seats = players.len();
        self.is_own = std::array::from_fn(|player| players.contains(&PlayerId(player as u8)));
        self.budget = Budget::new(players.len().max(1));
    }

    /// A client that has tanks looks from those, whatever it says.
    pub(crate) fn watch_from(&mut self, point: Vec3) {
        if self.seats == 0 && point.is_finite() {
            self.viewpoints = vec![point];
        }
    }

    pub(crate) fn learn(&mut self, fact: &Rc<Fact>) {
        self.facts.push(Unacknowledged {
            fact: Rc::clone(fact),
            carriers: Acks::default(),
        });
    }

    /// Takes in a client's acknowledgements, unless they are stale or of snapshots not yet sent.
    pub(crate) fn acknowledge(&mut self, acks: Acks, tick: Tick) {
        if acks.newest > self.acks.newest && acks.newest <= tick && acks.mask != 0 {
            self.acks = acks;
        }
    }

    pub(crate) fn is_backing_up(&self) -> bool {
        self.budget.is_backing_up()
    }

    pub(crate) fn newest_acknowledged(&self) -> Tick {
        self.acks.newest
    }

    pub(crate) fn snapshot(&mut self, header: Header, ledger: &mut Ledger) -> Bytes {
        let tick = header.tick;
        if self.acks.mask != 0 {
            self.budget.observe(tick.since(self.acks.newest));
        }
        self.facts.retain(|Unacknowledged { fact, carriers }| {
            let has_expired = matches!(fact.subject, Subject::Missile(_))
                && tick.since(fact.since) > MISSILE_NEWS;
            !(carriers.overlaps(self.acks) || fact.is_outdated.get() || has_expired)
        });
        self.look_from(&ledger.motions.movers);

        let mut bytes = Vec::with_capacity(self.budget.bytes());
        header.encode(&mut bytes);
        for (urgency, item) in self.rank(&ledger.motions.movers, tick) {
            let record = match item {
                Item::Fact(index) => &self.facts[index as usize].fact.bytes,
                Item::Motion(index, detail) => ledger.motions.record(index.into(), detail),
            };
            let room = if urgency.is_finite() {
                self.budget.bytes()
            } else {
                MAX_SNAPSHOT_BYTES
            };
            if bytes.len() + record.len() > room {
                break;
            }
            bytes.extend_from_slice(record);
            self.mark_sent(item, &ledger.motions.movers, tick);
        }
        bytes.into()
    }

    fn look_from(&mut self, movers: &[Mover]) {
        if self.seats == 0 {
            return;
        }
        let is_own = |mover: &&Mover| self.is_own(mover.player);
        let own = movers.iter().filter(is_own).map(|mover| mover.position);
        let own: Vec<_> = own.collect();
        if own.len() == self.seats {
            self.viewpoints = own;
        } else if movers.len() <= FEW_TANKS {
            self.viewpoints = movers
                .iter()
                .map(|mover| mover.position + RAMMING_RANGE)
                .collect();
            self.viewpoints.extend(own);
        } else if !own.is_empty() {
            self.viewpoints = own;
        }
    }

    /// What is due, most urgent first, as far as it could fit in a snapshot.
    fn rank(&self, movers: &[Mover], tick: Tick) -> Vec<(f32, Item)> {
        let mut due = Vec::with_capacity(movers.len() + self.facts.len());
        for (index, mover) in (0..).zip(movers) {
            let (urgency, detail) = self.motion_urgency(mover, tick);
            due.push((urgency, Item::Motion(index, detail)));
        }
        let facts = (0..).zip(&self.facts);
        due.extend(
            facts.map(|(index, pending)| (self.fact_urgency(pending, tick), Item::Fact(index))),
        );
        due.retain(|&(urgency, _)| urgency >= 1.0);
        // Positive numbers are in the same order as their bits.
        let key = |&(urgency, _): &(f32, Item)| Reverse(urgency.to_bits());
        let most = self.budget.ceiling() / SMALL_RECORD;
        if due.len() > most {
            due.select_nth_unstable_by_key(most, key);
            due.truncate(most);
        }
        due.sort_unstable_by_key(key);
        due
    }

    fn motion_urgency(&self, mover: &Mover, tick: Tick) -> (f32, Detail) {
        if self.is_own(mover.player) {
            return (f32::INFINITY, Detail::Exact);
        }
        let distance = self.distance(mover.position);
        let (detail, interval) = match distance {
            ..RAMMING_RANGE => (Detail::Exact, 1.0),
            ..NEAR_RANGE => (Detail::Near, NEAR_INTERVAL),
            _ => (Detail::Far, FAR_INTERVAL),
        };
        let last = self.updates[usize::from(mover.player.0)];
        if last.tank != mover.id || self.acks.skipped(last.tick) {
            return (2.0 * FAR_INTERVAL / interval, detail);
        }
        let wrongness =
            (mover.surprise - last.surprise) / (TOLERANCE * distance.max(RAMMING_RANGE));
        (
            (tick.since(last.tick) as f32 / interval).max(wrongness),
            detail,
        )
    }

    fn fact_urgency(&self, pending: &Unacknowledged, tick: Tick) -> f32 {
        let Unacknowledged { fact, carriers } = pending;
        // A client replays from its own tanks' state, so their news must come with that state.
        if fact.owner.is_some_and(|owner| self.is_own(owner)) {
            return f32::INFINITY;
        }
        let is_near = self.distance(fact.position) < NEAR_RANGE;
        let copies = carriers.mask.count_ones();
        let is_wanted = copies < if is_near { EAGER_COPIES } else { 1 };
        if !is_wanted && tick.since(carriers.newest) < self.budget.patience() {
            return 0.0;
        }
        let waited = tick.since(fact.since.max(carriers.newest)) as f32;
        // A moving prop has fresh news in every tick, which would never grow urgent by waiting.
        (if is_near || matches!(fact.subject, Subject::Prop(_)) {
            3.0
        } else {
            1.0
        }) + waited / FAR_INTERVAL
    }

    fn mark_sent(&mut self, item: Item, movers: &[Mover], tick: Tick) {
        match item {
            Item::Fact(index) => self.facts[index as usize].carriers.add(tick),
            Item::Motion(index, _) => {
                let Mover {
                    id,
                    player,
                    surprise,
                    ..
                } = movers[usize::from(index)];
                self.updates[usize::from(player.0)] = LastUpdate {
                    tank: id,
                    tick,
                    surprise,
                };
            }
        }
    }

    fn is_own(&self, player: PlayerId) -> bool {
        self.is_own[usize::from(player.0)]
    }

    fn distance(&self, position: Vec3) -> f32 {
        let squares = self
            .viewpoints
            .iter()
            .map(|viewpoint| viewpoint.distance_squared(position));
        squares.fold(f32::MAX, f32::min).sqrt()
    }
}
