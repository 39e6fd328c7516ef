//! What each object of a map's model means. Its name says; its custom properties override that, and
//! the manifest overrides both.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;

use super::MANIFEST;
use super::manifest::{Manifest, MaterialEntry, Tags};
use crate::arena::Bounds;
use crate::content::{Definitions, Material, Model, Object, Package, Surface, Surfaces, Words};
use crate::text::plain;

const MAX_MARKERS: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collision {
    /// Drawn, and collides.
    #[default]
    Solid,
    /// Drawn, and does not collide.
    None,
    /// Collides as it is, and is not drawn.
    Only,
    /// Collides as its convex hull, and is not drawn.
    Convex,
}

impl Collision {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Solid | Self::None)
    }

    fn in_name(name: &str) -> Option<Self> {
        let words = Words::of(name);
        let endings = [
            ("colonly", Self::Only),
            ("convcolonly", Self::Convex),
            ("nocol", Self::None),
        ];
        let ending = endings
            .into_iter()
            .find(|(word, _)| words.ends_with(word))
            .map(|(_, collision)| collision);
        ending.or(words.starts_with("ucx").then_some(Self::Convex))
    }
}

/// How one object was read.
pub struct Reading {
    pub collision: Collision,
    /// For each of its pieces.
    pub surfaces: Vec<Surface>,
    /// Whether only copies of it are in the arena.
    pub is_scattered: bool,
}

/// A named place: an empty in the model, or an entry in the manifest.
#[derive(Clone, Debug)]
pub struct Marker {
    pub name: String,
    pub position: Vec3,
    /// Radians to the left of +Z.
    pub heading: f32,
}

impl Marker {
    /// Whether an effect stands here, which the rest of its name chooses.
    pub fn is_effect(&self) -> bool {
        Words::of(&self.name).starts_with("effect")
    }

    pub fn is(&self, phrase: &str) -> bool {
        Words::of(&self.name).contains(phrase)
    }
}

pub(super) fn read(
    model: &mut Model,
    package: &Package,
    manifest: &Manifest,
    surfaces: &Surfaces,
    definitions: &Definitions,
) -> Result<(Vec<Reading>, Vec<Marker>)> {
    let mut listed_materials = Listed::of(&manifest.materials);
    let mut listed_objects = Listed::of(&manifest.objects);
    let mut of_materials = Vec::new();
    for index in 0..model.materials.len() {
        let Material {
            name,
            colour_map,
            extras,
            ..
        } = model.materials[index].clone();
        let blame = || format!("for the material `{name}`");
        let listed = listed_materials
            .get(&name)
            .or_else(|| listed_materials.get(model.picture_name(colour_map?)));
        let chosen = listed
            .and_then(|MaterialEntry(def)| def.surface.clone())
            .or(tags_of(&extras)?.surface)
            .or(definitions.surface_of(model, index).cloned());
        let surface = chosen
            .map(|name| surfaces.named(&name))
            .transpose()
            .with_context(blame)?;
        of_materials.push(surface.or(surfaces.in_name(&name)));
        if let Some(MaterialEntry(def)) = listed {
            def.apply(model, index, |model, path| {
                model.find_picture(package, MANIFEST, path)
            })
            .with_context(blame)?;
        }
    }

    let mut readings = Vec::<Reading>::new();
    let mut markers = Vec::new();
    for object in &model.objects {
        let blame = || format!("for the object `{}`", object.name);
        let listed = listed_objects
            .get(&object.name)
            .cloned()
            .unwrap_or_default();
        let own = tags_of(&object.extras).with_context(blame)?;
        // An empty is a group, and passes its tag down.
        let group = object
            .parent
            .filter(|&parent| model.objects[parent].is_empty)
            .map(|parent| readings[parent].collision);
        let collision = listed
            .collision
            .or(own.collision)
            .or(Collision::in_name(&object.name))
            .or(group)
            .unwrap_or_default();
        let chosen = listed
            .surface
            .or(own.surface)
            .map(|name| surfaces.named(&name))
            .transpose()
            .with_context(blame)?;
        let surfaces = object
            .pieces
            .iter()
            .map(|piece| chosen.or(of_materials[piece.material]).unwrap_or_default());
        readings.push(Reading {
            collision,
            surfaces: surfaces.collect(),
            is_scattered: false,
        });
        markers.extend(
            listed
                .marker
                .or(own.marker)
                .or(object.is_empty.then(|| object.name.clone()))
                .map(|name| marker(&name, object)),
        );
    }
    let listed = manifest.markers.iter().map(|def| Marker {
        name: plain(&def.name, 200),
        position: def.position,
        heading: def.heading.to_radians(),
    });
    markers.extend(listed.chain(goals(model)));
    let tagged = markers
        .iter()
        .filter(|marker| marker.is("spawn") || marker.is("drop"))
        .count();
    anyhow::ensure!(
        tagged <= MAX_MARKERS,
        "there are more than {MAX_MARKERS} spawns and drops"
    );
    model.warnings.extend(
        listed_materials
            .unused("materials")
            .chain(listed_objects.unused("objects")),
    );
    Ok((readings, markers))
}

