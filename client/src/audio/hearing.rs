//! How one sound is heard by several listeners at once.
//!
//! It is as loud as the nearest hears it. Its pan and its Doppler shift are a blend of what each hears,
//! weighted so steeply by nearness that only listeners who are about equally near have a share. Nothing
//! jumps, then, as a sound passes from one to another.

use glam::Vec3;

use crate::scene::Noise;

const SPEED_OF_SOUND: f32 = 343.0;
/// Within this many metres a sound is at its full loudness, and beyond the second it is silent.
const NEAR: f32 = 10.0;
const FAR: f32 = 320.0;
/// A sound that is within about this many metres is all around, and has no direction.
const CLOSE: f32 = 3.0;
/// A listener who is twice as far has 2 to this power times less say.
const STEEPNESS: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Right on their screen, as a direction in the world.
    pub right: Vec3,
    /// Where their view is: -1 on the left, 1 on the right, or 0 if it has the whole width.
    pub side: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hearing {
    pub(super) gain: f32,
    /// From -1, left, to 1.
    pub(super) pan: f32,
    /// Multiplies the rate at which it is played.
    pub(super) speed: f32,
    /// In hertz. The air takes what is above it.
    pub(super) cutoff: f32,
}

impl Hearing {
    pub(super) fn of(noise: &Noise, listeners: &[Listener]) -> Self {
        let plain = Self {
            gain: noise.loudness,
            pan: 0.0,
            speed: noise.pitch,
            cutoff: f32::INFINITY,
        };
        let Some(position) = noise.position else {
            return plain;
        };
        let range = |listener: &Listener| listener.position.distance(position);
        let nearest = listeners.iter().map(range).fold(f32::INFINITY, f32::min);
        if nearest >= FAR {
            return Self { gain: 0.0, ..plain };
        }

        let (mut weights, mut pan, mut shift) = (0.0, 0.0, 0.0);
        for listener in listeners {
            let weight = ((nearest + CLOSE) / (range(listener) + CLOSE)).powi(STEEPNESS);
            let towards = (position - listener.position) / range(listener).max(CLOSE);
            weights += weight;
            pan += weight * listener.pan(towards);
            shift += weight * doppler(listener.velocity.dot(towards), noise.velocity.dot(towards));
        }
        // Engines and fires fade faster than blasts do, or a crowd of them would be one drone.
        let fading = if noise.source.is_some() { 1.5 } else { 0.85 };
        Self {
            gain: noise.loudness
                * (NEAR / nearest.max(NEAR)).powf(fading)
                * (1.0 - (nearest / FAR).powi(4)),
            pan: pan / weights,
            speed: noise.pitch * shift / weights,
            cutoff: 30_000.0 * (-nearest / 90.0).exp(),
        }
    }
}

impl Listener {
    fn pan(&self, towards: Vec3) -> f32 {
        let lean = 0.6 * self.side;
        lean + (0.85 - lean.abs()) * towards.dot(self.right)
    }
}

/// The ratio of the pitch heard to the pitch made. Both speeds are along the line from listener to source.
fn doppler(listener: f32, source: f32) -> f32 {
    let [listener, source] =
        [listener, source].map(|speed| SPEED_OF_SOUND + speed.clamp(-250.0, 250.0));
    listener / source
}
