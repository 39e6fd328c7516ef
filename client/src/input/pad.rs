//! A gamepad: what it reports, what it is doing now, and what its buttons are bound to.

use std::collections::BTreeSet;

use clap::ValueEnum;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use treadfall_server::word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Connected,
    Disconnected,
    /// With whether it is now down.
    Button(Button, bool),
    /// The left stick is 0 and the right 1. Up is +Y.
    Stick(usize, Vec2),
}

/// Named for what is in that place on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Button {
    A,
    B,
    X,
    Y,
    Lb,
    Rb,
    Lt,
    Rt,
    Ls,
    Rs,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    pub fn label(self) -> String {
        let name = format!("{self:?}");
        if self < Self::Select {
            name.to_uppercase()
        } else {
            name
        }
    }

    /// Start pauses and the cross drives, whatever else is bound.
    pub fn is_reserved(self) -> bool {
        self >= Self::Start
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAction {
    Fire,
    FireToo,
    Recentre,
    Scores,
}

impl PadAction {
    pub const ALL: [Self; 4] = [Self::Fire, Self::FireToo, Self::Recentre, Self::Scores];

    pub fn label(self) -> &'static str {
        ["Fire", "Fire, too", "Turret to the front", "Scores"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct PadButtons {
    #[serde(with = "word")]
    fire: Button,
    #[serde(with = "word")]
    fire_too: Button,
    #[serde(with = "word")]
    recentre: Button,
    #[serde(with = "word")]
    scores: Button,
}

impl Default for PadButtons {
    fn default() -> Self {
        Self {
            fire: Button::Rt,
            fire_too: Button::A,
            recentre: Button::Lb,
            scores: Button::Select,
        }
    }
}

impl PadButtons {
    pub fn of(&self, action: PadAction) -> Button {
        [self.fire, self.fire_too, self.recentre, self.scores][action as usize]
    }

    /// Whatever had the button gets the old one in exchange.
    pub fn bind(&mut self, action: PadAction, button: Button) {
        let old = self.of(action);
        let all = [
            &mut self.fire,
            &mut self.fire_too,
            &mut self.recentre,
            &mut self.scores,
        ];
        for (other, bound) in PadAction::ALL.into_iter().zip(all) {
            if other == action {
                *bound = button;
            } else if *bound == button {
                *bound = old;
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Pad {
    pub(super) held: BTreeSet<Button>,
    sticks: [Vec2; 2],
}

impl Pad {
    pub(super) fn handle(&mut self, event: PadEvent) {
        match event {
            PadEvent::Connected | PadEvent::Disconnected => *self = Self::default(),
            PadEvent::Button(button, true) => _ = self.held.insert(button),
            PadEvent::Button(button, false) => _ = self.held.remove(&button),
            PadEvent::Stick(stick, tilt) => self.sticks[stick % 2] = tilt,
        }
    }

    /// Its tilt grows from nothing at the edge of the dead zone, which is round.
    pub(super) fn stick(&self, stick: usize, dead_zone: f32) -> Vec2 {
        let tilt = self.sticks[stick];
        tilt.normalize_or_zero() * ((tilt.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
    }

    pub(super) fn cross(&self) -> Vec2 {
        let axis = |more, less| {
            f32::from(self.held.contains(&more)) - f32::from(self.held.contains(&less))
        };
        Vec2::new(
            axis(Button::Right, Button::Left),
            axis(Button::Up, Button::Down),
        )
    }
}
