//! A map, loaded: its terrain, its model, what of that collides, and the files that it came from.

mod heights;
mod listing;
mod manifest;
mod mood;
mod scatter;
mod solids;
mod sounds;
mod tags;
mod terrain;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use glam::Vec3;

pub use heights::Heights;
pub use listing::{ListedFile, Listing};
pub use manifest::LightVolume;
pub use mood::{Fog, Mood, Post, Sky, Sun};
pub use scatter::{Kit, Scatter};
pub use solids::Solids;
pub use tags::{Collision, Marker, Reading};
pub use terrain::{Palette, TerrainDef};

use self::manifest::Manifest;
use super::package::{has_ending, is_model};
use super::{
    Definitions, EffectDef, File, FileHash, LampKind, Looks, Model, Package, PackageKind, Piece,
    Surfaces, Watch,
};
use crate::home::Home;
use crate::text::{plain, suggest};

pub(super) const MANIFEST: &str = "map.toml";

pub struct Map {
    pub name: String,
    /// What messages put in front of the paths of its files.
    pub folder: String,
    pub sun: Sun,
    pub sky: Sky,
    pub mood: Mood,
    /// Whether the manifest says anything of the sun or the sky.
    pub is_light_given: bool,
    pub light_volumes: Vec<LightVolume>,
    pub palette: Palette,
    pub terrain: Option<TerrainDef>,
    pub scatters: Vec<Scatter>,
    pub heights: Option<Heights>,
    /// In metres. It is empty for a map that is only terrain.
    pub model: Model,
    /// What the model's own lengths were multiplied by.
    pub scale: f32,
    /// For each of the model's objects.
    pub readings: Vec<Reading>,
    pub markers: Vec<Marker>,
    pub solids: Option<Arc<Solids>>,
    pub surfaces: Surfaces,
    /// Those of the mods that it is played with.
    pub looks: Arc<Looks>,
    /// The files that it uses, and no others.
    pub listing: Listing,
    contents: BTreeMap<FileHash, Bytes>,
    effects: BTreeMap<String, EffectDef>,
    sounds: BTreeMap<String, File>,
}

/// Where a map is read from, so that it can be read again.
#[derive(Clone)]
pub struct Source {
    /// A name or a path.
    pub wanted: String,
    pub home: Option<Home>,
}

impl Source {
    /// Loads the map, and adds the files that this looked at to `watch`, even if it fails.
    pub fn load(&self, definitions: &Definitions, watch: &mut Watch) -> Result<Map> {
        let package = Package::find(PackageKind::Map, &self.wanted, self.home.as_ref())?;
        let map = Map::read(&package, definitions);
        watch.extend(package.watch.take());
        map
    }
}

impl Map {
    /// The built-in map called `wanted`, or the one at that path.
    pub fn load(wanted: &str, definitions: &Definitions) -> Result<Self> {
        Source {
            wanted: wanted.into(),
            home: None,
        }
        .load(definitions, &mut Watch::default())
    }

    pub fn read(package: &Package, definitions: &Definitions) -> Result<Self> {
        let (label, manifest) = read_manifest(package)?;
        let scene = choose_scene(package, &manifest)?;
        let mut model = scene
            .as_deref()
            .map(|path| Model::read(package, path))
            .transpose()?
            .unwrap_or_default();
        model.scale(manifest.scale);
        let surfaces = Surfaces::new(definitions.surfaces().chain(&manifest.surfaces))
            .context(label.clone())?;
        let (mut readings, markers) =
            tags::read(&mut model, package, &manifest, &surfaces, definitions)
                .context(label.clone())?;
        let scatters = manifest
            .terrain
            .iter()
            .flat_map(|def| &def.scatter)
            .map(|def| def.read(&model, &mut readings));
        let scatters = scatters.collect::<Result<_>>().context(label.clone())?;
        let solids = Solids::build(&model, &readings, std::iter::empty())
            .context(label)?
            .map(Arc::new);
        let heights = manifest
            .heightmap
            .as_ref()
            .map(|def| Heights::read(package, def))
            .transpose()?;

        let palette = manifest.terrain.as_ref().map(|def| &def.colours);
        let palette = palette
            .or(manifest.heightmap.as_ref().map(|def| &def.colours))
            .cloned()
            .unwrap_or_default();
        let sounds = sounds::read(package, &manifest)?;
        let (listing, contents) = Listing::of(package, scene.as_deref());
        let stem = scene
            .as_deref()
            .and_then(|path| std::path::Path::new(path).file_stem()?.to_str());
        Ok(Self {
            name: plain(
                manifest
                    .name
                    .as_deref()
                    .filter(|name| !name.trim().is_empty())
                    .or(stem)
                    .unwrap_or("Unnamed"),
                60,
            ),
            is_light_given: manifest.sun.is_some() || manifest.sky.is_some(),
            light_volumes: manifest.light_volumes,
            sun: manifest.sun.unwrap_or_else(|| sun_of(&model)),
            sky: manifest.sky.unwrap_or_default(),
            mood: Mood {
                fog: manifest.fog,
                post: manifest.post,
                ambience: manifest.ambience,
                weather: manifest.weather,
                headlamps: manifest.headlamps,
            },
            effects: manifest
                .effects
                .into_iter()
                .map(|(name, def)| (name.to_lowercase(), def))
                .collect(),
            sounds,
            scatters,
            folder: package.prefix.clone(),
            terrain: manifest.terrain,
            scale: manifest.scale,
            palette,
            heights,
            model,
            readings,
            markers,
            solids,
            surfaces,
            listing,
            contents,
            looks: Arc::default(),
        })
    }

