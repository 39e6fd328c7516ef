//! The authoritative server: a [`Match`] that does no I/O, and the hosts that run one.

pub mod bot;
pub mod check;
pub mod command;
mod content;
mod game;
pub mod host;
pub mod nav;
mod replicate;
mod script;
mod setup;

pub use content::{Content, Origin};
pub use game::{Match, Mode, Report, Stage, TankOrder, Venue, modes};
pub use script::{Blurb, OptionValue};
pub use setup::{MatchArgs, Setup};
