//! What the tests and the benchmarks are written with.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod desktop;
mod ears;
mod files;
mod game;
mod host;
mod level;
mod players;
mod program;
mod proving_ground;
mod relay;
mod scenario;
mod sofa;
mod wire;

pub use desktop::Desktop;
pub use ears::{Ears, Recording};
pub use files::{png, textured_floor, wav, zip};
pub use game::{Client, Driver, Game};
pub use host::Host;
pub use level::Level;
pub use program::{Outcome, Program};
pub use proving_ground::ProvingGround;
pub use relay::Relay;
pub use scenario::{Scenario, bare_desert};
pub use sofa::Sofa;
pub use wire::{Conditions, Wire};

use std::time::Duration;

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}
