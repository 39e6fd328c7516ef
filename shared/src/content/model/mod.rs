//! Models, read from glTF or OBJ into one plain form: named objects in the model's own space.

mod gltf;
mod material;
mod obj;
mod picture;

use anyhow::{Context, Result, bail, ensure};
use glam::{Mat3, Mat4, Vec2, Vec3};
use image::RgbaImage;
use serde_json::Value;

pub use material::{Alpha, Environment, Material, Texture};
pub(super) use picture::decode as decode_picture;

use super::package::has_ending;
use super::{File, Package, Words};

const MAX_TRIANGLES: usize = 4_000_000;
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
const MAX_OBJECTS: usize = 200_000;
const MAX_WARNINGS: usize = 200;
/// No vertex is farther from the origin than this.
const MAX_COORDINATE: f32 = 1e7;

#[derive(Default)]
pub struct Model {
    pub objects: Vec<Object>,
    pub materials: Vec<Material>,
    pub lamps: Vec<Lamp>,
    /// What could not be read as its author meant, but did not stop the rest.
    pub warnings: Vec<String>,
    /// The image files that textures use, by name.
    pictures: Vec<(String, File)>,
    pixels: u64,
    triangles: usize,
    vertices: usize,
}

pub struct Object {
    pub name: String,
    /// An earlier object.
    pub parent: Option<usize>,
    pub transform: Mat4,
    /// Whether it has no mesh, light or camera of its own.
    pub is_empty: bool,
    /// Already moved by the transform.
    pub pieces: Vec<Piece>,
    /// Its custom properties.
    pub extras: Value,
}

/// The triangles of an object that share a material. They run anticlockwise, seen from the front.
#[derive(Default)]
pub struct Piece {
    pub material: usize,
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    /// Zero where the file has none, and the faces are flat.
    pub normal: Vec3,
    pub uvs: [Vec2; 2],
    /// Linear RGBA.
    pub colour: [f32; 4],
}

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub kind: LampKind,
    pub position: Vec3,
    /// The way that it shines.
    pub direction: Vec3,
    pub colour: Vec3,
    /// In whatever unit the exporter chose.
    pub intensity: f32,
    pub range: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LampKind {
    Sun,
    Point,
    /// With the angle from its axis to its edge, in radians.
    Spot(f32),
}

impl Model {
    pub fn read(package: &Package, path: &str) -> Result<Self> {
        let file = package.require(path)?;
        let mut model = Self::default();
        let read = match path {
            _ if has_ending(path, ".obj") => obj::read,
            _ if has_ending(path, ".glb") || has_ending(path, ".gltf") => gltf::read,
            _ => bail!(
                "{} is not a model; export it as .glb, .gltf or .obj",
                file.label
            ),
        };
        read(&mut model, package, path, &file.bytes)
            .with_context(|| format!("cannot read {}", file.label))?;
        Ok(model)
    }

    pub fn triangles(&self) -> usize {
        self.triangles
    }

    /// The corners of the box around every triangle.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        let corners = self
            .objects
            .iter()
            .flat_map(|object| &object.pieces)
            .flat_map(Piece::corners)
            .flatten();
        corners
            .map(|corner| [corner; 2])
            .reduce(|[min, max], [corner, _]| [min.min(corner), max.max(corner)])
    }

    /// Decodes a texture's picture, as sRGB or as data.
    pub fn picture(&self, index: usize) -> Result<RgbaImage> {
        Ok(picture::decode(&self.pictures[index].1)?.into_rgba8())
    }

    pub(super) fn picture_name(&self, texture: Texture) -> &str {
        &self.pictures[texture.picture].0
    }

    /// Whether a material, or a texture that colours it, has these words in its name.
    pub(super) fn is_named(&self, material: usize, words: &str) -> bool {
        let material = &self.materials[material];
        let mut names = material
            .colour_map
            .map(|texture| self.picture_name(texture))
            .into_iter()
            .chain([material.name.as_str()]);
        names.any(|name| Words::of(name).contains(words))
    }

    pub fn picture_count(&self) -> usize {
        self.pictures.len()
    }

    pub(super) fn scale(&mut self, scale: f32) {
        for object in &mut self.objects {
            object.transform = Mat4::from_scale(Vec3::splat(scale)) * object.transform;
            object
                .pieces
                .iter_mut()
                .flat_map(|piece| &mut piece.vertices)
                .for_each(|vertex| vertex.position *= scale);
        }
        for lamp in &mut self.lamps {
            (lamp.position, lamp.range) =
                (lamp.position * scale, lamp.range.map(|range| range * scale));
        }
    }

    fn warn(&mut self, warning: String) {
        let warning = crate::text::plain(&warning, 400);
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn add_object(&mut self, object: Object) -> Result<usize> {
        ensure!(
            self.objects.len() < MAX_OBJECTS,
            "it has more than {MAX_OBJECTS} objects"
        );
        ensure!(
            object.transform.is_finite(),
            "`{}` has a transform that is not a number",
            object.name
        );
        self.objects.push(object);
        Ok(self.objects.len() - 1)
    }

    /// Counts geometry that is about to be made against the limits.
    fn reserve(&mut self, triangles: usize, vertices: usize) -> Result<()> {
        self.triangles = self.triangles.saturating_add(triangles);
        self.vertices = self.vertices.saturating_add(vertices);
        ensure!(
            self.triangles <= MAX_TRIANGLES,
            "it has more than {MAX_TRIANGLES} triangles"
        );
        ensure!(
            self.vertices <= MAX_VERTICES,
            "it has more than {MAX_VERTICES} vertices"
        );
        Ok(())
    }
}

impl Piece {
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|index| self.vertices[index as usize].position))
    }

    /// A copy that `transform` has moved, still the right way out if that mirrors it.
    pub(crate) fn placed(&self, transform: Mat4) -> Result<Self> {
        let turn = Mat3::from_mat4(transform).inverse().transpose();
        let vertices = self.vertices.iter().map(|&vertex| {
            let position = transform.transform_point3(vertex.position);
            ensure!(
                position.abs().cmplt(Vec3::splat(MAX_COORDINATE)).all(),
                "a vertex is at {position}, which is not a usable position"
            );
            Ok(Vertex {
                position,
                normal: (turn * vertex.normal).normalize_or_zero(),
                ..vertex
            })
        });
        let is_mirrored = transform.determinant() < 0.0;
        let triangles = self
            .triangles
            .iter()
            .map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        Ok(Self {
            material: self.material,
            vertices: vertices.collect::<Result<_>>()?,
            triangles: triangles.collect(),
        })
    }
}

impl Vertex {
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            normal: Vec3::ZERO,
            uvs: [Vec2::ZERO; 2],
            colour: [1.0; 4],
        }
    }
}
