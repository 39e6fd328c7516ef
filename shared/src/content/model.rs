//! Reads a binary glTF model into named parts with flat colours.

use anyhow::{Context, Result, ensure};
use glam::{Mat3, Mat4, Vec3};

use super::File;

const MAX_NODES: usize = 1024;
const MAX_CORNERS: usize = 3_000_000;

#[derive(Clone, Copy, Debug)]
pub struct ModelVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear RGB.
    pub colour: Vec3,
    /// Whether the material is called `paint`, and so takes its owner's colour.
    pub painted: bool,
    pub glows: bool,
}

/// One node's triangles, in the model's own space.
pub struct Part {
    /// In lower case.
    pub name: String,
    /// The node's origin, which the part turns about.
    pub pivot: Vec3,
    pub vertices: Vec<ModelVertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

pub struct Model {
    pub parts: Vec<Part>,
}

impl Model {
    pub fn read(file: &File) -> Result<Self> {
        Self::parse(&file.bytes).with_context(|| format!("cannot read the model {}", file.label))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let gltf = validated(bytes)?;
        let data = gltf
            .blob
            .as_deref()
            .context("it holds no geometry; export it as a .glb")?;
        let scene = gltf
            .default_scene()
            .or(gltf.scenes().next())
            .context("it has no scene")?;
        let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
        let (mut parts, mut room) = (Vec::new(), MAX_CORNERS);
        while let Some((node, parent)) = pending.pop() {
            ensure!(
                parts.len() < MAX_NODES,
                "it has more than {MAX_NODES} nodes"
            );
            let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            let name = node.name().unwrap_or_default().to_lowercase();
            let pivot = transform.w_axis.truncate();
            let mut part = Part {
                name,
                pivot,
                vertices: Vec::new(),
                indices: Vec::new(),
            };
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                part.add(&primitive, data, transform)?;
                ensure!(
                    part.size() <= room,
                    "it has more than {} triangles",
                    MAX_CORNERS / 3
                );
            }
            room -= part.size();
            parts.push(part);
            pending.extend(node.children().map(|child| (child, transform)));
        }
        parts.retain(|part| !part.indices.is_empty());
        Ok(Self { parts })
    }
}

/// The library panics on two kinds of damage before its own checks reach them.
fn validated(bytes: &[u8]) -> Result<gltf::Gltf> {
    let claimed = bytes
        .get(8..)
        .and_then(<[u8]>::first_chunk)
        .map(|&length| u32::from_le_bytes(length));
    ensure!(
        claimed.is_some_and(|length| length >= 12),
        "it is cut short"
    );
    let gltf::Gltf { document, blob } = gltf::Gltf::from_slice_without_validation(bytes)?;
    let json = document.into_json();
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    ensure!(
        attributes.all(|index| index.value() < json.accessors.len()),
        "a mesh's data is missing"
    );
    Ok(gltf::Gltf {
        document: gltf::Document::from_json(json)?,
        blob,
    })
}

impl Part {
    fn size(&self) -> usize {
        self.indices.len().max(self.vertices.len())
    }

    fn add(&mut self, primitive: &gltf::Primitive, data: &[u8], transform: Mat4) -> Result<()> {
        ensure!(
            primitive.mode() == gltf::mesh::Mode::Triangles,
            "a mesh is not made of triangles"
        );
        let positions = read_vectors(primitive, &gltf::Semantic::Positions, data)?;
        let normals = read_vectors(primitive, &gltf::Semantic::Normals, data)?;
        let count = positions.len().min(normals.len());
        let mut indices = match primitive.indices() {
            Some(accessor) => read_indices(&accessor, data)?,
            None => (0..count).collect(),
        };
        ensure!(
            indices.iter().all(|&index| index < count),
            "a triangle has a corner that is missing"
        );
        indices.truncate(indices.len() / 3 * 3);
        if transform.determinant() < 0.0 {
            indices.reverse();
        }
        self.indices.extend(
            indices
                .into_iter()
                .map(|index| (self.vertices.len() + index) as u32),
        );

        let material = primitive.material();
        let colour = Vec3::from_slice(&material.pbr_metallic_roughness().base_color_factor());
        let painted = material
            .name()
            .is_some_and(|name| name.eq_ignore_ascii_case("paint"));
        let glows = material.emissive_factor() != [0.0; 3];
        let normal_transform = Mat3::from_mat4(transform).inverse().transpose();
        for (position, normal) in positions.into_iter().zip(normals) {
            let position = transform.transform_point3(position);
            ensure!(position.is_finite(), "a vertex is not a number");
            let normal = (normal_transform * normal).normalize_or(Vec3::Y);
            self.vertices.push(ModelVertex {
                position,
                normal,
                colour,
                painted,
                glows,
            });
        }
        Ok(())
    }
}

