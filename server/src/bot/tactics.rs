//! Chooses whom a bot fights and where it wants to be.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3};
use treadfall_shared::sim::{Crate, Descent, Sight, Tank, TankId, ballistics};

/// The distance that a bot likes to fight at, in metres.
const FIGHTING_RANGE: f32 = 34.0;
/// Below this share of its health, a bot looks after itself first.
const HURT: f32 = 0.45;
/// How far it goes for a crate that it needs, and for one that it could merely use.
const FETCHING_RANGE: f32 = 170.0;
const PASSING_RANGE: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Intent {
    #[default]
    Wait,
    /// Close on an enemy that is far off or hidden.
    Hunt,
    /// Keep moving across an enemy's sights, at fighting range.
    Circle,
    Fetch(Vec3),
    TakeCover(Vec3),
    Roam(Vec3),
}

#[derive(Default)]
pub(super) struct Tactics {
    pub(super) enemy: Option<TankId>,
    pub(super) intent: Intent,
    clockwise: bool,
}

impl Tactics {
    pub(super) fn decide(&mut self, me: &Tank, sight: &Sight, rng: &mut Rng) {
        let enemy = self.choose_enemy(me, sight);
        self.enemy = enemy.map(|enemy| enemy.id);
        self.clockwise ^= rng.f32() < 0.08;

        let def = sight.setting.definitions.tank(me.status.kind);
        let is_hurt = f32::from(me.status.health) < HURT * f32::from(def.health);
        let is_reloading = me.turret.reload > 0;
        let is_exposed = me.status.ammo == 0 || (is_hurt && is_reloading);
        self.intent = match (best_crate(me, sight, is_hurt), enemy) {
            (Some(spot), _) => Intent::Fetch(spot),
            (None, Some(enemy)) if is_exposed => self
                .cover(me, enemy, sight, rng)
                .map_or(Intent::Circle, Intent::TakeCover),
            (None, Some(enemy)) => {
                let is_close = distance(me, enemy.motion.position) < 1.6 * FIGHTING_RANGE;
                if is_close && can_see(enemy, me.motion.position, sight) {
                    Intent::Circle
                } else {
                    Intent::Hunt
                }
            }
            (None, None) => match self.intent {
                Intent::Roam(spot) if distance(me, spot) > 8.0 => self.intent,
                _ => Intent::Roam(sight.setting.arena.open_ground(rng)),
            },
        };
    }

    /// Where to drive to now, if anywhere.
    pub(super) fn destination(&self, me: &Tank, enemy: Option<&Tank>) -> Option<Vec3> {
        match self.intent {
            Intent::Wait => None,
            Intent::Fetch(spot) | Intent::TakeCover(spot) | Intent::Roam(spot) => Some(spot),
            Intent::Hunt => Some(enemy?.motion.position),
            Intent::Circle => {
                let centre = enemy?.motion.position;
                let outward = (me.motion.position - centre)
                    .with_y(0.0)
                    .normalize_or(Vec3::X);
                let ahead = Quat::from_rotation_y(if self.clockwise { -0.7 } else { 0.7 });
                Some(centre + ahead * outward * FIGHTING_RANGE)
            }
        }
    }

    /// The nearest other tank, with a leaning towards the one that it is already fighting.
    fn choose_enemy<'a>(&self, me: &Tank, sight: &Sight<'a>) -> Option<&'a Tank> {
        let remoteness = |tank: &&Tank| {
            let leaning = if self.enemy == Some(tank.id) {
                0.5
            } else {
                1.0
            };
            (me.motion.position.distance_squared(tank.motion.position) * leaning) as u32
        };
        sight
            .tanks
            .iter()
            .filter(|tank| tank.id != me.id)
            .min_by_key(remoteness)
    }

    /// A place nearby that `enemy` cannot see: the last one chosen, while it stays so.
    fn cover(&self, me: &Tank, enemy: &Tank, sight: &Sight, rng: &mut Rng) -> Option<Vec3> {
        let arena = &sight.setting.arena;
        let is_cover = |spot: &Vec3| {
            spot.distance(enemy.motion.position) > FIGHTING_RANGE / 2.0
                && arena.is_floor(*spot)
                && !can_see(enemy, *spot, sight)
        };
        let kept = if let Intent::TakeCover(spot) = self.intent {
            Some(spot)
        } else {
            None
        };
        let nearby = (1..=12).map(|ring| {
            let offset = ballistics::direction(rng.f32() * TAU, 0.0) * 4.0 * ring as f32;
            arena.ground(me.motion.position + offset)
        });
        kept.into_iter().chain(nearby).find(is_cover)
    }
}

/// Where to wait for the nearest crate that is worth the trip.
fn best_crate(me: &Tank, sight: &Sight, is_hurt: bool) -> Option<Vec3> {
    let (definitions, status) = (&sight.setting.definitions, &me.status);
    let range = |is_needed, has_room| match (is_needed, has_room) {
        (true, _) => FETCHING_RANGE,
        (false, true) => PASSING_RANGE,
        (false, false) => 0.0,
    };
    let for_health = range(
        is_hurt,
        status.health < definitions.tank(status.kind).health,
    );
    let for_ammo = range(
        status.ammo == 0,
        status.ammo < definitions.weapon(status.kind).max_ammo,
    );
    let trip = |supply: &Crate| {
        let def = definitions.supply(supply.kind);
        let range = f32::max(
            if def.health > 0 { for_health } else { 0.0 },
            if def.ammo > 0 { for_ammo } else { 0.0 },
        );
        if distance(me, supply.origin) > range + def.drop_height {
            return None;
        }
        let (spot, wait) = touchdown(supply, sight);
        // Sitting under a parachute is an invitation, so waiting counts as distance.
        let length = distance(me, spot).max(wait * 12.0);
        (length < range).then_some((length, spot))
    };
    sight
        .crates
        .iter()
        .filter_map(trip)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, spot)| spot)
}

/// About where a crate will land, and in how many seconds.
fn touchdown(supply: &Crate, sight: &Sight) -> (Vec3, f32) {
    if supply.descent == Descent::Landed {
        return (supply.origin, 0.0);
    }
    let now = supply.position(sight.tick, 0.0, sight.setting);
    let height = now.y - sight.setting.arena.ground(now).y;
    let wait = if supply.descent == Descent::Drifting {
        height / -supply.velocity.y
    } else {
        0.0
    };
    (now + supply.velocity * wait, wait)
}

/// Whether `watcher` could see the turret of a tank at `spot`.
fn can_see(watcher: &Tank, spot: Vec3, sight: &Sight) -> bool {
    let (arena, def) = (
        &sight.setting.arena,
        sight.setting.definitions.tank(watcher.status.kind),
    );
    arena.sees(
        watcher.hinge(def),
        arena.ground(spot) + Vec3::Y * def.turret.height,
    )
}

fn distance(tank: &Tank, spot: Vec3) -> f32 {
    (tank.motion.position - spot).with_y(0.0).length()
}
