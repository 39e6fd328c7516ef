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
    /// Three for each triangle.
    pub corners: Vec<ModelVertex>,
}

pub struct Model {
    pub parts: Vec<Part>,
}

impl Model {
    pub fn read(file: &File) -> Result<Self> {
        Self::parse(&file.bytes).with_context(|| format!("cannot read the model {}", file.label))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let gltf = gltf::Gltf::from_slice(bytes)?;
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
            let mut corners = Vec::new();
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                corners.extend(read_corners(&primitive, data, transform)?);
                ensure!(
                    corners.len() <= room,
                    "it has more than {} triangles",
                    MAX_CORNERS / 3
                );
            }
            room -= corners.len();
            let name = node.name().unwrap_or_default().to_lowercase();
            parts.push(Part {
                name,
                pivot: transform.w_axis.truncate(),
                corners,
            });
            pending.extend(node.children().map(|child| (child, transform)));
        }
        parts.retain(|part| !part.corners.is_empty());
        Ok(Self { parts })
    }
}

fn read_corners(
    primitive: &gltf::Primitive,
    data: &[u8],
    transform: Mat4,
) -> Result<Vec<ModelVertex>> {
    ensure!(
        primitive.mode() == gltf::mesh::Mode::Triangles,
        "a mesh is not made of triangles"
    );
    let positions = read_vectors(primitive, &gltf::Semantic::Positions, data)?;
    let normals = read_vectors(primitive, &gltf::Semantic::Normals, data)?;
    let mut indices = match primitive.indices() {
        Some(accessor) => read_indices(&accessor, data)?,
        None => (0..positions.len()).collect(),
    };
    indices.truncate(indices.len() / 3 * 3);
    if transform.determinant() < 0.0 {
        indices.reverse();
    }

    let material = primitive.material();
    let colour = Vec3::from_slice(&material.pbr_metallic_roughness().base_color_factor());
    let painted = material
        .name()
        .is_some_and(|name| name.eq_ignore_ascii_case("paint"));
    let glows = material.emissive_factor() != [0.0; 3];
    let normal_transform = Mat3::from_mat4(transform).inverse().transpose();
    let corner = |index: usize| {
        let position = transform.transform_point3(*positions.get(index)?);
        let normal = (normal_transform * *normals.get(index)?).normalize_or(Vec3::Y);
        position.is_finite().then_some(ModelVertex {
            position,
            normal,
            colour,
            painted,
            glows,
        })
    };
    let corners = indices.into_iter().map(corner).collect::<Option<_>>();
    corners.context("a triangle has a corner that is missing or not a number")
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
