//! What `map.toml` says of generated terrain, and of the colours of any terrain.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::Deserialize;

use super::scatter::ScatterDef;
use crate::content::manifest::{all_within, within};

/// A round arena of hills and dunes inside a cliff. Lengths are in metres.
#[derive(Clone, Debug, PartialEq, Deserialize)]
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
    #[serde(default)]
    pub colours: Palette,
    #[serde(default)]
    pub(super) scatter: Vec<ScatterDef>,
}

/// Reflectances in linear RGB.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Palette {
    pub crest: Vec3,
    pub hollow: Vec3,
    pub foxhole: Vec3,
    pub cliff: Vec3,
    pub strata: Vec3,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            crest: Vec3::new(0.3, 0.5, 0.13),
            hollow: Vec3::new(0.14, 0.33, 0.09),
            foxhole: Vec3::new(0.25, 0.16, 0.08),
            cliff: Vec3::new(0.25, 0.23, 0.22),
            strata: Vec3::new(0.38, 0.35, 0.32),
        }
    }
}

impl TerrainDef {
    pub(super) fn check(&self) -> Result<()> {
        within("terrain.radius", self.radius, 40.0..=500.0)?;
        within("terrain.area_per_tank", self.area_per_tank, 0.0..=10_000.0)?;
        within("terrain.cell_size", self.cell_size, 1.0..=4.0)?;
        within("terrain.hill_height", self.hill_height, 0.0..=30.0)?;
        within("terrain.roughness", self.roughness, 0.0..=0.8)?;
        within("terrain.dune_height", self.dune_height, 0.0..=15.0)?;
        within("terrain.dune_spacing", self.dune_spacing, 8.0..=500.0)?;
        within("terrain.cliff_height", self.cliff_height, 15.0..=100.0)?;
        within("terrain.foxhole_radius", self.foxhole_radius, 6.0..=20.0)?;
        within("terrain.foxhole_depth", self.foxhole_depth, 0.0..=6.0)?;
        ensure!(
            self.scatter.len() <= 32,
            "there are more than 32 [[terrain.scatter]]"
        );
        self.scatter.iter().try_for_each(ScatterDef::check)?;
        self.colours.check()
    }
}

impl Palette {
    pub(super) fn check(&self) -> Result<()> {
        let colours = [
            self.crest,
            self.hollow,
            self.foxhole,
            self.cliff,
            self.strata,
        ];
        all_within(
            "colours",
            colours.map(|colour| colour.to_array()).as_flattened(),
            0.0..=1.0,
        )
    }
}
