//! What `map.toml` says.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{UVec3, Vec3};
use serde::Deserialize;

use super::Collision;
use crate::content::SurfaceDef;
use crate::content::manifest::{all_within, check_format, first_format, within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Manifest {
    format: u32,
    pub(super) name: Option<String>,
    /// The path of a model.
    pub(super) scene: Option<String>,
    pub(super) scale: f32,
    pub(super) sun: Option<Sun>,
    pub(super) sky: Option<Sky>,
    pub(super) terrain: Option<TerrainDef>,
    pub(super) heightmap: Option<HeightmapDef>,
    pub(super) surfaces: BTreeMap<String, SurfaceDef>,
    /// The surface of each material named here.
    pub(super) materials: BTreeMap<String, String>,
    pub(super) objects: BTreeMap<String, Tags>,
    pub(super) markers: Vec<MarkerDef>,
    pub(super) light_volumes: Vec<LightVolume>,
}

impl Default for Manifest {
    fn default() -> Self {
        let (name, scene, sun, sky, terrain, heightmap) = Default::default();
        let (surfaces, materials, objects, markers, light_volumes) = Default::default();
        Self {
            format: first_format(),
            name,
            scene,
            scale: 1.0,
            sun,
            sky,
            terrain,
            heightmap,
            surfaces,
            materials,
            objects,
            markers,
            light_volumes,
        }
    }
}

/// What the manifest, or a custom property, says of an object in place of its name.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Tags {
    pub(super) collision: Option<Collision>,
    pub(super) surface: Option<String>,
    pub(super) marker: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MarkerDef {
    pub(super) name: String,
    /// In metres, whatever the scene's scale.
    pub(super) position: Vec3,
    /// Degrees to the left of +Z.
    #[serde(default)]
    pub(super) heading: f32,
}

/// Terrain from a picture, centred on the origin, with its top edge towards -Z.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HeightmapDef {
    pub(super) image: String,
    /// In metres, along X.
    pub(super) width: f32,
    /// Of white, above black.
    pub(super) height: f32,
    #[serde(default)]
    pub(super) colours: Palette,
}

/// A box of cells for baked light, in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightVolume {
    pub min: Vec3,
    pub max: Vec3,
    pub cells: UVec3,
}

impl LightVolume {
    pub const MAX_COUNT: usize = 8;
    /// In all of a map's volumes.
    const MAX_CELLS: u32 = 1 << 20;

    fn check_all(volumes: &[Self]) -> Result<()> {
        ensure!(
            volumes.len() <= Self::MAX_COUNT,
            "there are more than {} light volumes",
            Self::MAX_COUNT
        );
        for Self { min, max, cells } in volumes {
            all_within("light_volumes.min", &min.to_array(), -4000.0..=4000.0)?;
            all_within("light_volumes.max", &max.to_array(), -4000.0..=4000.0)?;
            ensure!(
                (max - min).min_element() >= 0.1,
                "a light volume's `max` must be at least 0.1 above its `min` on every axis"
            );
            cells
                .to_array()
                .into_iter()
                .try_for_each(|cells| within("light_volumes.cells", cells, 1..=512))?;
        }
        let cells: u32 = volumes
            .iter()
            .map(|volume| volume.cells.element_product())
            .sum();
        ensure!(
            cells <= Self::MAX_CELLS,
            "the light volumes have {cells} cells, and the most is {}",
            Self::MAX_CELLS
        );
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sky {
    /// The light that the sky sheds.
    pub radiance: Vec3,
    zenith: Option<Vec3>,
    horizon: Option<Vec3>,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            radiance: Vec3::new(0.3, 0.38, 0.55),
            zenith: None,
            horizon: None,
        }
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
}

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

impl Manifest {
    pub(super) fn check(&self) -> Result<()> {
        let (sun, sky) = (
            self.sun.clone().unwrap_or_default(),
            self.sky.clone().unwrap_or_default(),
        );
        check_format(self.format)?;
        within("scale", self.scale, 0.0001..=10_000.0)?;
        all_within("sun.direction", &sun.direction.to_array(), -1000.0..=1000.0)?;
        ensure!(
            sun.direction.length() > 1e-3,
            "`sun.direction` is zero; point it at the sun"
        );
        all_within("sun.irradiance", &sun.irradiance.to_array(), 0.0..=100.0)?;
        all_within("sky.radiance", &sky.radiance.to_array(), 0.0..=100.0)?;
        all_within(
            "sky.zenith",
            &sky.zenith.unwrap_or_default().to_array(),
            0.0..=100.0,
        )?;
        all_within(
            "sky.horizon",
            &sky.horizon.unwrap_or_default().to_array(),
            0.0..=100.0,
        )?;
        ensure!(
            self.terrain.is_none() || self.heightmap.is_none(),
            "give [terrain] or [heightmap], not both"
        );
        self.terrain.iter().try_for_each(TerrainDef::check)?;
        if let Some(heightmap) = &self.heightmap {
            within("heightmap.width", heightmap.width, 10.0..=4000.0)?;
            within("heightmap.height", heightmap.height, 0.0..=1000.0)?;
            heightmap.colours.check()?;
        }
        for (name, surface) in &self.surfaces {
            surface
                .check()
                .with_context(|| format!("in [surfaces.{}]", name.escape_debug()))?;
        }
        for marker in &self.markers {
            all_within(
                "markers.position",
                &marker.position.to_array(),
                -4000.0..=4000.0,
            )?;
            within("markers.heading", marker.heading, -360.0..=360.0)?;
        }
        LightVolume::check_all(&self.light_volumes)
    }
}

impl TerrainDef {
    fn check(&self) -> Result<()> {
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
        self.colours.check()
    }
}

impl Palette {
    fn check(&self) -> Result<()> {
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
