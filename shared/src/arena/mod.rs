//! The ground that a match is played on, and the questions that everything else asks of it.

mod desert;
mod diamond_square;
mod heightmap;

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use rapier3d::parry::query::details::intersection_test_cuboid_triangle;
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::prelude::{Cuboid, Pose, SharedShape, Triangle};
use serde::{Deserialize, Serialize};

pub use heightmap::Heightmap;

use crate::content::Map;
use crate::protocol::MAX_PLAYERS;

/// All that it takes to generate an arena, and so all that a client is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArenaPlan {
    pub map: Map,
    pub seed: u64,
    /// How many tanks it makes room for.
    pub tanks: u16,
}

impl ArenaPlan {
    /// A plan that arrives over the network must pass this before it is built.
    pub fn check(&self) -> Result<()> {
        ensure!(
            usize::from(self.tanks) <= MAX_PLAYERS,
            "the arena is planned for too many tanks"
        );
        self.map.check()
    }
}

/// A place on the ground to put a tank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub position: Vec3,
    /// Radians about +Y, from +Z.
    pub heading: f32,
}

impl Start {
    pub fn facing_centre(position: Vec3) -> Self {
        Self {
            position,
            heading: f32::atan2(-position.x, -position.z),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

pub struct Arena {
    heightmap: Heightmap,
    radius: f32,
    starts: Vec<Start>,
}

impl Arena {
    pub fn generate(plan: &ArenaPlan) -> Self {
        desert::generate(plan)
    }

    /// An arena with its floor within `radius` of the origin.
    pub fn new(heightmap: Heightmap, radius: f32, starts: Vec<Start>) -> Self {
        Self {
            heightmap,
            radius,
            starts,
        }
    }

    pub fn heightmap(&self) -> &Heightmap {
        &self.heightmap
    }

    pub fn radius(&self) -> f32 {
        self.radius
    }

    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    pub(crate) fn collider(&self) -> SharedShape {
        self.heightmap.shape().clone()
    }

    /// Where a ray first meets the ground. `direction` has a length of one.
    pub fn ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let ray = Ray::new(origin, direction);
        let hit = self
            .heightmap
            .field()
            .cast_local_ray_and_get_normal(&ray, reach, false)?;
        Some(Hit {
            distance: hit.time_of_impact,
            point: ray.point_at(hit.time_of_impact),
            normal: hit.normal.normalize_or(Vec3::Y),
        })
    }

    /// Where the straight path between two points first meets the ground.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (direction, reach) = (to - from).normalize_and_length();
        self.ray(from, direction, reach)
    }

    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to).is_none()
    }

    /// The ground that something at `point` stands on, or would fall to.
    pub fn ground(&self, point: Vec3) -> Vec3 {
        point.with_y(self.heightmap.height_at(point.xz()))
    }

    /// Whether `point` is above the ground and inside the cliff.
    pub fn contains(&self, point: Vec3) -> bool {
        point.xz().length() < self.radius + desert::CLIFF_DEPTH && point.y > self.ground(point).y
    }

    /// Whether a tank can drive to the ground at `point`.
    pub fn is_floor(&self, point: Vec3) -> bool {
        point.xz().length() < self.radius - 3.0
    }

    /// A random spot of the floor, away from the cliff.
    pub fn open_ground(&self, rng: &mut Rng) -> Vec3 {
        let spot = Vec2::from_angle(rng.f32() * TAU) * rng.f32().sqrt() * (self.radius - 16.0);
        self.ground(Vec3::new(spot.x, 0.0, spot.y))
    }

    /// Whether the ground passes through a box.
    pub(crate) fn cuts(&self, pose: &Pose, half_size: Vec3) -> bool {
        let cuboid = Cuboid::new(half_size);
        let (bounds, to_box) = (
            cuboid.aabb(pose),
            Affine3A::from_rotation_translation(pose.rotation, pose.translation).inverse(),
        );
        self.heightmap
            .cells_around(bounds.mins.xz(), bounds.maxs.xz())
            .any(|corners| {
                let [a, b, c, d] = corners.map(|corner| to_box.transform_point3(corner));
                cuts_box([a, b, c], &cuboid) || cuts_box([b, c, d], &cuboid)
            })
    }
}

/// Whether a triangle, given in a box's own frame, passes through that box.
fn cuts_box([a, b, c]: [Vec3; 3], cuboid: &Cuboid) -> bool {
    let (min, max, half) = (a.min(b).min(c), a.max(b).max(c), cuboid.half_extents);
    let normal = (b - a).cross(c - a);
    // Nearly all are ruled out by the first three tests, which are far cheaper than the full one.
    min.cmple(half).all()
        && max.cmpge(-half).all()
        && normal.dot(a).abs() <= normal.abs().dot(half)
        && intersection_test_cuboid_triangle(&Pose::IDENTITY, cuboid, &Triangle::new(a, b, c))
}
