//! What mixing costs.

use std::time::Instant;

use glam::Vec3;
use treadfall::audio::{Listener, VOICES};
use treadfall::scene::{Noise, Source};
use treadfall_tests::harness::{Ears, Scenario};

const SECONDS: f32 = 120.0;

/// Every voice is in use and moving, in earshot of four listeners. Both threads' work is counted.
pub(crate) fn mix() {
    let mut ears = Ears::new(&Scenario::new("duel").setup.content.map);
    let listeners = [-1.0, 1.0, -1.0, 1.0].map(|side| Listener {
        position: Vec3::X * 20.0 * side,
        velocity: Vec3::Z * 10.0,
        right: Vec3::X,
        side,
    });
    let sound = |voice: usize, time: f32| {
        let (sin, cos) = (time + voice as f32).sin_cos();
        let noise = Noise::of(
            Source::Site(voice),
            Vec3::new(sin, 0.0, cos) * 40.0,
            Vec3::new(cos, 0.0, -sin) * 40.0,
        );
        (
            ["engine", "tracks-sand", "missile", "fire"][voice % 4].into(),
            noise,
        )
    };
    let began = Instant::now();
    let recording = ears.record(SECONDS, &listeners, |time| {
        (0..VOICES).map(|voice| sound(voice, time)).collect()
    });
    let share = began.elapsed().as_secs_f32() / SECONDS;
    println!(
        "{VOICES} voices at 48 kHz: {:.2}% of a core, peaking at {:.2}",
        share * 100.0,
        recording.peak()
    );
}
