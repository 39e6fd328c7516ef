//! A map's sun, sky and air, and how its picture is finished. Colours are linear RGB.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::Deserialize;

use crate::content::manifest::{all_within, within};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sun {
    /// Towards the sun.
    pub direction: Vec3,
    /// On a surface that faces the sun.
    pub irradiance: Vec3,
    /// How strongly it ripples, as under water.
    pub caustics: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sky {
    /// The light that the sky sheds.
    pub radiance: Vec3,
    zenith: Option<Vec3>,
    horizon: Option<Vec3>,
    /// From 0, none, to 1, overcast.
    pub clouds: f32,
    /// Their brightness.
    pub stars: f32,
    pub aurora: Vec3,
}

/// What sets the scene and sheds no light.
pub struct Mood {
    pub fog: Option<Fog>,
    pub post: Post,
    /// The sound that is heard all through, or none if this is empty.
    pub ambience: String,
    /// An effect that stands around each camera.
    pub weather: Option<String>,
    /// An effect whose light each tank shines ahead.
    pub headlamps: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fog {
    /// With none, it has the horizon's.
    pub colour: Option<Vec3>,
    /// Metres of clear air in front of the camera.
    #[serde(default)]
    pub start: f32,
    /// The metres beyond that which hide half of a thing.
    pub distance: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Post {
    /// Only light above this blooms.
    pub bloom_threshold: f32,
    /// The weights of the picture and of its blurred bright parts.
    pub scene_weight: f32,
    pub glow_weight: f32,
    /// How much a view blurs while its tank is dead.
    pub death_blur: f32,
    pub exposure: f32,
    /// From 0, where the brightest light keeps its hue, to 1, where it turns white.
    pub bleach: f32,
    pub tint: Vec3,
    pub saturation: f32,
    pub contrast: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            direction: Vec3::new(0.45, 0.7, 0.55),
            irradiance: Vec3::new(3.0, 2.75, 2.3),
            caustics: 0.0,
        }
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            radiance: Vec3::new(0.3, 0.38, 0.55),
            zenith: None,
            horizon: None,
            clouds: 0.4,
            stars: 0.0,
            aurora: Vec3::ZERO,
        }
    }
}

impl Default for Post {
    fn default() -> Self {
        Self {
            bloom_threshold: 1.2,
            scene_weight: 1.0,
            glow_weight: 0.4,
            death_blur: 0.7,
            exposure: 1.0,
            bleach: 0.5,
            tint: Vec3::ONE,
            saturation: 1.0,
            contrast: 1.0,
        }
    }
}

impl Sun {
    pub(super) fn check(&self) -> Result<()> {
        all_within(
            "sun.direction",
            &self.direction.to_array(),
            -1000.0..=1000.0,
        )?;
        ensure!(
            self.direction.length() > 1e-3,
            "`sun.direction` is zero; point it at the sun"
        );
        all_within("sun.irradiance", &self.irradiance.to_array(), 0.0..=100.0)?;
        within("sun.caustics", self.caustics, 0.0..=1.0)
    }
}

impl Sky {
    /// The colour drawn straight up.
    pub fn zenith(&self) -> Vec3 {
        self.zenith
            .unwrap_or(self.radiance * Vec3::new(0.23, 0.79, 1.45))
    }

    /// The colour drawn at the horizon.
    pub fn horizon(&self) -> Vec3 {
        self.horizon
            .unwrap_or(self.radiance * Vec3::new(2.33, 2.16, 1.67))
    }

    pub(super) fn check(&self) -> Result<()> {
        let colours = [
            ("sky.radiance", Some(self.radiance)),
            ("sky.zenith", self.zenith),
            ("sky.horizon", self.horizon),
            ("sky.aurora", Some(self.aurora)),
        ];
        for (key, colour) in colours {
            all_within(key, &colour.unwrap_or_default().to_array(), 0.0..=100.0)?;
        }
        within("sky.clouds", self.clouds, 0.0..=1.0)?;
        within("sky.stars", self.stars, 0.0..=10.0)
    }
}

impl Fog {
    pub(super) fn check(&self) -> Result<()> {
        all_within(
            "fog.colour",
            &self.colour.unwrap_or_default().to_array(),
            0.0..=100.0,
        )?;
        within("fog.start", self.start, 0.0..=10_000.0)?;
        within("fog.distance", self.distance, 1.0..=100_000.0)
    }
}

impl Post {
    pub(super) fn check(&self) -> Result<()> {
        within("post.bloom_threshold", self.bloom_threshold, 0.0..=100.0)?;
        within("post.scene_weight", self.scene_weight, 0.5..=2.0)?;
        within("post.glow_weight", self.glow_weight, 0.0..=1.0)?;
        within("post.death_blur", self.death_blur, 0.0..=1.0)?;
        within("post.exposure", self.exposure, 0.01..=100.0)?;
        within("post.bleach", self.bleach, 0.0..=1.0)?;
        all_within("post.tint", &self.tint.to_array(), 0.0..=4.0)?;
        within("post.saturation", self.saturation, 0.0..=2.0)?;
        within("post.contrast", self.contrast, 0.5..=2.0)
    }
}
