//! How a bot moves a ball: it gets behind it, and then rams or shoots it.

use glam::Vec3;
use treadfall_shared::sim::Tank;

use super::route::Leg;

/// The cosines of the angles, between its way to the ball and the ball's way on, within which it rams
/// and within which it shoots.
const RAMMING: f32 = 0.8;
const SHOOTING: f32 = 0.72;
/// In metres.
const RUN_UP: f32 = 7.0;
const RAMMING_RANGE: f32 = 28.0;
const SHOOTING_RANGE: f32 = 45.0;

#[derive(Clone, Copy)]
pub struct Push {
    pub(crate) centre: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) radius: f32,
    pub(crate) towards: Vec3,
}

impl Push {
    /// Where the ball will be when `me` gets to it, the way that it should go, and how well `me` is lined up.
    fn plan(&self, me: &Tank) -> (Vec3, Vec3, f32) {
        let seconds = (me.motion.position.distance(self.centre) / 18.0).min(1.0);
        let ball = self.centre + self.velocity.with_y(0.0) * seconds;
        let way = (self.towards - ball).with_y(0.0).normalize_or(Vec3::Z);
        (
            ball,
            way,
            (ball - me.motion.position)
                .with_y(0.0)
                .normalize_or(way)
                .dot(way),
        )
    }

    /// Behind the ball or, from in front of it, to one side on the way there.
    pub(super) fn staging_point(&self, me: &Tank) -> Vec3 {
        let (ball, way, alignment) = self.plan(me);
        let side = way.cross(Vec3::Y);
        let aside = side
            * side.dot(me.motion.position - ball).signum()
            * (self.radius + 4.0)
            * (0.4 - alignment).clamp(0.0, 1.0);
        ball - way * (self.radius + RUN_UP) + aside - Vec3::Y * self.radius
    }

    /// A dash at the ball, once it is lined up, or else as near as it can get to being so.
    pub(super) fn charge(&self, me: &Tank, is_blocked: bool) -> Option<Leg> {
        let (ball, way, alignment) = self.plan(me);
        let offset = (ball - way * self.radius - me.motion.position).with_y(0.0);
        // A shot is truer than a ram, so a ball that lies still is worth stopping for.
        if me.status.ammo > 0 && self.velocity.length() < 1.0 && self.sweet_spot(me).is_some() {
            return Some(Leg {
                to: me.motion.position,
                speed: 0.0,
                is_cramped: true,
            });
        }
        let is_ready = (alignment > RAMMING || is_blocked) && offset.length() < RAMMING_RANGE;
        is_ready.then(|| Leg {
            to: me.motion.position + offset.normalize_or(way) * RAMMING_RANGE,
            speed: f32::MAX,
            is_cramped: true,
        })
    }

    /// The place on the ball where a blast sends it the right way, if that is in sight.
    pub(super) fn sweet_spot(&self, me: &Tank) -> Option<Vec3> {
        let (_, way, alignment) = self.plan(me);
        let is_apt =
            alignment > SHOOTING && me.motion.position.distance(self.centre) < SHOOTING_RANGE;
        is_apt.then(|| self.centre - way * self.radius)
    }
}
