//! Everyone at this machine, driving.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use treadfall_shared::protocol::MAX_SEATS;
use treadfall_shared::sim::{Controls, Sight, Tank};

use super::aim::Aim;
use super::pad::Pad;
use super::{Action, Couch, Device, Event, Key, Keyboards, PadAction, PadId};
use crate::scene::Gaze;
use crate::session::Pilot;
use crate::settings::{Profile, Settings};

/// Radians for each count of the mouse, and for each second of a stick at full tilt, across and up.
const MOUSE_RATE: f32 = 0.0022;
const STICK_RATES: Vec2 = Vec2::new(3.0, 1.1);

#[derive(Default)]
struct Seat {
    profile: Profile,
    aim: Aim,
    /// A press that may have been let go before a tick could see it.
    has_tapped: bool,
}

/// What one seat's player is holding.
#[derive(Default)]
struct Grip {
    /// To the right and forward.
    drive: Vec2,
    /// Left and right. Both bring it to the front.
    turret: [bool; 2],
    fire: bool,
    scores: bool,
}

#[derive(Default)]
pub struct Hands {
    couch: Couch,
    keyboards: Keyboards,
    seats: [Seat; MAX_SEATS],
    keys: BTreeSet<Key>,
    is_clicking: bool,
    pads: BTreeMap<PadId, Pad>,
    is_in_menu: bool,
}

impl Hands {
    /// While a menu is open nobody drives, and what was pressed in it does nothing afterwards.
    pub fn arrange(&mut self, couch: Couch, settings: &Settings, is_in_menu: bool) {
        if std::mem::replace(&mut self.is_in_menu, is_in_menu) != is_in_menu {
            self.release();
        }
        for (number, (seat, profile)) in self.seats.iter_mut().zip(&settings.players).enumerate() {
            if couch.device(number) != self.couch.device(number) {
                *seat = Seat::default();
            }
            if seat.profile != *profile {
                seat.profile = profile.clone();
            }
        }
        self.couch = couch;
        // This runs for each count of the mouse, so it copies only what has changed.
        if self.keyboards != settings.keyboards {
            self.keyboards = settings.keyboards.clone();
        }
    }

    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key, true) => _ = self.keys.insert(key),
            Event::Key(key, false) => _ = self.keys.remove(&key),
            Event::Click(is_down) => self.is_clicking = is_down,
            Event::Pad(pad, event) => self.pads.entry(pad).or_default().handle(event),
            Event::Motion(motion) => {
                if let Some(seat) = self.mouse_seat().filter(|_| !self.is_in_menu) {
                    let Seat { profile, aim, .. } = &mut self.seats[seat];
                    aim.look(
                        motion * inversion(profile) * MOUSE_RATE * profile.mouse_speed / 100.0,
                    );
                }
            }
            Event::Focus(_) => {
                self.release();
                self.pads.clear();
            }
            _ => {}
        }
        for seat in 0..MAX_SEATS {
            self.seats[seat].has_tapped |= self.grip(seat).fire && is_press(event);
        }
    }

    /// Lets the sticks turn the views, once a frame so that they turn smoothly on any display.
    pub fn turn(&mut self, elapsed: f32) {
        for (number, device) in self.couch.taken().filter(|_| !self.is_in_menu) {
            let Seat { profile, aim, .. } = &mut self.seats[number];
            let Device::Pad(id) = device else { continue };
            let stick = |pad: &Pad| {
                pad.stick(
                    usize::from(!profile.swap_sticks),
                    profile.aim_dead_zone / 100.0,
                )
            };
            let tilt = self.pads.get(&id).map_or(Vec2::ZERO, stick) * Vec2::new(1.0, -1.0);
            if tilt != Vec2::ZERO {
                // Squaring the tilt leaves most of the stick's travel for fine aim.
                let rates = STICK_RATES * inversion(profile) * profile.stick_speed / 100.0;
                aim.look(tilt * tilt.length() * rates * aim.freedom() * elapsed);
            }
        }
    }

    /// Where each seat looks, if it chooses that with a mouse or a stick.
    pub fn gazes(&self) -> [Option<Gaze>; MAX_SEATS] {
        self.seats.each_ref().map(|seat| seat.aim.gaze())
    }

    /// For a spectator, who has the first seat's controls: how they fly, where they look, and whether they
    /// have asked for the next player. `yaw` is the way that they face while they do not choose that.
    pub fn spectate(&mut self, yaw: f32, elapsed: f32) -> (Vec2, Option<Gaze>, bool) {
        let number = self.couch.taken().next().map_or(0, |(seat, _)| seat);
        let Grip {
            drive,
            turret: [left, right],
            ..
        } = self.grip(number);
        let seat = &mut self.seats[number];
        seat.aim.yaw = yaw;
        if left != right {
            seat.aim
                .look(Vec2::X * (f32::from(right) - f32::from(left)) * 2.0 * elapsed);
        }
        (drive, seat.aim.gaze(), std::mem::take(&mut seat.has_tapped))
    }

    pub fn want_scores(&self) -> [bool; MAX_SEATS] {
        std::array::from_fn(|seat| self.grip(seat).scores)
    }

    fn release(&mut self) {
        self.keys.clear();
        self.is_clicking = false;
        for pad in self.pads.values_mut() {
            pad.held.clear();
        }
        for seat in &mut self.seats {
            seat.has_tapped = false;
        }
    }

    fn mouse_seat(&self) -> Option<usize> {
        self.couch.seat_of(self.couch.main_keys()?)
    }

    fn grip(&self, seat: usize) -> Grip {
        match self.couch.device(seat).filter(|_| !self.is_in_menu) {
            Some(Device::Keys(set)) => self.grip_on_keys(seat, set),
            Some(Device::Pad(id)) => self
                .pads
                .get(&id)
                .map(|pad| grip_on_pad(pad, &self.seats[seat].profile))
                .unwrap_or_default(),
            None => Grip::default(),
        }
    }

    fn grip_on_keys(&self, seat: usize, set: usize) -> Grip {
        let is_down = |set, action| {
            self.keyboards
                .keys(set, action)
                .iter()
                .any(|key| self.keys.contains(key))
        };
        // The first set can drive with the second's arrows too, while nobody has those.
        let has_arrows = set == 0 && self.couch.seat_of(Device::Keys(1)).is_none();
        let lever = |action| f32::from(is_down(set, action) || (has_arrows && is_down(1, action)));
        Grip {
            drive: Vec2::new(
                lever(Action::Right) - lever(Action::Left),
                lever(Action::Forward) - lever(Action::Back),
            ),
            turret: [Action::TurretLeft, Action::TurretRight].map(|action| is_down(set, action)),
            fire: is_down(set, Action::Fire)
                || (self.is_clicking && self.mouse_seat() == Some(seat)),
            scores: is_down(set, Action::Scores),
        }
    }
}

