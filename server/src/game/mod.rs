//! One match: who is in it, and what happens each tick. Bytes and the time go in, bytes come out.

mod connection;
mod door;
mod inputs;
mod placement;
mod roster;
mod stage;
mod tally;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use treadfall_shared::content::Mods;
use treadfall_shared::link::{ConnectionId, Packet};
use treadfall_shared::protocol::Notice;
use treadfall_shared::sim::{Crate, Event, Sight, Tank};

pub use stage::{Stage, TankOrder};
pub use tally::Report;

use self::connection::Connection;
use self::door::Door;
use self::roster::Driver;
use crate::Setup;
use crate::replicate::Ledger;
use crate::script::{Cue, Script};

/// The mode that takes over from one whose script fails.
const FALLBACK_MODE: &str = "deathmatch";

pub struct Match {
    stage: Rc<RefCell<Stage>>,
    script: Script,
    door: Door,
    connections: BTreeMap<ConnectionId, Connection>,
    ledger: Ledger,
    /// The bots that join on the first tick. People who come before that get the first ids.
    waiting_bots: Option<usize>,
    /// The world as the last tick left it.
    tanks: Vec<Tank>,
    crates: Vec<Crate>,
    outgoing: Vec<(ConnectionId, Packet)>,
}

impl Match {
    pub fn new(setup: Setup) -> Result<Self> {
        let stage = Rc::new(RefCell::new(Stage::new(&setup)?));
        Ok(Self {
            script: Script::load(&setup.mods, &setup.mode, &stage)?,
            stage,
            door: Door::new(&setup),
            connections: BTreeMap::new(),
            ledger: Ledger::default(),
            waiting_bots: Some(setup.bots),
            tanks: Vec::new(),
            crates: Vec::new(),
            outgoing: Vec::new(),
        })
    }

    /// Runs one tick. `now` is the time on the same clock that [`Match::handle`] is given.
    pub fn tick(&mut self, now: Duration) {
        self.start_once();
        self.drop_the_silent();
        self.take_inputs();
        let events = self.stage().step();
        self.run_rules(&events);
        self.observe(&events);
        self.send(now);
    }

    /// The packets to send, in order.
    pub fn outgoing(&mut self) -> impl Iterator<Item = (ConnectionId, Packet)> {
        self.outgoing.drain(..)
    }

    /// The match's state, and the commands that a mode has.
    pub fn stage(&self) -> RefMut<'_, Stage> {
        self.stage.borrow_mut()
    }

    pub fn report(&self) -> Report {
        self.stage().report()
    }

    fn start_once(&mut self) {
        if let Some(bots) = self.waiting_bots.take() {
            (0..bots).for_each(|_| self.stage().add_bot());
            self.cue(Cue::Start);
            self.observe(&[]);
        }
    }

    fn take_inputs(&mut self) {
        let Stage { sim, roster, .. } = &mut *self.stage.borrow_mut();
        let (tick, setting) = (sim.tick(), sim.setting().clone());
        let sight = Sight {
            tick,
            setting: &setting,
            tanks: &self.tanks,
            crates: &self.crates,
        };
        for connection in self.connections.values_mut() {
            connection.take_inputs(tick, roster);
        }
        for player in roster.iter_mut() {
            let Some(tank) = player.tank.and_then(|id| sight.tank(id)) else {
                continue;
            };
            if let Driver::Bot(bot) = &mut player.driver {
                player.input = player.input.next(bot.drive(tank, &sight), tank, tick);
            }
            sim.set_input(tank.id, player.input);
        }
    }

    fn run_rules(&mut self, events: &[Event]) {
        for &event in events {
            self.cue(Cue::Event(event));
        }
        self.cue(Cue::Tick);
    }

    /// Tells the mode what has happened. If its script fails, the match goes on under another.
    fn cue(&mut self, cue: Cue) {
        if self.waiting_bots.is_some() {
            return;
        }
        let Err(error) = self.script.cue(cue) else {
            return;
        };
        tracing::error!("{error:#}; the match goes on as {FALLBACK_MODE}");
        self.stage().clear_banners();
        let fallback =
            Mods::load(&[]).and_then(|base| Script::load(&base, FALLBACK_MODE, &self.stage));
        self.script = fallback.expect("the built-in modes load");
        if let Err(error) = self.script.cue(Cue::Start) {
            tracing::error!("{error:#}");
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
            for fact in self.ledger.observe(&sight, &sim.missiles(), events) {
                self.connections
                    .values_mut()
                    .for_each(|connection| connection.feed.learn(&fact));
            }
        }
    }

    fn send(&mut self, now: Duration) {
        self.post_notices();
        for (&id, connection) in &mut self.connections {
            connection.send(now, &mut self.ledger, |packet| {
                self.outgoing.push((id, packet))
            });
        }
    }

    /// Queues the stage's news for everyone whom it concerns.
    fn post_notices(&mut self) {
        for notice in self.stage.borrow_mut().notices.drain(..) {
            let only = if let Notice::Banner(only, _) = notice {
                only
            } else {
                None
            };
            let bytes = notice.encode();
            for connection in self.connections.values_mut() {
                if only.is_none_or(|player| connection.players().any(|seat| seat == player)) {
                    connection.post(bytes.clone());
                }
            }
        }
    }
}
