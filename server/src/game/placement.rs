//! Chooses where tanks and crates enter a match that is under way.

use fastrand::Rng;
use glam::Vec3;
use treadfall_shared::arena::Start;
use treadfall_shared::sim::Sim;

use crate::nav::Places;

const CANDIDATES: usize = 12;
/// Tanks farther off than this, in metres, are no threat.
const SAFE_DISTANCE: f32 = 120.0;
/// Nearer than this, being hidden is no comfort.
const TOO_CLOSE: f32 = 25.0;
/// Nearer than this, a tank would land on another.
const TAKEN: f32 = 7.0;

/// A place that is hidden from every tank, or else the loneliest. It is a marked start if one is free.
pub(super) fn safest(sim: &Sim, places: &Places, rng: &mut Rng) -> Start {
    let (setting, tanks) = (sim.setting(), sim.tanks());
    let safety = |&(is_marked, start): &(bool, Start)| {
        let eye = start.position + Vec3::Y * 2.0;
        let threats = tanks
            .iter()
            .filter(|tank| tank.motion.position.distance(eye) < SAFE_DISTANCE);
        let nearest = threats
            .clone()
            .map(|tank| tank.motion.position.distance(eye))
            .fold(SAFE_DISTANCE, f32::min);
        let mut hinges = threats.map(|tank| tank.hinge(setting.definitions.tank(tank.status.kind)));
        let is_hidden = nearest > TOO_CLOSE && !hinges.any(|hinge| setting.arena.sees(hinge, eye));
        (is_marked && nearest > TAKEN, is_hidden, nearest as u32)
    };
    let first = rng.usize(..places.starts.len());
    let starts = (0..places.starts.len())
        .cycle()
        .skip(first)
        .take(CANDIDATES.min(places.starts.len()));
    let starts = starts.map(|index| (index < places.marked, places.starts[index]));
    let spots = (0..CANDIDATES / 2).map(|_| {
        (
            false,
            Start::facing(places.spots[rng.usize(..places.central)], places.centre),
        )
    });
    starts
        .chain(spots)
        .max_by_key(safety)
        .expect("there are candidates")
        .1
}

/// The free, safe ground that is nearest to `point`.
pub(super) fn nearest_refuge(point: Vec3, sim: &Sim, places: &Places) -> Start {
    let tanks = sim.tanks();
    let is_free = |spot: Vec3| {
        tanks
            .iter()
            .all(|tank| tank.motion.position.distance(spot) > TAKEN)
    };
    let mut best = (f32::MAX, places.spots[0]);
    for &spot in &places.spots {
        if spot.distance_squared(point) < best.0 && is_free(spot) {
            best = (spot.distance_squared(point), spot);
        }
    }
    Start::facing(best.1, places.centre)
}

/// A marked drop or, with none, anywhere reachable.
pub(super) fn drop_point(places: &Places, rng: &mut Rng) -> Vec3 {
    let choices = if places.drops.is_empty() {
        &places.spots
    } else {
        &places.drops
    };
    choices[rng.usize(..choices.len())]
}
