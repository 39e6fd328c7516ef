//! Rapier's part of the tick. The components are the truth: each step copies them in and out.

use glam::Vec3;
use hecs::{Entity, World};
use rapier3d::prelude::*;

use super::surface::Footing;
use super::{GRAVITY, Motion, Prop, Setting, TICK_SECONDS, Tank, prop};
use crate::arena::Arena;
use crate::content::{PropDef, Surface, TankDef};

const GROUND: Group = Group::GROUP_1;
const BODIES: Group = Group::GROUP_2;
/// Hulls slide easily, so that a tank neither climbs a wall with its nose nor sticks to another.
const HULL: Feel = Feel {
    friction: 0.25,
    bounce: 0.2,
};
/// The hull stops short of the turret, at this share of the tank's height.
const HULL_TOP: f32 = 0.85;

/// The rigid body of a tank or a prop.
pub(super) struct Body {
    body: RigidBodyHandle,
    collider: ColliderHandle,
}

#[derive(Clone, Copy)]
struct Feel {
    friction: f32,
    bounce: f32,
}

impl Feel {
    /// One collider has all of a map's surfaces, so a body takes on the feel of the one it touches.
    fn on(self, surface: Option<Surface>, arena: &Arena) -> Self {
        let Some(def) = surface.map(|surface| arena.surface(surface)) else {
            return self;
        };
        Self {
            friction: self.friction * def.grip,
            bounce: self.bounce.max(def.bounce),
        }
    }
}

pub(super) struct Physics(PhysicsWorld);

impl Physics {
    pub(super) fn new(arena: &Arena) -> Self {
        let mut physics = PhysicsWorld {
            gravity: Vec3::NEG_Y * GRAVITY,
            ..Default::default()
        };
        let parameters = &mut physics.integration_parameters;
        parameters.dt = TICK_SECONDS;
        // Both carry state from one step to the next that a restored copy would not have.
        parameters.warmstart_coefficient = 0.0;
        parameters.contact_recycling = false;
        parameters.max_ccd_substeps = 0;
        for shape in arena.colliders() {
            // The ground leaves friction and bounce to the body.
            let ground = ColliderBuilder::new(shape.clone())
                .friction(1.0)
                .friction_combine_rule(CoefficientCombineRule::Multiply)
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .collision_groups(groups(GROUND, BODIES));
            physics.insert_collider(ground, None);
        }
        Self(physics)
    }

    pub(super) fn add_tank(&mut self, entity: Entity, def: &TankDef) -> Body {
        let (height, half_size) = hull_box(def);
        let hull = ColliderBuilder::cuboid(half_size.x, half_size.y, half_size.z)
            .translation(Vec3::Y * (height - def.balance_height))
            .user_data(entity.to_bits().get().into());
        self.add(hull, def.mass, def.inertia())
    }

    pub(super) fn add_prop(&mut self, def: &PropDef) -> Body {
        let shape = prop::shape(def);
        let unit = shape.mass_properties(1.0);
        let inertia = unit.reconstruct_inertia_matrix().diagonal() * def.mass / unit.mass();
        self.add(ColliderBuilder::new(shape), def.mass, inertia)
    }

    fn add(&mut self, collider: ColliderBuilder, mass: f32, inertia: Vec3) -> Body {
        let body = RigidBodyBuilder::dynamic()
            .can_sleep(false)
            .gyroscopic_forces_enabled(false)
            .additional_mass_properties(MassProperties::new(Vec3::ZERO, mass, inertia));
        let (body, collider) = self.0.insert(body, collider.density(0.0));
        Body { body, collider }
    }

    pub(super) fn remove(&mut self, body: Body) {
        self.0.remove_body(body.body);
    }

    /// Sets the force and torque on a body for the coming step.
    pub(super) fn load(&mut self, body: &Body, force: Vec3, torque: Vec3) {
        let body = &mut self.0.bodies[body.body];
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(force, false);
        body.add_torque(torque, false);
    }

    pub(super) fn step(&mut self, world: &mut World, setting: &Setting) {
        for (tank, body, footing) in world.query_mut::<(&Tank, &Body, &mut Footing)>() {
            let touching = hull_contact(tank, setting);
            footing.touching = footing.touching.or(touching);
            // Hull against ground is most of a step's work, and a tank on its wheels needs none.
            let meets = if touching.is_some() {
                BODIES | GROUND
            } else {
                BODIES
            };
            self.copy_in(body, &tank.motion, meets, HULL.on(touching, &setting.arena));
        }
        for (prop, body, footing) in world.query_mut::<(&Prop, &Body, &Footing)>() {
            let &PropDef {
                friction, bounce, ..
            } = setting.definitions.prop(prop.kind);
            self.copy_in(
                body,
                &prop.motion,
                BODIES | GROUND,
                Feel { friction, bounce }.on(footing.touching, &setting.arena),
            );
        }
        self.0.step();
        for (tank, body) in world.query_mut::<(&mut Tank, &Body)>() {
            tank.motion = self.motion(body);
        }
        for (prop, body) in world.query_mut::<(&mut Prop, &Body)>() {
            prop.move_to(self.motion(body), setting.definitions.prop(prop.kind));
        }
    }

    fn copy_in(&mut self, handles: &Body, motion: &Motion, meets: Group, feel: Feel) {
        let body = &mut self.0.bodies[handles.body];
        body.set_position(Pose::from_parts(motion.position, motion.rotation()), false);
        body.set_linvel(motion.velocity, false);
        body.set_angvel(motion.spin, false);
        // Merely asking to change a collider makes rapier look at it again.
        let old = &self.0.colliders[handles.collider];
        if (
            old.collision_groups().filter,
            old.friction(),
            old.restitution(),
        ) != (meets, feel.friction, feel.bounce)
        {
            let collider = &mut self.0.colliders[handles.collider];
            collider.set_collision_groups(groups(BODIES, meets));
            collider.set_friction(feel.friction);
            collider.set_restitution(feel.bounce);
        }
    }

    fn motion(&self, handles: &Body) -> Motion {
        let body = &self.0.bodies[handles.body];
        Motion {
            position: body.translation(),
            attitude: *body.rotation(),
            velocity: body.linvel(),
            spin: body.angvel(),
        }
    }

    /// Every tank that had any part within `radius` of `point` after the last step, and a few more.
    pub(super) fn tanks_near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = Entity> {
        /// The wheels and the turret stand out from the hull by less than this.
        const OVERHANG: f32 = 2.0;
        let bounds = Aabb::from_half_extents(point, Vec3::splat(radius + OVERHANG));
        let near = self
            .0
            .intersect_aabb_conservative(bounds, QueryFilter::default());
        near.filter_map(|(_, collider)| Entity::from_bits(collider.user_data as u64))
    }
}

fn groups(member: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::all()
        .with_memberships(member)
        .with_filter(meets)
}

/// A surface that the hull touches, or nearly does.
fn hull_contact(tank: &Tank, setting: &Setting) -> Option<Surface> {
    /// More than the distance at which rapier starts to make contacts.
    const MARGIN: f32 = 0.05;
    let def = setting.definitions.tank(tank.status.kind);
    let (height, half_size) = hull_box(def);
    setting.arena.touch(
        tank.motion.at_height(height, def),
        tank.motion.rotation(),
        half_size + MARGIN,
    )
}

/// The height of the hull's middle, and half its size.
fn hull_box(def: &TankDef) -> (f32, Vec3) {
    let bottom = def.clearance;
    let top = def.size.y * HULL_TOP;
    ((top + bottom) / 2.0, def.size.with_y(top - bottom) / 2.0)
}
