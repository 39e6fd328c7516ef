//! Draws a map's model, or else its collision mesh. Each material's triangles are cut into chunks, which
//! are culled and simplified one by one.

use anyhow::Result;
use glam::{Vec3, Vec4};
use glium::index::PrimitiveType;
use glium::uniforms::Uniforms;
use glium::{
    Blend, DepthTest, DrawParameters, IndexBuffer, Surface, VertexBuffer, implement_vertex, uniform,
};
use rayon::prelude::*;
use treadfall_shared::arena::{Arena, Bounds};
use treadfall_shared::content::{self, Alpha, Material, Piece};

use super::Gl;
use super::coat::{self, Coat};
use super::detail::{self, Chunk};
use super::device::{Device, Features, Shader, shader};
use super::pass::{both, sided, solid, tested};
use super::pictures::Pictures;
use super::shadows::DEPTH;
use super::viewpoint::{Lens, Viewpoint};

const SOLID: Shader = shader!("camera", "material", "solid", "scenery");
const SEE_THROUGH: Shader = shader!(
    "camera",
    "material",
    "volume",
    "daylight",
    "air",
    "lamp",
    "see_through",
    "scenery"
);
const CUT_OUT_DEPTH: Shader = shader!("camera", "material", "scenery");

/// A chunk is halved while it has more triangles than the first figure, or than the map has over the second.
const CHUNK_TRIANGLES: usize = 1500;
const CHUNKS: usize = 600;

#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uvs: [f32; 4],
    tint: [f32; 4],
}
implement_vertex!(Vertex, position, normal, uvs, tint);

struct Batch {
    material: Material,
    /// As `ink.glsl` numbers them.
    part: f32,
    has_facets: bool,
    vertices: VertexBuffer<Vertex>,
    indices: IndexBuffer<u32>,
    chunks: Vec<Chunk>,
}

#[derive(Default)]
pub(super) struct Scenery {
    batches: Vec<Batch>,
    pictures: Pictures,
}

impl Scenery {
    pub(super) fn of(gl: &Gl, arena: &Arena) -> Result<Self> {
        let model = &arena.map().model;
        let strewn = arena.strewn_pieces();
        let mut by_material = vec![Vec::new(); model.materials.len()];
        for piece in arena
            .map()
            .drawn()
            .chain(&strewn)
            .filter(|piece| !piece.triangles.is_empty())
        {
            by_material[piece.material].push(piece);
        }
        let most = CHUNK_TRIANGLES.max(
            by_material
                .iter()
                .flatten()
                .map(|piece| piece.triangles.len())
                .sum::<usize>()
                / CHUNKS,
        );
        let used = model
            .materials
            .iter()
            .zip(by_material)
            .filter(|(_, pieces)| !pieces.is_empty());
        let batches = used
            .enumerate()
            .map(|(number, (material, pieces))| Batch::new(gl, material, number, pieces, most));
        Ok(Self {
            batches: batches.collect::<Result<_>>()?,
            pictures: Pictures::of(gl, model),
        })
    }

    /// Each triangle is in the colour of its surface.
    pub(super) fn of_collision(gl: &Gl, arena: &Arena) -> Result<Self> {
        let mut piece = Piece::default();
        for (number, (corners, surface)) in
            (0_u32..).zip(arena.solids().iter().flat_map(|solids| solids.triangles()))
        {
            // Neighbours differ a little in shade, so that the triangles show.
            let shade = 0.8 + 0.2 * (number.wrapping_mul(2_654_435_761) >> 29) as f32 / 7.0;
            let colour = (arena.surface(surface).colour * shade).extend(1.0).into();
            piece.vertices.extend(corners.map(|corner| content::Vertex {
                colour,
                ..content::Vertex::at(corner)
            }));
            piece
                .triangles
                .push([0, 1, 2].map(|corner| 3 * number + corner));
        }
        let material = Material {
            is_double_sided: true,
            ..Material::plain("", Vec4::ONE)
        };
        let batch = (!piece.triangles.is_empty()).then(|| {
            Batch::new(
                gl,
                &material,
                0,
                vec![&piece],
                CHUNK_TRIANGLES.max(piece.triangles.len() / CHUNKS),
            )
        });
        Ok(Self {
            batches: batch.into_iter().collect::<Result<_>>()?,
            ..Self::default()
        })
    }

    pub(super) fn draw_opaque(&self, surface: &mut impl Surface, view: &Viewpoint) -> Result<()> {
        for (batch, chunk, slack) in self.seen(view, false) {
            batch.draw(
                surface,
                view,
                &self.pictures,
                chunk.level(slack),
                (&SOLID, &[], view),
                solid(),
            )?;
        }
        Ok(())
    }

    /// These hide nothing, and so go on after everything that does, the farthest first.
    pub(super) fn draw_see_through(
        &self,
        surface: &mut impl Surface,
        view: &Viewpoint,
        features: Features,
        light: &impl Uniforms,
    ) -> Result<()> {
        let parameters = DrawParameters {
            blend: Blend::alpha_blending(),
            depth: tested(DepthTest::IfLess).depth,
            ..solid()
        };
        for (batch, chunk, slack) in self.seen(view, true).into_iter().rev() {
            batch.draw(
                surface,
                view,
                &self.pictures,
                chunk.level(slack),
                (&SEE_THROUGH, features, light),
                parameters.clone(),
            )?;
        }
        Ok(())
    }

