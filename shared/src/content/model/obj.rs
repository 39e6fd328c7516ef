//! Wavefront OBJ, with its MTL files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{Mat4, Vec2, Vec3};

use super::{Alpha, Material, Model, Object, Piece, Texture, Vertex};
use crate::content::Package;

/// A concave face with more corners than this is cut as if it were convex.
const LARGEST_CONCAVE_FACE: usize = 4096;

pub(super) fn read(
    model: &mut Model,
    package: &Package,
    path: &str,
    bytes: &bytes::Bytes,
) -> Result<()> {
    let text = text_of(bytes);
    let mut libraries = Libraries::default();
    for line in text.lines() {
        match line.trim().split_once(' ') {
            Some(("mtllib", name)) => libraries.read(model, package, path, name.trim())?,
            Some(("usemtl", name)) => libraries.declare(model, name.trim()),
            _ => {}
        }
    }

    // tobj is given the materials' names alone, and at once, so that faces keep theirs without an MTL.
    let names = RefCell::new(libraries.names.into_iter().collect());
    let give_names = |_: &_| {
        Ok((
            vec![tobj::Material::default(); model.materials.len()],
            names.take(),
        ))
    };
    let source = &mut std::io::Read::chain(&b"mtllib -\n"[..], text.as_bytes());
    let options = tobj::LoadOptions {
        single_index: true,
        ignore_points: true,
        ignore_lines: true,
        triangulate: false,
    };
    // tobj overflows, and may panic, on an index that is far out of range.
    let (groups, _) = catch_unwind(AssertUnwindSafe(|| {
        tobj::load_obj_buf(source, &options, give_names)
    }))
    .unwrap_or(Err(tobj::LoadError::FaceVertexOutOfBounds))
    .map_err(|error| anyhow!("{error}"))?;
    ensure!(
        groups.iter().any(|group| !group.mesh.indices.is_empty()),
        "it has no faces"
    );
    model.materials.push(Material::default());
    for group in groups
        .into_iter()
        .filter(|group| !group.mesh.indices.is_empty())
    {
        let piece = piece(&group.mesh, model.materials.len() - 1);
        model.reserve(piece.triangles.len(), piece.vertices.len())?;
        let pieces = vec![
            piece
                .placed(Mat4::IDENTITY)
                .with_context(|| format!("in `{}`", group.name))?,
        ];
        model.add_object(Object {
            name: crate::text::plain(&group.name, 200),
            parent: Default::default(),
            transform: Default::default(),
            is_empty: false,
            pieces,
            extras: Default::default(),
        })?;
    }
    Ok(())
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .replace(['\u{feff}', '\r'], "\n")
        .replace('\t', " ")
}

/// In an MTL file one number is a grey, and tobj panics at a colour with fewer than three.
fn with_whole_colours(text: &str) -> Result<String> {
    let complete = |line: &str| match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        [key @ ("Ka" | "Kd" | "Ks" | "Ke"), ref numbers @ ..] if numbers.len() < 3 => match numbers
        {
            [grey] => Ok(format!("{key} {grey} {grey} {grey}\n")),
            _ => bail!("a colour after `{key}` needs one number or three"),
        },
        _ => Ok(format!("{line}\n")),
    };
    text.lines().map(complete).collect()
}

#[derive(Default)]
struct Libraries {
    /// Each material's place in the model.
    names: HashMap<String, usize>,
    paths: Vec<String>,
}

impl Libraries {
    fn read(&mut self, model: &mut Model, package: &Package, from: &str, name: &str) -> Result<()> {
        // Only files that are named as materials are read, since what is read is sent to clients.
        let path = super::has_ending(name, ".mtl")
            .then(|| package.resolve(from, name))
            .transpose()?;
        let file = path.as_ref().map(|path| package.file(path)).transpose()?;
        let Some((path, file)) = path.zip(file.flatten()) else {
            model.warn(format!(
                "the material file `{name}` is missing, so plain colours are used"
            ));
            return Ok(());
        };
        if self.paths.contains(&file.label) {
            return Ok(());
        }
        self.paths.push(file.label.clone());
        let text = with_whole_colours(&text_of(&file.bytes)).context(file.label.clone())?;
        let listed = tobj::load_mtl_buf(&mut text.as_bytes());
        for listed in listed
            .map_err(|error| anyhow!("{}: {error}", file.label))?
            .0
        {
            let material = material(model, package, &path, &listed)
                .with_context(|| format!("in {}", file.label))?;
            self.names.insert(listed.name, model.materials.len());
            model.materials.push(material);
        }
        Ok(())
    }

    fn declare(&mut self, model: &mut Model, name: &str) {
        if !self.names.contains_key(name) {
            self.names.insert(name.into(), model.materials.len());
            model.materials.push(Material {
                name: name.into(),
                ..Material::default()
            });
        }
    }
}

