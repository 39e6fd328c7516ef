//! Smoke, fire, dust and debris: solid cartoon shapes, which swell and then shrink away. Where a particle
//! is follows from its age alone, so an effect that stands needs no memory.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{FloatExt, Vec3};
use treadfall_shared::content::{ParticleShape, SprayDef};

use super::effects::Cause;

/// A particle as it is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Puff {
    pub shape: ParticleShape,
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    pub colour: Vec3,
    pub glow: Vec3,
    /// From 0, its own colour, to 1, white hot.
    pub heat: f32,
    /// In turns.
    pub spin: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Particle {
    /// With this particle's own velocity, size, colour and life.
    def: SprayDef,
    origin: Vec3,
    seed: f32,
    pub(super) age: f32,
}

impl Particle {
    /// The `index`th of a spray.
    pub(super) fn new(def: &SprayDef, index: u16, cause: &Cause, rng: &mut Rng) -> Self {
        let mut cube = || Vec3::from_array([(); 3].map(|()| 2.0 * rng.f32() - 1.0));
        let offset = cube() * def.area / 2.0;
        let ball = cube().clamp_length_max(1.0);
        let variation = 1.0 + 0.3 * cube();
        let (sin, cos) = (TAU * f32::from(index) / f32::from(def.count)).sin_cos();
        let thrown = def.velocity
            + ball * def.spread
            + Vec3::new(sin, 0.0, cos) * def.ring * variation.z
            + cause.direction * def.aimed * variation.z;
        let def = SprayDef {
            velocity: thrown * cause.size + cause.velocity * def.carried,
            radius: def.radius * variation.x * cause.size,
            life: def.life * variation.y,
            burn: def.burn * variation.z,
            colour: def.colour.lerp(cause.tint, def.tinted),
            glow: def.glow * Vec3::ONE.lerp(cause.tint, def.tinted),
            ..*def
        };
        Self {
            origin: cause.position + offset * cause.size,
            seed: rng.f32(),
            age: cause.age,
            def,
        }
    }

    /// The `index`th of a spray that stands, as it is at `time`. Each time round it is a new one.
    pub(super) fn standing(
        def: &SprayDef,
        index: u16,
        cause: &Cause,
        seed: u64,
        time: f32,
    ) -> Self {
        let lives =
            time / def.life + (f32::from(index) * 0.618 + (seed % 97) as f32 / 97.0).fract();
        let mut rng = Rng::with_seed(
            (seed << 44 ^ u64::from(index) << 28 ^ lives as u64)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let particle = Self::new(def, index, cause, &mut rng);
        Self {
            age: lives.fract() * particle.def.life,
            ..particle
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.age >= self.def.life
    }

    pub(super) fn puff(&self) -> Puff {
        let (def, age) = (&self.def, self.age);
        // Its velocity decays towards the one at which drag balances lift.
        let drag = def.drag.max(0.02);
        let last = Vec3::Y * def.lift / drag;
        let left = (-drag * age).exp();
        let phase = 1.7 * age + TAU * self.seed;
        let sway = if def.sway > 0.0 {
            Vec3::new(phase.sin(), 0.0, (0.8 * phase).cos()) * def.sway
        } else {
            Vec3::ZERO
        };
        let share = (age / def.life).min(1.0);
        let is_chip = def.shape == ParticleShape::Chip;
        Puff {
            shape: def.shape,
            position: self.origin + last * age + (def.velocity - last) * (1.0 - left) / drag + sway,
            velocity: last.lerp(def.velocity, left),
            radius: def.radius
                * 0.3.lerp(1.0, (share * 9.0).min(1.0).sqrt())
                * (1.0
                    - share.powi(if def.shape == ParticleShape::Puff {
                        2
                    } else {
                        8
                    })),
            colour: def.colour,
            glow: def.glow,
            heat: if age < def.burn {
                1.0 - age / def.burn
            } else {
                0.0
            },
            spin: self.seed + (self.seed - 0.5) * age * if is_chip { 7.0 } else { 0.4 },
        }
    }
}
