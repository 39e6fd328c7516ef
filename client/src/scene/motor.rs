//! The noises of one tank: an engine that follows its load, wheels on the ground, and knocks.

use glam::Vec3;
use treadfall_shared::sim::Tank;
use treadfall_shared::sim::vehicle::Wheel;

use super::sounds::{Noise, Sounds, Source};
use super::{Moment, easing};

/// The mass of a tank whose engine is heard at its file's own pitch.
const USUAL_MASS: f32 = 9000.0;

#[derive(Default)]
pub(super) struct Motor {
    /// From 0, idling, to 1.
    load: f32,
    velocity: Option<Vec3>,
}

impl Motor {
    pub(super) fn sound(
        &mut self,
        tank: &Tank,
        wheels: &[Wheel],
        moment: &Moment,
        sounds: &mut Sounds,
    ) {
        let setting = moment.sight.setting;
        let motion = &tank.motion;
        let def = setting.definitions.tank(tank.status.kind);
        let demand = tank
            .input
            .throttle()
            .abs()
            .max(0.7 * tank.input.steer().abs());
        self.load += (demand - self.load) * easing(moment.elapsed, 0.22);
        let pace =
            ((motion.velocity.length() + 2.0 * motion.spin.y.abs()) / def.drive.top_speed).min(1.3);
        let of = |source| Noise::of(source, motion.position, motion.velocity);

        let pitch = (0.72 + 0.55 * pace + 0.33 * self.load) * (USUAL_MASS / def.mass).powf(0.25);
        sounds.play(
            &def.sound,
            of(Source::Engine(tank.id))
                .as_loud_as(0.45 + 0.55 * self.load)
                .pitched(pitch),
        );
        if let Some(ground) = wheels.iter().find_map(|wheel| wheel.ground) {
            let rolling = of(Source::Tracks(tank.id))
                .as_loud_as(pace)
                .pitched(0.75 + 0.45 * pace);
            sounds.play(&setting.arena.surface(ground.surface).sound, rolling);
        }
        let before = self
            .velocity
            .replace(motion.velocity)
            .unwrap_or(motion.velocity);
        if let Some(loudness) = knock(before, motion.velocity, 3.5, moment) {
            sounds.play("bump", Noise::at(motion.position).as_loud_as(loudness));
        }
    }
}

/// How loud a change of velocity is, if it is `least` m/s more than driving or falling could cause.
pub(super) fn knock(before: Vec3, after: Vec3, least: f32, moment: &Moment) -> Option<f32> {
    let change = before.distance(after) - 20.0 * moment.elapsed;
    (change > least).then(|| (0.25 + change / 12.0).min(1.0))
}
