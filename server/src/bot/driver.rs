//! Works a bot's throttle and steering: along a leg, around other tanks, and out of a jam.

use fastrand::Rng;
use glam::Vec3;
use treadfall_shared::sim::{Sight, Tank, TankId, Tick, ticks, wrap};

use super::route::Leg;

/// Nearer than this, in metres, it has arrived.
const ARRIVED: f32 = 1.5;
/// It steers clear of a tank that is nearer than this.
const ELBOW_ROOM: f32 = 9.0;
/// It is jammed after trying for this long, without moving this many metres or turning this far.
const JAM: u32 = ticks(1.0);
const PROGRESS: f32 = 1.2;
const TURNING: f32 = 0.8;

#[derive(Default)]
pub(super) struct Driver {
    neighbour: Option<TankId>,
    /// Where it was and how it faced when it last got anywhere, and the ticks since.
    mark: (Vec3, f32),
    stalled: u32,
    /// Where it last jammed, and how many times running.
    jam: (Vec3, u32),
    /// The throttle and steering that should free it, and until when.
    manoeuvre: ((f32, f32), Tick),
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

    /// The throttle and the steering.
    pub(super) fn drive(
        &mut self,
        leg: Option<Leg>,
        me: &Tank,
        sight: &Sight,
        rng: &mut Rng,
    ) -> (f32, f32) {
        if sight.tick < self.manoeuvre.1 {
            return self.manoeuvre.0;
        }
        let offset = leg.map_or(Vec3::ZERO, |leg| (leg.to - me.motion.position).with_y(0.0));
        let (wanted, distance) = offset.normalize_and_length();
        let Some(leg) = leg.filter(|_| distance > ARRIVED && !me.is_held(sight.tick)) else {
            self.stalled = 0;
            return (0.0, 0.0);
        };
        let course = if leg.is_cramped {
            wanted
        } else {
            wanted + self.dodge(wanted, me, sight)
        };
        let error = wrap(course.x.atan2(course.z) - me.motion.heading());
        let steer = (-2.5 * error).clamp(-1.0, 1.0);
        if self.is_jammed(me) {
            self.plan_manoeuvre(steer, me, sight, rng);
        }
        // Slowing for a sharp turn tightens it, and slowing near the end avoids orbiting the spot.
        let for_turn = if leg.is_cramped {
            1.1 - 1.5 * error.abs()
        } else {
            1.25 - 0.8 * error.abs()
        };
        let for_end = (0.2 + distance / 14.0).min(1.0);
        let top_speed = sight
            .setting
            .definitions
            .tank(me.status.kind)
            .drive
            .top_speed;
        (
            (for_turn.clamp(0.0, 1.0) * for_end).min(leg.speed / top_speed),
            steer,
        )
    }

    /// A push to one side, around a neighbour that is in the way.
    fn dodge(&self, wanted: Vec3, me: &Tank, sight: &Sight) -> Vec3 {
        let Some(neighbour) = self.neighbour.and_then(|id| sight.tank(id)) else {
            return Vec3::ZERO;
        };
        let (towards, gap) =
            (neighbour.motion.position - me.motion.position).normalize_and_length();
        let side = wanted.cross(Vec3::Y);
        -side
            * side.dot(towards).signum()
            * 3.0
            * wanted.dot(towards).max(0.0)
            * (1.0 - gap / ELBOW_ROOM).max(0.0)
    }

    fn is_jammed(&mut self, me: &Tank) -> bool {
        let now = (me.motion.position, me.motion.heading());
        if now.0.distance(self.mark.0) > PROGRESS || wrap(now.1 - self.mark.1).abs() > TURNING {
            (self.mark, self.stalled) = (now, 0);
        }
        self.stalled += 1;
        self.stalled > JAM
    }

    /// Backs out, or drives on if there is no room behind. Each try at one place is longer and wilder.
    fn plan_manoeuvre(&mut self, steer: f32, me: &Tank, sight: &Sight, rng: &mut Rng) {
        let position = me.motion.position;
        let tries = if position.distance(self.jam.0) < 5.0 {
            self.jam.1 + 1
        } else {
            0
        };
        let behind = position + Vec3::Y * 0.4 - me.motion.forward() * 5.0;
        let is_blocked = !sight.setting.arena.sees(position + Vec3::Y * 0.4, behind);
        let throttle = if is_blocked ^ (tries % 3 == 2) {
            1.0
        } else {
            -1.0
        };
        let steer = if tries == 0 {
            0.4 * steer
        } else {
            rng.f32() * 2.0 - 1.0
        };
        self.manoeuvre = (
            (throttle, steer),
            sight.tick + ticks(0.8 + 0.25 * tries.min(3) as f32),
        );
        (self.jam, self.stalled) = ((position, tries), 0);
    }
}
