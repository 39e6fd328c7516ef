//! The authoritative server: a [`Match`] that does no I/O, and the hosts that run one.

pub mod bot;
pub mod check;
pub mod command;
mod content;
pub mod directory;
mod game;
mod ground;
pub mod host;
pub mod nav;
mod replicate;
mod script;
mod setup;
pub mod word;

pub use content::{Content, Origin};
pub use game::{
    Errand, Match, Mode, Outcome, Policy, Report, Stage, TankOrder, Venue, Visitor, modes,
};
pub use ground::Ground;
pub use script::{Blurb, OptionValue};
pub use setup::{MatchArgs, Setup};
