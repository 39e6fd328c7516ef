//! Draws the terrain, in square chunks that are culled, and coarser when they are far away.

use anyhow::Result;
use glam::{FloatExt, USizeVec2};
use glium::index::PrimitiveType;
use glium::uniforms::{Sampler, Uniforms};
use glium::{IndexBuffer, Program, Surface, Texture2d, VertexBuffer, implement_vertex, uniform};
use treadfall_shared::arena::{Arena, Bounds, Heightmap};

use super::detail::{self, Chunk};
use super::device::{Device, Shader, shader};
use super::pass::{both, solid};
use super::shadows::DEPTH;
use super::soil::Soil;
use super::viewpoint::{Lens, Viewpoint};
use super::{Gl, Quality};

const GROUND: Shader = shader!("camera", "solid", "ground");

/// Cells along a chunk's side, and along a square's at each level.
const CHUNK: usize = 24;
const STRIDES: [usize; 4] = [1, 2, 4, 8];
/// Even level ground loses its colours when it is coarse: this share of a square's side counts as error.
const BLURRING: f32 = 0.03;

#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// Paleness and digging, as [`Soil`] gives them.
    soil: [f32; 2],
}
implement_vertex!(Vertex, position, normal, soil);

pub(super) struct Ground {
    vertices: VertexBuffer<Vertex>,
    indices: IndexBuffer<u32>,
    chunks: Vec<Chunk>,
}

impl Ground {
    pub(super) fn of(gl: &Gl, arena: &Arena, heightmap: &Heightmap) -> Result<Self> {
        let soil = Soil::new(arena, heightmap);
        let cells = USizeVec2::from(heightmap.cells());
        let vertex = |USizeVec2 { x, y: z }| {
            let position = heightmap.sample(x, z);
            Vertex {
                position: position.into(),
                normal: heightmap.normal(x, z).into(),
                soil: [soil.paleness(position), soil.digging(position)],
            }
        };
        let vertices: Vec<_> = Area([USizeVec2::ZERO, cells])
            .samples()
            .map(vertex)
            .collect();
        let mut indices = Vec::new();
        let chunks = Area([USizeVec2::ZERO, cells])
            .squares(CHUNK)
            .filter_map(|area| {
                let bounds = Bounds::around(area.samples().map(|at| heightmap.sample(at.x, at.y)))?;
                Some(Chunk::new(
                    bounds,
                    STRIDES.map(|stride| area.level(heightmap, stride)),
                    &mut indices,
                ))
            });
        Ok(Self {
            chunks: chunks.collect(),
            vertices: VertexBuffer::immutable(gl, &vertices)?,
            indices: IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &indices)?,
        })
    }

    pub(super) fn draw(
        &self,
        surface: &mut impl Surface,
        view: &Viewpoint,
        grain: Sampler<Texture2d>,
    ) -> Result<()> {
        let arena = &view.scene.setting.arena;
        let colours = &arena.map().palette;
        let own = uniform! {
            grain: grain,
            floor_radius: arena.ring().map_or(1e6, |ring| ring.radius),
            crest: colours.crest.to_array(),
            hollow: colours.hollow.to_array(),
            foxhole: colours.foxhole.to_array(),
            cliff: colours.cliff.to_array(),
            strata: colours.strata.to_array(),
        };
        self.draw_chunks(
            view.device,
            surface,
            &view.lens,
            &*view.device.program(
                &GROUND,
                &[("FINE_GRAIN", view.device.quality > Quality::Low)],
            )?,
            &both(view, own),
        )
    }

    pub(super) fn draw_depth(
        &self,
        device: &Device,
        surface: &mut impl Surface,
        lens: &Lens,
    ) -> Result<()> {
        let uniforms = uniform! { world_to_clip: lens.world_to_clip.to_cols_array_2d() };
        self.draw_chunks(
            device,
            surface,
            lens,
            &*device.program(&DEPTH, &[])?,
            &uniforms,
        )
    }

    fn draw_chunks(
        &self,
        device: &Device,
        surface: &mut impl Surface,
        lens: &Lens,
        program: &Program,
        uniforms: &impl Uniforms,
    ) -> Result<()> {
        let mut seen: Vec<_> = self
            .chunks
            .iter()
            .filter_map(|chunk| Some((chunk, lens.slack_at(chunk.centre, chunk.radius)?)))
            .collect();
        seen.sort_by(|a, b| a.1.total_cmp(&b.1));
        for level in seen.into_iter().map(|(chunk, slack)| chunk.level(slack)) {
            let mesh = (
                &self.vertices,
                detail::slice(&self.indices, level.clone())?,
                level.len() / 3,
            );
            device.draw(surface, mesh, program, uniforms, &solid())?;
        }
        Ok(())
    }
}

