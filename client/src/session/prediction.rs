//! The world at the client's present, which the server has not reached yet.
//!
//! The client's own tanks, those near them and every missile run in a small simulation of their own.
//! Each snapshot puts that simulation back to what the server had, and replays it to the present.

use std::collections::{BTreeMap, BTreeSet};

use treadfall_shared::protocol::{INPUT_WINDOW, Seats};
use treadfall_shared::sim::{
    Crate, Event, Missile, PlayerId, Prop, Setting, Sight, Sim, Tank, Tick,
};

use super::channel::{Channel, Inputs};
use super::reckoning::reckon;
use super::replica::Replica;

/// Each seat simulates this many others, from among those within this many metres.
const NEIGHBOURS: usize = 8;
const NEIGHBOURHOOD: f32 = 70.0;

pub(super) struct Prediction {
    pub(super) seats: Seats,
    sim: Sim,
    /// The simulated tanks and props at each tick since the last snapshot. One that the next snapshot leaves
    /// out carries on from here.
    past: BTreeMap<Tick, (Vec<Tank>, Vec<Prop>)>,
    /// The tanks that are not simulated, each as last reported.
    distant: Vec<(Tank, Tick)>,
    /// Every tank at the present, in the order of their ids.
    tanks: Vec<Tank>,
    crates: Vec<Crate>,
}

impl Prediction {
    pub(super) fn new(setting: Setting, seats: Seats) -> Self {
        Self {
            seats,
            sim: Sim::new(setting, Tick::default()),
            past: BTreeMap::new(),
            distant: Vec::new(),
            tanks: Vec::new(),
            crates: Vec::new(),
        }
    }

    pub(super) fn sight(&self) -> Sight<'_> {
        Sight {
            tick: self.sim.tick(),
            setting: self.sim.setting(),
            tanks: &self.tanks,
            crates: &self.crates,
        }
    }

    pub(super) fn missiles(&self) -> Vec<Missile> {
        self.sim.missiles()
    }

    pub(super) fn props(&self) -> Vec<Prop> {
        self.sim.props()
    }

    /// Goes back to the newest snapshot, and replays the channel's inputs up to `present`.
    pub(super) fn reconcile(
        &mut self,
        replica: &Replica,
        channel: &Channel,
        present: Tick,
        events: &mut Vec<Event>,
    ) {
        let start = replica.tick.max(present.back(INPUT_WINDOW)).min(present);
        self.restore(replica, start);
        while self.sim.tick() < present {
            self.simulate(channel.inputs_at(self.sim.tick()), events);
        }
        self.crates = replica.crates.values().copied().collect();
        self.gather();
    }

    /// Moves the present on by one tick.
    pub(super) fn step(&mut self, inputs: &Inputs, events: &mut Vec<Event>) {
        self.simulate(Some(inputs), events);
        self.gather();
    }

    fn restore(&mut self, replica: &Replica, tick: Tick) {
        let known: Vec<_> = replica.tanks().collect();
        let chosen = self.choose(&known);
        let (guesses, guessed_props) = self.past.remove(&tick).unwrap_or_default();
        self.past.clear();
        self.distant.clear();
        self.sim.set_tick(tick);
        self.sim.set_missiles(replica.missiles.values().copied());
        self.sim
            .retain_tanks(|id| chosen.iter().any(|&index| known[index].0.id == id));

        for (index, &(tank, reported)) in known.iter().enumerate() {
            if !chosen.contains(&index) {
                self.distant.push((tank, reported));
            } else if reported >= tick {
                self.sim.put_tank(tank);
            } else if let Some(&guess) = guesses.iter().find(|guess| guess.id == tank.id) {
                self.sim.put_tank(Tank {
                    status: tank.status,
                    ..guess
                });
            } else {
                self.sim.put_tank(reckon(
                    tank,
                    tick.seconds_after(reported),
                    &self.sim.setting().arena,
                ));
            }
        }
        self.sim.retain_props(|id| replica.props.contains_key(&id));
        for &(prop, reported) in replica.props.values() {
            let is_guessable = reported < tick && prop.motion.velocity != glam::Vec3::ZERO;
            let guess = guessed_props
                .iter()
                .find(|guess| is_guessable && guess.id == prop.id);
            self.sim.put_prop(*guess.unwrap_or(&prop));
        }
        self.remember();
    }

    /// Which of the `known` tanks to simulate. A watcher with no tank simulates a match that is small.
    fn choose(&self, known: &[(Tank, Tick)]) -> BTreeSet<usize> {
        let own = |&player: &PlayerId| known.iter().find(|(tank, _)| tank.status.player == player);
        let mut chosen = BTreeSet::new();
        for (centre, _) in self.seats.iter().flatten().filter_map(own) {
            let distance = |index: usize| {
                known[index]
                    .0
                    .motion
                    .position
                    .distance(centre.motion.position)
            };
            let mut near: Vec<_> = (0..known.len())
                .filter(|&index| distance(index) < NEIGHBOURHOOD)
                .collect();
            near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            chosen.extend(near.into_iter().take(1 + NEIGHBOURS));
        }
        if chosen.is_empty() && known.len() <= NEIGHBOURS {
            chosen.extend(0..known.len());
        }
        chosen
    }

    /// Others keep their last inputs, as do the client's own tanks in a tick that it skipped.
    fn simulate(&mut self, inputs: Option<&Inputs>, events: &mut Vec<Event>) {
        let tanks = self
            .past
            .get(&self.sim.tick())
            .map_or(&[][..], |(tanks, _)| tanks);
        for (&player, &input) in self.seats.iter().zip(inputs.into_iter().flatten()) {
            if let Some(tank) = tanks.iter().find(|tank| Some(tank.status.player) == player) {
                self.sim.set_input(tank.id, input);
            }
        }
        self.sim.step(events);
        self.remember();
    }

    fn remember(&mut self) {
        self.past
            .insert(self.sim.tick(), (self.sim.tanks(), self.sim.props()));
        if self.past.len() > INPUT_WINDOW as usize {
            self.past.pop_first();
        }
    }

    fn gather(&mut self) {
        let tick = self.sim.tick();
        let arena = &self.sim.setting().arena;
        self.tanks = self.sim.tanks();
        let guess =
            |&(tank, reported): &(Tank, Tick)| reckon(tank, tick.seconds_after(reported), arena);
        self.tanks.extend(self.distant.iter().map(guess));
        self.tanks.sort_by_key(|tank| tank.id);
    }
}
