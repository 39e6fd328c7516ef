//! What `map.toml` says.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{UVec3, Vec3};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Collision, Fog, Palette, Post, Sky, Sun, TerrainDef};
use crate::content::kinds::Definition;
use crate::content::manifest::{all_within, check_format, first_format, within};
use crate::content::materials::MaterialDef;
use crate::content::{EffectDef, SurfaceDef};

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
    pub(super) fog: Option<Fog>,
    pub(super) post: Post,
    pub(super) ambience: String,
    pub(super) weather: Option<String>,
    pub(super) headlamps: Option<String>,
    pub(super) effects: BTreeMap<String, EffectDef>,
    pub(super) terrain: Option<TerrainDef>,
    pub(super) heightmap: Option<HeightmapDef>,
    pub(super) surfaces: BTreeMap<String, SurfaceDef>,
    pub(super) materials: BTreeMap<String, MaterialEntry>,
    pub(super) objects: BTreeMap<String, Tags>,
    pub(super) markers: Vec<MarkerDef>,
    pub(super) light_volumes: Vec<LightVolume>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: first_format(),
            name: None,
            scene: None,
            scale: 1.0,
            sun: None,
            sky: None,
            fog: None,
            post: Post::default(),
            ambience: "wind".into(),
            weather: None,
            headlamps: None,
            effects: BTreeMap::new(),
            terrain: None,
            heightmap: None,
            surfaces: BTreeMap::new(),
            materials: BTreeMap::new(),
            objects: BTreeMap::new(),
            markers: Vec::new(),
            light_volumes: Vec::new(),
        }
    }
}

/// A table, or just the name of a surface.
pub(super) struct MaterialEntry(pub(super) MaterialDef);

impl<'de> Deserialize<'de> for MaterialEntry {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = MaterialDef;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("the name of a surface, or a table")
            }

            fn visit_str<E>(self, surface: &str) -> Result<MaterialDef, E> {
                Ok(MaterialDef::of_surface(surface))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<MaterialDef, A::Error> {
                MaterialDef::deserialize(MapAccessDeserializer::new(table))
            }
        }
        input.deserialize_any(Either).map(Self)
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

impl Manifest {
    pub(super) fn check(&self) -> Result<()> {
        check_format(self.format)?;
        within("scale", self.scale, 0.0001..=10_000.0)?;
        self.sun.iter().try_for_each(Sun::check)?;
        self.sky.iter().try_for_each(Sky::check)?;
        self.fog.iter().try_for_each(Fog::check)?;
        self.post.check()?;
        ensure!(
            self.effects.len() <= 256,
            "there are more than 256 [effects]"
        );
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
        for (name, MaterialEntry(material)) in &self.materials {
            material
                .check()
                .with_context(|| format!("in [materials.{}]", name.escape_debug()))?;
        }
        for (name, effect) in &self.effects {
            effect
                .check()
                .with_context(|| format!("in [effects.{}]", name.escape_debug()))?;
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
