//! Models on the graphics card, and how a tank's rig moves each of their parts.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use glium::index::PrimitiveType;
use glium::{IndexBuffer, VertexBuffer, implement_vertex};
use treadfall_shared::arena::Bounds;
use treadfall_shared::content::{self, Alpha, Looks, Material, Model, Object, Piece, Words};
use treadfall_shared::text::plain;

use super::detail::{self, Chunk};
use super::pictures::Pictures;
use super::{Gl, coat};
use crate::scene::Rig;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    albedo: [f32; 3],
    emission: [f32; 3],
    /// As `material.glsl` has it, and whether it is painted.
    gloss: [f32; 4],
    uvs: [f32; 4],
}
implement_vertex!(Vertex, position, normal, albedo, emission, gloss, uvs);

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
    pub(super) chunk: Chunk,
    /// Pieces with no pictures share one part, and this stands for all their materials.
    pub(super) material: Material,
    pub(super) has_facets: bool,
    joint: Joint,
    pivot: Vec3,
}

pub(super) struct ModelMesh {
    pub(super) parts: Vec<PartMesh>,
    /// No part of it is farther than this from its origin.
    pub(super) radius: f32,
    turret_pivot: Vec3,
    /// The middle of its underside, and its length, without any barrel.
    foot: Vec3,
    length: f32,
    pub(super) pictures: Pictures,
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
            let joint = Joint::of(&model, index);
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for piece in object
                .pieces
                .iter()
                .filter(|piece| !piece.triangles.is_empty())
            {
                groups
                    .entry(has_pictures(&model.materials[piece.material]).then_some(piece.material))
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
            for pieces in groups.into_values() {
                parts.push(PartMesh::new(gl, &pieces, &model.materials, joint)?);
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
            pictures: Pictures::of(gl, &model),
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
    fn new(
        gl: &Gl,
        pieces: &[&Piece],
        materials: &[Material],
        (joint, pivot): (Joint, Vec3),
    ) -> Result<Self> {
        let of = |piece: &&Piece| &materials[piece.material];
        let (mut plain, triangles) = detail::joined(pieces.iter().copied());
        let owners = pieces
            .iter()
            .flat_map(|piece| std::iter::repeat_n(of(piece), piece.vertices.len()));
        let vertices: Vec<_> = plain
            .iter_mut()
            .zip(owners)
            .map(|(vertex, material)| {
                vertex.colour = (material.colour * Vec4::from(vertex.colour)).into();
                let [a, b] = vertex.uvs;
                Vertex {
                    position: vertex.position.into(),
                    normal: vertex.normal.into(),
                    albedo: Vec3::from_slice(&vertex.colour).into(),
                    emission: coat::emission(material),
                    gloss: Vec3::from(coat::gloss(material))
                        .extend(Words::of(&material.name).contains("paint").into())
                        .into(),
                    uvs: [a.x, a.y, b.x, b.y],
                }
            })
            .collect();
        // One stand-in for all of a model's plain materials keeps its parts to one variant of the shader.
        let kin = || materials.iter().filter(|other| !has_pictures(other));
        let mut material = match of(&pieces[0]) {
            own if has_pictures(own) => own.clone(),
            own => {
                let mut shiniest = kin()
                    .max_by(|a, b| a.reflectivity().total_cmp(&b.reflectivity()))
                    .unwrap_or(own)
                    .clone();
                shiniest.emission = kin().map(|other| other.emission).sum();
                shiniest.is_double_sided = kin().any(|other| other.is_double_sided);
                shiniest.alpha = Alpha::Opaque;
                shiniest
            }
        };
        if material.alpha == Alpha::Blend {
            material.alpha = Alpha::Mask(0.5);
        }
        let (bounds, levels) = detail::levels(&plain, &triangles, material.colour_map.is_some());
        let mut indices = Vec::new();
        Ok(Self {
            has_facets: detail::has_facets(&plain),
            chunk: Chunk::new(bounds, levels, &mut indices),
            vertices: VertexBuffer::immutable(gl, &vertices)?,
            indices: IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &indices)?,
            material,
            joint,
            pivot,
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

fn has_pictures(material: &Material) -> bool {
    material
        .colour_map
        .or(material.normal_map)
        .or(material.emission_map)
        .is_some()
        || material.environment.is_some()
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
    let mut model = Model::default();
    model.objects.push(Object {
        name: Default::default(),
        parent: Default::default(),
        transform: Mat4::IDENTITY,
        is_empty: false,
        pieces,
        extras: Default::default(),
    });
    model.materials.push(Material {
        name: "paint".into(),
        ..Material::default()
    });
    model
}
