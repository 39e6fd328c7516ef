//! Loose bodies, such as a ball.

use glam::Vec3;
use hecs::World;

use super::physics::{Body, Physics};
use super::surface::Footing;
use super::{Blast, Motion, Setting};
use crate::content::PropKind;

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

/// Finds what each prop is rolling on, and slows it accordingly.
pub(super) fn roll(world: &mut World, physics: &mut Physics, setting: &Setting) {
    for (prop, body, footing) in world.query_mut::<(&Prop, &Body, &mut Footing)>() {
        let (def, motion) = (setting.definitions.prop(prop.kind), &prop.motion);
        // On a slope, the ground straight below is farther off than the ground that it touches.
        let ground = setting
            .arena
            .ray(motion.position, Vec3::NEG_Y, def.radius * 1.5);
        let ground = ground.filter(|hit| hit.distance * hit.normal.y < def.radius + 0.3);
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
        let offset = prop.motion.position - from;
        let (along, radius) = (
            offset.dot(direction),
            setting.definitions.prop(prop.kind).radius,
        );
        let inside = (radius * radius - offset.length_squared() + along * along).sqrt();
        (along + inside >= 0.0 && along - inside <= reach).then(|| (along - inside).max(0.0))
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
    let weapon = setting.definitions.weapon(blast.missile.kind);
    for prop in &mut world.query::<&mut Prop>() {
        let def = setting.definitions.prop(prop.kind);
        let (away, distance) = (prop.motion.position - blast.position).normalize_and_length();
        let strength = (1.0 - (distance - def.radius) / weapon.splash_radius).clamp(0.0, 1.0);
        prop.motion.velocity += away * strength * (weapon.shove / def.mass).min(MOST_SPEED);
    }
}
