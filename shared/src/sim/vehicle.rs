//! Six raycast wheels: their springs, dampers and tyres. It keeps no state of its own.

use glam::{FloatExt, Quat, Vec3};
use hecs::World;

use super::physics::{Body, Physics};
use super::surface::Footing;
use super::{GRAVITY, Input, Motion, Setting, TICK_SECONDS, Tank, Tick, righting};
use crate::arena::{Arena, Hit};
use crate::content::{DriveDef, Surface, TankDef};

pub const WHEELS: usize = 6;

/// The share of a speed error that the tyres try to remove each second.
const TRACTION: f32 = 14.0;
/// The same for an error in the rate of turn.
const STEERING: f32 = 12.0;
/// The share of the engine's pull that is gone at top speed.
const ENGINE_FADE: f32 = 0.75;
/// Tyres have full grip on ground up to 40° and none past 55°: the cosines of those angles.
const GRIP_FADE: [f32; 2] = [0.766, 0.574];
/// A wheel pushes with at most this many times the weight that it carries at rest.
const MAX_LOAD: f32 = 9.0;

pub struct Wheel {
    /// Where its hub is at rest, from the centre of mass, in the hull's frame.
    pub hub: Vec3,
    /// How far it has risen from there. At full droop that is minus the springs' sag.
    pub lift: f32,
    pub ground: Option<Hit>,
}

/// Lets each wheel down onto the ground: the left three from the front, then the right three.
pub fn wheels(motion: &Motion, def: &TankDef, arena: &Arena) -> [Wheel; WHEELS] {
    let rotation = motion.rotation();
    let wheels = &def.wheels;
    let down = rotation * Vec3::NEG_Y;
    // Rays start inside the hull, so that they are above the ground even in a hard landing.
    let height = def.size.y / 2.0;
    std::array::from_fn(|index| {
        let x = if index < 3 {
            wheels.track
        } else {
            -wheels.track
        } / 2.0;
        let hub = Vec3::new(
            x,
            wheels.radius - def.balance_height,
            wheels.axles[index % 3],
        );
        let top = motion.position + rotation * hub.with_y(height - def.balance_height);
        let ground = arena.ray(top, down, height + wheels.sag);
        Wheel {
            hub,
            lift: ground.map_or(-wheels.sag, |hit| height - hit.distance),
            ground,
        }
    })
}

pub(super) fn drive(world: &mut World, physics: &mut Physics, setting: &Setting, tick: Tick) {
    for (tank, body, footing) in world.query_mut::<(&mut Tank, &Body, &mut Footing)>() {
        let def = setting.definitions.tank(tank.status.kind);
        let input = if tank.is_held(tick) {
            tank.input.idle()
        } else {
            tank.input
        };
        let wheels = wheels(&tank.motion, def, &setting.arena);
        let grounded = wheels.iter().filter(|wheel| wheel.ground.is_some()).count();
        righting::recover(tank, grounded);
        footing.touching = under_most(&wheels);
        let (force, torque) = forces(&tank.motion, input, def, &wheels, &setting.arena);
        physics.load(body, force, torque);
    }
}

/// The surface that the most wheels are on.
fn under_most(wheels: &[Wheel; WHEELS]) -> Option<Surface> {
    let surfaces = || {
        wheels
            .iter()
            .filter_map(|wheel| Some(wheel.ground?.surface))
    };
    surfaces().max_by_key(|&surface| {
        (
            surfaces().filter(|&other| other == surface).count(),
            surface,
        )
    })
}

