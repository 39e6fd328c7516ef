//! The ground that a match is played on: a map's terrain and meshes, made solid for one match.

mod desert;
mod diamond_square;
mod extent;
mod heightmap;
mod queries;
mod strewing;

use std::sync::Arc;

use glam::{Mat4, Vec3, Vec3Swizzles};
use rapier3d::prelude::SharedShape;

pub use extent::{Bounds, WORLD_LIMIT};
pub use heightmap::Heightmap;
pub use queries::Hit;

use crate::content::{Map, Piece, Solids, Surface, SurfaceDef};

/// A place on the ground to put a tank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub position: Vec3,
    /// Radians about +Y, from +Z.
    pub heading: f32,
}

impl Start {
    pub fn facing(position: Vec3, target: Vec3) -> Self {
        Self {
            position,
            heading: f32::atan2(target.x - position.x, target.z - position.z),
        }
    }
}

/// The floor of generated terrain, inside its cliff.
pub struct Ring {
    pub radius: f32,
    /// Each is followed by its opposite.
    pub foxholes: Vec<Start>,
}

pub struct Arena {
    map: Arc<Map>,
    terrain: Option<Heightmap>,
    ring: Option<Ring>,
    /// Copies of the map's objects, by their numbers.
    strewn: Vec<(usize, Mat4)>,
    solids: Option<Arc<Solids>>,
    bounds: Bounds,
    playable: Bounds,
}

impl Arena {
    /// Only generated terrain depends on the `seed`, and on how many `tanks` it must hold.
    pub fn build(map: &Arc<Map>, seed: u64, tanks: usize) -> Self {
        let (generated, ring) = map
            .terrain
            .as_ref()
            .map(|def| desert::generate(def, seed, tanks))
            .unzip();
        let painted = map.heights.as_ref().map(|heights| {
            Heightmap::from_fn(heights.cells(), heights.cell_size, |index, _| {
                heights.at(index)
            })
        });
        let mut arena = Self::new(map, generated.or(painted), ring);
        if let (Some(def), Some(ground), Some(ring)) = (&map.terrain, &arena.terrain, &arena.ring) {
            let strewn = strewing::strew(map, def, ground, ring, seed);
            // Copies that are too crowded to collide with are left out.
            if !strewn.is_empty()
                && let Ok(solids) = Solids::build(&map.model, &map.readings, strewn.iter().copied())
            {
                arena.strewn = strewn;
                arena.solids = solids.map(Arc::new);
            }
        }
        arena
    }

    /// `map`'s meshes and surfaces, on other terrain than its own.
    pub fn new(map: &Arc<Map>, terrain: Option<Heightmap>, ring: Option<Ring>) -> Self {
        let (bounds, playable) = extent::measure(map, terrain.as_ref());
        Self {
            map: Arc::clone(map),
            terrain,
            ring,
            strewn: Vec::new(),
            solids: map.solids.clone(),
            bounds,
            playable,
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Whether tanks can drive in the same places on both.
    pub fn is_like(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (Arc::ptr_eq(&self.map, &other.map) && self.ring.is_none())
    }

    pub fn terrain(&self) -> Option<&Heightmap> {
        self.terrain.as_ref()
    }

    /// All the meshes that collide.
    pub fn solids(&self) -> Option<&Solids> {
        self.solids.as_deref()
    }

    pub fn strewn(&self) -> &[(usize, Mat4)] {
        &self.strewn
    }

    /// What is drawn besides [`Map::drawn`] and the terrain.
    pub fn strewn_pieces(&self) -> Vec<Piece> {
        let drawn = self
            .strewn
            .iter()
            .filter(|(object, _)| self.map.readings[*object].collision.is_drawn());
        drawn
            .flat_map(|&(object, place)| {
                self.map.model.objects[object]
                    .pieces
                    .iter()
                    .filter_map(move |piece| piece.placed(place).ok())
            })
            .collect()
    }

    pub fn ring(&self) -> Option<&Ring> {
        self.ring.as_ref()
    }

    /// The part that is worth navigating and lighting. It leaves out a vast plane or sky box.
    pub fn playable(&self) -> Bounds {
        self.playable
    }

    pub fn surface(&self, surface: Surface) -> &SurfaceDef {
        self.map.surfaces.def(surface)
    }

    pub(crate) fn colliders(&self) -> impl Iterator<Item = &SharedShape> {
        self.terrain
            .iter()
            .map(Heightmap::shape)
            .chain(self.solids().map(Solids::shape))
    }

    /// Whether `point` is in the world: within its bounds and its cliff, and not under its terrain.
    pub fn contains(&self, point: Vec3) -> bool {
        let is_inside_cliff = self
            .ring
            .as_ref()
            .is_none_or(|ring| point.xz().length() < ring.radius + desert::CLIFF_DEPTH);
        self.bounds.contains(point) && is_inside_cliff && !self.is_buried(point)
    }

    /// Whether `point` is under the terrain, where nothing can be.
    pub fn is_buried(&self, point: Vec3) -> bool {
        self.terrain_height(point)
            .is_some_and(|height| point.y < height)
    }

    fn terrain_height(&self, point: Vec3) -> Option<f32> {
        let terrain = self
            .terrain
            .as_ref()
            .filter(|terrain| terrain.covers(point.xz()))?;
        Some(terrain.height_at(point.xz()))
    }
}
