//! glTF 2.0, as text or binary: its container, and the tree of nodes in its default scene.

mod compression;
mod data;
mod materials;
mod meshes;
mod schema;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use glam::{Mat4, Quat, Vec3, Vec4};

use self::data::Data;
use self::schema::{Node, Root};
use super::{Lamp, LampKind, MAX_OBJECTS, Model, Object, Piece};
use crate::content::Package;
use crate::text::plain;

const MAX_JSON_BYTES: usize = 400 << 20;
const UNDERSTOOD: [&str; 10] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

pub(super) fn read(model: &mut Model, package: &Package, path: &str, bytes: &Bytes) -> Result<()> {
    let (json, binary) = if bytes.starts_with(b"glTF") {
        chunks(bytes)?
    } else {
        (bytes.clone(), None)
    };
    ensure!(
        json.len() <= MAX_JSON_BYTES,
        "its JSON is larger than {} MiB; export it as .glb",
        MAX_JSON_BYTES >> 20
    );
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json);
    let root: Root = serde_json::from_slice(json).context("it is damaged, or is not glTF")?;
    ensure!(
        root.asset.version.starts_with("2."),
        "it is not glTF 2.0; export it again as that"
    );
    check_extensions(model, &root)?;
    let mut data = Data::new(&root, package, path, binary);
    materials::read(model, &root, &mut data)?;
    Walk {
        model,
        root: &root,
        data,
        meshes: BTreeMap::new(),
    }
    .scene()
}

/// A binary file's JSON, and its buffer if it has one.
fn chunks(bytes: &Bytes) -> Result<(Bytes, Option<Bytes>)> {
    let chunk = |start: usize| -> Option<Bytes> {
        let length = u32::from_le_bytes(*bytes.get(start..)?.first_chunk()?) as usize;
        bytes
            .get(start + 8..)?
            .get(..length)
            .map(|contents| bytes.slice_ref(contents))
    };
    let json = chunk(12).context("it is cut short")?;
    let rest = 20 + json.len();
    let binary = (bytes.len() > rest)
        .then(|| chunk(rest).context("it is cut short"))
        .transpose()?;
    Ok((json, binary))
}

/// An extension that only changes how a material looks can be done without, whatever the file says.
fn check_extensions(model: &mut Model, root: &Root) -> Result<()> {
    let is_unknown = |name: &&String| !UNDERSTOOD.contains(&name.as_str());
    let is_cosmetic = |name: &str| name.contains("_material") || name.contains("_texture");
    if let Some(name) = root
        .extensions_required
        .iter()
        .filter(is_unknown)
        .find(|name| !is_cosmetic(name))
    {
        anyhow::bail!(
            "it needs the extension {}, which is not supported; export it without",
            plain(name, 100)
        );
    }
    for name in root
        .extensions_used
        .iter()
        .chain(&root.extensions_required)
        .filter(is_unknown)
    {
        if is_cosmetic(name) {
            model.warn(format!(
                "the extension {name} is not supported, so its materials look plainer"
            ));
        }
    }
    Ok(())
}

/// The item of a list that an index in the file points to.
fn follow<'a, T>(items: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    items
        .get(index)
        .with_context(|| format!("it refers to {noun} {index}, and has only {}", items.len()))
}

struct Walk<'a> {
    model: &'a mut Model,
    root: &'a Root,
    data: Data<'a>,
    /// Each is read once, however many nodes use it.
    meshes: BTreeMap<usize, Vec<Piece>>,
}

