//! The arcs that missiles fly: where one goes, and how to aim one.

use glam::{Vec3, Vec3Swizzles};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::prelude::{Cuboid, Pose};

use super::{Setting, Sight, Tank, TankId};
use crate::content::{Surface, TankDef, WeaponDef};

/// Half a missile's thickness, as far as hitting a tank goes.
const MISSILE_RADIUS: f32 = 0.25;

/// The direction that is `yaw` radians to the left of +Z and `pitch` radians up.
pub fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (sin_yaw, cos_yaw) = yaw.sin_cos();
    let (sin_pitch, cos_pitch) = pitch.sin_cos();
    Vec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch)
}

/// Where a missile is, `seconds` after it left `origin`.
pub fn position(origin: Vec3, velocity: Vec3, weapon: &WeaponDef, seconds: f32) -> Vec3 {
    origin + velocity * seconds - Vec3::Y * (0.5 * weapon.drop * seconds * seconds)
}

/// The direction of the flatter arc from `origin` to `target`, and the seconds that it takes. For a
/// target out of range, the arc that goes farthest towards it.
pub fn solve(origin: Vec3, target: Vec3, weapon: &WeaponDef) -> (Vec3, f32) {
    // The launch velocity is d/t + g·t/2 upwards. Setting its length to the missile's speed v gives
    // (g²/4)·t⁴ - (v² - g·dy)·t² + |d|² = 0, whose smaller root is taken in a form that allows g = 0.
    let (offset, drop) = (target - origin, weapon.drop);
    let b = (weapon.speed.powi(2) - drop * offset.y).max(drop * offset.length());
    let root = (b * b - drop * drop * offset.length_squared())
        .max(0.0)
        .sqrt();
    let seconds = (2.0 * offset.length_squared() / (b + root)).sqrt();
    (
        (offset + Vec3::Y * (0.5 * drop * seconds * seconds)).normalize_or(Vec3::Z),
        seconds,
    )
}

/// Where to aim so that a missile meets a target that keeps its `velocity`.
pub fn lead(origin: Vec3, target: Vec3, velocity: Vec3, weapon: &WeaponDef) -> Vec3 {
    (0..3).fold(target, |meeting, _| {
        target + velocity * solve(origin, meeting, weapon).1
    })
}

/// How far along the path from `from` to `to` a missile touches `tank`, in metres.
pub fn strike(from: Vec3, to: Vec3, tank: &Tank, def: &TankDef) -> Option<f32> {
    let (direction, reach) = (to - from).normalize_and_length();
    if from.xz().distance(tank.motion.position.xz()) > reach + def.size.length() {
        return None;
    }
    let pose = Pose::from_parts(tank.middle(def), tank.motion.rotation());
    let shape = Cuboid::new(def.size / 2.0 + MISSILE_RADIUS);
    shape.cast_ray(&pose, &Ray::new(from, direction), reach, true)
}

/// What is first in the way between two points.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub point: Vec3,
    pub tank: Option<TankId>,
    /// The default, unless it is the ground.
    pub surface: Surface,
}

/// The first of the ground and `tanks` on the path from `from` to `to`.
pub fn first_obstacle<'a>(
    from: Vec3,
    to: Vec3,
    tanks: impl Iterator<Item = &'a Tank>,
    setting: &Setting,
) -> Option<Obstacle> {
    let ground = setting
        .arena
        .sweep(from, to)
        .map(|hit| (hit.distance, None, hit.surface));
    let tanks = tanks.filter_map(|tank| {
        Some((
            strike(from, to, tank, setting.definitions.tank(tank.status.kind))?,
            Some(tank.id),
            Surface::default(),
        ))
    });
    let nearest = tanks
        .chain(ground)
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    nearest.map(|(distance, tank, surface)| Obstacle {
        point: from.move_towards(to, distance),
        tank,
        surface,
    })
}

/// Where a missile that `shooter` fired now would explode, if nothing moved.
pub fn landing(shooter: &Tank, sight: &Sight) -> Obstacle {
    /// Seconds of flight that are taken as straight. The arc strays from that by under 2 cm.
    const STRIDE: f32 = 0.1;
    let definitions = &sight.setting.definitions;
    let kind = shooter.status.kind;
    let origin = shooter.hinge(definitions.tank(kind));
    let weapon = definitions.weapon(shooter.status.weapon);
    let at = |seconds: f32| position(origin, shooter.barrel() * weapon.speed, weapon, seconds);
    let mut strides = (0..(weapon.fuse / STRIDE) as u32).map(|stride| stride as f32 * STRIDE);
    let obstacle = strides.find_map(|seconds| {
        let others = sight.tanks.iter().filter(|tank| tank.id != shooter.id);
        first_obstacle(at(seconds), at(seconds + STRIDE), others, sight.setting)
    });
    obstacle.unwrap_or(Obstacle {
        point: at(weapon.fuse),
        tank: None,
        surface: Surface::default(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Definitions, Mods};

    #[test]
    fn a_solved_arc_arrives_at_its_target() {
        let definitions = Definitions::load(&Mods::base()).unwrap();
        let mut weapon = definitions
            .weapon(definitions.weapon_named("missile").unwrap())
            .clone();
        let mut rng = fastrand::Rng::with_seed(1);
        for drop in [0.0, 7.0].repeat(200) {
            weapon.drop = drop;
            let target = Vec3::new(rng.f32() - 0.5, rng.f32() * 0.2 - 0.1, rng.f32() - 0.5) * 300.0;
            let (direction, seconds) = solve(Vec3::ZERO, target, &weapon);
            let arrival = position(Vec3::ZERO, direction * weapon.speed, &weapon, seconds);
            assert!(arrival.distance(target) < 0.01, "{arrival} is not {target}");
        }
    }
}
