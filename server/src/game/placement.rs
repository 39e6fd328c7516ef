//! Chooses where a tank enters a match that is under way.

use fastrand::Rng;
use glam::Vec3;
use treadfall_shared::arena::Start;
use treadfall_shared::sim::Sim;

const CANDIDATES: usize = 12;
/// Tanks farther off than this, in metres, are no threat.
const SAFE_DISTANCE: f32 = 120.0;
/// Nearer than this, being hidden is no comfort.
const TOO_CLOSE: f32 = 25.0;

/// Of some foxholes and open places, one that is hidden from every tank, and else the loneliest.
pub(super) fn safest(sim: &Sim, rng: &mut Rng) -> Start {
    let (setting, tanks) = (sim.setting(), sim.tanks());
    let arena = &setting.arena;
    let safety = |start: &Start| {
        let eye = start.position + Vec3::Y * 2.0;
        let threats = tanks
            .iter()
            .filter(|tank| tank.motion.position.distance(eye) < SAFE_DISTANCE);
        let distances = threats
            .clone()
            .map(|tank| tank.motion.position.distance(eye));
        let nearest = distances.fold(SAFE_DISTANCE, f32::min);
        let mut hinges = threats.map(|tank| tank.hinge(setting.definitions.tank(tank.status.kind)));
        let is_hidden = nearest > TOO_CLOSE && !hinges.any(|hinge| arena.sees(hinge, eye));
        (is_hidden, nearest as u32)
    };
    let candidates = (0..CANDIDATES).map(|index| match rng.choice(arena.starts()) {
        Some(&foxhole) if index % 2 == 1 => foxhole,
        _ => Start::facing_centre(arena.open_ground(rng)),
    });
    candidates.max_by_key(safety).expect("there are candidates")
}
