//! Says how a map was read, and what is wrong with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use serde::Serialize;
use treadfall_shared::arena::{Arena, WORLD_LIMIT};
use treadfall_shared::content::{Collision, Definitions, Map, Marker, Surface};
use treadfall_shared::sim::Setting;

use super::{Problem, error, warning, write_problems};
use crate::nav::{Nav, Places};

/// With less floor than this, in square metres, two tanks have no room to fight.
const CRAMPED: f32 = 900.0;
/// A level wider than this, in metres, is probably in some other unit.
const OVERSIZED: f32 = 700.0;
const MARKER_WORDS: [&str; 6] = ["effect", "spawn", "drop", "flag", "ball", "pins"];

#[derive(Serialize)]
pub struct Findings {
    pub name: String,
    /// Of the model as it is stored, before any scale, or else of the terrain.
    pub triangles: usize,
    pub bounds: Corners,
    pub spawns: usize,
    /// Collision triangles, by surface.
    pub surfaces: BTreeMap<String, usize>,
    pub drivable_m2: u32,
    /// Each object that is more than plain ground, and how it was read.
    pub objects: Vec<Reading>,
    pub problems: Vec<Problem>,
}

#[derive(Serialize)]
pub struct Corners {
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Serialize)]
pub struct Reading {
    pub name: String,
    pub read_as: String,
}

pub fn check(map: &Arc<Map>, definitions: &Arc<Definitions>) -> Findings {
    let setting = Setting::new(map, definitions, 0, 2);
    let arena = &setting.arena;
    let nav = Nav::build(&setting);
    let terrain_triangles = arena
        .terrain()
        .map_or(0, |terrain| 2 * terrain.cells().iter().product::<usize>());
    let stored = map
        .model
        .bounds()
        .filter(|_| map.scatters.is_empty())
        .map(|corners| corners.map(|corner| corner / map.scale));
    let [min, max] = stored.unwrap_or([arena.playable().min, arena.playable().max]);

    let mut problems: Vec<_> = map.model.warnings.iter().cloned().map(warning).collect();
    problems.extend(
        (0..map.model.picture_count())
            .filter_map(|index| Some(error(format!("{:#}", map.model.picture(index).err()?)))),
    );
    problems.extend(check_size(arena, &nav));
    problems.extend(check_effects(map));
    problems.extend(
        map.markers
            .iter()
            .filter_map(|marker| check_marker(marker, arena, &nav)),
    );
    Findings {
        name: map.name.clone(),
        triangles: if stored.is_some() {
            map.model.triangles()
        } else {
            terrain_triangles
        },
        bounds: Corners { min, max },
        spawns: map
            .markers
            .iter()
            .filter(|marker| marker.is("spawn"))
            .count(),
        surfaces: count_surfaces(map, terrain_triangles),
        drivable_m2: nav.area() as u32,
        objects: readings(map),
        problems,
    }
}

fn count_surfaces(map: &Map, terrain_triangles: usize) -> BTreeMap<String, usize> {
    let mut counts: BTreeMap<_, _> = map.surfaces.all().map(|surface| (surface, 0)).collect();
    counts.insert(Surface::default(), terrain_triangles);
    for (_, surface) in map.solids.iter().flat_map(|solids| solids.triangles()) {
        *counts.entry(surface).or_default() += 1;
    }
    counts
        .into_iter()
        .map(|(surface, count)| (map.surfaces.name(surface).to_owned(), count))
        .collect()
}