/// The force and the torque about the centre of mass that the ground puts on the tank.
fn forces(
    motion: &Motion,
    input: Input,
    def: &TankDef,
    wheels: &[Wheel; WHEELS],
    arena: &Arena,
) -> (Vec3, Vec3) {
    let loads = wheels
        .each_ref()
        .map(|wheel| suspension_force(motion, def, wheel, arena));
    let total_load: f32 = loads.iter().sum();
    let normals = wheels
        .iter()
        .zip(loads)
        .filter_map(|(wheel, load)| Some(wheel.ground?.normal * load));
    let (rotation, up) = (motion.rotation(), motion.up());
    // The hull leans on its springs, and the tyres work along the ground, not along the hull.
    let along_ground =
        Quat::from_rotation_arc(up, normals.sum::<Vec3>().normalize_or(up)) * rotation;
    let speed = motion.velocity.length();
    let drags = wheels.iter().zip(loads).filter_map(|(wheel, load)| {
        Some(arena.surface(wheel.ground?.surface).drag_at(speed) * load)
    });
    let drag = drags.sum::<f32>() / total_load.max(1.0);
    let demand = Demand::of(motion, along_ground, input, def, drag);
    let sliding = motion
        .velocity
        .reject_from_normalized(along_ground * Vec3::Y);
    let mut force = -sliding * drag * def.mass;
    let mut torque = Vec3::ZERO;
    for (wheel, load) in wheels.iter().zip(loads) {
        let Some(ground) = wheel.ground.filter(|_| load > 0.0) else {
            continue;
        };
        let wanted = along_ground * demand.on(wheel, def) * (load / total_load);
        let grip = def.drive.grip
            * arena.surface(ground.surface).grip
            * f32::inverse_lerp(GRIP_FADE[1], GRIP_FADE[0], ground.normal.y).clamp(0.0, 1.0);
        let tyre = wanted
            .reject_from_normalized(ground.normal)
            .clamp_length_max(grip * load);
        let spring = ground.normal * load;
        force += spring + tyre;
        // Forces act halfway from the tread to the hub: the hull leans enough to show its weight,
        // and never enough to roll.
        let arm = wheel.hub - Vec3::Y * def.wheels.radius / 2.0;
        torque += (rotation * arm).cross(spring + tyre);
    }
    (force, torque)
}

/// In newtons. Never negative: a wheel cannot pull the hull down.
fn suspension_force(motion: &Motion, def: &TankDef, wheel: &Wheel, arena: &Arena) -> f32 {
    let Some(ground) = wheel.ground else {
        return 0.0;
    };
    let mass = def.mass / WHEELS as f32;
    let stiffness = mass * GRAVITY / def.wheels.sag;
    let damping = def.wheels.damping
        * 2.0
        * (stiffness * mass).sqrt()
        * (1.0 - arena.surface(ground.surface).bounce).powi(2);
    let velocity = motion.velocity + motion.spin.cross(ground.point - motion.position);
    let force = stiffness * (wheel.lift + def.wheels.sag) - damping * velocity.dot(ground.normal);
    force.clamp(0.0, MAX_LOAD * mass * GRAVITY)
}

/// What the tyres must do between them for the hull to obey its driver, along the ground.
struct Demand {
    /// Along the hull: the engine or the brakes.
    pull: f32,
    /// Across the hull, against sliding.
    hold: f32,
    /// The torque to the left, made by driving one side harder than the other.
    twist: f32,
}

impl Demand {
    fn of(motion: &Motion, along_ground: Quat, input: Input, def: &TankDef, drag: f32) -> Self {
        let drive = &def.drive;
        let to_ground = along_ground.inverse();
        let velocity = to_ground * motion.velocity;
        let spin = to_ground * motion.spin;
        // Cancelling gravity outright holds a tank still on a slope, where drag alone would creep.
        let slope = to_ground * Vec3::Y * GRAVITY;

        let limit = if input.throttle() < 0.0 {
            drive.reverse_speed
        } else {
            drive.top_speed
        };
        // The brakes do not fight a surface that speeds the tank up.
        let limit = limit * (1.0 - drag.min(0.0));
        let wanted = TRACTION * (input.throttle() * limit - velocity.z) + slope.z;
        let strength = strength(drive, velocity.z, wanted);

        let pace = (velocity.z.abs() / drive.top_speed).min(1.0);
        let turn = -input.steer() * drive.pivot_rate.lerp(drive.turn_rate, pace).to_radians();
        // In a turn, the hull swings away from its velocity by this much before the next tick.
        let swing = spin.y * velocity.z;
        Self {
            pull: def.mass * wanted.clamp(-strength, strength),
            hold: def.mass * (slope.x + swing - velocity.x * 0.3 / TICK_SECONDS),
            twist: def.inertia().y * STEERING * (turn - spin.y),
        }
    }

    /// The force on the whole tank if every tyre did as this one should.
    fn on(&self, wheel: &Wheel, def: &TankDef) -> Vec3 {
        let difference = 2.0 * self.twist / def.wheels.track;
        Vec3::new(
            self.hold,
            0.0,
            self.pull - difference * wheel.hub.x.signum(),
        )
    }
}

/// The most acceleration on offer in the `wanted` direction: the brakes', or the engine's.
fn strength(drive: &DriveDef, speed: f32, wanted: f32) -> f32 {
    if wanted * speed < 0.0 {
        drive.braking
    } else {
        drive.acceleration * (1.0 - ENGINE_FADE * (speed.abs() / drive.top_speed).min(1.0))
    }
}
