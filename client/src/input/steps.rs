//! Reads keys and pads as steps through a menu.

use std::collections::BTreeMap;

use glam::Vec2;
use glium::winit::keyboard::KeyCode;

use super::pad::Pad;
use super::{Action, Button, Couch, Device, Event, Key, Keyboards, PadEvent, PadId};

/// A direction that is held on a pad repeats after the first many seconds, and then every second many.
const REPEAT: [f32; 2] = [0.4, 0.09];
/// A stick points from this tilt, and goes on pointing down to the second.
const TILTS: [f32; 2] = [0.6, 0.4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    /// A pad's Start.
    Menu,
}

#[derive(Default)]
pub struct Steps {
    /// With the way that each points, and the seconds until that repeats.
    pads: BTreeMap<PadId, (Pad, Option<Step>, f32)>,
}

impl Steps {
    pub fn read(
        &mut self,
        event: &Event,
        keyboards: &Keyboards,
        couch: &Couch,
    ) -> Option<(Device, Step)> {
        match *event {
            Event::Key(key, true) => of_key(key, keyboards, couch),
            Event::Repeat(key) => of_key(key, keyboards, couch)
                .filter(|(_, step)| !matches!(step, Step::Accept | Step::Back)),
            Event::Pad(pad, event) => Some((Device::Pad(pad), self.of_pad(pad, event)?)),
            Event::Focus(_) => {
                *self = Self::default();
                None
            }
            _ => None,
        }
    }

    /// A stick that is held as a menu opens was driving, and must not run through it.
    pub fn stop_repeats(&mut self) {
        for (_, _, wait) in self.pads.values_mut() {
            *wait = f32::INFINITY;
        }
    }

    pub fn repeats(&mut self, elapsed: f32) -> Vec<(Device, Step)> {
        let due = self.pads.iter_mut().filter_map(|(&pad, (_, way, wait))| {
            // One long frame must not turn a tap into two steps.
            *wait -= elapsed.min(0.1);
            let way = way.filter(|_| *wait < 0.0)?;
            *wait = REPEAT[1];
            Some((Device::Pad(pad), way))
        });
        due.collect()
    }

    fn of_pad(&mut self, id: PadId, event: PadEvent) -> Option<Step> {
        let (pad, way, wait) = self.pads.entry(id).or_default();
        pad.handle(event);
        let now = direction(
            pad.cross() + pad.stick(0, 0.0),
            TILTS[usize::from(way.is_some())],
        );
        if std::mem::replace(way, now) != now {
            *wait = REPEAT[0];
            return now;
        }
        match event {
            PadEvent::Button(Button::A, true) => Some(Step::Accept),
            PadEvent::Button(Button::B, true) => Some(Step::Back),
            PadEvent::Button(Button::Start, true) => Some(Step::Menu),
            _ => None,
        }
    }
}

fn direction(tilt: Vec2, least: f32) -> Option<Step> {
    let ways = [
        (tilt.y, Step::Up),
        (-tilt.y, Step::Down),
        (-tilt.x, Step::Left),
        (tilt.x, Step::Right),
    ];
    ways.into_iter()
        .filter(|way| way.0 > least)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|way| way.1)
}

/// The arrows, Enter and Esc always work. Unless a player has them, they speak for the first at the keyboard.
fn of_key(key: Key, keyboards: &Keyboards, couch: &Couch) -> Option<(Device, Step)> {
    let bound = keyboards.find(key).and_then(|(set, action)| {
        let step = match action {
            Action::Forward => Step::Up,
            Action::Back => Step::Down,
            Action::Left => Step::Left,
            Action::Right => Step::Right,
            Action::Fire => Step::Accept,
            _ => return None,
        };
        Some((Device::Keys(set), step))
    });
    let common = match key.0 {
        KeyCode::ArrowUp => Step::Up,
        KeyCode::ArrowDown => Step::Down,
        KeyCode::ArrowLeft => Step::Left,
        KeyCode::ArrowRight => Step::Right,
        KeyCode::Enter | KeyCode::NumpadEnter => Step::Accept,
        KeyCode::Escape => Step::Back,
        _ => return bound,
    };
    let owner = bound
        .map(|(device, _)| device)
        .filter(|&device| couch.seat_of(device).is_some());
    Some((
        owner.or(couch.main_keys()).unwrap_or(Device::Keys(0)),
        common,
    ))
}
