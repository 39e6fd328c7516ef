//! A glTF mesh's primitives, as lists of triangles.

use anyhow::{Context, Result, ensure};
use glam::{Vec4, Vec4Swizzles};

use super::compression::unpack_draco;
use super::data::{self, Data};
use super::follow;
use super::schema::{Mesh, Primitive, Root};
use crate::content::model::{Piece, Vertex};

type Setter = fn(&mut Vertex, Vec4);

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// Points and lines are left out.
pub(super) fn read(mesh: &Mesh, root: &Root, data: &mut Data) -> Result<Vec<Piece>> {
    let is_solid = |primitive: &&Primitive| {
        (TRIANGLES..=FAN).contains(&primitive.mode.unwrap_or(TRIANGLES))
            && primitive.attributes.contains_key("POSITION")
    };
    let mut pieces = mesh
        .primitives
        .iter()
        .filter(is_solid)
        .map(|primitive| piece(primitive, root, data))
        .collect::<Result<Vec<_>>>()?;
    pieces.retain(|piece| !piece.triangles.is_empty());
    Ok(pieces)
}

fn piece(primitive: &Primitive, root: &Root, data: &mut Data) -> Result<Piece> {
    let draco = primitive.extensions.draco.as_ref();
    let unpacked = draco
        .map(|draco| unpack_draco(&data.view(draco.buffer_view)?))
        .transpose()?;
    let mut attribute = |name: &str| -> Result<Vec<Vec4>> {
        let Some(&index) = primitive.attributes.get(name) else {
            return Ok(Vec::new());
        };
        match draco
            .and_then(|draco| draco.attributes.get(name))
            .zip(unpacked.as_ref())
        {
            Some((&id, mesh)) => {
                data.spend(mesh.num_points())?;
                draco_vectors(mesh, id, follow(&root.accessors, index, "accessor")?)
            }
            None => data.vectors(index),
        }
    };
    let mut vertices: Vec<_> = attribute("POSITION")?
        .into_iter()
        .map(|position| Vertex::at(position.xyz()))
        .collect();
    let setters: [(&str, Setter); 4] = [
        ("NORMAL", |vertex, value| vertex.normal = value.xyz()),
        ("TEXCOORD_0", |vertex, value| vertex.uvs[0] = value.xy()),
        ("TEXCOORD_1", |vertex, value| vertex.uvs[1] = value.xy()),
        ("COLOR_0", |vertex, value| vertex.colour = value.into()),
    ];
    for (name, set) in setters {
        for (vertex, value) in vertices.iter_mut().zip(attribute(name)?) {
            set(vertex, value);
        }
    }

    let (mode, indices) = match (&unpacked, primitive.indices) {
        (Some(mesh), _) => {
            data.spend(3 * mesh.num_faces())?;
            (
                TRIANGLES,
                mesh.faces().iter().flatten().map(|point| point.0).collect(),
            )
        }
        (None, Some(index)) => (primitive.mode.unwrap_or(TRIANGLES), data.indices(index)?),
        (None, None) => (
            primitive.mode.unwrap_or(TRIANGLES),
            (0..vertices.len() as u32).collect(),
        ),
    };
    let highest = indices
        .iter()
        .max()
        .filter(|&&index| index as usize >= vertices.len());
    ensure!(
        highest.is_none(),
        "a triangle uses vertex {}, and there are only {}",
        highest.unwrap_or(&0),
        vertices.len()
    );
    primitive
        .material
        .map(|index| follow(&root.materials, index, "material"))
        .transpose()?;
    let material = primitive.material.unwrap_or(root.materials.len());
    Ok(without_spare_vertices(Piece {
        material,
        vertices,
        triangles: triangles(mode, &indices),
    }))
}

fn draco_vectors(
    mesh: &draco_core::Mesh,
    id: u32,
    accessor: &super::schema::Accessor,
) -> Result<Vec<Vec4>> {
    let attribute = mesh
        .attribute_by_unique_id(id)
        .context("its Draco data lacks an attribute")?;
    let width = data::width(accessor)?;
    let vector = |parts: &[f32]| {
        let mut vector = Vec4::W;
        for (axis, &part) in parts.iter().enumerate() {
            vector[axis] = data::scaled(part, data::unit(accessor));
        }
        vector
    };
    Ok(attribute
        .read_f32s(mesh.num_points(), width)
        .chunks_exact(width)
        .map(vector)
        .collect())
}

fn triangles(mode: u32, indices: &[u32]) -> Vec<[u32; 3]> {
    match mode {
        STRIP => indices
            .windows(3)
            .enumerate()
            .map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]])
            .collect(),
        FAN => indices
            .windows(3)
            .map(|run| [run[1], run[2], indices[0]])
            .collect(),
        _ => indices.as_chunks().0.to_vec(),
    }
}

/// Some exporters give every primitive the whole mesh's vertices.
fn without_spare_vertices(mut piece: Piece) -> Piece {
    let mut places = vec![u32::MAX; piece.vertices.len()];
    let mut kept = Vec::new();
    for index in piece.triangles.as_flattened_mut() {
        let place = &mut places[*index as usize];
        if *place == u32::MAX {
            *place = kept.len() as u32;
            kept.push(piece.vertices[*index as usize]);
        }
        *index = *place;
    }
    Piece {
        vertices: kept,
        ..piece
    }
}
