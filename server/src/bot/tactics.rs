//! Chooses whom a bot fights and where it wants to be.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3};
use treadfall_shared::sim::{Crate, Descent, Sight, Tank, TankId, ballistics};

use super::Errand;
use crate::nav::Nav;

/// The distance that a bot likes to fight at, in metres.
const FIGHTING_RANGE: f32 = 34.0;
/// Below this share of its health, a bot looks after itself first.
const HURT: f32 = 0.45;
/// How far it goes for a crate that it needs, and for one that it could merely use.
const FETCHING_RANGE: f32 = 170.0;
const PASSING_RANGE: f32 = 30.0;
/// How far it goes for one while it has an errand.
const DETOUR: f32 = 14.0;

#[derive(Default)]
pub(super) struct Tactics {
    pub(super) enemy: Option<TankId>,
    is_clockwise: bool,
    /// The place that it last chose to hide in, or to wander to.
    cover: Option<Vec3>,
    stroll: Option<Vec3>,
}

impl Tactics {
    /// Chooses an enemy, and returns the place on the floor to head for.
    pub(super) fn decide(
        &mut self,
        me: &Tank,
        sight: &Sight,
        nav: &Nav,
        errand: Option<Errand>,
        rng: &mut Rng,
    ) -> Vec3 {
        let enemy = self.choose_enemy(me, sight);
        self.enemy = enemy.map(|enemy| enemy.id);
        self.is_clockwise ^= rng.f32() < 0.08;

        let def = sight.setting.definitions.tank(me.status.kind);
        let is_hurt = f32::from(me.status.health) < HURT * f32::from(def.health);
        if let Some(errand) = errand {
            let detour =
                best_crate(me, sight, nav, is_hurt).filter(|&spot| distance(me, spot) < DETOUR);
            return detour.unwrap_or_else(|| self.run(errand, me));
        }
        let is_exposed = me.status.ammo == 0 || (is_hurt && me.turret.reload > 0);
        self.cover = enemy
            .filter(|_| is_exposed)
            .and_then(|enemy| self.find_cover(me, enemy, sight, nav, rng));
        let goal = best_crate(me, sight, nav, is_hurt)
            .or(self.cover)
            .or_else(|| self.attack(me, enemy?, sight, nav));
        goal.unwrap_or_else(|| self.wander(me, nav, rng))
    }

    /// A place is held by circling within it, since a tank that stands still is easy to hit.
    fn run(&self, errand: Errand, me: &Tank) -> Vec3 {
        match errand {
            Errand::Push(push) => push.staging_point(me),
            Errand::Hold(place, radius) if radius < 5.0 || distance(me, place) > radius => place,
            Errand::Hold(place, radius) => {
                let outward = (me.motion.position - place)
                    .with_y(0.0)
                    .normalize_or(Vec3::X);
                place
                    + Quat::from_rotation_y(if self.is_clockwise { -1.3 } else { 1.3 })
                        * outward
                        * 0.65
                        * radius
            }
        }
    }

    /// Keeps moving across the sights of an enemy that is near and in view, and closes on any other.
    fn attack(&mut self, me: &Tank, enemy: &Tank, sight: &Sight, nav: &Nav) -> Option<Vec3> {
        let centre = sight.setting.arena.ground(enemy.motion.position);
        let here = nav.locate(me)?;
        if distance(me, centre) < 1.6 * FIGHTING_RANGE && can_see(enemy, me.motion.position, sight)
        {
            let outward = (me.motion.position - centre)
                .with_y(0.0)
                .normalize_or(Vec3::X);
            for range in [
                FIGHTING_RANGE,
                FIGHTING_RANGE,
                FIGHTING_RANGE / 2.0,
                FIGHTING_RANGE / 2.0,
            ] {
                let ahead = Quat::from_rotation_y(if self.is_clockwise { -0.7 } else { 0.7 })
                    * outward
                    * range;
                let spot = nav.nearest(
                    (centre + ahead).with_y(nav.position(here).y),
                    6.0,
                    Some(nav.region(here)),
                );
                if let Some(spot) = spot.filter(|&spot| nav.is_straight(here, spot)) {
                    return Some(nav.position(spot));
                }
                self.is_clockwise ^= true;
            }
        }
        nav.nearest(centre, 12.0, Some(nav.region(here)))
            .map(|spot| nav.position(spot))
    }

