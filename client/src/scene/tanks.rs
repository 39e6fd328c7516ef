//! Tanks as they are drawn: between ticks, with corrections smoothed away and their wheels turning.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use treadfall_shared::content::TankDef;
use treadfall_shared::sim::vehicle::{self, Wheel};
use treadfall_shared::sim::{Missile, Tank, TankId, wrap};

use super::effects::{Cause, Effects};
use super::motor::Motor;
use super::sounds::Noise;
use super::tracks::{Tracks, Trail};
use super::wreck::Wreck;
use super::{Figure, Moment, Rig, WheelPose, easing};

/// Seconds over which a correction fades from the picture.
pub(super) const SMOOTHING: f32 = 0.12;
/// A correction of more metres than this is shown at once.
pub(super) const LONGEST_GLIDE: f32 = 12.0;
/// Metres between a tank's puffs of dust.
const DUST_SPACING: f32 = 0.7;
const HALF_TREAD: f32 = 0.27;

/// What a tank's picture remembers from frame to frame.
struct Look {
    /// From where the tank is to where it is drawn.
    shift: Vec3,
    turn: Quat,
    rig: Rig,
    health: u16,
    flash: f32,
    dust_due: f32,
    smoke_due: f32,
    trails: [Trail; 2],
    motor: Motor,
}

#[derive(Default)]
pub(super) struct Tanks {
    looks: BTreeMap<TankId, Look>,
    drawn: Vec<Tank>,
    wrecks: Vec<Wreck>,
    pub(super) tracks: Tracks,
}

impl Tanks {
    pub(super) fn drawn(&self) -> &[Tank] {
        &self.drawn
    }

    pub(super) fn forget_traces(&mut self) {
        self.wrecks.clear();
        self.tracks = Tracks::default();
    }

    pub(super) fn correct(&mut self, id: TankId, shift: Vec3, turn: Quat) {
        if let Some(look) = self
            .looks
            .get_mut(&id)
            .filter(|_| shift.length() < LONGEST_GLIDE)
        {
            (look.shift, look.turn) = (look.shift + shift, (look.turn * turn).normalize());
        }
    }

    pub(super) fn fire(&mut self, missile: &Missile, moment: &Moment, effects: &mut Effects) {
        let shooter = self.drawn.iter().find(|tank| tank.id == missile.id.tank);
        let (Some(tank), Some(look)) = (shooter, self.looks.get_mut(&missile.id.tank)) else {
            return;
        };
        let def = moment.sight.setting.definitions.tank(tank.status.kind);
        look.rig.recoil = 0.2 * def.turret.barrel_length;
        let muzzle = tank.hinge(def) + tank.barrel() * def.turret.barrel_length;
        effects.sounds.play(
            &moment
                .sight
                .setting
                .definitions
                .weapon(missile.weapon)
                .sound,
            Noise {
                velocity: tank.motion.velocity,
                ..Noise::at(muzzle)
            },
        );
        effects.set_off(
            "muzzle",
            Cause {
                direction: tank.barrel(),
                velocity: tank.motion.velocity,
                ..Cause::at(muzzle)
            },
        );
    }

    pub(super) fn wreck(&mut self, tank: &Tank) {
        let rig = self
            .looks
            .get(&tank.id)
            .map(|look| look.rig)
            .unwrap_or_default();
        self.wrecks.push(Wreck::new(*tank, rig));
    }

    pub(super) fn update(
        &mut self,
        moment: &Moment,
        dust: Vec3,
        figures: &mut Vec<Figure>,
        effects: &mut Effects,
    ) {
        let definitions = &moment.sight.setting.definitions;
        self.looks.retain(|&id, _| moment.sight.tank(id).is_some());
        self.drawn.clear();
        self.tracks.advance(moment.elapsed);
        for tank in moment.sight.tanks {
            let def = definitions.tank(tank.status.kind);
            let look = self.looks.entry(tank.id).or_insert_with(|| Look::of(tank));
            let drawn = look.pose(tank, moment);
            let wheels = vehicle::wheels(&drawn.motion, def, &moment.sight.setting.arena);
            look.roll(&drawn, def, &wheels, moment.elapsed);
            look.motor
                .sound(&drawn, &wheels, moment, &mut effects.sounds);
            look.mark_the_ground(&drawn, &wheels, moment, dust, &mut self.tracks, effects);
            effects.shade(drawn.motion.at_height(0.0, def), 0.68 * def.size.z);
            if let Some(headlamps) = &moment.sight.setting.arena.map().mood.headlamps {
                let forward = drawn.motion.forward();
                let hinge = drawn.hinge(def);
                effects.shine(
                    headlamps,
                    Cause {
                        direction: forward,
                        ..Cause::at(hinge + forward * def.size.z / 2.0)
                    },
                );
            }
            look.suffer(&drawn, def, moment.elapsed, effects);
            let flash = match (tank.is_shielded(moment.sight.tick), effects.may_flash) {
                (true, true) => look.flash.max(0.12 + 0.12 * (moment.time * 9.0).sin()),
                (true, false) => 0.12,
                (false, true) => look.flash,
                (false, false) => 0.0,
            };
            figures.push(figure(&drawn, moment, look.rig, flash));
            self.drawn.push(drawn);
        }
        self.wrecks.retain(|wreck| !wreck.is_gone());
        figures.extend(
            self.wrecks
                .iter_mut()
                .map(|wreck| wreck.burn(moment, effects)),
        );
    }
}

