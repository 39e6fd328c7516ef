//! Draws particles. Puffs are opaque, so they need no sorting; glows only add light.

use anyhow::Result;
use glam::Vec3;
use glium::index::{NoIndices, PrimitiveType};
use glium::vertex::EmptyVertexAttributes;
use glium::{
    Blend, BlendingFunction, Depth, DepthTest, DrawParameters, LinearBlendingFactor, Program,
    Surface, VertexBuffer, implement_vertex,
};

use super::lighting::Lighting;
use super::pass::{instances, lit_program, solid, sources};
use super::{Gl, Quality};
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
    probes: Batch,
}

impl Puffs {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        Ok(Self {
            puffs: Batch {
                program: lit_program(gl, quality, sources!("sprite", "puff"))?,
                sprites: None,
            },
            probes: Batch {
                program: lit_program(gl, quality, sources!("sprite", "probe"))?,
                sprites: None,
            },
            glows: Batch {
                program: lit_program(gl, quality, sources!("sprite", "glow"))?,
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

    /// Draws a ball for each baked cell around `focus`, from the finest volume there.
    pub(super) fn draw_probes(
        &mut self,
        gl: &Gl,
        surface: &mut impl Surface,
        lighting: &Lighting,
        focus: Vec3,
    ) -> Result<()> {
        const REACH_IN_CELLS: f32 = 12.0;
        let mut volumes = lighting
            .scene
            .ambience
            .now
            .iter()
            .flat_map(|baked| &baked.volumes);
        let volume = volumes.find(|volume| volume.cover(focus.into()) > 0.0);
        let balls = volume.into_iter().flat_map(|volume| {
            let size = volume.grid.cell.max_element();
            let centres = (0..volume.grid.count())
                .filter(|&cell| !volume.is_buried(cell))
                .map(|cell| Vec3::from(volume.grid.centre(cell)));
            centres
                .filter(move |centre| centre.distance(focus) < REACH_IN_CELLS * size)
                .map(move |centre| Sprite::new(centre, 0.07 * size, Vec3::ONE))
        });
        self.probes.upload(gl, balls)?;
        self.probes.draw(surface, lighting, &solid())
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
