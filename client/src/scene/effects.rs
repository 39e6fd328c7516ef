//! Plays the effects that maps and mods define: those that are set off, and those that stand.
//! The sound with an effect's name goes with it.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use glam::Vec3;
use treadfall_shared::content::{EffectDef, LightDef, Map, StainDef};

use super::particles::{Particle, Puff};
use super::sounds::{Noise, Sounds, Source};

/// Of those that were set off, and again of those that stand.
const MAX_PARTICLES: usize = 12_000;
const MAX_FLASHES: usize = 512;
const MAX_STAINS: usize = 48;
const MAX_SITES: usize = 1024;
/// A standing effect has no particles beyond this many times their radius from every camera.
const VISIBILITY: f32 = 700.0;

#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    /// It lights nothing beyond this many metres.
    pub reach: f32,
    pub colour: Vec3,
    /// The way that it shines, or zero for all around.
    pub beam: Vec3,
    /// The radius of its glow in the air.
    pub halo: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Stain {
    pub position: Vec3,
    pub radius: f32,
    pub darkness: f32,
    /// Whether it fades out smoothly, as a shadow does.
    pub is_soft: bool,
}

/// Where and how an effect is set off.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub(super) position: Vec3,
    pub(super) direction: Vec3,
    pub(super) velocity: Vec3,
    pub(super) tint: Vec3,
    pub(super) size: f32,
    /// How many seconds ago.
    pub(super) age: f32,
}

impl Cause {
    pub(super) fn at(position: Vec3) -> Self {
        Self {
            position,
            direction: Vec3::ZERO,
            velocity: Vec3::ZERO,
            tint: Vec3::ONE,
            size: 1.0,
            age: 0.0,
        }
    }

    pub(super) fn tinted(self, tint: Vec3) -> Self {
        Self { tint, ..self }
    }

    pub(super) fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    fn light(&self, def: &LightDef, brightness: f32, time: f32) -> Light {
        let phase = time + self.position.element_sum().round();
        let waver = 0.5 + 0.25 * ((phase * 11.0).sin() + (phase * 17.3).sin());
        Light {
            position: self.position,
            reach: def.reach * self.size,
            colour: def.colour
                * Vec3::ONE.lerp(self.tint, def.tinted)
                * brightness
                * (1.0 - def.flicker * waver),
            beam: Vec3::ZERO,
            halo: def.halo * self.size,
        }
    }
}

pub(super) struct Effects {
    pub(super) sounds: Sounds,
    /// Whether light may flicker, or come on at once.
    pub(super) may_flash: bool,
    map: Arc<Map>,
    time: f32,
    particles: Vec<Particle>,
    flashes: Vec<(Cause, LightDef)>,
    stains: VecDeque<(Cause, StainDef)>,
    /// These two last for this frame only.
    carried: Vec<Light>,
    shades: Vec<Stain>,
    sites: Vec<(Cause, EffectDef)>,
    /// The name of the effect at each.
    site_names: Vec<String>,
    rng: Rng,
}

impl Effects {
    /// With only what stands on the map.
    pub(super) fn new(map: &Arc<Map>) -> Self {
        let markers = map.markers.iter().filter(|marker| marker.is_effect());
        let sites = markers.filter_map(|marker| {
            let (name, def) = map.effect_at(marker)?;
            Some((name.clone(), (Cause::at(marker.position), def.clone())))
        });
        let (site_names, sites) = sites.take(MAX_SITES).unzip();
        Self {
            sounds: Sounds::new(map),
            may_flash: true,
            map: Arc::clone(map),
            time: 0.0,
            particles: Vec::new(),
            flashes: Vec::new(),
            stains: VecDeque::new(),
            carried: Vec::new(),
            shades: Vec::new(),
            sites,
            site_names,
            rng: Rng::with_seed(0),
        }
    }

    pub(super) fn advance(&mut self, elapsed: f32) {
        self.time += elapsed;
        self.carried.clear();
        self.shades.clear();
        self.particles.retain_mut(|particle| {
            particle.age += elapsed;
            !particle.is_spent()
        });
        let lasts = |cause: &mut Cause, seconds: f32| {
            cause.age += elapsed;
            cause.age < seconds
        };
        self.flashes
            .retain_mut(|(cause, def)| lasts(cause, def.seconds));
        self.stains
            .retain_mut(|(cause, def)| lasts(cause, def.seconds));
        self.sounds.heard.clear();
        self.sounds.play(
            &self.map.mood.ambience,
            Noise {
                source: Some(Source::Ambience),
                ..Noise::EVERYWHERE
            },
        );
        for (index, (name, (cause, _))) in self.site_names.iter().zip(&self.sites).enumerate() {
            self.sounds.play(
                name,
                Noise::of(Source::Site(index), cause.position, Vec3::ZERO),
            );
        }
    }

