//! Draws particles. Puffs are opaque, so they need no sorting; glows only add light.

use anyhow::Result;
use glam::Vec3;
use glium::index::{NoIndices, PrimitiveType};
use glium::vertex::EmptyVertexAttributes;
use glium::{
    Blend, BlendingFunction, Depth, DepthTest, DrawParameters, LinearBlendingFactor, Program,
    Surface, VertexBuffer, implement_vertex,
};

use super::Gl;
use super::lighting::Lighting;
use super::pass::{instances, program, solid, sources};
use crate::scene::Scene;

#[derive(Clone, Copy)]
struct Sprite {
    /// Centre and radius.
    sphere: [f32; 4],
    tint: [f32; 3],
    heat: f32,
    seed: f32,
}
implement_vertex!(Sprite, sphere, tint, heat, seed);

impl Sprite {
    fn new(position: Vec3, radius: f32, colour: Vec3) -> Self {
        Self {
            sphere: position.extend(radius).into(),
            tint: colour.into(),
            heat: 0.0,
            seed: 0.0,
        }
    }
}

struct Batch {
    program: Program,
    sprites: Option<VertexBuffer<Sprite>>,
}

impl Batch {
    fn upload(&mut self, gl: &Gl, sprites: impl Iterator<Item = Sprite>) -> Result<()> {
        let sprites: Vec<_> = sprites.collect();
        self.sprites = (!sprites.is_empty())
            .then(|| VertexBuffer::new(gl, &sprites))
            .transpose()?;
        Ok(())
    }

    fn draw(
        &self,
        surface: &mut impl Surface,
        lighting: &Lighting,
        parameters: &DrawParameters,
    ) -> Result<()> {
        let Some(sprites) = &self.sprites else {
            return Ok(());
        };
        let squares = (EmptyVertexAttributes { len: 4 }, instances(sprites)?);
        Ok(surface.draw(
            squares,
            NoIndices(PrimitiveType::TriangleStrip),
            &self.program,
            lighting,
            parameters,
        )?)
    }
}

pub(super) struct Puffs {
    puffs: Batch,
    glows: Batch,
}

impl Puffs {
    pub(super) fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            puffs: Batch {
                program: program(gl, sources!("lighting", "sprite", "puff"))?,
                sprites: None,
            },
            glows: Batch {
                program: program(gl, sources!("lighting", "sprite", "glow"))?,
                sprites: None,
            },
        })
    }

    /// Takes this frame's particles, for every view to share.
    pub(super) fn upload(&mut self, gl: &Gl, scene: &Scene) -> Result<()> {
        let puffs = scene.puffs().map(|puff| Sprite {
            heat: puff.heat,
            seed: puff.seed,
            ..Sprite::new(puff.position, puff.radius, puff.colour)
        });
        self.puffs.upload(gl, puffs)?;
        self.glows.upload(
            gl,
            scene
                .glows()
                .map(|glow| Sprite::new(glow.position, glow.radius, glow.colour)),
        )
    }

    pub(super) fn draw_puffs(&self, surface: &mut impl Surface, lighting: &Lighting) -> Result<()> {
        self.puffs.draw(surface, lighting, &solid())
    }

    pub(super) fn draw_glows(&self, surface: &mut impl Surface, lighting: &Lighting) -> Result<()> {
        let add = BlendingFunction::Addition {
            source: LinearBlendingFactor::One,
            destination: LinearBlendingFactor::One,
        };
        let parameters = DrawParameters {
            depth: Depth {
                test: DepthTest::IfLess,
                ..Depth::default()
            },
            blend: Blend {
                color: add,
                ..Blend::default()
            },
            ..DrawParameters::default()
        };
        self.glows.draw(surface, lighting, &parameters)
    }
}
