//! The recipes for explosions, trails and the like, out of particles and lights.

use fastrand::Rng;
use glam::{FloatExt, Vec3};
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::GRAVITY;

use super::particles::{Glow, Particle, Particles};

const FIRE: Vec3 = Vec3::new(1.0, 0.5, 0.28);
const SOOT: Vec3 = Vec3::new(0.085, 0.075, 0.08);
const SMOKE: Vec3 = Vec3::new(0.82, 0.82, 0.84);
const WOOD: Vec3 = Vec3::new(0.5, 0.27, 0.1);

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    /// It lights nothing beyond this many metres.
    pub reach: f32,
    pub colour: Vec3,
}

impl Light {
    pub(super) fn glow(self) -> Glow {
        Glow {
            position: self.position,
            radius: self.reach * 0.2,
            colour: self.colour * 0.4,
        }
    }
}

/// A light that fades out.
struct Flash {
    light: Light,
    life: f32,
    age: f32,
}

pub(super) struct Effects {
    pub(super) particles: Particles,
    flashes: Vec<Flash>,
    /// Lights that last for this frame only.
    flames: Vec<Light>,
    rng: Rng,
}

impl Default for Effects {
    fn default() -> Self {
        let (particles, flashes, flames) = Default::default();
        Self {
            particles,
            flashes,
            flames,
            rng: Rng::with_seed(0),
        }
    }
}

impl Effects {
    pub(super) fn advance(&mut self, elapsed: f32, arena: &Arena) {
        self.particles.advance(elapsed, arena);
        self.flames.clear();
        self.flashes.retain_mut(|flash| {
            flash.age += elapsed;
            flash.age < flash.life
        });
    }

    pub(super) fn lights(&self) -> impl Iterator<Item = Light> {
        let faded = |flash: &Flash| Light {
            colour: flash.light.colour * (1.0 - flash.age / flash.life).powi(2),
            ..flash.light
        };
        self.flashes
            .iter()
            .map(faded)
            .chain(self.flames.iter().copied())
    }

    pub(super) fn flame(&mut self, position: Vec3) {
        self.flames.push(Light {
            position,
            reach: 11.0,
            colour: FIRE * 2.2,
        });
    }

    /// A puff of a missile's trail, which was left `age` seconds ago.
    pub(super) fn trail(&mut self, position: Vec3, age: f32) {
        let (velocity, radius, life) = (
            self.ball() * 0.5,
            self.between(0.2, 0.36),
            self.between(0.6, 1.1),
        );
        self.particles.add(Particle {
            position,
            velocity,
            lift: 0.5,
            radius,
            colour: SMOKE,
            burn: 0.09,
            life,
            age,
            drag: 0.0,
        });
    }

    pub(super) fn muzzle_flash(&mut self, muzzle: Vec3, direction: Vec3, carried: Vec3) {
        self.flash(muzzle, 9.0, FIRE * 2.5, 0.14);
        let puff = Particle {
            position: muzzle,
            drag: 8.0,
            colour: SMOKE,
            burn: 0.13,
            ..Particle::default()
        };
        self.scatter(
            9,
            Particle {
                velocity: carried + direction * 9.0,
                radius: 0.45,
                life: 0.42,
                ..puff
            },
            7.0,
        );
    }

    /// `size` is 1 for a missile. `earth` is the colour of the ground that it throws up.
    pub(super) fn explosion(&mut self, position: Vec3, size: f32, earth: Vec3) {
        self.flash(position + Vec3::Y, 22.0 * size, FIRE * 4.0, 0.45);
        let at = Particle {
            position,
            colour: SOOT,
            ..Particle::default()
        };
        let fire = Particle {
            velocity: Vec3::Y * 5.0 * size,
            lift: 9.0,
            drag: 5.0,
            burn: 0.55,
            ..at
        };
        self.scatter(
            18,
            Particle {
                radius: 1.35 * size,
                life: 1.15,
                ..fire
            },
            13.0 * size,
        );
        let thrown = Particle {
            velocity: Vec3::Y * 10.0,
            lift: -1.5 * GRAVITY,
            drag: 0.4,
            ..at
        };
        self.scatter(
            14,
            Particle {
                radius: 0.17,
                burn: 2.0,
                life: 0.8,
                ..thrown
            },
            17.0 * size,
        );
        self.scatter(
            14,
            Particle {
                radius: 0.24 * size,
                colour: earth * 0.55,
                life: 1.6,
                ..thrown
            },
            10.0,
        );
        self.ring(
            position,
            16,
            17.0 * size,
            Particle {
                radius: 0.7,
                colour: earth * 1.2,
                life: 0.6,
                ..at
            },
        );
    }

