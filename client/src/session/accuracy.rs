//! Scores prediction: where a tank was first shown at a tick, against where the server had it.

use std::collections::BTreeMap;

use glam::Vec3;
use treadfall_shared::protocol::{INPUT_WINDOW, MAX_SEATS, Record, Seats, Snapshot};
use treadfall_shared::sim::{Sight, TankId, Tick};
use treadfall_shared::stats::Samples;

/// Other tanks count while they are within this many metres of one of the client's.
const RANGE: f32 = 60.0;

struct Guess {
    tank: TankId,
    position: Vec3,
    /// For one of the client's own.
    seat: Option<usize>,
}

/// Errors in metres.
#[derive(Default)]
pub struct Accuracy {
    pub own: Samples,
    pub others: Samples,
    /// The worst error of the client's own tanks lately, fading over a second or so.
    pub recent: f32,
    /// How far the server says that each seat's tanks have driven.
    pub distances: [f64; MAX_SEATS],
    guesses: BTreeMap<Tick, Vec<Guess>>,
    last_places: BTreeMap<TankId, Vec3>,
}

impl Accuracy {
    /// Notes a tick that has just been predicted for the first time.
    pub(super) fn note(&mut self, sight: &Sight, seats: &Seats) {
        let own: Vec<_> = seats
            .iter()
            .flatten()
            .filter_map(|&player| sight.tank_of(player))
            .collect();
        self.last_places
            .retain(|&id, _| own.iter().any(|tank| tank.id == id));
        let guesses = sight.tanks.iter().filter_map(|tank| {
            let position = tank.motion.position;
            let seat = seats
                .iter()
                .position(|&player| player == Some(tank.status.player));
            let is_near = own
                .iter()
                .any(|own| own.motion.position.distance(position) <= RANGE);
            is_near.then_some(Guess {
                tank: tank.id,
                position,
                seat,
            })
        });
        self.guesses
            .entry(sight.tick)
            .or_insert_with(|| guesses.collect());
        if self.guesses.len() > 2 * INPUT_WINDOW as usize {
            self.guesses.pop_first();
        }
    }

    pub(super) fn judge(&mut self, snapshot: &Snapshot) {
        self.recent *= 0.95;
        for guess in self
            .guesses
            .remove(&snapshot.header.tick)
            .unwrap_or_default()
        {
            let truth = snapshot.records.iter().find_map(|record| match record {
                Record::Update(update) if update.id == guess.tank => Some(update.motion.position),
                _ => None,
            });
            let Some(truth) = truth else { continue };
            let error = truth.distance(guess.position);
            if let Some(seat) = guess.seat {
                self.own.add(error.into());
                self.recent = self.recent.max(error);
                let last = self.last_places.insert(guess.tank, truth);
                self.distances[seat] += last.map_or(0.0, |last| last.distance(truth).into());
            } else {
                self.others.add(error.into());
            }
        }
    }
}