fn grip_on_pad(pad: &Pad, profile: &Profile) -> Grip {
    let is_down = |action| pad.held.contains(&profile.buttons.of(action));
    let tilt = pad.stick(profile.swap_sticks.into(), profile.drive_dead_zone / 100.0);
    // A stick's gate is round. Stretched to a square, it can turn at full throttle.
    let square = tilt * tilt.length() / tilt.abs().max_element().max(1e-6);
    // A thumb is never quite straight, so steering starts gently.
    let steer = square.x * (0.35 + 0.65 * square.x.abs());
    Grip {
        drive: square.with_x(steer) + pad.cross(),
        turret: [is_down(PadAction::Recentre); 2],
        fire: is_down(PadAction::Fire) || is_down(PadAction::FireToo),
        scores: is_down(PadAction::Scores),
    }
}

fn inversion(profile: &Profile) -> Vec2 {
    [profile.invert_x, profile.invert_y]
        .map(|is_inverted| if is_inverted { -1.0 } else { 1.0 })
        .into()
}

fn is_press(event: &Event) -> bool {
    matches!(
        event,
        Event::Key(_, true) | Event::Click(true) | Event::Pad(_, super::PadEvent::Button(_, true))
    )
}

impl Pilot for Hands {
    fn controls(&mut self, number: usize, tank: &Tank, sight: &Sight) -> Controls {
        let grip = self.grip(number);
        let is_on_pad = matches!(self.couch.device(number), Some(Device::Pad(_)));
        let Seat {
            profile,
            aim,
            has_tapped,
        } = &mut self.seats[number];
        Controls {
            throttle: grip.drive.y,
            steer: grip.drive.x,
            fire: grip.fire | std::mem::take(has_tapped),
            aim: Some(aim.direction(grip.turret, is_on_pad && profile.aim_help, tank, sight)),
        }
    }
}
