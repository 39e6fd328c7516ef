//! Smoke, fire, dust and debris: solid cartoon puffs, which swell and then shrink away.

use glam::Vec3;
use treadfall_shared::arena::Arena;

use super::easing;

/// Past this many, new particles are not made.
const MAX_PARTICLES: usize = 12_000;

/// A particle as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Puff {
    pub position: Vec3,
    pub radius: f32,
    pub colour: Vec3,
    /// From 0, lit by the sun, to 1, white hot.
    pub heat: f32,
    /// Gives each its own outline.
    pub seed: f32,
}

/// A soft halo that is added to the picture.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub position: Vec3,
    pub radius: f32,
    pub colour: Vec3,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Particle {
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    /// Upward acceleration.
    pub(super) lift: f32,
    /// The share of its speed that the air takes each second, roughly.
    pub(super) drag: f32,
    /// At its largest.
    pub(super) radius: f32,
    pub(super) colour: Vec3,
    /// Seconds for which it burns before it turns to its own colour.
    pub(super) burn: f32,
    pub(super) life: f32,
    pub(super) age: f32,
}

#[derive(Default)]
pub(super) struct Particles(Vec<Particle>);

impl Particles {
    pub(super) fn add(&mut self, particle: Particle) {
        if self.0.len() < MAX_PARTICLES {
            self.0.push(particle);
        }
    }

    pub(super) fn advance(&mut self, elapsed: f32, arena: &Arena) {
        self.0.retain_mut(|particle| {
            particle.velocity *= 1.0 - easing(elapsed * particle.drag, 1.0);
            particle.velocity.y += particle.lift * elapsed;
            particle.position += particle.velocity * elapsed;
            particle.age += elapsed;
            let has_landed = particle.lift < 0.0
                && !arena.sees(
                    particle.position - particle.velocity * elapsed,
                    particle.position,
                )
                && particle.velocity.y < 0.0;
            particle.age < particle.life && !has_landed
        });
    }

    pub(super) fn puffs(&self) -> impl Iterator<Item = Puff> {
        self.0.iter().map(|particle| {
            let share = (particle.age / particle.life).min(1.0);
            let swell = 1.0 - 0.55 * (-share * 9.0).exp();
            Puff {
                position: particle.position,
                radius: particle.radius * swell * (1.0 - share * share),
                colour: particle.colour,
                heat: (1.0 - particle.age / particle.burn.max(1e-6)).max(0.0)
                    * f32::from(particle.burn > 0.0),
                seed: (particle.life * 977.0).fract(),
            }
        })
    }
}