/// A marker in the middle of each team's collector.
fn goals(model: &Model) -> impl Iterator<Item = Marker> {
    ["collector red", "collector blue"]
        .into_iter()
        .filter_map(|name| {
            let pieces = model
                .objects
                .iter()
                .flat_map(|object| &object.pieces)
                .filter(|piece| Words::of(&model.materials[piece.material].name).contains(name));
            let bounds = Bounds::around(
                pieces
                    .flat_map(|piece| &piece.vertices)
                    .map(|vertex| vertex.position),
            )?;
            Some(Marker {
                name: name.into(),
                position: bounds.centre(),
                heading: 0.0,
            })
        })
}

fn marker(name: &str, object: &Object) -> Marker {
    let forward = object.transform.transform_vector3(Vec3::Z);
    Marker {
        name: plain(name, 200),
        position: object.transform.w_axis.truncate(),
        heading: forward.x.atan2(forward.z),
    }
}

/// Custom properties are shared with other tools, so only our own keys are looked at.
fn tags_of(extras: &Value) -> Result<Tags> {
    let ours = extras
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(|(key, value)| {
            let key = key.to_lowercase();
            ["collision", "surface", "marker"]
                .contains(&key.as_str())
                .then_some(())?;
            Some((key, Value::from(value.as_str()?.to_lowercase())))
        });
    Tags::deserialize(ours.collect::<Value>()).context("a custom property is wrong")
}

/// A table of the manifest, whose names match in any letter case, and with any `.001` ending.
struct Listed<'a, T> {
    entries: BTreeMap<String, &'a T>,
    used: BTreeSet<String>,
}

impl<'a, T> Listed<'a, T> {
    fn of(table: &'a BTreeMap<String, T>) -> Self {
        Self {
            entries: table
                .iter()
                .map(|(name, entry)| (name.to_lowercase(), entry))
                .collect(),
            used: BTreeSet::new(),
        }
    }

    fn get(&mut self, name: &str) -> Option<&'a T> {
        let name = name.to_lowercase();
        let stem = name
            .rsplit_once('.')
            .filter(|(_, ending)| ending.parse::<u32>().is_ok())
            .map_or(&*name, |(stem, _)| stem);
        let (key, &entry) = self
            .entries
            .get_key_value(&name)
            .or(self.entries.get_key_value(stem))?;
        self.used.insert(key.clone());
        Some(entry)
    }

    fn unused(&self, table: &str) -> impl Iterator<Item = String> {
        let unused = self
            .entries
            .keys()
            .filter(|name| !self.used.contains(*name))
            .take(50);
        unused.map(move |name| {
            format!(
                "[{table}] names `{}`, which the model does not have",
                plain(name, 200)
            )
        })
    }
}
