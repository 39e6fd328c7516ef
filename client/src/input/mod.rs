//! Turns keys and the mouse into each seat's controls.

mod aim;
mod layout;

use std::collections::HashSet;

use glam::Vec2;
use glium::winit::keyboard::KeyCode;
use treadfall_shared::sim::{Controls, Sight, Tank};

pub use layout::Layout;

use self::aim::Aim;
use self::layout::Action;
use crate::scene::Gaze;
use crate::session::Pilot;

/// The mouse belongs to the first seat.
const MOUSE_SEAT: usize = 0;

struct Seat {
    layout: &'static Layout,
    aim: Aim,
    /// A press that may have been let go before a tick could see it.
    has_tapped: bool,
}

/// Everyone at this keyboard.
pub struct Hands {
    seats: Vec<Seat>,
    keys: HashSet<KeyCode>,
    is_button_down: bool,
}

impl Hands {
    pub fn new(players: usize) -> Self {
        let seat = |layout| Seat {
            layout,
            aim: Aim::default(),
            has_tapped: false,
        };
        Self {
            seats: Layout::for_players(players).iter().map(seat).collect(),
            keys: HashSet::new(),
            is_button_down: false,
        }
    }

    pub fn key(&mut self, key: KeyCode, is_down: bool) {
        if !is_down {
            self.keys.remove(&key);
        } else if self.keys.insert(key) {
            for seat in &mut self.seats {
                seat.has_tapped |= seat.layout.keys(Action::Fire).contains(&key);
            }
        }
    }

    pub fn button(&mut self, is_down: bool) {
        self.is_button_down = is_down;
        self.seats[MOUSE_SEAT].has_tapped |= is_down;
    }

    /// Takes in the mouse's raw motion, to the right and down.
    pub fn mouse(&mut self, motion: Vec2) {
        self.seats[MOUSE_SEAT].aim.look(motion);
    }

    /// Lets go of everything, as when the window loses the keyboard.
    pub fn release(&mut self) {
        self.keys.clear();
        self.is_button_down = false;
        self.seats
            .iter_mut()
            .for_each(|seat| seat.has_tapped = false);
    }

    /// Where each seat looks, if it chooses that with a mouse.
    pub fn gazes(&self) -> Vec<Option<Gaze>> {
        self.seats.iter().map(|seat| seat.aim.gaze()).collect()
    }
}

impl Pilot for Hands {
    fn controls(&mut self, index: usize, tank: &Tank, sight: &Sight) -> Controls {
        let Some(seat) = self.seats.get_mut(index) else {
            return Controls::default();
        };
        let is_held = |action| {
            seat.layout
                .keys(action)
                .iter()
                .any(|key| self.keys.contains(key))
        };
        let axis = |more, less| f32::from(is_held(more)) - f32::from(is_held(less));
        let is_clicking = index == MOUSE_SEAT && self.is_button_down;
        let turret = [Action::TurretLeft, Action::TurretRight].map(is_held);
        Controls {
            throttle: axis(Action::Forward, Action::Back),
            steer: axis(Action::Right, Action::Left),
            fire: is_held(Action::Fire) | is_clicking | std::mem::take(&mut seat.has_tapped),
            aim: Some(seat.aim.direction(turret, tank, sight)),
        }
    }
}
