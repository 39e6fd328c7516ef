//! Baked light: that it is right, that it keeps to its side of walls, and how it is delivered.

mod accuracy;
mod delivery;
mod placing;

use glam::Vec3;
use treadfall::app::{Baking, cores};
use treadfall::bake::Baked;

use crate::harness::{Level, Scenario};

/// No sun, no sky, and a few cells around the origin.
const NIGHT: &str = "sun.irradiance = [0, 0, 0]
sky.radiance = [0, 0, 0]
light_volumes = [{ min = [-4, 0, -4], max = [4, 8, 4], cells = [9, 8, 9] }]";

fn scenario(level: &Level) -> Scenario {
    Scenario::new("duel").on(level)
}

fn bake(scenario: &Scenario) -> Baked {
    Baking::start(&scenario.setting(), None, cores())
        .unwrap()
        .finish()
        .unwrap()
}

/// Over all six faces.
fn mean_light(baked: &Baked, point: [f32; 3]) -> Vec3 {
    baked.sample(point.into()).iter().sum::<Vec3>() / 6.0
}