    /// One that nothing defines does nothing.
    pub(super) fn set_off(&mut self, name: &str, cause: Cause) {
        let Some(effect) = self.map.find_effect(name) else {
            return;
        };
        self.sounds.play(
            name,
            Noise::at(cause.position)
                .as_loud_as(cause.size.min(1.0))
                .pitched(0.92 + 0.16 * self.rng.f32()),
        );
        for spray in &effect.particles {
            let room = MAX_PARTICLES.saturating_sub(self.particles.len());
            self.particles.extend(
                (0..spray.count)
                    .take(room)
                    .map(|index| Particle::new(spray, index, &cause, &mut self.rng)),
            );
        }
        if self.flashes.len() < MAX_FLASHES {
            self.flashes
                .extend(effect.light.map(|light| (cause, light)));
        }
        self.stains.extend(effect.stain.map(|stain| (cause, stain)));
        if self.stains.len() > MAX_STAINS {
            self.stains.pop_front();
        }
    }

    /// Shows an effect's light for this frame, as a beam if the cause has a direction.
    pub(super) fn shine(&mut self, name: &str, cause: Cause) {
        let light = self.map.find_effect(name).and_then(|effect| effect.light);
        let time = self.flicker_time();
        self.carried.extend(light.map(|def| Light {
            beam: cause.direction,
            ..cause.light(&def, 1.0, time)
        }));
    }

    /// Darkens the ground around something for this frame, which sets it down where there is no sun to.
    pub(super) fn shade(&mut self, position: Vec3, radius: f32) {
        self.shades.push(Stain {
            position,
            radius,
            darkness: 0.7,
            is_soft: true,
        });
    }

    pub(super) fn lights(&self) -> impl Iterator<Item = Light> {
        let standing = self.sites.iter().filter_map(|(cause, effect)| {
            Some(cause.light(effect.light.as_ref()?, 1.0, self.flicker_time()))
        });
        // A blast on the ground would otherwise only graze it.
        let fading = self.flashes.iter().map(|(cause, def)| {
            let lifted = Cause {
                position: cause.position + Vec3::Y * 0.05 * def.reach,
                ..*cause
            };
            let left = 1.0 - cause.age / def.seconds;
            let brightness = if self.may_flash {
                left * left
            } else {
                0.5 * left * (1.0 - left)
            };
            lifted.light(def, brightness, self.flicker_time())
        });
        standing.chain(fading).chain(self.carried.iter().copied())
    }

    fn flicker_time(&self) -> f32 {
        if self.may_flash { self.time } else { 0.0 }
    }

    pub(super) fn stains(&self) -> impl Iterator<Item = Stain> {
        self.stains
            .iter()
            .map(|(cause, def)| Stain {
                position: cause.position,
                radius: def.radius * cause.size,
                darkness: def.darkness * (1.0 - (cause.age / def.seconds).powi(3)),
                is_soft: false,
            })
            .chain(self.shades.iter().copied())
    }

    /// All but the weather.
    pub(super) fn puffs(&self, eyes: &[Vec3]) -> impl Iterator<Item = Puff> {
        let sprays = self
            .sites
            .iter()
            .flat_map(|(cause, effect)| effect.particles.iter().map(move |spray| (cause, spray)));
        let near = (0..).zip(sprays).filter(move |(_, (cause, spray))| {
            eyes.iter().any(|eye| {
                eye.distance(cause.position) < spray.area.length() / 2.0 + VISIBILITY * spray.radius
            })
        });
        let standing = near.flat_map(move |(seed, (cause, spray))| {
            (0..spray.count)
                .map(move |index| Particle::standing(spray, index, cause, seed, self.time))
        });
        standing
            .take(MAX_PARTICLES)
            .map(|particle| particle.puff())
            .chain(self.particles.iter().map(Particle::puff))
    }

    /// Each spray's area repeats without end, and the one around `eye` is shown.
    pub(super) fn weather(&self, eye: Vec3) -> impl Iterator<Item = Puff> {
        let effect = self
            .map
            .mood
            .weather
            .as_ref()
            .and_then(|name| self.map.find_effect(name));
        let sprays = (0..).zip(effect.into_iter().flat_map(|effect| &effect.particles));
        let puffs = sprays.flat_map(move |(seed, spray)| {
            let area = spray.area.max(Vec3::ONE);
            (0..spray.count).map(move |index| {
                let puff =
                    Particle::standing(spray, index, &Cause::at(Vec3::ZERO), seed, self.time)
                        .puff();
                let offset = ((puff.position - eye) / area + 0.5).fract_gl() - 0.5;
                let radius = puff.radius * (4.0 - 8.0 * offset.abs().max_element()).min(1.0);
                Puff {
                    position: eye + offset * area,
                    radius,
                    ..puff
                }
            })
        });
        puffs.take(MAX_PARTICLES)
    }
}
