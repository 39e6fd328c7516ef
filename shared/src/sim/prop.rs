//! Loose bodies, such as a ball.

use glam::Vec3;
use hecs::World;

use rapier3d::prelude::{Pose, Ray, SharedShape};

use super::physics::{Body, Physics};
use super::surface::Footing;
use super::{Blast, Motion, Setting};
use crate::content::{PropDef, PropKind};

/// Clients simulate every prop, so there are few.
pub const MAX_PROPS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prop {
    pub id: PropId,
    pub kind: PropKind,
    pub motion: Motion,
    /// Whether it has been in a gutter since it was last put in play.
    pub is_guttered: bool,
}

impl Prop {
    /// Takes the motion that a step has given it. One that has all but stopped stays exactly where it was,
    /// so that it neither creeps nor has to be sent again. A leaning cylinder is never at rest.
    pub(super) fn move_to(&mut self, motion: Motion, def: &PropDef) {
        let is_steady = def.height.is_none() || !(0.05..0.999).contains(&motion.up().y.abs());
        let is_still = motion.velocity.length() < 0.06 && motion.spin.length() < 0.06;
        self.motion = if is_steady && is_still {
            Motion {
                velocity: Vec3::ZERO,
                spin: Vec3::ZERO,
                ..self.motion
            }
        } else {
            motion
        };
    }
}

pub(super) fn shape(def: &PropDef) -> SharedShape {
    def.height.map_or_else(
        || SharedShape::ball(def.radius),
        |height| SharedShape::cylinder(height / 2.0, def.radius),
    )
}

/// Finds what each prop is rolling on, and slows it accordingly.
pub(super) fn roll(world: &mut World, physics: &mut Physics, setting: &Setting) {
    for (prop, body, footing) in world.query_mut::<(&Prop, &Body, &mut Footing)>() {
        let def = setting.definitions.prop(prop.kind);
        let motion = &prop.motion;
        // On a slope, the ground straight below is farther off than the ground that it touches.
        let ground = setting.arena.ray(
            motion.position,
            Vec3::NEG_Y,
            def.half_size().max_element() * 1.5,
        );
        let ground =
            ground.filter(|hit| hit.distance * hit.normal.y < def.half_size().max_element() + 0.3);
        footing.touching = ground.map(|hit| hit.surface);
        let drag = footing.touching.map_or(0.0, |surface| {
            def.drag
                + setting
                    .arena
                    .surface(surface)
                    .drag_at(motion.velocity.length())
        });
        physics.load(
            body,
            -motion.velocity.with_y(0.0) * drag * def.mass,
            Vec3::ZERO,
        );
    }
}

/// How far along the path from `from` to `to` a missile first touches a prop.
pub(super) fn strike(from: Vec3, to: Vec3, world: &World, setting: &Setting) -> Option<f32> {
    let (direction, reach) = (to - from).normalize_and_length();
    let distance = |prop: &Prop| {
        let def = setting.definitions.prop(prop.kind);
        let pose = Pose::from_parts(prop.motion.position, prop.motion.rotation());
        let is_near = from.distance(prop.motion.position) < reach + def.half_size().length();
        is_near.then(|| shape(def).cast_ray(&pose, &Ray::new(from, direction), reach, true))?
    };
    world
        .query::<&Prop>()
        .iter()
        .filter_map(distance)
        .min_by(f32::total_cmp)
}

pub(super) fn shove(blast: &Blast, world: &World, setting: &Setting) {
    /// A blast that would only rock a tank must not throw a ball out of the arena.
    const MOST_SPEED: f32 = 16.0;
    let weapon = setting.definitions.weapon(blast.missile.weapon);
    for prop in &mut world.query::<&mut Prop>() {
        let def = setting.definitions.prop(prop.kind);
        let (away, distance) = (prop.motion.position - blast.position).normalize_and_length();
        let strength = (1.0 - (distance - def.radius) / weapon.splash_radius).clamp(0.0, 1.0);
        prop.motion.velocity += away * strength * (weapon.shove / def.mass).min(MOST_SPEED);
    }
}
