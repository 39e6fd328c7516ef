//! What is left of a tank: it burns for a while, and sinks into the ground.

use glam::Vec3;
use treadfall_shared::sim::{GRAVITY, Tank};

use super::effects::{Cause, Effects};
use super::sounds::{Noise, Source};
use super::tanks::figure;
use super::{Figure, Moment, Rig, easing};

const WRECK_SECONDS: f32 = 5.0;
pub(super) struct Wreck {
    tank: Tank,
    rig: Rig,
    age: f32,
}

impl Wreck {
    pub(super) fn new(tank: Tank, rig: Rig) -> Self {
        Self {
            tank,
            rig,
            age: 0.0,
        }
    }

    pub(super) fn is_gone(&self) -> bool {
        self.age >= WRECK_SECONDS
    }

    /// The hull settles and then sinks, and the turret is thrown into the air.
    pub(super) fn burn(&mut self, moment: &Moment, effects: &mut Effects) -> Figure {
        let setting = moment.sight.setting;
        let motion = &mut self.tank.motion;
        let def = setting.definitions.tank(self.tank.status.kind);
        let is_due = (self.age * 14.0) as u32 != ((self.age + moment.elapsed) * 14.0) as u32;
        self.age += moment.elapsed;
        motion.velocity *= 1.0 - easing(moment.elapsed, 0.3);
        motion.position += motion.velocity.with_y(0.0) * moment.elapsed;
        let sunk = (self.age - WRECK_SECONDS + 0.8).max(0.0) * 3.0;
        let rest = setting.arena.ground(motion.position).y + def.balance_height - 0.15 - sunk;
        motion.position.y += (rest - motion.position.y) * easing(moment.elapsed, 0.12);
        self.rig.turret_lift = (11.0 * self.age - 0.5 * GRAVITY * self.age * self.age).max(0.0);
        if self.rig.turret_lift > 0.0 {
            self.rig.yaw += 7.0 * moment.elapsed;
        }
        if is_due {
            effects.set_off("wreck", Cause::at(motion.position + Vec3::Y));
        }
        effects.shine("fire", Cause::at(motion.position + Vec3::Y * 2.5));
        effects.sounds.play(
            "fire",
            Noise::of(Source::Wreck(self.tank.id), motion.position, Vec3::ZERO),
        );
        figure(&self.tank, moment, self.rig, -0.85)
    }
}
