//! What `map.toml` says: the terrain's recipe, its colours and its light.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::manifest::{all_within, check_format, first_format, within};
use super::{Package, PackageKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    #[serde(default = "first_format")]
    format: u32,
    pub name: String,
    #[serde(default)]
    pub sun: Sun,
    #[serde(default)]
    pub sky: Sky,
    pub terrain: TerrainDef,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sun {
    /// Towards the sun.
    pub direction: Vec3,
    /// Linear RGB, on a surface that faces the sun.
    pub irradiance: Vec3,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            direction: Vec3::new(0.45, 0.7, 0.55),
            irradiance: Vec3::new(3.0, 2.75, 2.3),
        }
    }
}

/// Colours in linear RGB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sky {
    /// The light that the sky sheds.
    pub radiance: Vec3,
    /// The colour drawn straight up.
    pub zenith: Vec3,
    /// The colour drawn at the horizon, which distant things fade towards.
    pub horizon: Vec3,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            radiance: Vec3::new(0.3, 0.38, 0.55),
            zenith: Vec3::new(0.07, 0.3, 0.8),
            horizon: Vec3::new(0.7, 0.82, 0.92),
        }
    }
}

/// A round arena of hills and dunes inside a cliff. Lengths are in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainDef {
    /// Of the floor, for two tanks.
    pub radius: f32,
    /// Square metres that each further tank adds to the floor.
    pub area_per_tank: f32,
    /// Between the heightmap's samples.
    pub cell_size: f32,
    pub hill_height: f32,
    /// The share of the relief that is left at each halving of the scale.
    pub roughness: f32,
    pub dune_height: f32,
    pub dune_spacing: f32,
    pub cliff_height: f32,
    /// From a foxhole's centre to its lip.
    pub foxhole_radius: f32,
    /// From a foxhole's floor to its lip.
    pub foxhole_depth: f32,
    pub colours: Palette,
}

/// Reflectances in linear RGB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub crest: Vec3,
    pub hollow: Vec3,
    pub foxhole: Vec3,
    pub cliff: Vec3,
    pub strata: Vec3,
}

impl Map {
    /// The built-in map called `wanted`, or the one in the folder at that path.
    pub fn load(wanted: &str) -> Result<Self> {
        let package = Package::find(PackageKind::Map, wanted)?;
        let file = package.require("map.toml")?;
        let map: Self = file.toml()?;
        map.check().with_context(|| file.label.clone())?;
        Ok(map)
    }

    /// A map that arrives over the network must pass this before it is used.
    pub fn check(&self) -> Result<()> {
        let Self {
            sun, sky, terrain, ..
        } = self;
        check_format(self.format)?;
        all_within("sun.direction", &sun.direction.to_array(), -1000.0..=1000.0)?;
        ensure!(
            sun.direction.length() > 1e-3,
            "`sun.direction` is zero; point it at the sun"
        );
        all_within("sun.irradiance", &sun.irradiance.to_array(), 0.0..=100.0)?;
        all_within("sky.radiance", &sky.radiance.to_array(), 0.0..=100.0)?;
        all_within("sky.zenith", &sky.zenith.to_array(), 0.0..=100.0)?;
        all_within("sky.horizon", &sky.horizon.to_array(), 0.0..=100.0)?;
        within("terrain.radius", terrain.radius, 40.0..=500.0)?;
        within(
            "terrain.area_per_tank",
            terrain.area_per_tank,
            0.0..=10_000.0,
        )?;
        within("terrain.cell_size", terrain.cell_size, 1.0..=4.0)?;
        within("terrain.hill_height", terrain.hill_height, 0.0..=30.0)?;
        within("terrain.roughness", terrain.roughness, 0.0..=0.8)?;
        within("terrain.dune_height", terrain.dune_height, 0.0..=15.0)?;
        within("terrain.dune_spacing", terrain.dune_spacing, 8.0..=500.0)?;
        within("terrain.cliff_height", terrain.cliff_height, 15.0..=100.0)?;
        within("terrain.foxhole_radius", terrain.foxhole_radius, 6.0..=20.0)?;
        within("terrain.foxhole_depth", terrain.foxhole_depth, 0.0..=6.0)?;
        let Palette {
            crest,
            hollow,
            foxhole,
            cliff,
            strata,
        } = terrain.colours;
        let colours = [crest, hollow, foxhole, cliff, strata].map(|colour| colour.to_array());
        all_within("terrain.colours", colours.as_flattened(), 0.0..=1.0)
    }
}
