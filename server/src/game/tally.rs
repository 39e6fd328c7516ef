//! Counts what happens in a match, for the report at its end.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Serialize;
use treadfall_shared::protocol::{Detail, Record, Update};
use treadfall_shared::sim::{Event, PlayerId, Sight, Sim, TICK_RATE, TankId};

use super::roster::Roster;

/// A tank that is being driven is stuck for as long as it stays within this many metres of one spot.
const STUCK_RADIUS: f32 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub ticks: u32,
    /// The most that were in play at once.
    pub tanks: usize,
    pub rounds: u32,
    pub shots: u32,
    pub kills: u32,
    pub pickups: u32,
    pub rescues: u32,
    pub longest_stuck_s: f64,
    /// How many times anything has entered each surface.
    pub surface_events: BTreeMap<String, u32>,
    /// Of every tank, missile, crate, prop and score at the end.
    pub state_hash: String,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) rounds: u32,
    pub(super) rescues: u32,
    most_tanks: usize,
    shots: u32,
    kills: u32,
    pickups: u32,
    surface_events: BTreeMap<String, u32>,
    struggles: BTreeMap<PlayerId, Struggle>,
    longest_struggle: u32,
}

#[derive(Clone, Copy)]
struct Struggle {
    tank: TankId,
    spot: Vec3,
    ticks: u32,
}

impl Tally {
    pub(super) fn observe(&mut self, sight: &Sight, events: &[Event]) {
        self.most_tanks = self.most_tanks.max(sight.tanks.len());
        for event in events {
            match event {
                Event::Launched(_) => self.shots += 1,
                Event::Destroyed { .. } => self.kills += 1,
                Event::PickedUp { .. } => self.pickups += 1,
                _ => {}
            }
        }
        for tank in sight.tanks {
            let fresh = Struggle {
                tank: tank.id,
                spot: tank.motion.position,
                ticks: 0,
            };
            let struggle = self.struggles.entry(tank.status.player).or_insert(fresh);
            if struggle.tank != tank.id || struggle.spot.distance(fresh.spot) > STUCK_RADIUS {
                *struggle = fresh;
            } else if tank.input.throttle().abs().max(tank.input.steer().abs()) > 0.1
                && !tank.is_held(sight.tick)
            {
                struggle.ticks += 1;
                self.longest_struggle = self.longest_struggle.max(struggle.ticks);
            }
        }
    }

    pub(super) fn count_entry(&mut self, surface: &str) {
        *self.surface_events.entry(surface.to_owned()).or_default() += 1;
    }

    pub(super) fn report(&self, sim: &Sim, roster: &Roster) -> Report {
        let surfaces = &sim.setting().arena.map().surfaces;
        let unentered = surfaces
            .all()
            .skip(1)
            .map(|surface| (surfaces.name(surface).to_owned(), 0));
        Report {
            surface_events: unentered.chain(self.surface_events.clone()).collect(),
            ticks: sim.tick().0,
            tanks: self.most_tanks,
            rounds: self.rounds,
            shots: self.shots,
            kills: self.kills,
            pickups: self.pickups,
            rescues: self.rescues,
            longest_stuck_s: f64::from(self.longest_struggle) / f64::from(TICK_RATE),
            state_hash: state_hash(sim, roster),
        }
    }
}

/// Exact records hold all of the state, so they are what is hashed.
fn state_hash(sim: &Sim, roster: &Roster) -> String {
    let mut bytes = Vec::from(sim.tick().0.to_le_bytes());
    for tank in sim.tanks() {
        Record::Status(tank.id, tank.status).encode(&mut bytes);
        Record::Update(Update::of(&tank, Detail::Exact)).encode(&mut bytes);
    }
    for missile in sim.missiles() {
        Record::Launch(missile).encode(&mut bytes);
    }
    for supply in sim.crates() {
        Record::Crate(supply).encode(&mut bytes);
    }
    for prop in sim.props() {
        Record::Prop(prop).encode(&mut bytes);
    }
    bytes.extend(
        roster
            .iter()
            .flat_map(|player| player.info.score.to_le_bytes()),
    );
    blake3::hash(&bytes).to_hex()[..16].to_owned()
}
