//! Works a bot's throttle and steering: towards a place, around what is in the way, out of a jam.

use glam::{Quat, Vec3};
use treadfall_shared::sim::{Sight, Tank, TankId, Tick, ticks, wrap};

/// Nearer than this, in metres, it has arrived.
const ARRIVED: f32 = 1.5;
/// It steers clear of a tank that is nearer than this.
const ELBOW_ROOM: f32 = 9.0;
/// After pushing for this long without moving, it backs out for as long.
const JAM: u32 = ticks(1.2);

#[derive(Default)]
pub(super) struct Driver {
    neighbour: Option<TankId>,
    stalled: u32,
    backing_until: Tick,
}

impl Driver {
    pub(super) fn look_around(&mut self, me: &Tank, sight: &Sight) {
        let gap = |tank: &&Tank| me.motion.position.distance_squared(tank.motion.position) as u32;
        let nearest = sight
            .tanks
            .iter()
            .filter(|tank| tank.id != me.id)
            .min_by_key(gap);
        self.neighbour = nearest.map(|tank| tank.id);
    }

    /// The throttle and the steering that lead to `destination`.
    pub(super) fn head_for(
        &mut self,
        destination: Option<Vec3>,
        me: &Tank,
        sight: &Sight,
    ) -> (f32, f32) {
        let offset = destination.map_or(Vec3::ZERO, |spot| (spot - me.motion.position).with_y(0.0));
        let (wanted, distance) = offset.normalize_and_length();
        if distance < ARRIVED || me.is_held(sight.tick) {
            return (0.0, 0.0);
        }
        let course = self.clear_course(wanted, distance, me, sight);
        let error = wrap(course.x.atan2(course.z) - me.motion.heading());
        let steer = (-2.0 * error).clamp(-1.0, 1.0);
        if self.is_backing_out(me, sight.tick) {
            return (-1.0, 1.0_f32.copysign(steer));
        }
        // Slowing for a sharp turn tightens it, and slowing near the end avoids orbiting the spot.
        let throttle =
            (1.25 - 0.75 * error.abs()).clamp(0.0, 1.0) * (0.2 + distance / 14.0).min(1.0);
        (throttle, steer)
    }

    /// The direction nearest to `wanted` that misses the cliff and the neighbour.
    fn clear_course(&self, wanted: Vec3, distance: f32, me: &Tank, sight: &Sight) -> Vec3 {
        let position = me.motion.position;
        let dodge = self
            .neighbour
            .and_then(|id| sight.tank(id))
            .map_or(Vec3::ZERO, |neighbour| {
                let (away, gap) = (position - neighbour.motion.position)
                    .with_y(0.0)
                    .normalize_and_length();
                away * 2.0 * (1.0 - gap / ELBOW_ROOM).max(0.0)
            });
        let wanted = (wanted + dodge).normalize_or(wanted);
        let reach = distance.min(6.0 + me.motion.velocity.length());
        let swerves = [0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3].into_iter();
        let mut courses = swerves.map(|angle| Quat::from_rotation_y(angle) * wanted);
        courses
            .find(|&course| sight.setting.arena.is_floor(position + course * reach))
            .unwrap_or(-position)
    }

    fn is_backing_out(&mut self, me: &Tank, tick: Tick) -> bool {
        let is_stalled = me.input.throttle() > 0.25 && me.motion.velocity.length() < 1.0;
        self.stalled = if is_stalled { self.stalled + 1 } else { 0 };
        if self.stalled > JAM {
            self.backing_until = tick + JAM;
        }
        tick < self.backing_until
    }
}
