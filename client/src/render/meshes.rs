//! Models on the graphics card, and how a tank's rig moves each of their parts.

use anyhow::Result;
use glam::{Affine3A, Mat4, Quat, Vec3};
use glium::index::PrimitiveType;
use glium::{IndexBuffer, VertexBuffer, implement_vertex};
use treadfall_shared::content::{self, Material, Model, Mods, Object, Piece, Words};
use treadfall_shared::text::plain;

use super::Gl;
use crate::scene::Rig;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    albedo: [f32; 3],
    /// Whether it is painted, and whether it glows.
    finish: [f32; 2],
    /// Its roughness and its metalness.
    gloss: [f32; 2],
}
implement_vertex!(Vertex, position, normal, albedo, finish, gloss);

#[derive(Clone, Copy)]
enum Joint {
    Fixed,
    Turret,
    Barrel,
    Wheel,
}

pub(super) struct PartMesh {
    pub(super) vertices: VertexBuffer<Vertex>,
    pub(super) indices: IndexBuffer<u32>,
    joint: Joint,
    pivot: Vec3,
}

pub(super) struct ModelMesh {
    pub(super) parts: Vec<PartMesh>,
    /// No part of it is farther than this from its origin.
    pub(super) radius: f32,
    turret_pivot: Vec3,
}

impl ModelMesh {
    /// The model at `path` in the mods. The match goes on without one that cannot be read.
    pub(super) fn load(gl: &Gl, mods: &Mods, path: &str) -> Result<Self> {
        let Model {
            objects, materials, ..
        } = mods.model(path).unwrap_or_else(|error| {
            tracing::warn!(
                "{}; it is drawn as a box",
                plain(&format!("{error:#}"), 300)
            );
            plain_box()
        });
        let vertices = objects
            .iter()
            .flat_map(|object| &object.pieces)
            .flat_map(|piece| &piece.vertices);
        let radius = vertices
            .map(|vertex| vertex.position.length())
            .fold(0.0, f32::max);
        let drawn = objects.iter().filter(|object| !object.pieces.is_empty());
        let parts = drawn
            .map(|object| PartMesh::new(gl, object, &materials))
            .collect::<Result<Vec<_>>>()?;
        let turret = parts
            .iter()
            .find(|part| matches!(part.joint, Joint::Turret));
        Ok(Self {
            radius,
            turret_pivot: turret.map_or(Vec3::ZERO, |part| part.pivot),
            parts,
        })
    }

    /// Where `rig` puts one of the parts, in the model's own space.
    pub(super) fn pose(&self, part: &PartMesh, rig: &Rig) -> Affine3A {
        let shift = Affine3A::from_translation;
        let about =
            |pivot: Vec3, turn| Affine3A::from_rotation_translation(turn, pivot) * shift(-pivot);
        let turret = || {
            shift(Vec3::Y * rig.turret_lift)
                * about(self.turret_pivot, Quat::from_rotation_y(rig.yaw))
        };
        match part.joint {
            Joint::Fixed => Affine3A::IDENTITY,
            Joint::Turret => turret(),
            Joint::Barrel => {
                turret()
                    * about(part.pivot, Quat::from_rotation_x(-rig.pitch))
                    * shift(Vec3::NEG_Z * rig.recoil)
            }
            Joint::Wheel => {
                let gap = |place: Vec3| (place.distance(part.pivot.with_y(0.0)) * 1000.0) as u32;
                let wheel = rig
                    .wheels
                    .into_iter()
                    .min_by_key(|wheel| gap(wheel.place))
                    .unwrap_or_default();
                shift(Vec3::Y * wheel.lift) * about(part.pivot, Quat::from_rotation_x(wheel.roll))
            }
        }
    }
}

impl PartMesh {
    fn new(gl: &Gl, object: &Object, materials: &[Material]) -> Result<Self> {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for piece in &object.pieces {
            let material = &materials[piece.material];
            let finish = [
                Words::of(&material.name).contains("paint"),
                material.emission != Vec3::ZERO,
            ]
            .map(f32::from);
            indices.extend(
                piece
                    .triangles
                    .as_flattened()
                    .iter()
                    .map(|index| index + vertices.len() as u32),
            );
            vertices.extend(piece.vertices.iter().map(|vertex| Vertex {
                position: vertex.position.into(),
                normal: vertex.normal.into(),
                albedo: (material.colour.truncate() * Vec3::from_slice(&vertex.colour)).into(),
                finish,
                gloss: [material.roughness, material.metalness],
            }));
        }
        let joints = [
            ("turret", Joint::Turret),
            ("barrel", Joint::Barrel),
            ("wheel", Joint::Wheel),
        ];
        let joint = joints
            .into_iter()
            .find(|(word, _)| Words::of(&object.name).starts_with(word));
        Ok(Self {
            vertices: VertexBuffer::immutable(gl, &vertices)?,
            indices: IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &indices)?,
            joint: joint.map_or(Joint::Fixed, |(_, joint)| joint),
            pivot: object.transform.w_axis.truncate(),
        })
    }
}

fn plain_box() -> Model {
    let face = |normal: Vec3| {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let along = normal.cross(across);
        let corners = [
            across + along,
            along - across,
            -across - along,
            across - along,
        ];
        let vertices =
            corners.map(|corner| content::Vertex::at((normal + corner + Vec3::Y) * 0.75));
        Piece {
            material: 0,
            vertices: vertices.into(),
            triangles: vec![[0, 1, 2], [0, 2, 3]],
        }
    };
    let pieces = Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .map(face)
        .collect();
    let (name, parent, extras) = Default::default();
    let mut model = Model::default();
    model.objects.push(Object {
        name,
        parent,
        transform: Mat4::IDENTITY,
        is_empty: false,
        pieces,
        extras,
    });
    model.materials.push(Material {
        name: "paint".into(),
        ..Material::default()
    });
    model
}
