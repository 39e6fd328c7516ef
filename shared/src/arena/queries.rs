//! The questions that everything else asks of the ground.

use glam::{Affine3A, Vec3, Vec3Swizzles};
use rapier3d::parry::query::details::intersection_test_cuboid_triangle;
use rapier3d::parry::query::{Ray, RayCast, RayIntersection, ShapeCastOptions, cast_shapes};
use rapier3d::prelude::{Ball, Cuboid, Pose, Shape, Triangle};

use super::Arena;
use crate::content::Surface;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// Towards the side that the ray came from.
    pub normal: Vec3,
    pub surface: Surface,
    /// Whether it met the back of a mesh's triangle.
    pub is_from_behind: bool,
}

impl Arena {
    /// Where a ray first meets anything solid. `direction` has a length of one.
    pub fn ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let ray = Ray::new(origin, direction);
        let hit = |found: RayIntersection, surface| Hit {
            distance: found.time_of_impact,
            point: ray.point_at(found.time_of_impact),
            normal: found.normal.normalize_or(Vec3::Y),
            surface,
            is_from_behind: false,
        };
        let on_terrain = self.terrain.as_ref().and_then(|terrain| {
            terrain
                .field()
                .cast_local_ray_and_get_normal(&ray, reach, false)
        });
        let reach = on_terrain.map_or(reach, |found| found.time_of_impact);
        let on_mesh = self.solids().and_then(|solids| {
            let found = solids
                .mesh()
                .cast_local_ray_and_get_normal(&ray, reach, false)?;
            let ([a, b, c], surface) = solids.triangle(found.subshape);
            Some(Hit {
                is_from_behind: (b - a).cross(c - a).dot(direction) > 0.0,
                ..hit(found, surface)
            })
        });
        on_mesh.or(on_terrain.map(|found| hit(found, Surface::default())))
    }

    /// Where the straight path between two points first meets anything solid.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (direction, reach) = (to - from).normalize_and_length();
        self.ray(from, direction, reach)
    }

    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.sweep(from, to).is_none()
    }

    /// How far a ball gets on its way from `from` to `to`.
    pub fn roll(&self, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            stop_at_penetration: false,
            ..Default::default()
        };
        let start = Pose::from_translation(from);
        let ball = Ball::new(radius);
        let stop = |shape: &dyn Shape| {
            let hit = cast_shapes(
                &start,
                to - from,
                &ball,
                &Pose::IDENTITY,
                Vec3::ZERO,
                shape,
                options,
            );
            hit.ok().flatten().map_or(1.0, |hit| hit.time_of_impact)
        };
        // Rapier's cast at a whole heightfield misses some cells that the ball only grazes.
        let min = from.min(to) - radius;
        let max = from.max(to) + radius;
        let cells = self
            .terrain
            .iter()
            .flat_map(|terrain| terrain.cells_around(min.xz(), max.xz()));
        let on_terrain = cells
            .filter(|corners| corners.iter().any(|corner| corner.y > min.y))
            .map(|[a, b, c, d]| stop(&Triangle::new(a, b, c)).min(stop(&Triangle::new(b, c, d))));
        let on_mesh = self.solids().map(|solids| stop(solids.mesh()));
        from.lerp(to, on_terrain.chain(on_mesh).fold(1.0, f32::min))
    }

    /// The floor that something at `point` stands on or would fall to, or else the world's bottom.
    pub fn ground(&self, point: Vec3) -> Vec3 {
        /// A floor that is this little above the point still counts.
        const SLACK: f32 = 0.3;
        let lowest = self.terrain_height(point).unwrap_or(self.bounds.min.y);
        let ray = Ray::new(point + Vec3::Y * SLACK, Vec3::NEG_Y);
        let reach = (point.y + SLACK - lowest).max(0.0);
        let on_mesh = self
            .solids()
            .and_then(|solids| solids.mesh().cast_local_ray(&ray, reach, false));
        on_mesh.map_or(point.with_y(lowest), |distance| ray.point_at(distance))
    }

    /// The open air above a place on the floor, up to `most` metres.
    pub fn headroom(&self, floor: Vec3, most: f32) -> f32 {
        const LIFT: f32 = 0.8;
        self.ray(floor + Vec3::Y * LIFT, Vec3::Y, most - LIFT)
            .map_or(most, |roof| roof.distance + LIFT)
    }

    /// The least headroom at a place on the floor, and `radius` metres to each side of it.
    pub fn clear_height(&self, floor: Vec3, radius: f32, most: f32) -> f32 {
        let sides = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        sides
            .into_iter()
            .map(|side| self.headroom(floor + side * radius, most))
            .fold(most, f32::min)
    }

    /// The surface of some triangle that passes through a box, if any does.
    pub fn touch(&self, centre: Vec3, rotation: glam::Quat, half_size: Vec3) -> Option<Surface> {
        let cuboid = Cuboid::new(half_size);
        let bounds = cuboid.aabb(&Pose::from_parts(centre, rotation));
        let to_box = Affine3A::from_rotation_translation(rotation, centre).inverse();
        let local = |corner| to_box.transform_point3(corner);
        let on_mesh = self.solids().and_then(|solids| {
            let mut near = solids
                .mesh()
                .bvh()
                .intersect_aabb(&bounds)
                .map(|index| solids.triangle(index));
            near.find(|&([a, b, c], _)| cuts_box([local(a), local(b), local(c)], &cuboid))
                .map(|(_, surface)| surface)
        });
        on_mesh.or_else(|| {
            let mut cells = self
                .terrain
                .as_ref()?
                .cells_around(bounds.mins.xz(), bounds.maxs.xz());
            let is_cut = cells.any(|[a, b, c, d]| {
                let (b, c) = (local(b), local(c));
                cuts_box([local(a), b, c], &cuboid) || cuts_box([b, c, local(d)], &cuboid)
            });
            is_cut.then(Surface::default)
        })
    }
}

/// Whether a triangle, given in a box's own frame, passes through that box.
#[inline]
fn cuts_box([a, b, c]: [Vec3; 3], cuboid: &Cuboid) -> bool {
    let half = cuboid.half_extents;
    // Nearly all are ruled out by these tests, which are far cheaper than the full one.
    if a.max(b).max(c).cmplt(-half).any() || a.min(b).min(c).cmpgt(half).any() {
        return false;
    }
    let normal = (b - a).cross(c - a);
    normal.dot(a).abs() <= normal.abs().dot(half)
        && intersection_test_cuboid_triangle(&Pose::IDENTITY, cuboid, &Triangle::new(a, b, c))
}
