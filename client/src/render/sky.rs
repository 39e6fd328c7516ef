//! Fills what nothing else has covered with the sky.

use anyhow::Result;
use glium::uniforms::Sampler;
use glium::{Depth, DepthTest, DrawParameters, Program, Surface, Texture2d, uniform};

use super::lighting::Lighting;
use super::pass::{cover, lit_program, sources};
use super::{Gl, Quality};

pub(super) struct Sky(Program);

impl Sky {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        lit_program(gl, quality, sources!("screen", "sky")).map(Self)
    }

    pub(super) fn draw(
        &self,
        surface: &mut impl Surface,
        lighting: &Lighting,
        grain: Sampler<Texture2d>,
    ) -> Result<()> {
        let depth = Depth {
            test: DepthTest::IfLessOrEqual,
            ..Depth::default()
        };
        let parameters = DrawParameters {
            depth,
            ..DrawParameters::default()
        };
        cover(
            surface,
            &self.0,
            &lighting.and(uniform! { grain: grain }),
            &parameters,
        )
    }
}
