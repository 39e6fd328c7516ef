//! Runs a [`Match`] against a clock: the real one with sockets, or none at all.

mod agones;
mod commands;
mod config;
mod console;
mod dedicated;
mod flags;
mod manager;
mod pulse;
mod reach;
mod reloader;

use std::time::{Duration, Instant};

use serde::Serialize;
use treadfall_shared::sim::{TICK, TICK_RATE};
use treadfall_shared::stats::Samples;

pub use agones::Agones;
pub use commands::help;
pub use config::{Config, Turn};
pub use console::{administer, read_console};
pub use dedicated::Dedicated;
pub use flags::Flags;
pub use pulse::Pulse;
pub use reach::Bulletin;
pub use reloader::Reloader;

use crate::{Match, Report};

/// What happened in a match, and what it cost.
#[derive(Debug, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub report: Report,
    pub tick_ms: TickTimes,
    /// The mean for a tick, of the mode's script and all that it asks for.
    pub script_ms: f64,
}

#[derive(Debug, Serialize)]
pub struct TickTimes {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl Summary {
    fn new(game: &Match, milliseconds: &Samples) -> Self {
        let [p50, p99, max] = [0.5, 0.99, 1.0].map(|share| milliseconds.quantile(share));
        Self {
            report: game.report(),
            script_ms: game.script_time().as_secs_f64() * 1000.0
                / f64::from(game.report().ticks.max(1)),
            tick_ms: TickTimes { p50, p99, max },
        }
    }
}

/// Plays `length` of game time as fast as possible.
pub fn simulate(mut game: Match, length: Duration) -> Summary {
    let mut milliseconds = Samples::default();
    for tick in 0..(length.as_secs_f64() * f64::from(TICK_RATE)).round() as u32 {
        let started = Instant::now();
        game.tick(TICK * tick);
        milliseconds.add(started.elapsed().as_secs_f64() * 1000.0);
    }
    Summary::new(&game, &milliseconds)
}
