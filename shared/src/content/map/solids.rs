//! The triangles of a map that collide, each with its surface.

use std::collections::HashMap;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use glam::{IVec3, Mat4, Vec3};
use rapier3d::parry::shape::{TriMesh, TriMeshFlags};
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::prelude::SharedShape;

use super::{Collision, Reading};
use crate::content::{Model, Object, Surface};

/// More triangles than this in one cube of 4 m would stall the match whenever a tank touched them.
const MAX_CROWDING: u32 = 100_000;

pub struct Solids {
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Most of the cost of loading a map, and a bake does without it.
    shape: OnceLock<SharedShape>,
    surfaces: Vec<Surface>,
}

impl Solids {
    /// Of the objects that stay where they are, and of `copies` of others.
    pub(crate) fn build(
        model: &Model,
        readings: &[Reading],
        copies: impl Iterator<Item = (usize, Mat4)>,
    ) -> Result<Option<Self>> {
        let mut builder = Builder::default();
        let fixed = (0..readings.len()).filter(|&index| !readings[index].is_scattered);
        for (index, place) in fixed.map(|index| (index, Mat4::IDENTITY)).chain(copies) {
            let object = &model.objects[index];
            let reading = &readings[index];
            let placed = |point| place.transform_point3(point);
            let hull = (reading.collision == Collision::Convex)
                .then(|| convex_hull(object))
                .flatten();
            if let Some((points, triangles)) = hull {
                builder.add(
                    object,
                    points.into_iter().map(placed),
                    &triangles,
                    reading.surfaces[0],
                )?;
            } else if reading.collision != Collision::None {
                for (piece, &surface) in object.pieces.iter().zip(&reading.surfaces) {
                    builder.add(
                        object,
                        piece.vertices.iter().map(|vertex| placed(vertex.position)),
                        &piece.triangles,
                        surface,
                    )?;
                }
            }
        }
        let Builder {
            points,
            triangles,
            surfaces,
            ..
        } = builder;
        Ok((!triangles.is_empty()).then(|| Self {
            points,
            triangles,
            surfaces,
            shape: OnceLock::new(),
        }))
    }

    pub fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], Surface)> + Clone {
        (0..self.surfaces.len() as u32).map(|index| self.triangle(index))
    }

    pub(crate) fn triangle(&self, index: u32) -> ([Vec3; 3], Surface) {
        (
            self.triangles[index as usize].map(|corner| self.points[corner as usize]),
            self.surfaces[index as usize],
        )
    }

    pub(crate) fn shape(&self) -> &SharedShape {
        self.shape.get_or_init(|| {
            // Without this flag a hull catches on the edges between triangles, even on a flat floor.
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
            SharedShape::trimesh_with_flags(self.points.clone(), self.triangles.clone(), flags)
                .expect("there are triangles")
        })
    }

    pub(crate) fn mesh(&self) -> &TriMesh {
        self.shape()
            .as_trimesh()
            .expect("the shape was made from a mesh")
    }
}

#[derive(Default)]
struct Builder {
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    surfaces: Vec<Surface>,
    /// Estimated from a sample of the triangles.
    crowding: HashMap<IVec3, u32>,
}

impl Builder {
    fn add(
        &mut self,
        object: &Object,
        points: impl Iterator<Item = Vec3>,
        triangles: &[[u32; 3]],
        surface: Surface,
    ) -> Result<()> {
        const SAMPLING: usize = 61;
        let first = self.points.len() as u32;
        self.points.extend(points);
        for triangle in triangles
            .iter()
            .map(|triangle| triangle.map(|index| first + index))
        {
            let [a, b, c] = triangle.map(|index| self.points[index as usize]);
            if (b - a).cross(c - a).length_squared() < 1e-14 {
                continue;
            }
            self.triangles.push(triangle);
            self.surfaces.push(surface);
            if self.triangles.len().is_multiple_of(SAMPLING) {
                let crowd = self
                    .crowding
                    .entry(((a + b + c) / 12.0).floor().as_ivec3())
                    .or_default();
                *crowd += SAMPLING as u32;
                ensure!(
                    *crowd <= MAX_CROWDING,
                    "`{}` has over {MAX_CROWDING} triangles within 4 m, too many to collide with; \
                     check its scale, or end its name in `nocol`",
                    object.name
                );
            }
        }
        Ok(())
    }
}

/// `None` for an object that is flat, or has no points.
fn convex_hull(object: &Object) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let points: Vec<_> = object
        .pieces
        .iter()
        .flat_map(|piece| &piece.vertices)
        .map(|vertex| vertex.position)
        .collect();
    (points.len() >= 4)
        .then(|| try_convex_hull(&points).ok())
        .flatten()
}
