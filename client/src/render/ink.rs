//! Draws outlines. They are found in the picture, so they have one width on every shape: a hull
//! scaled up behind a model has none at all around the tip of a barrel.

use anyhow::Result;
use glium::uniforms::{MagnifySamplerFilter, MinifySamplerFilter};
use glium::{
    Blend, BlendingFunction, DrawParameters, LinearBlendingFactor, Program, Surface, uniform,
};

use super::Gl;
use super::pass::{cover, program, sources};
use super::targets::Targets;

/// Lines are one pixel wider for each this many pixels of a view's diagonal.
const PIXELS_PER_WIDTH: f32 = 560.0;

pub(super) struct Ink(Program);

impl Ink {
    pub(super) fn new(gl: &Gl) -> Result<Self> {
        program(gl, sources!("screen", "ink")).map(Self)
    }

    pub(super) fn draw(&self, surface: &mut impl Surface, targets: &Targets) -> Result<()> {
        let (width, height) = targets.size();
        let line_width = ((width as f32).hypot(height as f32) / PIXELS_PER_WIDTH)
            .round()
            .max(2.0);
        let shape = targets
            .shape
            .sampled()
            .magnify_filter(MagnifySamplerFilter::Nearest)
            .minify_filter(MinifySamplerFilter::Nearest);
        let parameters = DrawParameters {
            blend: Blend {
                color: BlendingFunction::Addition {
                    source: LinearBlendingFactor::DestinationColor,
                    destination: LinearBlendingFactor::Zero,
                },
                ..Blend::default()
            },
            ..DrawParameters::default()
        };
        cover(
            surface,
            &self.0,
            &uniform! { shapes: shape, line_width: line_width },
            &parameters,
        )
    }
}
