//! One match: who is in it, and what happens each tick. Bytes and the time go in, bytes come out.

mod bots;
mod chat;
mod connection;
mod courier;
mod desk;
mod door;
mod inputs;
mod modes;
mod office;
mod placement;
mod policy;
mod roster;
mod rules;
mod seating;
mod stage;
mod tally;
mod venue;
mod votes;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use treadfall_shared::link::{ConnectionId, Packet};
use treadfall_shared::protocol::Notice;
use treadfall_shared::sim::{Crate, Event, Sight, Tank, Tick};

pub use modes::{Mode, modes};
pub use office::{Errand, Outcome, Visitor};
pub use policy::Policy;
pub(crate) use stage::{Goal, ItemId, ZoneId};
pub use stage::{Stage, TankOrder};
pub use tally::Report;
pub use venue::Venue;

use self::bots::Bots;
use self::connection::Connection;
use self::courier::Courier;
use self::desk::Caller;
use self::door::Door;
use self::roster::Driver;
use self::rules::Rules;
use self::votes::Floor;
use crate::replicate::Ledger;
use crate::script::Cue;
use crate::{Content, Setup};

pub struct Match {
    pub policy: Policy,
    stage: Rc<RefCell<Stage>>,
    content: Content,
    rules: Rules,
    door: Door,
    courier: Courier,
    callers: BTreeMap<ConnectionId, Caller>,
    /// Those of the callers that are in the match.
    connections: BTreeMap<ConnectionId, Connection>,
    bots: Bots,
    floor: Floor,
    errands: Vec<Errand>,
    now: Duration,
    /// When the last result came, or the mode was changed.
    began: Tick,
    ledger: Ledger,
    /// People who come before the first tick get the first ids.
    has_started: bool,
    /// Whether that tick is put off until somebody is in.
    awaits_people: bool,
    /// The world as the last tick left it.
    tanks: Vec<Tank>,
    crates: Vec<Crate>,
    outgoing: Vec<(ConnectionId, Packet)>,
}

impl Match {
    pub fn new(setup: Setup) -> Result<Self> {
        for warning in setup.content.warnings() {
            tracing::warn!("{warning}");
        }
        let stage = Rc::new(RefCell::new(Stage::new(&setup)?));
        Ok(Self {
            rules: Rules::load(&setup, &stage)?,
            stage,
            door: Door::new(setup.max_players),
            policy: Policy::default(),
            callers: BTreeMap::new(),
            floor: Floor::default(),
            errands: Vec::new(),
            now: Duration::ZERO,
            began: Tick::default(),
            courier: Courier::default(),
            connections: BTreeMap::new(),
            ledger: Ledger::default(),
            bots: Bots {
                fixed: setup.bots,
                present: Vec::new(),
            },
            has_started: false,
            awaits_people: setup.awaits_people,
            tanks: Vec::new(),
            crates: Vec::new(),
            outgoing: Vec::new(),
            content: setup.content,
        })
    }

    /// Runs one tick. `now` is the time on the same clock that [`Match::handle`] is given.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.rules.begin_tick();
        self.start_once();
        self.drop_the_silent();
        self.change_seats();
        if self.has_started {
            self.keep_bots();
        }
        self.watch_vote();
        self.take_inputs();
        let events = self.stage().step();
        self.run_rules(&events);
        self.note_result();
        self.observe(&events);
        self.send(now);
        self.deliver_files();
    }

    /// The packets to send, in order.
    pub fn outgoing(&mut self) -> impl Iterator<Item = (ConnectionId, Packet)> {
        self.outgoing.drain(..)
    }

    /// The match's state, and the commands that a mode has.
    pub fn stage(&self) -> RefMut<'_, Stage> {
        self.stage.borrow_mut()
    }

    /// Whether pieces of the map are probably still on their way to someone.
    pub fn is_serving_files(&self) -> bool {
        self.courier.is_busy()
    }

    /// Whether the next tick has nothing to send, so that nobody would notice if it waited for the one after.
    pub fn can_put_off_tick(&self) -> bool {
        let after = self.stage().sim.tick() + 1;
        self.callers.len() == self.connections.len()
            && !self.is_serving_files()
            && !self
                .connections
                .values()
                .any(|connection| connection.is_due(after))
    }

    pub fn report(&self) -> Report {
        self.stage().report()
    }

    fn start_once(&mut self) {
        let is_due = !self.awaits_people || !self.connections.is_empty();
        if is_due && !self.has_started {
            self.keep_bots();
            self.has_started = true;
            self.cue(Cue::Start);
            self.observe(&[]);
        }
    }

    fn take_inputs(&mut self) {
        let Stage {
            sim, roster, venue, ..
        } = &mut *self.stage.borrow_mut();
        let tick = sim.tick();
        let setting = sim.setting().clone();
        let sight = Sight {
            tick,
            setting: &setting,
            tanks: &self.tanks,
            crates: &self.crates,
        };
        for connection in self.connections.values_mut() {
            connection.take_inputs(tick, roster);
        }
        let props = sim.props();
        for player in roster.iter_mut() {
            let Some(tank) = player.tank.and_then(|id| sight.tank(id)) else {
                continue;
            };
            if let Driver::Bot(bot) = &mut player.driver {
                let errand = player.goal.and_then(|goal| goal.errand(&props, &setting));
                player.input =
                    player
                        .input
                        .next(bot.drive(tank, &sight, &venue.nav, errand), tank, tick);
            }
            sim.set_input(tank.id, player.input);
        }
    }

    fn observe(&mut self, events: &[Event]) {
        let Stage { sim, tally, .. } = &mut *self.stage.borrow_mut();
        (self.tanks, self.crates) = (sim.tanks(), sim.crates());
        let (tick, setting) = (sim.tick(), sim.setting());
        let sight = Sight {
            tick,
            setting,
            tanks: &self.tanks,
            crates: &self.crates,
        };
        tally.observe(&sight, events);
        if !self.connections.is_empty() {
            for fact in self
                .ledger
                .observe(&sight, &sim.missiles(), &sim.props(), events)
            {
                for connection in self.connections.values_mut() {
                    connection.feed.learn(&fact);
                }
            }
        }
    }

    fn send(&mut self, now: Duration) {
        self.stage().post_elements();
        self.post_notices();
        for (&id, connection) in &mut self.connections {
            connection.send(now, &mut self.ledger, |packet| {
                self.outgoing.push((id, packet))
            });
        }
    }

    fn deliver_files(&mut self) {
        let backed_up = self
            .connections
            .values()
            .filter(|connection| connection.feed.is_backing_up())
            .count();
        let map = Arc::clone(self.stage().venue.map());
        let chunks = self
            .courier
            .deliver(&map, 2 * backed_up > self.connections.len());
        self.outgoing
            .extend(chunks.map(|(id, chunk)| (id, Packet::Control(chunk.encode()))));
    }

    /// Queues the stage's news for everyone whom it concerns.
    fn post_notices(&mut self) {
        let notices = std::mem::take(&mut self.stage().notices);
        for notice in notices {
            let only = if let Notice::Banner(only, _) = notice {
                only
            } else {
                None
            };
            let bytes = notice.encode();
            if let Notice::Arena(_) = notice {
                let guests: Vec<_> = self.guests().collect();
                self.outgoing.extend(
                    guests
                        .into_iter()
                        .map(|id| (id, Packet::Control(bytes.clone()))),
                );
            }
            for connection in self.connections.values_mut() {
                if only.is_none_or(|player| connection.players().any(|seat| seat == player)) {
                    connection.post(bytes.clone());
                }
            }
        }
    }
}
