//! Crates: how they come down, and who gets them. They are not bodies, and block nothing.

use glam::{Vec2, Vec3};
use hecs::{Entity, World};

use super::physics::Physics;
use super::{Event, GRAVITY, Missile, Setting, TICK_SECONDS, Tank, Thing, Tick, surface, ticks};
use crate::arena::Hit;
use crate::content::{CrateDef, CrateKind};
use crate::protocol::quantise_crate;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrateId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Descent {
    #[default]
    Drifting,
    /// Its parachute has been shot.
    Falling,
    Landed,
}

/// A crate's path since its descent last changed. Positions are at the middle of its underside.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crate {
    pub id: CrateId,
    pub kind: CrateKind,
    pub descent: Descent,
    pub since: Tick,
    pub origin: Vec3,
    pub velocity: Vec3,
}

impl CrateDef {
    /// The height of the parachute's middle above the crate's underside, and its radius.
    pub fn canopy(&self) -> (f32, f32) {
        (self.size * 3.2, self.size * 1.7)
    }
}

impl Crate {
    /// A crate that a wind from `bearing` radians will carry down to `target`. Under a roof it starts
    /// lower, and near a wall it comes straight down.
    pub fn dropped(
        id: CrateId,
        kind: CrateKind,
        target: Vec3,
        bearing: f32,
        tick: Tick,
        setting: &Setting,
    ) -> Self {
        let def = setting.definitions.supply(kind);
        let arena = &setting.arena;
        let (canopy, radius) = def.canopy();
        let height =
            (arena.headroom(target, def.drop_height + canopy + radius) - canopy - radius).max(0.5);
        let origin = |velocity: Vec3| target - velocity * (height / def.sink_speed);
        let drift = Vec2::from_angle(bearing) * def.drift_speed;
        let mut velocity = Vec3::new(drift.x, -def.sink_speed, drift.y);
        if !arena.sees(target + Vec3::Y * 0.3, origin(velocity) + Vec3::Y * 0.3) {
            velocity *= Vec3::Y;
        }
        Self {
            id,
            kind,
            ..Self::default()
        }
        .changed(Descent::Drifting, tick, origin(velocity), velocity)
    }

    /// Where it is, `seconds` after the start of `tick`.
    pub fn position(&self, tick: Tick, seconds: f32, setting: &Setting) -> Vec3 {
        let free = self.unhindered(tick, seconds);
        self.touchdown(free, setting).map_or(free, |hit| hit.point)
    }

    /// Where it meets the ground on its straight way to `free`.
    fn touchdown(&self, free: Vec3, setting: &Setting) -> Option<Hit> {
        (self.descent != Descent::Landed)
            .then(|| setting.arena.sweep(self.origin, free))
            .flatten()
    }

    fn unhindered(&self, tick: Tick, seconds: f32) -> Vec3 {
        let elapsed = (tick.seconds_after(self.since) + seconds).max(0.0);
        let gravity = if self.descent == Descent::Falling {
            GRAVITY
        } else {
            0.0
        };
        self.origin + (self.velocity - Vec3::Y * (0.5 * gravity * elapsed)) * elapsed
    }

    fn changed(self, descent: Descent, since: Tick, origin: Vec3, velocity: Vec3) -> Self {
        let mut changed = Self {
            descent,
            since,
            origin,
            velocity,
            ..self
        };
        quantise_crate(&mut changed);
        changed
    }
}

/// Lands crates, and drops those whose parachutes a missile has just flown through.
pub(super) fn descend(world: &mut World, setting: &Setting, tick: Tick, events: &mut Vec<Event>) {
    let path = |missile: &Missile| {
        [-TICK_SECONDS, 0.0].map(|seconds| missile.position(tick, seconds, &setting.definitions))
    };
    let paths: Vec<_> = world
        .query_mut::<&Missile>()
        .into_iter()
        .map(path)
        .collect();
    for supply in world.query_mut::<&mut Crate>() {
        if supply.descent == Descent::Landed {
            continue;
        }
        let position = supply.unhindered(tick, 0.0);
        // The last stretch is enough, since this runs every tick.
        let ground = setting
            .arena
            .sweep(supply.unhindered(tick, -2.0 * TICK_SECONDS), position);
        let (height, radius) = setting.definitions.supply(supply.kind).canopy();
        let canopy = position + Vec3::Y * height;
        if let Some(ground) = ground {
            *supply = supply.changed(Descent::Landed, tick, ground.point, Vec3::ZERO);
            events.extend(surface::crossing(
                Thing::Crate(supply.id),
                ground.surface,
                true,
            ));
        } else if position.y < supply.origin.y && !setting.arena.contains(position + Vec3::Y) {
            events.push(Event::Strayed(Thing::Crate(supply.id)));
        } else if supply.descent == Descent::Drifting
            && paths
                .iter()
                .any(|&path| passes_within(path, canopy, radius))
        {
            *supply = supply.changed(Descent::Falling, tick, position, supply.velocity * Vec3::Y);
        }
    }
}

fn passes_within([from, to]: [Vec3; 2], point: Vec3, radius: f32) -> bool {
    /// The fastest missile flies less far than this in a tick.
    const LONGEST_PATH: f32 = 10.0;
    if (from.x - point.x).abs() > radius + LONGEST_PATH {
        return false;
    }
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
    from.lerp(to, along.clamp(0.0, 1.0)).distance_squared(point) < radius * radius
}

/// Gives each crate to the nearest living tank that touches it, and clears away the old ones.
pub(super) fn collect(
    world: &mut World,
    physics: &Physics,
    setting: &Setting,
    tick: Tick,
    events: &mut Vec<Event>,
) {
    let mut gone = Vec::new();
    let mut tanks = world.view::<&mut Tank>();
    for (entity, supply) in world.query::<(Entity, &Crate)>().iter() {
        let def = setting.definitions.supply(supply.kind);
        let middle = supply.unhindered(tick, 0.0) + Vec3::Y * def.size / 2.0;
        let reach = def.size * 0.7;
        let touching = physics.tanks_near(middle, reach).filter_map(|near| {
            let tank = tanks.get_mut(near).filter(|tank| tank.status.health > 0)?;
            let nearest = tank.nearest_point(middle, setting.definitions.tank(tank.status.kind));
            Some((nearest.distance(middle), near)).filter(|&(distance, _)| distance < reach)
        });
        let taker = touching.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        if let Some(tank) = taker.and_then(|(_, taker)| tanks.get_mut(taker)) {
            let status = &mut tank.status;
            let definitions = &setting.definitions;
            if let Some(Ok(weapon)) = def
                .weapon
                .as_deref()
                .map(|name| definitions.weapon_named(name))
            {
                status.arm(weapon, definitions);
            }
            if def.shield > 0.0 {
                status.shielded_until = status.shielded_until.max(tick + ticks(def.shield));
            }
            status.resupply(def.health, def.ammo, definitions);
            events.push(Event::PickedUp {
                player: tank.status.player,
                kind: supply.kind,
            });
            gone.push(entity);
        } else if supply.descent == Descent::Landed
            && tick.seconds_after(supply.since) > def.lifetime
        {
            gone.push(entity);
        }
    }
    drop(tanks);
    super::despawn(world, gone);
}
