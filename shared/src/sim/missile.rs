//! Missiles in flight. One is a swept query along an arc, not a body.

use glam::Vec3;
use hecs::{Entity, World};

use super::physics::Physics;
use super::{
    Blast, Event, PlayerId, Setting, TICK_SECONDS, Tank, TankId, Tick, ballistics, prop, ticks,
};
use crate::content::{Definitions, Effect, Surface, WeaponKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MissileId {
    pub tank: TankId,
    pub shot: u8,
}

/// A launch. The whole flight follows from it, so it never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Missile {
    pub id: MissileId,
    pub player: PlayerId,
    pub weapon: WeaponKind,
    pub launched: Tick,
    pub origin: Vec3,
    pub velocity: Vec3,
}

impl Missile {
    /// Where it is, `seconds` after the start of `tick`.
    pub fn position(&self, tick: Tick, seconds: f32, definitions: &Definitions) -> Vec3 {
        let flown = (tick.seconds_after(self.launched) + seconds).max(0.0);
        ballistics::position(
            self.origin,
            self.velocity,
            definitions.weapon(self.weapon),
            flown,
        )
    }

    /// The tick in which it explodes if it hits nothing.
    pub fn last_tick(&self, definitions: &Definitions) -> Tick {
        self.launched + ticks(definitions.weapon(self.weapon).fuse)
    }
}

pub(super) fn fly(
    world: &mut World,
    physics: &Physics,
    setting: &Setting,
    tick: Tick,
    events: &mut Vec<Event>,
) {
    let mut blasts: Vec<_> = world
        .query::<(Entity, &Missile)>()
        .iter()
        .filter_map(|(entity, missile)| {
            Some((entity, sweep(missile, world, physics, setting, tick)?))
        })
        .collect();
    // The order of the world's entities differs between the server and a client.
    blasts.sort_by_key(|(_, blast)| blast.missile.id);
    for &(_, blast) in &blasts {
        shove(&blast, world, physics, setting);
        events.push(Event::Exploded(blast));
    }
    super::despawn(world, blasts.into_iter().map(|(entity, _)| entity));
}

/// The blast, if the missile ends in this tick.
fn sweep(
    missile: &Missile,
    world: &World,
    physics: &Physics,
    setting: &Setting,
    tick: Tick,
) -> Option<Blast> {
    let [from, to] = [0.0, TICK_SECONDS].map(|t| missile.position(tick, t, &setting.definitions));
    let view = world.view::<&Tank>();
    let near = physics
        .tanks_near(from, from.distance(to))
        .filter_map(|entity| view.get(entity));
    let others = near.filter(|tank| tank.id != missile.id.tank);
    let in_open_air = |position| Blast {
        missile: *missile,
        position,
        struck: None,
        surface: Surface::default(),
        is_collected: false,
    };
    let on_prop =
        prop::strike(from, to, world, setting).map(|distance| from.move_towards(to, distance));
    if let Some(hit) = ballistics::first_obstacle(from, on_prop.unwrap_or(to), others, setting) {
        // It stops just short, on its own side of a wall that has no thickness.
        let position = hit.point.move_towards(from, 0.05);
        let is_collected = setting.arena.surface(hit.surface).effect == Effect::Collect;
        return Some(Blast {
            struck: hit.tank,
            surface: hit.surface,
            is_collected,
            ..in_open_air(position)
        });
    }
    // A ray can slip between two triangles, and then the missile is under the ground.
    let is_spent = tick >= missile.last_tick(&setting.definitions) || setting.arena.is_buried(to);
    on_prop.or(is_spent.then_some(from)).map(in_open_air)
}

fn shove(blast: &Blast, world: &World, physics: &Physics, setting: &Setting) {
    let weapon = setting.definitions.weapon(blast.missile.weapon);
    if !blast.is_collected {
        prop::shove(blast, world, setting);
    }
    splash(blast, world, physics, setting, |tank, strength| {
        let def = setting.definitions.tank(tank.status.kind);
        let arm = tank.nearest_point(blast.position, def) - tank.motion.position;
        // Mostly away and a little upwards, so that the tyres let go and the shove shows.
        let away = (tank.motion.position - blast.position)
            .with_y(0.0)
            .normalize_or_zero();
        let impulse = (away + Vec3::Y * 0.6).normalize() * weapon.shove * strength;
        tank.motion.push(impulse, arm * 0.3, def);
    });
}

/// Calls `affect` with each tank that the blast reaches, and its strength there from 0 to 1.
pub(super) fn splash(
    blast: &Blast,
    world: &World,
    physics: &Physics,
    setting: &Setting,
    mut affect: impl FnMut(&mut Tank, f32),
) {
    if blast.is_collected {
        return;
    }
    let radius = setting
        .definitions
        .weapon(blast.missile.weapon)
        .splash_radius;
    // A blast lies on the ground, which would otherwise hide it from everything.
    let source = blast.position + Vec3::Y * 0.5;
    let mut near: Vec<_> = physics.tanks_near(blast.position, radius).collect();
    near.sort();
    for entity in near {
        let Ok(mut tank) = world.get::<&mut Tank>(entity) else {
            continue;
        };
        let def = setting.definitions.tank(tank.status.kind);
        let distance = tank
            .nearest_point(blast.position, def)
            .distance(blast.position);
        if blast.struck == Some(tank.id) {
            affect(&mut tank, 1.0);
        } else if distance < radius && setting.arena.sees(source, tank.hinge(def)) {
            affect(&mut tank, 1.0 - distance / radius);
        }
    }
}
