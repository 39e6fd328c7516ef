//! Where a player's barrel should point.
//!
//! With a mouse or a stick, the shot lands on whatever is in the middle of the view. With keys, the
//! turret turns with the hull and is swung left or right, and the range is found for the player.

use glam::{FloatExt, Vec2, Vec3};
use treadfall_shared::sim::{Sight, TICK_SECONDS, Tank, TankId, ballistics, wrap};

use crate::scene::{Camera, Gaze};

/// The mouse aims at things up to this many metres away.
const FARTHEST: f32 = 220.0;
/// A turret key starts slow for fine aim, and reaches full speed in this many seconds.
const SWING_RATES: [f32; 2] = [0.35, 2.3];
const SWING_RAMP: f32 = 0.45;
/// With keys, the range is that of a tank within this many radians of the barrel, or else this.
const RANGING_CONE: f32 = 0.3;
const USUAL_RANGE: f32 = 45.0;
/// A stick gets help with a foe in plain sight who is within these radians of the middle, across and up.
const HELP_CONE: Vec2 = Vec2::new(0.07, 0.14);
/// The share of its speed that the stick then keeps, and of the way across to the foe that the shot is moved.
const HELP_DRAG: f32 = 0.5;
const HELP_PULL: f32 = 0.4;

#[derive(Default)]
pub(super) struct Aim {
    /// `Some` from when the mouse or the stick moves until a turret key is pressed.
    gaze: Option<Gaze>,
    /// Radians to the left of the hull, and for how many seconds a turret key has been down.
    swing: f32,
    swinging: f32,
    /// The yaw in the world that was last asked for.
    pub(super) yaw: f32,
    tank: Option<TankId>,
    is_helped: bool,
}

impl Aim {
    pub(super) fn gaze(&self) -> Option<Gaze> {
        self.gaze
    }

    /// The share of its speed that a stick has.
    pub(super) fn freedom(&self) -> f32 {
        if self.is_helped { HELP_DRAG } else { 1.0 }
    }

    /// Turns by these radians, to the right and down.
    pub(super) fn look(&mut self, motion: Vec2) {
        let gaze = self.gaze.get_or_insert(Gaze::along(self.yaw));
        let [lowest, highest] = Gaze::PITCH_RANGE;
        gaze.yaw = wrap(gaze.yaw - motion.x);
        gaze.pitch = (gaze.pitch - motion.y).clamp(lowest, highest);
    }

    /// This tick's aim, given which of the left and right turret keys are down.
    pub(super) fn direction(
        &mut self,
        keys: [bool; 2],
        wants_help: bool,
        tank: &Tank,
        sight: &Sight,
    ) -> Vec3 {
        let heading = tank.motion.heading();
        if self.tank.replace(tank.id) != Some(tank.id) {
            self.gaze = self.gaze.map(|_| Gaze::along(heading));
            self.swing = 0.0;
        }
        self.swing_by(keys, heading);
        self.yaw = self.gaze.map_or(heading + self.swing, |gaze| gaze.yaw);

        let definitions = &sight.setting.definitions;
        let hinge = tank.hinge(definitions.tank(tank.status.kind));
        let helped = self
            .gaze
            .filter(|_| wants_help)
            .and_then(|gaze| near_crosshair(gaze, tank, sight));
        self.is_helped = helped.is_some();
        let target = match self.gaze {
            Some(gaze) => helped.unwrap_or_else(|| under_crosshair(gaze, tank, sight)),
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
    let Camera { eye, forward, .. } =
        Camera::chase(tank.motion.position, gaze, &sight.setting.arena);
    // Nothing between the camera and the tank is a target.
    let from = eye + forward * (tank.motion.position - eye).dot(forward);
    let to = from + forward * FARTHEST;
    let others = sight.tanks.iter().filter(|other| other.id != tank.id);
    ballistics::first_obstacle(from, to, others, sight.setting)
        .map_or(to, |obstacle| obstacle.point)
}

/// A point at the range and height of the foe who is nearest to the middle of the view, drawn a little
/// towards them. Leading a moving foe is left to the player.
fn near_crosshair(gaze: Gaze, tank: &Tank, sight: &Sight) -> Option<Vec3> {
    let arena = &sight.setting.arena;
    let camera = Camera::chase(tank.motion.position, gaze, arena);
    let [right, up] = camera.axes();
    let foes = sight
        .tanks
        .iter()
        .filter(|other| other.id != tank.id && other.status.is_foe_of(&tank.status));
    let near = foes.filter_map(|foe| {
        let middle = foe.middle(sight.setting.definitions.tank(foe.status.kind));
        let offset = middle - camera.eye;
        let aside = Vec2::new(offset.dot(right), offset.dot(up));
        let ahead = offset.dot(camera.forward);
        let is_near = ahead < FARTHEST
            && aside.abs().cmplt(HELP_CONE * ahead).all()
            && arena.sees(camera.eye, middle);
        is_near.then(|| {
            (
                aside.x.abs() / ahead,
                middle - right * aside.x * (1.0 - HELP_PULL),
            )
        })
    });
    near.min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, point)| point)
}

/// A point along `yaw`, at the distance and height of the tank that is nearest to that line.
fn ranged(yaw: f32, tank: &Tank, sight: &Sight) -> Vec3 {
    let position = tank.motion.position;
    let direction = ballistics::direction(yaw, 0.0);
    let others = sight.tanks.iter().filter(|other| other.id != tank.id);
    let in_cone = others.filter_map(|other| {
        let offset = other.motion.position - position;
        let angle = wrap(offset.x.atan2(offset.z) - yaw).abs();
        let range = offset.with_y(0.0).length();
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