impl Walk<'_> {
    fn scene(&mut self) -> Result<()> {
        let scene = follow(&self.root.scenes, self.root.scene, "scene")?;
        let mut pending: Vec<_> = scene
            .nodes
            .iter()
            .rev()
            .map(|&node| (node, None::<usize>))
            .collect();
        let mut is_visited = vec![false; self.root.nodes.len()];
        while let Some((index, parent)) = pending.pop() {
            let node = follow(&self.root.nodes, index, "node")?;
            let name = if node.name.is_empty() {
                format!("node {index}")
            } else {
                plain(&node.name, 200)
            };
            ensure!(
                !std::mem::replace(&mut is_visited[index], true),
                "`{name}` is its own ancestor, or has two parents"
            );
            let above = parent.map_or(Mat4::IDENTITY, |parent| {
                self.model.objects[parent].transform
            });
            let transform = above * local_transform(node);
            let pieces = self
                .pieces(node, transform)
                .with_context(|| format!("in `{name}`"))?;
            self.lamp(node, transform)?;
            let is_empty =
                node.mesh.is_none() && node.camera.is_none() && node.extensions.punctual.is_none();
            let object = self.model.add_object(Object {
                name,
                parent,
                transform,
                is_empty,
                pieces,
                extras: node.extras.clone(),
            })?;
            pending.extend(
                node.children
                    .iter()
                    .rev()
                    .map(|&child| (child, Some(object))),
            );
        }
        Ok(())
    }

    fn pieces(&mut self, node: &Node, transform: Mat4) -> Result<Vec<Piece>> {
        let Some(index) = node.mesh else {
            return Ok(Vec::new());
        };
        if !self.meshes.contains_key(&index) {
            let pieces = meshes::read(
                follow(&self.root.meshes, index, "mesh")?,
                self.root,
                &mut self.data,
            )?;
            self.meshes.insert(index, pieces);
        }
        let copies = self.copies(node)?;
        let mesh = &self.meshes[&index];
        for piece in mesh {
            self.model.reserve(
                piece.triangles.len() * copies.len(),
                piece.vertices.len() * copies.len(),
            )?;
        }
        copies
            .iter()
            .flat_map(|&copy| mesh.iter().map(move |piece| piece.placed(transform * copy)))
            .collect()
    }

    /// Where each instance of a node's mesh is, within the node.
    fn copies(&mut self, node: &Node) -> Result<Vec<Mat4>> {
        let Some(instancing) = &node.extensions.instancing else {
            return Ok(vec![Mat4::IDENTITY]);
        };
        let mut part = |name: &str| {
            instancing
                .attributes
                .get(name)
                .map_or(Ok(Vec::new()), |&index| self.data.vectors(index))
        };
        let places = part("TRANSLATION")?;
        let turns = part("ROTATION")?;
        let scales = part("SCALE")?;
        let count = places.len().max(turns.len()).max(scales.len());
        ensure!(
            count <= MAX_OBJECTS,
            "it has more than {MAX_OBJECTS} instances"
        );
        let copy = |index: usize| {
            let [place, turn, scale] = [
                (&places, Vec4::ZERO),
                (&turns, Vec4::W),
                (&scales, Vec4::ONE),
            ]
            .map(|(list, usual)| list.get(index).copied().unwrap_or(usual));
            compose(scale.truncate(), turn, place.truncate())
        };
        Ok((0..count).map(copy).collect())
    }

    fn lamp(&mut self, node: &Node, transform: Mat4) -> Result<()> {
        let Some(used) = &node.extensions.punctual else {
            return Ok(());
        };
        let light = follow(&self.root.extensions.punctual.lights, used.light, "light")?;
        self.model.lamps.push(Lamp {
            kind: match light.kind.as_str() {
                "directional" => LampKind::Sun,
                "spot" => LampKind::Spot(
                    light
                        .spot
                        .outer_cone_angle
                        .unwrap_or(std::f32::consts::FRAC_PI_4),
                ),
                _ => LampKind::Point,
            },
            position: transform.w_axis.truncate(),
            direction: transform
                .transform_vector3(Vec3::NEG_Z)
                .normalize_or(Vec3::NEG_Y),
            colour: light
                .color
                .map_or(Vec3::ONE, Vec3::from)
                .clamp(Vec3::ZERO, Vec3::ONE),
            intensity: light.intensity.unwrap_or(1.0).clamp(0.0, 1e12),
            range: light.range.filter(|&range| range > 0.0),
        });
        Ok(())
    }
}

fn local_transform(node: &Node) -> Mat4 {
    let scale = node.scale.map_or(Vec3::ONE, Vec3::from);
    let turn = node.rotation.map_or(Vec4::W, Vec4::from);
    node.matrix.map_or_else(
        || compose(scale, turn, node.translation.into()),
        |matrix| Mat4::from_cols_array(&matrix),
    )
}

fn compose(scale: Vec3, turn: Vec4, place: Vec3) -> Mat4 {
    Mat4::from_scale_rotation_translation(scale, Quat::from_vec4(turn.normalize_or(Vec4::W)), place)
}
