//! Turns turrets towards their aim, whatever the hull is doing, and fires them.

use std::f32::consts::{PI, TAU};

use hecs::World;

use super::{Event, Missile, MissileId, Setting, TICK_SECONDS, Tank, Tick, ticks};
use crate::protocol::quantise_missile;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turret {
    /// Radians to the left of the hull's nose.
    pub yaw: f32,
    /// Radians above the hull's deck.
    pub pitch: f32,
    /// Ticks until it can fire again.
    pub reload: u16,
    /// The input's count of trigger pulls, when one was last answered.
    pub(crate) pulls: u8,
    /// Numbers its missiles, so that a client names a launch as the server will.
    pub(crate) fired: u8,
}

pub(super) fn aim(world: &mut World, setting: &Setting) {
    for tank in world.query_mut::<&mut Tank>() {
        let def = &setting.definitions.tank(tank.status.kind).turret;
        let wanted = tank.motion.rotation().inverse() * tank.input.aim();
        let [lowest, highest] = def.elevation.map(f32::to_radians);
        let pitch = wanted.y.clamp(-1.0, 1.0).asin().clamp(lowest, highest);
        let reach = def.turn_rate.to_radians() * TICK_SECONDS;
        let turret = &mut tank.turret;
        let swing = wrap(wanted.x.atan2(wanted.z) - turret.yaw).clamp(-reach, reach);
        turret.yaw = wrap(turret.yaw + swing);
        turret.pitch += (pitch - turret.pitch).clamp(-reach, reach);
    }
}

pub(super) fn fire(world: &mut World, setting: &Setting, tick: Tick, events: &mut Vec<Event>) {
    let mut launched = Vec::new();
    for tank in world.query_mut::<&mut Tank>() {
        // A pull that comes during a reload waits for it, so a late packet only delays a shot.
        if tank.turret.reload > 0 {
            tank.turret.reload -= 1;
        } else if tank.turret.pulls != tank.input.pulls {
            tank.turret.pulls = tank.input.pulls;
            if tank.is_ready_to_fire(tick) {
                launched.push(launch(tank, setting, tick));
            }
        }
    }
    events.extend(launched.iter().copied().map(Event::Launched));
    world.extend(launched.into_iter().map(|missile| (missile,)));
}

fn launch(tank: &mut Tank, setting: &Setting, tick: Tick) -> Missile {
    let def = setting.definitions.tank(tank.status.kind);
    let weapon = setting.definitions.weapon(tank.status.weapon);
    let mut missile = Missile {
        id: MissileId {
            tank: tank.id,
            shot: tank.turret.fired,
        },
        player: tank.status.player,
        weapon: tank.status.weapon,
        launched: tick,
        origin: tank.hinge(def),
        velocity: tank.barrel() * weapon.speed,
    };
    quantise_missile(&mut missile);
    let arm = missile.origin - tank.motion.position;
    tank.motion.push(-tank.barrel() * weapon.recoil, arm, def);
    tank.status.ammo -= 1;
    tank.status.shielded_until = Tick::default();
    tank.turret.fired = tank.turret.fired.wrapping_add(1);
    tank.turret.reload = ticks(weapon.reload) as u16;
    missile
}

/// The same angle, from -π to π.
pub fn wrap(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}
