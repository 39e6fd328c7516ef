//! One tank alone in a simulation, on ground of the test's choosing.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use treadfall_shared::arena::{Arena, Heightmap, Start};
use treadfall_shared::sim::{
    Controls, Input, PlayerId, Setting, Sim, Status, Tank, TankId, Tick, ticks,
};

use super::Scenario;

const ID: TankId = TankId(1);

pub struct ProvingGround {
    pub sim: Sim,
}

impl ProvingGround {
    /// A tank at rest at the origin, facing +Z.
    pub fn flat() -> Self {
        Self::shaped(|_| 0.0)
    }

    /// Ground that rises towards +Z at this many degrees.
    pub fn slope(degrees: f32, heading: f32) -> Self {
        let arena = arena(|point| point.y * degrees.to_radians().tan());
        Self::on(
            arena,
            Start {
                position: Vec3::ZERO,
                heading,
            },
        )
    }

    pub fn shaped(height: impl Fn(Vec2) -> f32) -> Self {
        Self::on(
            arena(height),
            Start {
                position: Vec3::ZERO,
                heading: 0.0,
            },
        )
    }

    /// A tank that has been dropped at `start`, and has settled.
    pub fn on(arena: Arc<Arena>, start: Start) -> Self {
        let definitions = Scenario::new("duel").setup.content.definitions;
        let status = Status::fresh(
            PlayerId(0),
            definitions.tank_named("standard").unwrap(),
            &definitions,
        );
        let mut sim = Sim::new(Setting { arena, definitions }, Tick::default());
        sim.put_tank(Tank::dropped(ID, status, start, 2.5, Input::default()));
        let mut ground = Self { sim };
        ground.drive(0.0, 0.0, 3.0);
        ground
    }

    pub fn tank(&self) -> Tank {
        self.sim.tank(ID).unwrap()
    }

    pub fn speed(&self) -> f32 {
        self.tank().motion.velocity.length()
    }

    pub fn alter(&mut self, change: impl FnOnce(&mut Tank)) {
        let mut tank = self.tank();
        change(&mut tank);
        self.sim.put_tank(tank);
    }

    /// Holds the levers for a time, and returns the tank after each tick.
    pub fn drive(&mut self, throttle: f32, steer: f32, seconds: f32) -> Vec<Tank> {
        self.hold(
            Controls {
                throttle,
                steer,
                ..Controls::default()
            },
            seconds,
        )
    }

    pub fn hold(&mut self, controls: Controls, seconds: f32) -> Vec<Tank> {
        let step = |_| {
            let tank = self.tank();
            self.sim
                .set_input(ID, tank.input.next(controls, &tank, self.sim.tick()));
            self.sim.step(&mut Vec::new());
            self.tank()
        };
        (0..ticks(seconds)).map(step).collect()
    }
}

fn arena(height: impl Fn(Vec2) -> f32) -> Arc<Arena> {
    let terrain = Heightmap::from_fn([256; 2], 1.5, |_, point| height(point));
    Arc::new(Arena::new(
        &Scenario::new("duel").setup.content.map,
        Some(terrain),
        None,
    ))
}