fn material(
    model: &mut Model,
    package: &Package,
    from: &str,
    listed: &tobj::Material,
) -> Result<Material> {
    let mut texture = |line: Option<&String>| -> Result<_> {
        let picture = line
            .map(|line| model.find_picture(package, from, without_options(line)))
            .transpose()?;
        Ok(picture.flatten().map(Texture::of))
    };
    let colour_map = texture(listed.diffuse_texture.as_ref())?;
    let normal_map = texture(listed.normal_texture.as_ref())?;
    let emission_map = texture(listed.unknown_param.get("map_Ke"))?;
    let plain = if colour_map.is_some() {
        Vec3::ONE
    } else {
        Material::default().colour.truncate()
    };
    let opacity = listed.dissolve.unwrap_or(1.0);
    let cut_out = if listed.dissolve_texture.is_some() {
        Alpha::Mask(0.5)
    } else {
        Alpha::Opaque
    };
    Ok(Material {
        name: listed.name.clone(),
        colour: listed.diffuse.map_or(plain, Vec3::from).extend(opacity),
        colour_map,
        normal_map,
        emission: listed
            .emissive
            .map_or(Vec3::splat(emission_map.is_some().into()), Vec3::from),
        emission_map,
        alpha: if opacity < 1.0 { Alpha::Blend } else { cut_out },
        // The format has no word for it, and modellers show both sides.
        is_double_sided: true,
        ..Material::default()
    })
}

/// The file's name, from a line such as `-bm 1.0 -clamp on old bricks.png`.
fn without_options(line: &str) -> &str {
    let mut rest = line.trim();
    let is_option = |word: &str| {
        word.starts_with('-') || word.parse::<f32>().is_ok() || matches!(word, "on" | "off")
    };
    while let Some((_, after)) = rest
        .split_once(' ')
        .filter(|(word, _)| line.starts_with('-') && is_option(word))
    {
        rest = after.trim_start();
    }
    rest
}

fn piece(mesh: &tobj::Mesh, plain_material: usize) -> Piece {
    let positions = mesh.positions.as_chunks().0;
    let normals = mesh.normals.as_chunks().0;
    let colours = mesh.vertex_color.as_chunks().0;
    let uvs = mesh.texcoords.as_chunks().0;
    // A list that only some vertices are in no longer lines up with them.
    let whole = |length: usize, index: usize| {
        if length == positions.len() {
            index
        } else {
            usize::MAX
        }
    };
    let vertices = positions
        .iter()
        .enumerate()
        .map(|(index, &position)| Vertex {
            position: position.into(),
            normal: normals
                .get(whole(normals.len(), index))
                .map_or(Vec3::ZERO, |&normal| normal.into()),
            uvs: [uvs
                .get(whole(uvs.len(), index))
                .map_or(Vec2::ZERO, |&[u, v]| Vec2::new(u, 1.0 - v)); 2],
            colour: colours
                .get(whole(colours.len(), index))
                .map_or([1.0; 4], |&[r, g, b]| [r, g, b, 1.0]),
        });
    let material = mesh
        .material_id
        .map_or(plain_material, |id| id.min(plain_material));
    let mut piece = Piece {
        material,
        vertices: vertices.collect(),
        triangles: Vec::new(),
    };
    let mut corners = &mesh.indices[..];
    let mut sizes = mesh.face_arities.iter();
    while let Some(face) = corners.split_off(..sizes.next().map_or(3, |&size| size as usize)) {
        add_face(&mut piece, face);
    }
    piece
}

/// Cuts a face into triangles that stay inside it, even where it is concave.
fn add_face(piece: &mut Piece, face: &[u32]) {
    let at = |corner: usize| piece.vertices[face[corner % face.len()] as usize].position;
    let fan = (2..face.len()).map(|corner| [0, corner - 1, corner]);
    let facing = |[a, b, c]: [usize; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let normal: Vec3 = fan.clone().map(facing).sum();
    let mut cuts: Vec<_> = fan.collect();
    if face.len() <= LARGEST_CONCAVE_FACE && cuts.iter().any(|&cut| facing(cut).dot(normal) < 0.0) {
        let (across, along) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        let flat = (0..face.len()).map(|corner| [at(corner).dot(across), at(corner).dot(along)]);
        let mut ears = Vec::<usize>::new();
        earcut::Earcut::new().earcut(flat, &[], &mut ears);
        // Corners that lie on an edge give no ear, and leave triangles with no area.
        cuts.fill([0; 3]);
        for (cut, &[a, b, c]) in cuts.iter_mut().zip(ears.as_chunks().0) {
            *cut = if facing([a, b, c]).dot(normal) < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            };
        }
    }
    piece
        .triangles
        .extend(cuts.into_iter().map(|cut| cut.map(|corner| face[corner])));
}
