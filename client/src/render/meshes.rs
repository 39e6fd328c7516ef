//! Models on the graphics card, and how a tank's rig moves each of their parts.

use anyhow::{Context, Result};
use glam::{Affine3A, Quat, Vec3};
use glium::index::PrimitiveType;
use glium::{IndexBuffer, VertexBuffer, implement_vertex};
use treadfall_shared::content::{Model, ModelVertex, Mods, Part};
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
}
implement_vertex!(Vertex, position, normal, albedo, finish);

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
        let file = mods
            .file(path)
            .with_context(|| format!("no mod here has the model {path}"));
        let model = file.and_then(Model::read).unwrap_or_else(|error| {
            tracing::warn!(
                "{}; it is drawn as a box",
                plain(&format!("{error:#}"), 300)
            );
            plain_box()
        });
        let corners = model.parts.iter().flat_map(|part| &part.vertices);
        let radius = corners
            .map(|vertex| vertex.position.length())
            .fold(0.0, f32::max);
        let parts = model
            .parts
            .iter()
            .map(|part| PartMesh::new(gl, part))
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
    fn new(gl: &Gl, part: &Part) -> Result<Self> {
        let vertex = |vertex: &ModelVertex| Vertex {
            position: vertex.position.into(),
            normal: vertex.normal.into(),
            albedo: vertex.colour.into(),
            finish: [vertex.painted.into(), vertex.glows.into()],
        };
        let joints = [
            ("turret", Joint::Turret),
            ("barrel", Joint::Barrel),
            ("wheel", Joint::Wheel),
        ];
        Ok(Self {
            vertices: VertexBuffer::immutable(
                gl,
                &part.vertices.iter().map(vertex).collect::<Vec<_>>(),
            )?,
            indices: IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &part.indices)?,
            joint: joints
                .into_iter()
                .find(|(word, _)| part.name.starts_with(word))
                .map_or(Joint::Fixed, |(_, joint)| joint),
            pivot: part.pivot,
        })
    }
}

fn plain_box() -> Model {
    let face = |normal: Vec3| {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let along = normal.cross(across);
        [
            across + along,
            along - across,
            -across - along,
            across - along,
        ]
        .map(|corner| {
            let position = (normal + corner + Vec3::Y) * 0.75;
            ModelVertex {
                position,
                normal,
                colour: Vec3::ONE,
                painted: true,
                glows: false,
            }
        })
    };
    let vertices = Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .flat_map(face)
        .collect();
    let indices = (0..6)
        .flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| face * 4 + corner))
        .collect();
    Model {
        parts: vec![Part {
            name: String::new(),
            pivot: Vec3::ZERO,
            vertices,
            indices,
        }],
    }
}
