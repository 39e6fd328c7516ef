//! What a driver asks of a tank. Players and bots use the same type.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Tank, Tick};

/// A driver's wishes, in plain units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From -1, full reverse, to 1, full ahead.
    pub throttle: f32,
    /// From -1, hard left, to 1, hard right.
    pub steer: f32,
    /// The direction in the world to point the barrel in. `None` leaves the aim as it was.
    pub aim: Option<Vec3>,
    pub fire: bool,
}

/// One tick's controls, as they are sent and simulated. Every value is a legal one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub(crate) throttle: i8,
    pub(crate) steer: i8,
    pub(crate) yaw: i16,
    pub(crate) pitch: i16,
    /// Counts pulls of the trigger, so that a lost packet cannot lose a shot.
    pub(crate) pulls: u8,
}

impl Input {
    pub(crate) const FULL: i8 = 15;
    /// Steps of aim in a full turn.
    pub(crate) const TURN: i32 = 1 << 14;
    pub(crate) const PULLS_BITS: u32 = 4;

    /// The input that follows this one when `tank`'s driver holds `controls` at `tick`.
    pub fn next(self, controls: Controls, tank: &Tank, tick: Tick) -> Self {
        let pulled =
            controls.fire && tank.is_ready_to_fire(tick) && self.pulls == tank.turret.pulls;
        let moved = self.steered(controls);
        if pulled { moved.pulled() } else { moved }
    }

    /// This input with the throttle, steering and aim of `controls`.
    pub fn steered(self, controls: Controls) -> Self {
        let lever = |value: f32| (value.clamp(-1.0, 1.0) * f32::from(Self::FULL)).round() as i8;
        let aimed = controls.aim.map_or(self, |aim| self.aimed(aim));
        Self {
            throttle: lever(controls.throttle),
            steer: lever(controls.steer),
            ..aimed
        }
    }

    pub(crate) fn aimed(self, aim: Vec3) -> Self {
        let steps = |angle: f32| (angle / TAU * Self::TURN as f32).round() as i16;
        Self {
            yaw: steps(aim.x.atan2(aim.z)),
            pitch: steps(aim.y.atan2(aim.x.hypot(aim.z))),
            ..self
        }
    }

    /// This input with one more pull of the trigger.
    pub fn pulled(self) -> Self {
        Self {
            pulls: (self.pulls + 1) % (1 << Self::PULLS_BITS),
            ..self
        }
    }

    /// This input with the driver's hands off the levers.
    pub fn idle(self) -> Self {
        Self {
            throttle: 0,
            steer: 0,
            ..self
        }
    }

    /// The input that a new driver starts from: the same aim, and no pulls of the trigger.
    pub fn released(self) -> Self {
        Self {
            pulls: 0,
            ..self.idle()
        }
    }

    pub fn throttle(self) -> f32 {
        f32::from(self.throttle) / f32::from(Self::FULL)
    }

    pub fn steer(self) -> f32 {
        f32::from(self.steer) / f32::from(Self::FULL)
    }

    pub fn aim(self) -> Vec3 {
        let angle = |steps: i16| f32::from(steps) * TAU / Self::TURN as f32;
        super::ballistics::direction(angle(self.yaw), angle(self.pitch))
    }
}
