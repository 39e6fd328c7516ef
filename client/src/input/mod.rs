//! Turns keys, the mouse and pads into each seat's controls, and into steps through the menus.

mod aim;
mod couch;
mod hands;
mod keyboards;
mod keys;
mod pad;
mod steps;
mod twins;

use glam::Vec2;

pub use couch::{Couch, Device};
pub use hands::Hands;
pub use keyboards::{Action, Keyboards};
pub use keys::{Key, KeyLabels};
pub use pad::{Button, PadAction, PadButtons, PadEvent, PadId};
pub use steps::{Step, Steps};
pub use twins::Twins;

/// Something that a player has done.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// With whether it is now down.
    Key(Key, bool),
    /// A key that is held, again and again.
    Repeat(Key),
    /// Comes before the key that typed it.
    Text(String),
    /// In the window's own pixels, whatever the display's scale.
    Pointer(Vec2),
    /// The left button.
    Click(bool),
    /// Notches, upwards.
    Wheel(f32),
    /// The mouse's raw motion, to the right and down.
    Motion(Vec2),
    Pad(PadId, PadEvent),
    /// Whether the window has the keyboard.
    Focus(bool),
}
