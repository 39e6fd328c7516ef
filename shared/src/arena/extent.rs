//! How far a world reaches, and how much of that is meant for play.

use glam::{Vec3, Vec3Swizzles};

use super::Heightmap;
use crate::content::Map;

/// The protocol carries no position beyond this, in metres from the origin.
pub const WORLD_LIMIT: f32 = 4000.0;
/// Around the geometry, before a thing has left the world.
const MARGIN: Vec3 = Vec3::new(20.0, 12.0, 20.0);
const SKY: f32 = 300.0;
/// A level wider than this is searched for the part that has its detail.
const VAST: f32 = 400.0;
/// A triangle with a longer edge than this is backdrop, not detail.
const BACKDROP_EDGE: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self {
            min: point,
            max: point,
        });
        boxes.reduce(|a, b| Self {
            min: a.min.min(b.min),
            max: a.max.max(b.max),
        })
    }

    pub fn contains(self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [Vec3; 2] {
        [self.min, self.max]
    }

    pub fn grown(self, by: Vec3) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    fn within(self, outer: Self) -> Self {
        let [min, max] = self
            .corners()
            .map(|corner| corner.clamp(outer.min, outer.max));
        Self { min, max }
    }
}

/// The world's bounds, and the playable part of it.
pub(super) fn measure(map: &Map, terrain: Option<&Heightmap>) -> (Bounds, Bounds) {
    let land = terrain
        .map(|terrain| terrain.field().root_aabb())
        .into_iter()
        .flat_map(|aabb| [aabb.mins, aabb.maxs]);
    let meshes = map
        .solids
        .iter()
        .flat_map(|solids| solids.triangles())
        .flat_map(|(corners, _)| corners);
    let limit = Bounds {
        min: Vec3::splat(-WORLD_LIMIT),
        max: Vec3::splat(WORLD_LIMIT),
    };
    let solid = Bounds::around(land.clone().chain(meshes))
        .unwrap_or(Bounds {
            min: Vec3::ZERO,
            max: Vec3::ZERO,
        })
        .within(limit);
    let world = Bounds {
        min: solid.min - MARGIN,
        max: solid.max + MARGIN.with_y(SKY),
    }
    .within(limit);
    if solid.size().xz().max_element() <= VAST {
        return (world, solid);
    }
    let marks = map
        .markers
        .iter()
        .filter(|marker| marker.is("spawn") || marker.is("drop"))
        .map(|marker| marker.position);
    let core = Bounds::around(
        land.chain(marks)
            .chain(detail(map).into_iter().flat_map(Bounds::corners)),
    );
    let core = core.unwrap_or(Bounds {
        min: solid.centre().with_y(solid.min.y),
        max: solid.centre().with_y(solid.min.y),
    });
    let padding = (Vec3::splat(VAST / 4.0) - core.size() / 2.0).max(Vec3::splat(30.0));
    (world, core.grown(padding).within(solid))
}

/// The box around all but the outermost of the small triangles.
fn detail(map: &Map) -> Option<Bounds> {
    let triangles = map.solids.as_ref()?.triangles();
    let small =
        triangles.filter(|([a, b, c], _)| a.distance(*b).max(a.distance(*c)) < BACKDROP_EDGE);
    let mut points: Vec<_> = small.map(|([a, b, c], _)| (a + b + c) / 3.0).collect();
    let outliers = points.len() / 200;
    let last = points.len().checked_sub(1)?;
    let [min, max] = [outliers, last - outliers].map(|rank| {
        Vec3::from_array([0, 1, 2].map(|axis| {
            points
                .select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis]))
                .1[axis]
        }))
    });
    Some(Bounds { min, max })
}
