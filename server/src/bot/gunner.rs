//! Aims and fires for a bot: it leads its target, and holds fire until the shot can land.

use fastrand::Rng;
use glam::Vec3;
use treadfall_shared::sim::{Sight, Tank, Tick, ballistics};

use super::Push;
use super::skill::{Skill, Talents};

/// Missiles are scarce, so it does not try from farther than this, in metres.
const RANGE: f32 = 75.0;
/// The barrel must be within this angle's cosine of the aim.
const ON_TARGET: f32 = 0.9997;
const ON_THE_SPOT: f32 = 0.999_98;
/// Ticks between looks at whether the arc is clear.
const GLANCE: u32 = 6;

pub(super) struct Target {
    position: Vec3,
    velocity: Vec3,
    /// Of a ball. A bot's errors of aim are then in proportion to that, and not to the distance.
    radius: Option<f32>,
    is_shielded: bool,
}

impl Target {
    pub(super) fn tank(tank: &Tank, sight: &Sight) -> Self {
        Self {
            position: tank.motion.position,
            velocity: tank.motion.velocity,
            radius: None,
            is_shielded: tank.is_shielded(sight.tick),
        }
    }

    pub(super) fn ball(push: &Push, me: &Tank) -> Option<Self> {
        Some(Self {
            position: push.sweet_spot(me)?,
            velocity: push.velocity,
            radius: Some(push.radius),
            is_shielded: false,
        })
    }
}

pub(super) struct Gunner {
    skill: Skill,
    /// This shot's errors: of aim, as a share of the distance, and in judging the target's speed.
    flaw: Vec3,
    misjudged: f32,
    next_glance: Tick,
    /// When it will pull the trigger, if the shot stays clear.
    shoot_at: Option<Tick>,
}

impl Gunner {
    pub(super) fn new(skill: Skill, rng: &mut Rng) -> Self {
        let Talents {
            scatter,
            misjudging,
            ..
        } = skill.talents();
        let mut spread = || rng.f32() * 2.0 - 1.0;
        let flaw = Vec3::new(spread(), 0.0, spread()) * scatter;
        Self {
            skill,
            flaw,
            misjudged: spread() * misjudging,
            next_glance: Tick::default(),
            shoot_at: None,
        }
    }

    /// Where to aim, and whether to fire.
    pub(super) fn engage(
        &mut self,
        enemy: Option<Target>,
        me: &Tank,
        sight: &Sight,
        rng: &mut Rng,
    ) -> (Option<Vec3>, bool) {
        let Some(enemy) = enemy else {
            return (Some(me.motion.forward()), false);
        };
        let definitions = &sight.setting.definitions;
        let origin = me.hinge(definitions.tank(me.status.kind));
        let weapon = definitions.weapon(me.status.weapon);
        let distance = origin.distance(enemy.position);
        // It aims low, where a miss still splashes.
        let target =
            enemy.position + self.flaw * enemy.radius.map_or(distance, |radius| 1.5 * radius);
        let velocity = enemy.velocity.with_y(0.0) * (1.0 + self.misjudged);
        let meeting = ballistics::lead(origin, target, velocity, weapon);
        // The target will follow the ground, unless that falls away or rises as a wall.
        let rise = sight.setting.arena.ground(meeting + Vec3::Y).y + 0.75 - meeting.y;
        let meeting = meeting
            + Vec3::Y
                * if rise.abs() < 4.0 && enemy.radius.is_none() {
                    rise
                } else {
                    0.0
                };
        let (aim, seconds) = ballistics::solve(origin, meeting, weapon);

        if !me.is_ready_to_fire(sight.tick) || enemy.is_shielded || distance > RANGE {
            self.shoot_at = None;
        } else if sight.tick >= self.next_glance {
            self.next_glance = sight.tick + GLANCE;
            let at =
                |share| ballistics::position(origin, aim * weapon.speed, weapon, seconds * share);
            let arena = &sight.setting.arena;
            let is_clear = arena.sees(origin, at(0.45)) && arena.sees(at(0.45), at(0.93));
            let due = self
                .shoot_at
                .unwrap_or_else(|| sight.tick + rng.u32(self.skill.talents().reaction));
            self.shoot_at = is_clear.then_some(due);
        }
        let fire = self.shoot_at.is_some_and(|due| sight.tick >= due)
            && me.barrel().dot(aim)
                > if enemy.radius.is_some() {
                    ON_THE_SPOT
                } else {
                    ON_TARGET
                };
        if fire {
            *self = Self::new(self.skill, rng);
        }
        (Some(aim), fire)
    }
}