/// The samples from one corner of a rectangle to the other.
#[derive(Clone, Copy)]
struct Area([USizeVec2; 2]);

impl Area {
    fn samples(self) -> impl Iterator<Item = USizeVec2> {
        let [min, max] = self.0;
        (min.x..=max.x).flat_map(move |x| (min.y..=max.y).map(move |z| USizeVec2::new(x, z)))
    }

    fn squares(self, side: usize) -> impl Iterator<Item = Self> {
        let [min, max] = self.0;
        let corners = (min.x..max.x).step_by(side).flat_map(move |x| {
            (min.y..max.y)
                .step_by(side)
                .map(move |z| USizeVec2::new(x, z))
        });
        corners.map(move |corner| Self([corner, (corner + side).min(max)]))
    }

    /// Its error and its triangles. A square at the edge is a fan to every sample along that edge, so that
    /// chunks meet with no crack, whatever their levels.
    fn level(self, heightmap: &Heightmap, stride: usize) -> (f32, Vec<u32>) {
        let number = |at: USizeVec2| (at.x * (heightmap.cells()[1] + 1) + at.y) as u32;
        let is_on_edge = |at: USizeVec2| self.0.iter().any(|corner| corner.cmpeq(at).any());
        let (mut error, mut indices) = (0.0_f32, Vec::new());
        for square in self.squares(stride) {
            let rim: Vec<_> = square
                .rim()
                .filter(|&at| square.is_corner(at) || is_on_edge(at))
                .map(number)
                .collect();
            if let [a, b, c, d] = rim[..] {
                indices.extend([a, b, d, b, c, d]);
            } else {
                let middle = number((square.0[0] + square.0[1]) / 2);
                indices.extend(
                    rim.iter()
                        .zip(rim.iter().cycle().skip(1))
                        .flat_map(|(&a, &b)| [middle, a, b]),
                );
            }
            error = error.max(if stride > 1 {
                square.error(heightmap)
            } else {
                0.0
            });
        }
        (error, indices)
    }

    fn is_corner(self, at: USizeVec2) -> bool {
        (at.cmpeq(self.0[0]) | at.cmpeq(self.0[1])).all()
    }

    /// Anticlockwise, seen from above.
    fn rim(self) -> impl Iterator<Item = USizeVec2> {
        let ([min, max], at) = (self.0, USizeVec2::new);
        let out = (min.y..max.y)
            .map(move |z| at(min.x, z))
            .chain((min.x..max.x).map(move |x| at(x, max.y)));
        out.clone().chain(out.map(move |sample| min + max - sample))
    }

    /// How far the ground is from a sheet between the corners.
    fn error(self, heightmap: &Heightmap) -> f32 {
        let [min, max] = self.0;
        let height = |x, z| heightmap.sample(x, z).y;
        let gap = |at: USizeVec2| {
            let share = (at - min).as_vec2() / (max - min).as_vec2();
            let [near, far] =
                [min.y, max.y].map(|z| height(min.x, z).lerp(height(max.x, z), share.x));
            (near.lerp(far, share.y) - height(at.x, at.y)).abs()
        };
        let side = heightmap.sample(max.x, min.y).x - heightmap.sample(min.x, min.y).x;
        self.samples().map(gap).fold(BLURRING * side, f32::max)
    }
}
