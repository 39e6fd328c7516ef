//! Effects as data: particles, a light and a stain. One is either set off once, or stands for good.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::Deserialize;

use super::kinds::Definition;
use super::manifest::{all_within, within};

const MAX_SPRAYS: usize = 16;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct EffectDef {
    pub particles: Vec<SprayDef>,
    pub light: Option<LightDef>,
    pub stain: Option<StainDef>,
}

/// Particles of one sort. Each varies a little in size and life.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SprayDef {
    /// Made at once or, in an effect that stands, in the air at any time.
    pub count: u16,
    pub shape: ParticleShape,
    pub colour: Vec3,
    /// The share of its colour that it takes from what caused it, such as the ground or a crate.
    pub tinted: f32,
    pub glow: Vec3,
    /// Seconds for which it is fire, before it turns to its own colour.
    pub burn: f32,
    pub radius: f32,
    pub life: f32,
    /// The box that it starts in.
    pub area: Vec3,
    pub velocity: Vec3,
    /// Speeds that are added: in any direction, outwards along the ground, and the way that it is aimed.
    pub spread: f32,
    pub ring: f32,
    pub aimed: f32,
    /// The share that it keeps of the velocity of what caused it.
    pub carried: f32,
    /// Upward acceleration.
    pub lift: f32,
    /// The rate at which the air slows it, for each second.
    pub drag: f32,
    /// How far it wanders from side to side.
    pub sway: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParticleShape {
    /// A lumpy ball.
    #[default]
    Puff,
    /// A tumbling shard.
    Chip,
    /// A streak along its path.
    Spark,
    Bubble,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LightDef {
    pub colour: Vec3,
    pub tinted: f32,
    /// It lights nothing beyond this.
    pub reach: f32,
    /// How long it takes to fade, if it is set off once.
    pub seconds: f32,
    /// The share of its brightness that comes and goes.
    pub flicker: f32,
    /// The radius of the glow in the air around it.
    pub halo: f32,
}

/// A mark on the ground and the walls nearby.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StainDef {
    pub darkness: f32,
    pub radius: f32,
    pub seconds: f32,
}

impl Default for SprayDef {
    fn default() -> Self {
        Self {
            count: 1,
            shape: ParticleShape::Puff,
            colour: Vec3::splat(0.8),
            tinted: 0.0,
            glow: Vec3::ZERO,
            burn: 0.0,
            radius: 0.3,
            life: 1.0,
            area: Vec3::ZERO,
            velocity: Vec3::ZERO,
            spread: 0.0,
            ring: 0.0,
            aimed: 0.0,
            carried: 0.0,
            lift: 0.0,
            drag: 0.0,
            sway: 0.0,
        }
    }
}

impl Default for LightDef {
    fn default() -> Self {
        Self {
            colour: Vec3::ONE,
            tinted: 0.0,
            reach: 15.0,
            seconds: 0.4,
            flicker: 0.0,
            halo: 0.0,
        }
    }
}

impl Definition for EffectDef {
    const FOLDER: &str = "effects/";

    fn check(&self) -> Result<()> {
        ensure!(
            self.particles.len() <= MAX_SPRAYS,
            "there are more than {MAX_SPRAYS} [[particles]]"
        );
        self.particles.iter().try_for_each(SprayDef::check)?;
        if let Some(light) = self.light {
            all_within("light.colour", &light.colour.to_array(), 0.0..=50.0)?;
            within("light.tinted", light.tinted, 0.0..=1.0)?;
            within("light.reach", light.reach, 0.5..=100.0)?;
            within("light.seconds", light.seconds, 0.01..=60.0)?;
            within("light.flicker", light.flicker, 0.0..=1.0)?;
            within("light.halo", light.halo, 0.0..=20.0)?;
        }
        if let Some(stain) = self.stain {
            within("stain.darkness", stain.darkness, 0.0..=1.0)?;
            within("stain.radius", stain.radius, 0.1..=20.0)?;
            within("stain.seconds", stain.seconds, 0.1..=600.0)?;
        }
        Ok(())
    }
}

impl SprayDef {
    fn check(&self) -> Result<()> {
        within("particles.count", self.count, 1..=2000)?;
        all_within("particles.colour", &self.colour.to_array(), 0.0..=1.0)?;
        within("particles.tinted", self.tinted, 0.0..=1.0)?;
        all_within("particles.glow", &self.glow.to_array(), 0.0..=16.0)?;
        within("particles.burn", self.burn, 0.0..=60.0)?;
        within("particles.radius", self.radius, 0.01..=10.0)?;
        within("particles.life", self.life, 0.05..=60.0)?;
        all_within("particles.area", &self.area.to_array(), 0.0..=500.0)?;
        all_within(
            "particles.velocity",
            &self.velocity.to_array(),
            -200.0..=200.0,
        )?;
        within("particles.spread", self.spread, 0.0..=200.0)?;
        within("particles.ring", self.ring, 0.0..=200.0)?;
        within("particles.aimed", self.aimed, -200.0..=200.0)?;
        within("particles.carried", self.carried, 0.0..=1.0)?;
        within("particles.lift", self.lift, -100.0..=100.0)?;
        within("particles.drag", self.drag, 0.0..=50.0)?;
        within("particles.sway", self.sway, 0.0..=20.0)
    }
}