    /// The map as the mods make it look, with their files among those that it lists.
    pub fn dressed(mut self, looks: Looks) -> Result<Self> {
        looks.dress(&mut self.model)?;
        self.listing.mod_files = listing::list(&looks.files, &mut self.contents);
        self.listing.check()?;
        Ok(Self {
            looks: Arc::new(looks),
            ..self
        })
    }

    /// Does the slow work that a match on this map would otherwise begin with.
    pub fn warm_up(&self) {
        if let Some(solids) = &self.solids {
            _ = solids.shape();
        }
    }

    /// The map's own with this name, or else the mods'.
    pub fn find_effect(&self, name: &str) -> Option<&EffectDef> {
        let name = name.to_lowercase();
        self.effects
            .get(&name)
            .or_else(|| self.looks.effects.get(&name))
    }

    /// The same, with an error that helps to find the right name.
    pub fn effect(&self, name: &str) -> Result<&EffectDef> {
        self.find_effect(name).with_context(|| {
            format!(
                "there is no effect `{}`; {}",
                plain(name, 60),
                suggest(name, self.all_effects().map(|(name, _)| name.as_str()))
            )
        })
    }

    /// The one with the longest name that is among the marker's words.
    pub fn effect_at(&self, marker: &Marker) -> Option<(&String, &EffectDef)> {
        let named = self.all_effects().filter(|(name, _)| marker.is(name));
        named.max_by_key(|(name, _)| name.len())
    }

    fn all_effects(&self) -> impl Iterator<Item = (&String, &EffectDef)> {
        self.looks.effects.iter().chain(&self.effects)
    }

    /// The pieces of its model that are drawn where they stand.
    pub fn drawn(&self) -> impl Iterator<Item = &Piece> {
        let objects = self.model.objects.iter().zip(&self.readings);
        objects
            .filter(|(_, reading)| reading.collision.is_drawn() && !reading.is_scattered)
            .flat_map(|(object, _)| &object.pieces)
    }

    /// One of the listed files.
    pub fn file(&self, hash: FileHash) -> Option<&Bytes> {
        self.contents.get(&hash)
    }
}

/// The manifest, and what messages call it. A bare model has none, even if one lies beside it.
fn read_manifest(package: &Package) -> Result<(String, Manifest)> {
    let is_bare = package
        .entry
        .as_ref()
        .is_some_and(|entry| !entry.eq_ignore_ascii_case(MANIFEST));
    let Some(file) = (if is_bare {
        None
    } else {
        package.file(MANIFEST)?
    }) else {
        return Ok((
            format!(
                "{}{}",
                package.prefix,
                package.entry.as_deref().unwrap_or_default()
            ),
            Manifest::default(),
        ));
    };
    let manifest: Manifest = file.toml()?;
    manifest.check().with_context(|| file.label.clone())?;
    Ok((file.label, manifest))
}

fn choose_scene(package: &Package, manifest: &Manifest) -> Result<Option<String>> {
    let bare = package
        .entry
        .as_ref()
        .filter(|entry| !entry.eq_ignore_ascii_case(MANIFEST));
    if let Some(path) = bare.or(manifest.scene.as_ref()) {
        ensure!(
            !has_ending(path, ".blend"),
            "{}{path} is Blender's own file; export it as glTF",
            package.prefix
        );
        return Ok(Some(path.clone()));
    }
    if manifest.terrain.is_some() || manifest.heightmap.is_some() {
        return Ok(None);
    }
    let mut models = package.paths()?;
    models.retain(|path| is_model(path));
    match &models[..] {
        [] => bail!(
            "{} is not a map: it has no model, and no {MANIFEST} with terrain",
            package.prefix
        ),
        [only] => Ok(Some(only.clone())),
        [first, second, ..] => {
            bail!(
                "{} has several models, such as {first:?} and {second:?}; name one as `scene` in {MANIFEST}",
                package.prefix
            )
        }
    }
}

/// The model's own sun gives a direction and a tint. Its strength is in no reliable unit.
fn sun_of(model: &Model) -> Sun {
    let Some(lamp) = model.lamps.iter().find(|lamp| lamp.kind == LampKind::Sun) else {
        return Sun::default();
    };
    Sun {
        direction: -lamp.direction,
        irradiance: lamp.colour * Vec3::splat(Sun::default().irradiance.x),
        ..Sun::default()
    }
}