fn read_vectors(
    primitive: &gltf::Primitive,
    semantic: &gltf::Semantic,
    data: &[u8],
) -> Result<Vec<Vec3>> {
    let accessor = primitive
        .get(semantic)
        .with_context(|| format!("a mesh has no {semantic:?}"))?;
    let is_floats = accessor.data_type() == gltf::accessor::DataType::F32;
    ensure!(
        is_floats && accessor.size() == 12,
        "a mesh's {semantic:?} are not plain vectors"
    );
    let vector = |bytes: &[u8]| {
        let (floats, _) = bytes.as_chunks();
        Vec3::from_array([0, 1, 2].map(|axis| f32::from_le_bytes(floats[axis])))
    };
    Ok(elements(&accessor, data)?.map(vector).collect())
}

fn read_indices(accessor: &gltf::Accessor, data: &[u8]) -> Result<Vec<usize>> {
    let index = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    Ok(elements(accessor, data)?.map(index).collect())
}

/// The bytes of each element. The library's own reader panics on sizes that do not add up.
fn elements<'a>(
    accessor: &gltf::Accessor,
    data: &'a [u8],
) -> Result<impl Iterator<Item = &'a [u8]>> {
    let view = accessor.view().filter(|_| accessor.sparse().is_none());
    let view = view.context("it has sparse mesh data; turn that off in the exporter")?;
    let size = accessor.size();
    let stride = view.stride().unwrap_or(size);
    let bytes = data
        .get(view.offset().saturating_add(accessor.offset())..)
        .unwrap_or_default();
    let elements = bytes.windows(size).step_by(stride);
    ensure!(
        elements.len() >= accessor.count(),
        "its mesh data is cut short"
    );
    Ok(elements.take(accessor.count()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Definitions, Mods, TankKind};

    #[test]
    fn the_tank_has_its_wheels_and_barrel_where_its_definition_does() {
        let mods = Mods::load(&[]).unwrap();
        let definitions = Definitions::load(&mods).unwrap();
        let def = definitions.tank(TankKind::default());
        let model = Model::read(mods.file(&def.model).unwrap()).unwrap();
        let has = |name: &str, pivot: Vec3| {
            model
                .parts
                .iter()
                .any(|part| part.name.starts_with(name) && part.pivot.distance(pivot) < 0.01)
        };
        for (side, z) in [0.5, -0.5]
            .into_iter()
            .flat_map(|side| def.wheels.axles.map(|z| (side, z)))
        {
            assert!(has(
                "wheel",
                Vec3::new(def.wheels.track * side, def.wheels.radius, z)
            ));
        }
        assert!(
            has("turret", Vec3::Y * def.turret.height)
                && has("barrel", Vec3::Y * def.turret.height)
        );
    }

    #[test]
    fn a_damaged_model_is_refused_or_is_safe_to_draw() {
        let whole = Mods::load(&[])
            .unwrap()
            .file("models/missile.glb")
            .unwrap()
            .bytes
            .to_vec();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let mut bytes = whole.clone();
            let reach = if rng.bool() { 12 } else { 3000 };
            for _ in 0..rng.u8(1..4) {
                let at = rng.usize(..reach);
                // A digit for a digit leaves the JSON whole, and gets furthest.
                bytes[at] = if bytes[at].is_ascii_digit() {
                    rng.digit(10) as u8
                } else {
                    bytes[at] & rng.u8(..)
                };
            }
            bytes.truncate(rng.usize(..bytes.len() * 8));
            for part in Model::parse(&bytes)
                .map(|model| model.parts)
                .unwrap_or_default()
            {
                assert!(
                    part.indices
                        .iter()
                        .all(|&index| part.vertices[index as usize].position.is_finite())
                );
            }
        }
    }
}
