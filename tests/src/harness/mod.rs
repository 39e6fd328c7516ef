//! What the tests are written with.

mod desktop;
mod game;
mod program;
mod proving_ground;
mod relay;
mod scenario;
mod wire;

pub(crate) use desktop::Desktop;
pub(crate) use game::Game;
pub(crate) use program::Program;
pub(crate) use proving_ground::ProvingGround;
pub(crate) use relay::Relay;
pub(crate) use scenario::Scenario;
pub(crate) use wire::Conditions;

use std::time::Duration;

pub(crate) fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}
