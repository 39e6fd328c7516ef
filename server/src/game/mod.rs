//! One match: who is in it, and what happens each tick. Bytes and the time go in, bytes come out.

mod connection;
mod courier;
mod door;
mod inputs;
mod placement;
mod roster;
mod stage;
mod tally;
mod venue;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use treadfall_shared::content::{Map, Mods};
use treadfall_shared::link::{ConnectionId, Packet};
use treadfall_shared::protocol::{Banner, Notice};
use treadfall_shared::sim::{Crate, Event, Sight, Tank};

pub use stage::{Stage, TankOrder};
pub use tally::Report;
pub use venue::Venue;

use self::connection::Connection;
use self::courier::Courier;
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
    courier: Courier,
    connections: BTreeMap<ConnectionId, Connection>,
    ledger: Ledger,
    /// What error messages put in front of the map's files.
    map_folder: Option<String>,
    /// The bots that join on the first tick. People who come before that get the first ids.
    waiting_bots: Option<usize>,
    /// The world as the last tick left it.
    tanks: Vec<Tank>,
    crates: Vec<Crate>,
    outgoing: Vec<(ConnectionId, Packet)>,
}

impl Match {
    pub fn new(setup: Setup) -> Result<Self> {
        setup
            .map
            .model
            .warnings
            .iter()
            .for_each(|warning| tracing::warn!("{warning}"));
        let stage = Rc::new(RefCell::new(Stage::new(&setup)?));
        Ok(Self {
            script: Script::load(&setup.mods, &setup.mode, &stage)?,
            stage,
            door: Door::new(&setup),
            courier: Courier::default(),
            connections: BTreeMap::new(),
            ledger: Ledger::default(),
            map_folder: Some(setup.map.folder.clone()).filter(|folder| !folder.is_empty()),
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
        self.deliver_files();
    }

    /// Takes in what came of saving the map. A broken save is shown, and the last good map stays.
    pub fn reload(&mut self, saved: Result<Arc<Map>>) {
        let is_same = saved
            .as_ref()
            .is_ok_and(|map| map.listing == self.stage().venue.map().listing);
        let outcome = saved.and_then(|map| {
            if is_same {
                Ok(())
            } else {
                self.stage().change_map(&map)
            }
        });
        let banner = match outcome {
            Ok(()) if is_same => return,
            Ok(()) => {
                tracing::info!("the map has been reloaded");
                Banner {
                    title: String::new(),
                    detail: "The map has been reloaded".into(),
                    seconds: Some(1.5),
                }
            }
            Err(error) => {
                tracing::error!("{error:#}; the last good map stays");
                Banner {
                    title: "The saved map is broken".into(),
                    detail: self.without_host_paths(&error),
                    seconds: Some(12.0),
                }
            }
        };
        _ = self.stage().announce(None, &banner);
        self.observe(&[]);
    }

    /// Players have no business knowing where the host keeps its files.
    fn without_host_paths(&self, error: &anyhow::Error) -> String {
        let text = format!("{error:#}");
        self.map_folder
            .as_ref()
            .map_or(text.clone(), |folder| text.replace(folder, ""))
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
        let Stage {
            sim, roster, venue, ..
        } = &mut *self.stage.borrow_mut();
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
                player.input = player
                    .input
                    .next(bot.drive(tank, &sight, &venue.nav), tank, tick);
            }
            sim.set_input(tank.id, player.input);
        }
    }

    fn run_rules(&mut self, events: &[Event]) {
        for &event in events {
            if let Event::Crossed {
                surface,
                is_entering: true,
                ..
            } = event
            {
                let Stage { venue, tally, .. } = &mut *self.stage();
                tally.count_entry(venue.map().surfaces.name(surface));
            }
            let arena = Arc::clone(&self.stage().venue.setting.arena);
            let is_default_wanted = self.cue(Cue::Event(event));
            // The rest of the events are about a world that a new arena has swept away.
            if !Arc::ptr_eq(&arena, &self.stage().venue.setting.arena) {
                break;
            }
            if is_default_wanted {
                self.stage().apply_default(event);
            }
        }
        self.stage().watch_for_traps(&self.tanks);
        self.stage().rescue_the_due(&self.tanks);
        self.cue(Cue::Tick);
    }

    /// Tells the mode what has happened, and returns whether it leaves the default to follow. If its
    /// script fails, the match goes on under another.
    fn cue(&mut self, cue: Cue) -> bool {
        if self.waiting_bots.is_some() {
            return true;
        }
        self.script.cue(cue).unwrap_or_else(|error| {
            tracing::error!("{error:#}; the match goes on as {FALLBACK_MODE}");
            self.stage().clear_banners();
            self.script = Script::load(&Mods::base(), FALLBACK_MODE, &self.stage)
                .expect("the built-in modes load");
            if let Err(error) = self.script.cue(Cue::Start) {
                tracing::error!("{error:#}");
            }
            true
        })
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
        for notice in self.stage.borrow_mut().notices.drain(..) {
            let only = if let Notice::Banner(only, _) = notice {
                only
            } else {
                None
            };
            let bytes = notice.encode();
            if let Notice::Arena(_) = notice {
                self.outgoing.extend(
                    self.door
                        .guests()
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