    pub(super) fn dust(&mut self, position: Vec3, carried: Vec3, colour: Vec3) {
        let radius = 0.13 + carried.length() * 0.017;
        let velocity = carried * 0.3 + Vec3::Y * 0.9;
        let puff = Particle {
            position,
            velocity,
            drag: 2.0,
            radius,
            life: 0.5,
            ..Particle::default()
        };
        self.scatter(
            1,
            Particle {
                colour: colour.lerp(Vec3::ONE, 0.25),
                ..puff
            },
            1.2,
        );
    }

    pub(super) fn thud(&mut self, position: Vec3, colour: Vec3) {
        let colour = colour.lerp(Vec3::ONE, 0.25);
        self.ring(
            position,
            12,
            9.0,
            Particle {
                radius: 0.45,
                colour,
                life: 0.6,
                ..Particle::default()
            },
        );
    }

    pub(super) fn smoulder(&mut self, position: Vec3, radius: f32) {
        let puff = Particle {
            position,
            lift: 4.0,
            drag: 1.0,
            colour: SOOT,
            burn: 0.4 * radius,
            ..Particle::default()
        };
        self.scatter(
            1,
            Particle {
                velocity: Vec3::Y * 1.5,
                radius,
                life: 0.5 + radius,
                ..puff
            },
            1.3,
        );
    }

    pub(super) fn splinters(&mut self, position: Vec3, colour: Vec3) {
        self.flash(position, 9.0, colour * 2.5, 0.4);
        let thrown = Particle {
            position,
            velocity: Vec3::Y * 6.0,
            lift: -GRAVITY,
            life: 0.9,
            ..Particle::default()
        };
        self.scatter(
            12,
            Particle {
                radius: 0.2,
                colour: WOOD,
                ..thrown
            },
            6.0,
        );
        self.scatter(
            10,
            Particle {
                radius: 0.16,
                colour,
                ..thrown
            },
            6.0,
        );
    }

    fn flash(&mut self, position: Vec3, reach: f32, colour: Vec3, life: f32) {
        self.flashes.push(Flash {
            light: Light {
                position,
                reach,
                colour,
            },
            life,
            age: 0.0,
        });
    }

    /// Copies of `model` that fly apart at up to `speed`, each a little different.
    fn scatter(&mut self, count: usize, model: Particle, speed: f32) {
        for _ in 0..count {
            let velocity = model.velocity + self.ball() * speed;
            self.vary(Particle { velocity, ..model });
        }
    }

    fn ring(&mut self, position: Vec3, count: usize, speed: f32, model: Particle) {
        for index in 0..count {
            let (sin, cos) = (std::f32::consts::TAU * index as f32 / count as f32).sin_cos();
            let velocity = Vec3::new(sin, 0.08, cos) * speed * self.between(0.8, 1.2);
            self.vary(Particle {
                position,
                velocity,
                drag: 4.0,
                ..model
            });
        }
    }

    fn vary(&mut self, model: Particle) {
        let [radius, life, burn] =
            [model.radius, model.life, model.burn].map(|value| value * self.between(0.65, 1.3));
        self.particles.add(Particle {
            radius,
            life,
            burn,
            ..model
        });
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, self.rng.f32())
    }

    /// A random vector no longer than one.
    fn ball(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(-1.0, 1.0))).clamp_length_max(1.0)
    }
}
