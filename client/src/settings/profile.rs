//! What belongs to whoever has one seat: who they are, and how their mouse or pad behaves.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use treadfall_shared::content::within;
use treadfall_shared::protocol::{COLOURS, Entrant};
use treadfall_shared::sim::Team;

use super::Dial;
use crate::input::PadButtons;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Profile {
    /// Empty until they choose one.
    pub name: String,
    pub colour: Option<u8>,
    /// It is chosen afresh each evening.
    #[serde(skip)]
    pub team: Option<Team>,
    pub tank: String,
    /// These four are in percent.
    pub mouse_speed: f32,
    pub stick_speed: f32,
    pub drive_dead_zone: f32,
    pub aim_dead_zone: f32,
    pub invert_x: bool,
    pub invert_y: bool,
    pub swap_sticks: bool,
    pub aim_help: bool,
    pub rumble: bool,
    pub buttons: PadButtons,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: None,
            team: None,
            tank: "standard".into(),
            mouse_speed: 100.0,
            stick_speed: 100.0,
            drive_dead_zone: 18.0,
            aim_dead_zone: 14.0,
            invert_x: false,
            invert_y: false,
            swap_sticks: false,
            aim_help: true,
            rumble: true,
            buttons: PadButtons::default(),
        }
    }
}

impl Profile {
    pub fn name_in(&self, seat: usize) -> String {
        if self.name.trim().is_empty() {
            format!("Player {}", seat + 1)
        } else {
            self.name.clone()
        }
    }

    pub fn colour_in(&self, seat: usize) -> u8 {
        self.colour.unwrap_or(seat as u8)
    }

    /// It asks for no tank that is not among `tanks`.
    pub fn entrant(&self, seat: usize, tanks: &[String]) -> Entrant {
        Entrant {
            name: self.name_in(seat),
            colour: Some(self.colour_in(seat)),
            team: self.team,
            tank: tanks
                .iter()
                .find(|tank| tank.eq_ignore_ascii_case(&self.tank))
                .cloned(),
        }
    }

    pub(super) fn check(&mut self) -> Result<()> {
        within("colour", self.colour_in(0), 0..=COLOURS - 1)?;
        Dial::check_all(&Self::DIALS, self)
    }
}
