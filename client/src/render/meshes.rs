//! Models on the graphics card, and how a tank's rig moves each of their parts.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Affine3A, Mat4, Quat, Vec3};
use glium::index::PrimitiveType;
use glium::uniforms::{UniformValue, Uniforms};
use glium::{DrawParameters, IndexBuffer, VertexBuffer, implement_vertex};
use treadfall_shared::arena::Bounds;
use treadfall_shared::content::{self, Alpha, Looks, Material, Model, Object, Piece, Words};
use treadfall_shared::text::plain;

use super::Gl;
use super::pass::{sided, solid};
use super::pictures::Pictures;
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
    uv: [f32; 2],
}
implement_vertex!(Vertex, position, normal, albedo, finish, gloss, uv);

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
    /// Pieces with no texture share one part, whatever their materials.
    textured: Option<Material>,
    is_double_sided: bool,
}

pub(super) struct ModelMesh {
    pub(super) parts: Vec<PartMesh>,
    /// No part of it is farther than this from its origin.
    pub(super) radius: f32,
    turret_pivot: Vec3,
    /// The middle of its underside, and its length, without any barrel.
    foot: Vec3,
    length: f32,
    pictures: Pictures,
}

impl ModelMesh {
    /// The model at `path` in the mods. The match goes on without one that cannot be read.
    pub(super) fn load(gl: &Gl, looks: &Looks, path: &str) -> Result<Self> {
        let model = looks.model(path).unwrap_or_else(|error| {
            tracing::warn!(
                "{}; it is drawn as a box",
                plain(&format!("{error:#}"), 300)
            );
            plain_box()
        });
        let (mut parts, mut body) = (Vec::new(), Vec::new());
        for (index, object) in model.objects.iter().enumerate() {
            let (joint, mut groups) = (Joint::of(&model, index), BTreeMap::<_, Vec<_>>::new());
            for piece in &object.pieces {
                groups
                    .entry(
                        model.materials[piece.material]
                            .colour_map
                            .map(|_| piece.material),
                    )
                    .or_default()
                    .push(piece);
                body.extend(
                    piece
                        .vertices
                        .iter()
                        .map(|vertex| vertex.position)
                        .filter(|_| !matches!(joint.0, Joint::Barrel)),
                );
            }
            for (textured, pieces) in groups {
                parts.push(PartMesh::new(
                    gl,
                    &pieces,
                    &model.materials,
                    textured,
                    joint,
                )?);
            }
        }
        let [min, max] = model.bounds().unwrap_or_default();
        let body = Bounds::around(body).unwrap_or(Bounds { min, max });
        let turret = parts
            .iter()
            .find(|part| matches!(part.joint, Joint::Turret));
        Ok(Self {
            radius: min.abs().max(max.abs()).length(),
            turret_pivot: turret.map_or(Vec3::ZERO, |part| part.pivot),
            foot: body.centre().with_y(body.min.y),
            length: body.size().z.max(1e-6),
            pictures: Pictures::of(gl, &model)?,
            parts,
        })
    }

    /// Stands a tank's model on the ground at this `length`, so that one of any size will do.
    pub(super) fn fitted(&self, length: Option<f32>) -> Affine3A {
        let is_off =
            |length: &f32| (self.length - length).abs().max(self.foot.length()) > 0.08 * length;
        length.filter(is_off).map_or(Affine3A::IDENTITY, |length| {
            Affine3A::from_scale(Vec3::splat(length / self.length))
                * Affine3A::from_translation(-self.foot)
        })
    }

    pub(super) fn texture<'a>(&'a self, part: &'a PartMesh) -> impl Uniforms {
        PartTexture(part.textured.as_ref(), &self.pictures)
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
    pub(super) fn parameters(&self) -> DrawParameters<'static> {
        sided(solid(), self.is_double_sided)
    }

    fn new(
        gl: &Gl,
        pieces: &[&Piece],
        materials: &[Material],
        textured: Option<usize>,
        (joint, pivot): (Joint, Vec3),
    ) -> Result<Self> {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for piece in pieces {
            let material = &materials[piece.material];
            let finish = [
                Words::of(&material.name).contains("paint"),
                material.emission != Vec3::ZERO && material.emission_map.is_none(),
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
                uv: material.colour_map.map_or([0.0; 2], |texture| {
                    texture
                        .transform
                        .transform_point2(vertex.uvs[texture.uv_set])
                        .into()
                }),
            }));
        }
        Ok(Self {
            vertices: VertexBuffer::immutable(gl, &vertices)?,
            indices: IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &indices)?,
            joint,
            pivot,
            textured: textured.map(|index| materials[index].clone()),
            is_double_sided: pieces
                .iter()
                .any(|piece| materials[piece.material].is_double_sided),
        })
    }
}

impl Joint {
    /// How an object moves, and about what point: by its own name, or else by its nearest named ancestor's.
    fn of(model: &Model, object: usize) -> (Self, Vec3) {
        let joints = [
            ("barrel", Self::Barrel),
            ("turret", Self::Turret),
            ("wheel", Self::Wheel),
        ];
        let lineage = std::iter::successors(Some(&model.objects[object]), |object| {
            Some(&model.objects[object.parent?])
        });
        let named = lineage.take(32).find_map(|object| {
            Some((
                joints
                    .into_iter()
                    .find(|(word, _)| Words::of(&object.name).contains(word))?
                    .1,
                object,
            ))
        });
        named.map_or((Self::Fixed, Vec3::ZERO), |(joint, object)| {
            // OBJ has no origins, and exporters often leave them all at zero.
            let middle = Bounds::around(object.pieces.iter().flat_map(Piece::corners).flatten())
                .map(|bounds| match joint {
                    Self::Barrel => bounds.centre().with_z(bounds.min.z),
                    _ => bounds.centre(),
                });
            let origin = object.transform.w_axis.truncate();
            (
                joint,
                middle.filter(|_| origin == Vec3::ZERO).unwrap_or(origin),
            )
        })
    }
}

struct PartTexture<'a>(Option<&'a Material>, &'a Pictures);

impl Uniforms for PartTexture<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        let is_cut_out = self
            .0
            .is_some_and(|material| material.alpha != Alpha::Opaque);
        set(
            "colour_map",
            self.1
                .sampler(self.0.and_then(|material| material.colour_map)),
        );
        set(
            "cutoff",
            UniformValue::Float(if is_cut_out { 0.5 } else { -1.0 }),
        );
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
