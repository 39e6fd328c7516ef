//! The authoritative server: a [`Match`] that does no I/O, and the hosts that run one.

pub mod bot;
pub mod command;
mod game;
pub mod host;
mod replicate;
mod script;
mod setup;

pub use game::{Match, Report, Stage, TankOrder};
pub use setup::{MatchArgs, Setup};
