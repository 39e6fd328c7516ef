//! Numbers and directions that cover their range evenly, so that a few of them stand for all.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

/// The fractions of the golden ratio, and of the two numbers like it for a square, out of 2³².
const GOLDEN: u32 = 0x9e37_79b9;
const PLASTIC: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];

fn turns(index: u32, step: u32) -> f32 {
    (index.wrapping_mul(step) >> 8) as f32 / (1 << 24) as f32
}

/// One of `count` points of a Fibonacci lattice in the unit square, which `shift` slides along.
pub(super) fn lattice(index: u32, count: u32, shift: Vec2) -> Vec2 {
    Vec2::new(
        (index as f32 + shift.x) / count as f32,
        (turns(index, GOLDEN) + shift.y).fract(),
    )
}

/// A point of an endless sequence in the unit square.
pub(super) fn sequence(index: u32) -> Vec2 {
    Vec2::from(PLASTIC.map(|step| turns(index, step)))
}

/// One of `count` points in the unit cube, in order along X.
pub(super) fn in_cube(index: u32, count: u32, shift: Vec3) -> Vec3 {
    let rest = (sequence(index) + Vec2::new(shift.y, shift.z)).fract();
    Vec3::new((index as f32 + shift.x) / count as f32, rest.x, rest.y)
}

pub(super) fn on_sphere(point: Vec2) -> Vec3A {
    let height = 1.0 - 2.0 * point.x;
    let (sin, cos) = (TAU * point.y).sin_cos();
    let radius = (1.0 - height * height).max(0.0).sqrt();
    Vec3A::new(radius * cos, height, radius * sin)
}

/// A direction above a surface, likely in proportion to how squarely the surface faces it.
pub(super) fn above(normal: Vec3A, point: Vec2) -> Vec3A {
    let (across, along) = normal.any_orthonormal_pair();
    let (sin, cos) = (TAU * point.y).sin_cos();
    (across * cos + along * sin) * point.x.sqrt() + normal * (1.0 - point.x).max(1e-6).sqrt()
}
