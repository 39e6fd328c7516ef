//! A target for each parser. Each also uses what it has read, as the game would, and must never panic
//! or hang. `tests/fuzz/run` fuzzes them, and `cargo test` gives each a few damaged inputs.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[cfg(test)]
mod findings;
mod numbers;
mod packages;
mod packets;
mod parts;
mod stored;

use std::sync::{Arc, LazyLock};

use treadfall_server::{Content, Setup};
use treadfall_shared::content::Definitions;

pub use numbers::distort_numbers;

use crate::harness::{Level, Scenario};

#[derive(Clone, Copy)]
pub struct Target {
    pub name: &'static str,
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Returns whether the input was accepted.
    pub feed: fn(&[u8]) -> bool,
}

pub const TARGETS: [Target; 14] = [
    packets::MESSAGES,
    packets::TO_SERVER,
    packets::TO_CLIENT,
    packages::ZIP,
    packages::GLTF,
    packages::OBJ,
    packages::PICTURE,
    packages::SOUND,
    packages::MAP_MANIFEST,
    packages::DEFINITIONS,
    packages::SCRIPT,
    stored::SETTINGS,
    stored::INVITE,
    stored::CACHES,
];

/// A match that is quick to start.
static YARD: LazyLock<Setup> = LazyLock::new(|| {
    let floor = Level::floor(30.0).marker("ball", [0.0; 3]);
    Scenario::new("deathmatch").on(&floor).bots(1).setup
});

fn definitions() -> &'static Arc<Definitions> {
    let Content { definitions, .. } = &YARD.content;
    definitions
}

#[test]
fn each_target_accepts_its_seeds_and_survives_damage_to_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    for Target { name, seeds, feed } in TARGETS {
        let seeds = seeds();
        for (number, seed) in seeds.iter().enumerate() {
            assert!(feed(seed), "{name} refuses seed {number}");
        }
        for mut input in seeds.into_iter().cycle().take(10) {
            feed(&distort_numbers(&input, &mut rng));
            let at = rng.usize(..input.len());
            input[at] = rng.u8(..);
            feed(&input);
        }
    }
}
