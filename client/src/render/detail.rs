//! Simpler versions of a mesh, for when it is far away. They share its vertices.

use std::ops::Range;

use anyhow::{Context, Result};
use glam::Vec3;
use glium::IndexBuffer;
use glium::index::IndexBufferSlice;
use meshopt::{SimplifyOptions, simplify_with_attributes_and_locks_decoder};
use treadfall_shared::arena::Bounds;
use treadfall_shared::content::{Piece, Vertex};

/// In metres, each simpler level's distance from the mesh.
const ERRORS: [f32; 4] = [0.025, 0.09, 0.3, 1.0];
/// A level must have at most this share of the last one's triangles.
const WORTHWHILE: f32 = 0.8;

/// A stretch of a mesh that is culled and simplified as one.
pub(super) struct Chunk {
    pub(super) centre: Vec3,
    pub(super) radius: f32,
    /// Finest first: the error, and the place in the mesh's indices.
    levels: Vec<(f32, Range<usize>)>,
}

impl Chunk {
    /// Appends each level's indices to `all`.
    pub(super) fn new(
        bounds: Bounds,
        levels: impl IntoIterator<Item = (f32, Vec<u32>)>,
        all: &mut Vec<u32>,
    ) -> Self {
        let levels = levels.into_iter().map(|(error, indices)| {
            all.extend(&indices);
            (error, all.len() - indices.len()..all.len())
        });
        Self {
            centre: bounds.centre(),
            radius: bounds.size().length() / 2.0,
            levels: levels.collect(),
        }
    }

    /// The simplest level that is off by at most `slack`.
    pub(super) fn level(&self, slack: f32) -> Range<usize> {
        self.levels
            .iter()
            .rfind(|(error, _)| *error <= slack)
            .unwrap_or(&self.levels[0])
            .1
            .clone()
    }
}

pub(super) fn slice(
    indices: &IndexBuffer<u32>,
    level: Range<usize>,
) -> Result<IndexBufferSlice<'_, u32>> {
    indices
        .slice(level)
        .context("a level lies outside its mesh")
}

/// The triangles themselves, and then simpler ones with the same outer edge, colours and shading.
pub(super) fn levels(
    vertices: &[Vertex],
    triangles: &[[u32; 3]],
    is_textured: bool,
) -> (Bounds, Vec<(f32, Vec<u32>)>) {
    let (remap, local) = compact(triangles);
    let used = || remap.iter().map(|&index| &vertices[index as usize]);
    let bounds = Bounds::around(used().map(|vertex| vertex.position)).unwrap_or(Bounds {
        min: Vec3::ZERO,
        max: Vec3::ZERO,
    });
    let positions: Vec<_> = used().map(|vertex| vertex.position.to_array()).collect();
    let attributes: Vec<_> = used()
        .flat_map(
            |&Vertex {
                 normal,
                 uvs: [uv, _],
                 colour: [red, green, blue, _],
                 ..
             }| [normal.x, normal.y, normal.z, red, green, blue, uv.x, uv.y],
        )
        .map(|value| if value.is_finite() { value } else { 0.0 })
        .collect();
    // How many metres a difference of one is worth. The library counts in the mesh's own widths.
    let uv = if is_textured { 1.0 } else { 0.0 };
    let weights = [0.12, 0.12, 0.12, 0.7, 0.7, 0.7, uv, uv]
        .map(|metres| metres / bounds.size().max_element().max(0.01));
    let options = SimplifyOptions::LockBorder
        | SimplifyOptions::ErrorAbsolute
        | SimplifyOptions::Prune
        | SimplifyOptions::Permissive;
    let mut levels = vec![(0.0, local)];
    let locks = vec![false; positions.len()];
    for error in ERRORS {
        let last = &levels[levels.len() - 1].1;
        let simpler = simplify_with_attributes_and_locks_decoder(
            last,
            &positions,
            &attributes,
            &weights,
            size_of_val(&weights),
            &locks,
            0,
            error,
            options,
            None,
        );
        if (simpler.len() as f32) < WORTHWHILE * last.len() as f32 {
            levels.push((error, simpler));
        }
    }
    levels
        .iter_mut()
        .flat_map(|(_, indices)| indices)
        .for_each(|index| *index = remap[*index as usize]);
    (bounds, levels)
}

/// The vertices that some triangles use, and the triangles in terms of that list.
fn compact(triangles: &[[u32; 3]]) -> (Vec<u32>, Vec<u32>) {
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    let local = triangles
        .as_flattened()
        .iter()
        .map(|index| used.partition_point(|known| known < index) as u32)
        .collect();
    (used, local)
}

/// Several pieces' vertices and triangles as one list of each.
pub(super) fn joined<'a>(
    pieces: impl IntoIterator<Item = &'a Piece>,
) -> (Vec<Vertex>, Vec<[u32; 3]>) {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for piece in pieces {
        triangles.extend(
            piece
                .triangles
                .iter()
                .map(|corners| corners.map(|index| index + vertices.len() as u32)),
        );
        vertices.extend(&piece.vertices);
    }
    (vertices, triangles)
}

pub(super) fn has_facets(vertices: &[Vertex]) -> bool {
    vertices.iter().any(|vertex| vertex.normal == Vec3::ZERO)
}
