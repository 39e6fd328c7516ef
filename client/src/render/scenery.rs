//! Draws a map's model, one call for each material, or else its collision mesh.

use anyhow::Result;
use glam::{Mat3, Mat4, Vec3};

use glium::index::PrimitiveType;
use glium::uniforms::{UniformValue, Uniforms};
use glium::{
    Blend, DrawParameters, IndexBuffer, Program, Surface, VertexBuffer, implement_vertex, uniform,
};
use treadfall_shared::content::{self, Alpha, Map, Material, Piece, Texture};

use super::lighting::Lighting;
use super::pass::{both, lit_program, program, sided, solid, sources};
use super::pictures::Pictures;
use super::{Gl, Quality};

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
    vertices: VertexBuffer<Vertex>,
    indices: IndexBuffer<u32>,
}

impl Batch {
    fn new<'a>(
        gl: &Gl,
        material: Material,
        pieces: impl IntoIterator<Item = &'a Piece>,
    ) -> Result<Self> {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for piece in pieces {
            indices.extend(
                piece
                    .triangles
                    .as_flattened()
                    .iter()
                    .map(|index| index + vertices.len() as u32),
            );
            vertices.extend(piece.vertices.iter().map(
                |&content::Vertex {
                     position,
                     normal,
                     uvs: [a, b],
                     colour,
                 }| Vertex {
                    position: position.into(),
                    normal: normal.into(),
                    uvs: [a.x, a.y, b.x, b.y],
                    tint: colour,
                },
            ));
        }
        let indices = IndexBuffer::immutable(gl, PrimitiveType::TrianglesList, &indices)?;
        Ok(Self {
            material,
            vertices: VertexBuffer::immutable(gl, &vertices)?,
            indices,
        })
    }
}

pub(super) struct Scenery {
    lit: Program,
    depth_only: Program,
    batches: Vec<Batch>,
    pictures: Pictures,
}

impl Scenery {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        Ok(Self {
            lit: lit_program(gl, quality, sources!("material", "scenery"))?,
            depth_only: program(gl, sources!("material", "scenery_depth"))?,
            batches: Vec::new(),
            pictures: Pictures::none(gl)?,
        })
    }

    pub(super) fn build(&mut self, gl: &Gl, map: &Map) -> Result<()> {
        let mut by_material = vec![Vec::new(); map.model.materials.len()];
        map.drawn()
            .for_each(|piece| by_material[piece.material].push(piece));
        let used = map
            .model
            .materials
            .iter()
            .zip(by_material)
            .filter(|(_, pieces)| !pieces.is_empty());
        self.batches = used
            .map(|(material, pieces)| Batch::new(gl, material.clone(), pieces))
            .collect::<Result<_>>()?;
        self.pictures = Pictures::of(gl, &map.model)?;
        Ok(())
    }

    /// Shows what collides in place of the model, each triangle in the colour of its surface.
    pub(super) fn build_collision(&mut self, gl: &Gl, map: &Map) -> Result<()> {
        let mut piece = Piece::default();
        for (number, (corners, surface)) in
            (0_u32..).zip(map.solids.iter().flat_map(|solids| solids.triangles()))
        {
            // Neighbours differ a little in shade, so that the triangles show.
            let shade = 0.8 + 0.2 * (number.wrapping_mul(2_654_435_761) >> 29) as f32 / 7.0;
            let colour = (map.surfaces.def(surface).colour * shade)
                .extend(1.0)
                .into();
            piece.vertices.extend(corners.map(|corner| content::Vertex {
                colour,
                ..content::Vertex::at(corner)
            }));
            piece
                .triangles
                .push([0, 1, 2].map(|corner| 3 * number + corner));
        }
        let material = Material {
            colour: Vec3::ONE.extend(1.0),
            is_double_sided: true,
            ..Material::default()
        };
        self.batches = (!piece.triangles.is_empty())
            .then(|| Batch::new(gl, material, [&piece]))
            .into_iter()
            .collect::<Result<_>>()?;
        Ok(())
    }

    pub(super) fn draw_opaque(
        &self,
        surface: &mut impl Surface,
        lighting: &Lighting,
    ) -> Result<()> {
        self.draw(surface, false, &self.lit, lighting, &solid())
    }

    /// These hide nothing, and so go on after everything that does.
    pub(super) fn draw_see_through(
        &self,
        surface: &mut impl Surface,
        lighting: &Lighting,
    ) -> Result<()> {
        let mut parameters = DrawParameters {
            blend: Blend::alpha_blending(),
            ..solid()
        };
        parameters.depth.write = false;
        self.draw(surface, true, &self.lit, lighting, &parameters)
    }

    pub(super) fn draw_depth(&self, surface: &mut impl Surface, world_to_clip: Mat4) -> Result<()> {
        self.draw(
            surface,
            false,
            &self.depth_only,
            &uniform! { world_to_clip: world_to_clip.to_cols_array_2d() },
            // The back of a face stops the sun, as it does in the bake.
            &sided(solid(), true),
        )
    }

    fn draw(
        &self,
        surface: &mut impl Surface,
        is_blended: bool,
        program: &Program,
        shared: &impl Uniforms,
        parameters: &DrawParameters,
    ) -> Result<()> {
        for batch in self
            .batches
            .iter()
            .filter(|batch| (batch.material.alpha == Alpha::Blend) == is_blended)
        {
            let parameters = sided(parameters.clone(), batch.material.is_double_sided);
            let uniforms = both(shared, MaterialUniforms(&batch.material, &self.pictures));
            surface.draw(
                &batch.vertices,
                &batch.indices,
                program,
                &uniforms,
                &parameters,
            )?;
        }
        Ok(())
    }
}

/// Those of `material.glsl`.
struct MaterialUniforms<'a>(&'a Material, &'a Pictures);

impl Uniforms for MaterialUniforms<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        let Self(material, pictures) = self;
        let has_normals = material
            .normal_map
            .is_some_and(|texture| pictures.has(texture));
        set("base_colour", UniformValue::Vec4(material.colour.into()));
        set(
            "gloss",
            UniformValue::Vec2([material.roughness, material.metalness]),
        );
        set(
            "emission",
            UniformValue::Vec3(
                material
                    .emission
                    .clamp(Vec3::ZERO, Vec3::splat(Material::BRIGHTEST))
                    .into(),
            ),
        );
        set(
            "normal_strength",
            UniformValue::Float(if has_normals {
                material.normal_strength
            } else {
                0.0
            }),
        );
        set(
            "cutoff",
            UniformValue::Float(if let Alpha::Mask(cutoff) = material.alpha {
                cutoff
            } else {
                -1.0
            }),
        );
        let maps: [(_, Option<Texture>); 3] = [
            (
                ["colour_map", "colour_placing", "colour_set"],
                material.colour_map,
            ),
            (
                ["normal_map", "normal_placing", "normal_set"],
                material.normal_map,
            ),
            (
                ["emission_map", "emission_placing", "emission_set"],
                material.emission_map,
            ),
        ];
        for ([map, placing, uv_set], texture) in maps {
            set(map, pictures.sampler(texture));
            set(
                placing,
                UniformValue::Mat3(
                    texture
                        .map_or(Mat3::IDENTITY, |texture| texture.transform.into())
                        .to_cols_array_2d(),
                ),
            );
            set(
                uv_set,
                UniformValue::Bool(texture.is_some_and(|texture| texture.uv_set == 1)),
            );
        }
    }
}