pub(super) fn figure(tank: &Tank, moment: &Moment, rig: Rig, flash: f32) -> Figure {
    let def = moment.sight.setting.definitions.tank(tank.status.kind);
    let transform = Affine3A::from_rotation_translation(
        tank.motion.rotation(),
        tank.motion.at_height(0.0, def),
    );
    Figure {
        flash,
        rig: Some(rig),
        length: Some(def.size.z),
        ..Figure::new(
            &def.model,
            transform,
            moment.paints.of(tank.status.player, tank.status.team),
        )
    }
}

impl Look {
    fn of(tank: &Tank) -> Self {
        let rig = Rig {
            yaw: tank.turret.yaw,
            pitch: tank.turret.pitch,
            ..Rig::default()
        };
        Self {
            shift: Vec3::ZERO,
            turn: Quat::IDENTITY,
            rig,
            health: tank.status.health,
            flash: 0.0,
            dust_due: 0.0,
            smoke_due: 0.0,
            trails: Default::default(),
            motor: Motor::default(),
        }
    }

    fn pose(&mut self, tank: &Tank, moment: &Moment) -> Tank {
        let fading = easing(moment.elapsed, SMOOTHING);
        self.shift *= 1.0 - fading;
        self.turn = self.turn.lerp(Quat::IDENTITY, fading);
        let swing = easing(moment.elapsed, 0.025);
        self.rig.yaw += wrap(tank.turret.yaw - self.rig.yaw) * swing;
        self.rig.pitch += (tank.turret.pitch - self.rig.pitch) * swing;
        self.rig.recoil *= 1.0 - easing(moment.elapsed, 0.14);

        let mut drawn = *tank;
        let motion = &mut drawn.motion;
        motion.position += motion.velocity * moment.offset + self.shift;
        motion.attitude =
            self.turn * Quat::from_scaled_axis(motion.spin * moment.offset) * motion.rotation();
        drawn.turret.yaw = self.rig.yaw;
        drawn.turret.pitch = self.rig.pitch;
        drawn
    }

    /// Sets each wheel on the ground, and turns it as far as its side has travelled.
    fn roll(&mut self, tank: &Tank, def: &TankDef, wheels: &[Wheel], elapsed: f32) {
        let (motion, mut fastest) = (&tank.motion, 0.0_f32);
        for (pose, wheel) in self.rig.wheels.iter_mut().zip(wheels) {
            let velocity = motion.velocity + motion.spin.cross(motion.rotation() * wheel.hub);
            let travel = velocity.dot(motion.forward()) * elapsed;
            let roll = (pose.roll + travel / def.wheels.radius) % TAU;
            *pose = WheelPose {
                place: wheel.hub.with_y(0.0),
                lift: wheel.lift.min(def.wheels.radius / 2.0),
                roll,
            };
            fastest = fastest.max(travel.abs());
        }
        self.dust_due += fastest / DUST_SPACING;
    }

    /// The trailing wheels leave tracks and raise dust.
    fn mark_the_ground(
        &mut self,
        tank: &Tank,
        wheels: &[Wheel],
        moment: &Moment,
        earth: Vec3,
        tracks: &mut Tracks,
        effects: &mut Effects,
    ) {
        let motion = &tank.motion;
        let arena = &moment.sight.setting.arena;
        let is_reversing = motion.velocity.dot(motion.forward()) < -0.5;
        let trailing = if is_reversing { [0, 3] } else { [2, 5] }.map(|index| wheels[index].ground);
        for (trail, ground) in self.trails.iter_mut().zip(trailing) {
            let darkness = ground.map_or(0.0, |hit| arena.surface(hit.surface).tracks);
            tracks.extend(
                trail,
                ground,
                motion.rotation() * Vec3::X * HALF_TREAD,
                darkness,
            );
        }
        while self.dust_due >= 1.0 {
            self.dust_due -= 1.0;
            let behind = motion.velocity.normalize_or_zero() * self.dust_due * DUST_SPACING;
            for ground in trailing.into_iter().flatten() {
                let cause = Cause {
                    velocity: motion.velocity,
                    ..Cause::at(ground.point - behind)
                };
                effects.set_off(
                    &arena.surface(ground.surface).dust,
                    cause
                        .tinted(earth)
                        .sized(0.4 + motion.velocity.length() / 25.0),
                );
            }
        }
    }

    /// Flashes when hit, and smokes when badly hurt.
    fn suffer(&mut self, tank: &Tank, def: &TankDef, elapsed: f32, effects: &mut Effects) {
        let was_hit = tank.status.health < std::mem::replace(&mut self.health, tank.status.health);
        self.flash = if was_hit {
            effects
                .sounds
                .play("impact", Noise::at(tank.motion.position));
            0.9
        } else {
            self.flash * (1.0 - easing(elapsed, 0.08))
        };
        self.smoke_due -= elapsed;
        if self.smoke_due < 0.0 && u32::from(tank.status.health) * 5 < u32::from(def.health) * 2 {
            self.smoke_due = 0.09;
            let engine = tank.hinge(def) - tank.motion.forward() * def.size.z * 0.33;
            effects.set_off("smoulder", Cause::at(engine));
        }
    }
}
