//! What is heard, checked on rendered samples.

mod files;
mod matches;
mod mixing;

use glam::Vec3;
use treadfall::audio::Listener;

/// Standing at `x`, with +X to the right.
fn listener(x: f32, side: f32) -> Listener {
    Listener {
        position: Vec3::X * x,
        velocity: Vec3::ZERO,
        right: Vec3::X,
        side,
    }
}

#[track_caller]
fn assert_within(got: f32, wanted: f32, share: f32) {
    assert!((got / wanted - 1.0).abs() <= share, "{got} is not {wanted}");
}
