//! Rapier's part of the tick. The `Tank` component is the truth: each step copies it in and out.

use glam::Vec3;
use hecs::{Entity, World};
use rapier3d::prelude::*;

use super::{GRAVITY, Motion, Setting, TICK_SECONDS, Tank};
use crate::arena::Arena;
use crate::content::TankDef;

const GROUND: Group = Group::GROUP_1;
const HULLS: Group = Group::GROUP_2;
/// Hulls slide easily, so that a tank neither climbs a wall with its nose nor sticks to another.
const HULL_FRICTION: f32 = 0.25;
const HULL_BOUNCE: f32 = 0.2;
/// The hull stops short of the turret, at this share of the tank's height.
const HULL_TOP: f32 = 0.85;

/// A tank's rigid body.
pub(super) struct Body {
    body: RigidBodyHandle,
    hull: ColliderHandle,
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
        let ground = ColliderBuilder::new(arena.collider())
            .friction(HULL_FRICTION)
            .collision_groups(groups(GROUND, HULLS));
        physics.insert_collider(ground, None);
        Self(physics)
    }

    pub(super) fn add(&mut self, entity: Entity, def: &TankDef) -> Body {
        let (height, half_size) = hull_box(def);
        let body = RigidBodyBuilder::dynamic()
            .can_sleep(false)
            .gyroscopic_forces_enabled(false)
            .additional_mass_properties(MassProperties::new(Vec3::ZERO, def.mass, def.inertia()));
        let hull = ColliderBuilder::cuboid(half_size.x, half_size.y, half_size.z)
            .translation(Vec3::Y * (height - def.balance_height))
            .density(0.0)
            .friction(HULL_FRICTION)
            .restitution(HULL_BOUNCE)
            .user_data(entity.to_bits().get().into());
        let (body, hull) = self.0.insert(body, hull);
        Body { body, hull }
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
        for (tank, handles) in world.query_mut::<(&Tank, &Body)>() {
            let Motion {
                position,
                velocity,
                spin,
                ..
            } = tank.motion;
            let body = &mut self.0.bodies[handles.body];
            body.set_position(Pose::from_parts(position, tank.motion.rotation()), false);
            body.set_linvel(velocity, false);
            body.set_angvel(spin, false);
            // Hull against ground is most of a step's work, and a tank on its wheels needs none.
            let meets = if hull_is_clear(tank, setting) {
                HULLS
            } else {
                HULLS | GROUND
            };
            if self.0.colliders[handles.hull].collision_groups().filter != meets {
                self.0.colliders[handles.hull].set_collision_groups(groups(HULLS, meets));
            }
        }
        self.0.step();
        for (tank, handles) in world.query_mut::<(&mut Tank, &Body)>() {
            let body = &self.0.bodies[handles.body];
            tank.motion = Motion {
                position: body.translation(),
                attitude: *body.rotation(),
                velocity: body.linvel(),
                spin: body.angvel(),
            };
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

fn hull_is_clear(tank: &Tank, setting: &Setting) -> bool {
    /// More than the distance at which rapier starts to make contacts.
    const MARGIN: f32 = 0.05;
    let def = setting.definitions.tank(tank.status.kind);
    let (height, half_size) = hull_box(def);
    let pose = Pose::from_parts(tank.motion.at_height(height, def), tank.motion.rotation());
    !setting.arena.cuts(&pose, half_size + MARGIN)
}

/// The height of the hull's middle, and half its size.
fn hull_box(def: &TankDef) -> (f32, Vec3) {
    let (bottom, top) = (def.clearance, def.size.y * HULL_TOP);
    ((top + bottom) / 2.0, def.size.with_y(top - bottom) / 2.0)
}
