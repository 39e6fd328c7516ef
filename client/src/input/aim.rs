//! Where a player's barrel should point.
//!
//! With the mouse, the shot lands on whatever is in the middle of the view. With keys, the turret
//! turns with the hull and is swung left or right, and the range is found for the player.

use glam::{FloatExt, Vec2, Vec3};
use treadfall_shared::sim::{Sight, TICK_SECONDS, Tank, TankId, ballistics, wrap};

use crate::scene::{Camera, Gaze};

/// Radians for each count of the mouse.
const SENSITIVITY: f32 = 0.0022;
/// The mouse aims at things up to this many metres away.
const FARTHEST: f32 = 220.0;
/// A turret key starts slow for fine aim, and reaches full speed in this many seconds.
const SWING_RATES: [f32; 2] = [0.35, 2.3];
const SWING_RAMP: f32 = 0.45;
/// With keys, the range is that of a tank within this many radians of the barrel, or else this.
const RANGING_CONE: f32 = 0.3;
const USUAL_RANGE: f32 = 45.0;

#[derive(Default)]
pub(super) struct Aim {
    /// `Some` from when the mouse moves until a turret key is pressed.
    gaze: Option<Gaze>,
    /// Radians to the left of the hull, and for how many seconds a turret key has been down.
    swing: f32,
    swinging: f32,
    /// The yaw in the world that was last asked for.
    yaw: f32,
    tank: Option<TankId>,
}

impl Aim {
    pub(super) fn gaze(&self) -> Option<Gaze> {
        self.gaze
    }

    pub(super) fn look(&mut self, motion: Vec2) {
        let gaze = self.gaze.get_or_insert(Gaze::along(self.yaw));
        let [lowest, highest] = Gaze::PITCH_RANGE;
        gaze.yaw = wrap(gaze.yaw - motion.x * SENSITIVITY);
        gaze.pitch = (gaze.pitch - motion.y * SENSITIVITY).clamp(lowest, highest);
    }

    /// This tick's aim, given which of the left and right turret keys are down.
    pub(super) fn direction(&mut self, keys: [bool; 2], tank: &Tank, sight: &Sight) -> Vec3 {
        let heading = tank.motion.heading();
        if self.tank.replace(tank.id) != Some(tank.id) {
            (self.gaze, self.swing) = (self.gaze.map(|_| Gaze::along(heading)), 0.0);
        }
        self.swing_by(keys, heading);
        self.yaw = self.gaze.map_or(heading + self.swing, |gaze| gaze.yaw);

        let definitions = &sight.setting.definitions;
        let hinge = tank.hinge(definitions.tank(tank.status.kind));
        let target = match self.gaze {
            Some(gaze) => under_crosshair(gaze, tank, sight),
            None => ranged(self.yaw, tank, sight),
        };
        ballistics::solve(hinge, target, definitions.weapon(tank.status.weapon)).0
    }

    /// Both keys together bring the turret back to the front.
    fn swing_by(&mut self, [left, right]: [bool; 2], heading: f32) {
        self.swinging = if left || right {
            self.swinging + TICK_SECONDS
        } else {
            0.0
        };
        if let Some(gaze) = self.gaze.take_if(|_| left || right) {
            self.swing = gaze.yaw - heading;
        }
        let rate = SWING_RATES[0].lerp(SWING_RATES[1], (self.swinging / SWING_RAMP).min(1.0));
        let turn = (f32::from(left) - f32::from(right)) * rate * TICK_SECONDS;
        self.swing = if left && right {
            0.0
        } else {
            wrap(self.swing + turn)
        };
    }
}

fn under_crosshair(gaze: Gaze, tank: &Tank, sight: &Sight) -> Vec3 {
    let Camera { eye, forward } = Camera::chase(tank.motion.position, gaze, &sight.setting.arena);
    // Nothing between the camera and the tank is a target.
    let from = eye + forward * (tank.motion.position - eye).dot(forward);
    let (to, others) = (
        from + forward * FARTHEST,
        sight.tanks.iter().filter(|other| other.id != tank.id),
    );
    ballistics::first_obstacle(from, to, others, sight.setting)
        .map_or(to, |obstacle| obstacle.point)
}

/// A point along `yaw`, at the distance and height of the tank that is nearest to that line.
fn ranged(yaw: f32, tank: &Tank, sight: &Sight) -> Vec3 {
    let (position, direction) = (tank.motion.position, ballistics::direction(yaw, 0.0));
    let others = sight.tanks.iter().filter(|other| other.id != tank.id);
    let in_cone = others.filter_map(|other| {
        let offset = other.motion.position - position;
        let (angle, range) = (
            wrap(offset.x.atan2(offset.z) - yaw).abs(),
            offset.with_y(0.0).length(),
        );
        (angle < RANGING_CONE && range < FARTHEST).then_some((angle * range, range, offset.y))
    });
    match in_cone.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, range, height)) => position + direction * range + Vec3::Y * height,
        None => {
            let ahead = sight
                .setting
                .arena
                .ground(position + direction * USUAL_RANGE + Vec3::Y);
            // Neither a cliff's top nor the bottom of a pit is a place to aim at.
            ahead.with_y(ahead.y.clamp(
                position.y - 0.15 * USUAL_RANGE,
                position.y + 0.15 * USUAL_RANGE,
            ))
        }
    }
}