    pub(super) fn draw_depth(
        &self,
        device: &Device,
        surface: &mut impl Surface,
        lens: &Lens,
    ) -> Result<()> {
        for batch in self
            .batches
            .iter()
            .filter(|batch| batch.material.alpha != Alpha::Blend)
        {
            let coat = Coat::dull(&batch.material, &self.pictures);
            let program = match batch.material.alpha {
                Alpha::Opaque => device.program(&DEPTH, &[])?,
                _ => device.program(
                    &CUT_OUT_DEPTH,
                    &[&coat.features(false)[..], &[("DEPTH_ONLY", true)]].concat(),
                )?,
            };
            let own = uniform! { world_to_clip: lens.world_to_clip.to_cols_array_2d(), base_colour: batch.material.colour.to_array() };
            for level in batch
                .chunks
                .iter()
                .filter_map(|chunk| Some(chunk.level(lens.slack_at(chunk.centre, chunk.radius)?)))
            {
                let mesh = (
                    &batch.vertices,
                    detail::slice(&batch.indices, level.clone())?,
                    level.len() / 3,
                );
                // The back of a face stops the sun, as it does in the bake.
                device.draw(
                    surface,
                    mesh,
                    &program,
                    &both(&coat, own),
                    &sided(solid(), true),
                )?;
            }
        }
        Ok(())
    }

    /// Nearest first, each with how far off its model may be.
    fn seen(&self, view: &Viewpoint, is_blended: bool) -> Vec<(&Batch, &Chunk, f32)> {
        let batches = self
            .batches
            .iter()
            .filter(|batch| (batch.material.alpha == Alpha::Blend) == is_blended);
        let chunks = batches.flat_map(|batch| batch.chunks.iter().map(move |chunk| (batch, chunk)));
        let mut seen: Vec<_> = chunks
            .filter_map(|(batch, chunk)| {
                Some((
                    batch,
                    chunk,
                    view.lens.slack_at(chunk.centre, chunk.radius)?,
                ))
            })
            .collect();
        seen.sort_by_cached_key(|(_, chunk, _)| chunk.centre.distance(view.camera.eye).to_bits());
        seen
    }
}

impl Batch {
    fn new(
        gl: &Gl,
        material: &Material,
        number: usize,
        pieces: Vec<&Piece>,
        most: usize,
    ) -> Result<Self> {
        let (vertices, mut triangles) = detail::joined(pieces);
        let is_textured = material.colour_map.or(material.emission_map).is_some();
        let stretches = halved(&mut triangles, &vertices, most);
        let levels: Vec<_> = stretches
            .par_iter()
            .map(|triangles| detail::levels(&vertices, triangles, is_textured))
            .collect();
        let mut indices = Vec::new();
        let chunks = levels
            .into_iter()
            .map(|(bounds, levels)| Chunk::new(bounds, levels, &mut indices))
            .collect();
        let vertex = |content::Vertex {
                          position,
                          normal,
                          uvs: [a, b],
                          colour,
                      }| Vertex {
            position: position.into(),
            normal: normal.into(),
            uvs: [a.x, a.y, b.x, b.y],
            tint: colour,
        };
        Ok(Self {
            material: material.clone(),
            has_facets: detail::has_facets(&vertices),
            part: (3 + number % 125) as f32,
            vertices: VertexBuffer::immutable(
                gl,
                &vertices.into_iter().map(vertex).collect::<Vec<_>>(),
            )?,
            indices: IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &indices)?,
            chunks,
        })
    }

    fn draw(
        &self,
        surface: &mut impl Surface,
        view: &Viewpoint,
        pictures: &Pictures,
        level: std::ops::Range<usize>,
        (shader, features, shared): (&Shader, Features, &impl Uniforms),
        parameters: DrawParameters,
    ) -> Result<()> {
        if level.is_empty() {
            return Ok(());
        }
        let material = &self.material;
        let coat = Coat::new(&self.material, pictures, view);
        let program = view.device.program(
            shader,
            &[&coat.features(self.has_facets), features].concat(),
        )?;
        let own = uniform! { base_colour: material.colour.to_array(), gloss: coat::gloss(material), emission: coat::emission(material), part: self.part };
        let mesh = (
            &self.vertices,
            detail::slice(&self.indices, level.clone())?,
            level.len() / 3,
        );
        view.device.draw(
            surface,
            mesh,
            &program,
            &both(shared, both(&coat, own)),
            &sided(parameters, material.is_double_sided),
        )
    }
}

/// Cuts triangles across their length until no stretch has more than `most`.
fn halved<'a>(
    triangles: &'a mut [[u32; 3]],
    vertices: &[content::Vertex],
    most: usize,
) -> Vec<&'a [[u32; 3]]> {
    if triangles.len() <= most {
        return vec![triangles];
    }
    let middle = |corners: &[u32; 3]| {
        corners
            .iter()
            .map(|&index| vertices[index as usize].position)
            .sum::<Vec3>()
    };
    let axis = Bounds::around(triangles.iter().map(middle))
        .map_or(0, |bounds| bounds.size().max_position());
    let half = triangles.len() / 2;
    triangles.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (low, high) = triangles.split_at_mut(half);
    <[_; 2]>::from(rayon::join(
        || halved(low, vertices, most),
        || halved(high, vertices, most),
    ))
    .concat()
}