    fn wander(&mut self, me: &Tank, nav: &Nav, rng: &mut Rng) -> Vec3 {
        let kept = self
            .stroll
            .filter(|&spot| distance(me, spot) > 6.0 && rng.f32() > 0.03);
        self.stroll = kept.or_else(|| nearby(me, nav, rng).last());
        self.stroll.unwrap_or(me.motion.position)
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
            .filter(|tank| tank.status.is_foe_of(&me.status))
            .min_by_key(remoteness)
    }

    /// A place nearby that `enemy` cannot see: the last one chosen, while it stays so.
    fn find_cover(
        &self,
        me: &Tank,
        enemy: &Tank,
        sight: &Sight,
        nav: &Nav,
        rng: &mut Rng,
    ) -> Option<Vec3> {
        let is_cover = |&spot: &Vec3| {
            distance(enemy, spot) > FIGHTING_RANGE / 2.0 && !can_see(enemy, spot, sight)
        };
        self.cover
            .into_iter()
            .chain(nearby(me, nav, rng))
            .find(is_cover)
    }
}

/// Some places that `me` can drive to, from near to far.
fn nearby(me: &Tank, nav: &Nav, rng: &mut Rng) -> impl Iterator<Item = Vec3> {
    let region = nav.locate(me).map(|here| nav.region(here));
    (1..=12).filter_map(move |ring| {
        let offset = ballistics::direction(rng.f32() * TAU, 0.0) * 4.0 * ring as f32;
        nav.nearest(me.motion.position + offset, 5.0, region)
            .map(|spot| nav.position(spot))
    })
}

/// Where to wait for the nearest crate that is worth the trip.
fn best_crate(me: &Tank, sight: &Sight, nav: &Nav, is_hurt: bool) -> Option<Vec3> {
    let definitions = &sight.setting.definitions;
    let status = &me.status;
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
        status.ammo < definitions.weapon(status.weapon).max_ammo,
    );
    let trip = |supply: &Crate| {
        let def = definitions.supply(supply.kind);
        let range = f32::max(
            if def.health > 0 { for_health } else { 0.0 },
            if def.ammo > 0 || def.weapon.is_some() {
                for_ammo
            } else {
                0.0
            },
        );
        // What a crate with neither does is the mode's secret, and probably worth having.
        let range = if def.health == 0 && def.ammo == 0 {
            range.max(PASSING_RANGE)
        } else {
            range
        };
        if distance(me, supply.origin) > range + def.drop_height {
            return None;
        }
        let (spot, wait) = touchdown(supply, sight);
        // Sitting under a parachute is an invitation, so waiting counts as distance.
        let length = distance(me, spot).max(wait * 12.0);
        (length < range && nav.is_reachable(spot)).then_some((length, spot))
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
    (
        sight
            .setting
            .arena
            .ground(now + supply.velocity * wait + Vec3::Y),
        wait,
    )
}

/// Whether `watcher` could see the turret of a tank at `spot`.
fn can_see(watcher: &Tank, spot: Vec3, sight: &Sight) -> bool {
    let arena = &sight.setting.arena;
    let def = sight.setting.definitions.tank(watcher.status.kind);
    arena.sees(
        watcher.hinge(def),
        arena.ground(spot) + Vec3::Y * def.turret.height,
    )
}

fn distance(tank: &Tank, spot: Vec3) -> f32 {
    (tank.motion.position - spot).with_y(0.0).length()
}