fn readings(map: &Map) -> Vec<Reading> {
    let meshes = map
        .model
        .objects
        .iter()
        .zip(&map.readings)
        .filter_map(|(object, reading)| {
            // A group speaks for all that is in it.
            let is_inherited = object
                .parent
                .is_some_and(|parent| map.readings[parent].collision == reading.collision);
            let collision = match reading.collision {
                _ if reading.is_scattered => {
                    object.parent.is_none().then_some("strewn over the terrain")
                }
                _ if is_inherited => None,
                Collision::Solid => None,
                Collision::None => Some("drawn, does not collide"),
                Collision::Only => Some("collides, not drawn"),
                Collision::Convex => Some("collides as its convex hull, not drawn"),
            };
            let special = map
                .surfaces
                .all()
                .skip(1)
                .filter(|surface| reading.surfaces.contains(surface));
            let parts: Vec<_> = collision
                .into_iter()
                .chain(special.map(|surface| map.surfaces.name(surface)))
                .collect();
            (!parts.is_empty()).then(|| Reading {
                name: object.name.clone(),
                read_as: parts.join("; "),
            })
        });
    let markers = map.markers.iter().filter_map(|marker| {
        let word = MARKER_WORDS.into_iter().find(|word| marker.is(word))?;
        Some(Reading {
            name: marker.name.clone(),
            read_as: format!("{word} at {:.1}", marker.position),
        })
    });
    meshes.chain(markers).collect()
}

fn check_size(arena: &Arena, nav: &Nav) -> Option<Problem> {
    let size = arena.playable().size();
    let advice = format!(
        "the level is {:.1} by {:.1} m and {:.1} m high, and a tank is 4.5 m long; if that looks wrong, set `scale` in map.toml",
        size.x, size.z, size.y
    );
    if size.xz().min_element() == 0.0
        && arena.playable().centre().abs().max_element() >= WORLD_LIMIT
    {
        Some(error(format!(
            "the level lies more than {WORLD_LIMIT} m from the origin; move it there"
        )))
    } else if Places::find(arena, nav, 2).is_none() {
        Some(error(format!("no floor has room for two tanks: {advice}")))
    } else if nav.area() < CRAMPED {
        Some(warning(format!(
            "tanks can drive on only {:.0} square metres: {advice}",
            nav.area()
        )))
    } else {
        (arena.terrain().is_none() && size.xz().max_element() > OVERSIZED).then(|| warning(advice))
    }
}

fn check_effects(map: &Map) -> impl Iterator<Item = Problem> {
    let dusts = map
        .surfaces
        .all()
        .map(|surface| &map.surfaces.def(surface).dust)
        .filter(|dust| !dust.is_empty());
    let names: BTreeSet<_> = map
        .mood
        .weather
        .iter()
        .chain(&map.mood.headlamps)
        .chain(dusts)
        .collect();
    let markers = map
        .markers
        .iter()
        .filter(|marker| marker.is_effect() && map.effect_at(marker).is_none());
    let unknown = markers
        .take(50)
        .map(|marker| format!("the marker `{}` names no effect that there is", marker.name));
    names
        .into_iter()
        .filter_map(|name| Some(map.effect(name).err()?.to_string()))
        .chain(unknown)
        .map(warning)
}

fn check_marker(marker: &Marker, arena: &Arena, nav: &Nav) -> Option<Problem> {
    let word = ["spawn", "drop"].into_iter().find(|word| marker.is(word))?;
    let subject = format!("the {word} `{}`", marker.name);
    match Places::fault(marker, arena) {
        Some(fault) => Some(error(format!("{subject} {fault}, so it is not used"))),
        None if nav.is_reachable(Places::floor_of(marker, arena)) => None,
        None => Some(warning(format!(
            "{subject} is unreachable: no tank can drive to it from the rest of the map"
        ))),
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "{}: {} triangles, from {:.1} to {:.1}",
            self.name, self.triangles, self.bounds.min, self.bounds.max
        )?;
        let surfaces: Vec<_> = self
            .surfaces
            .iter()
            .map(|(name, count)| format!("{count} {name}"))
            .collect();
        writeln!(out, "collision triangles: {}", surfaces.join(", "))?;
        writeln!(
            out,
            "tanks can drive on {} square metres, and {} spawns are marked",
            self.drivable_m2, self.spawns
        )?;
        for object in &self.objects {
            writeln!(out, "  {}: {}", object.name, object.read_as)?;
        }
        write_problems(out, &self.problems)
    }
}
