//! Puts a finished view on the screen: smooths its edges, and turns its light into display colours.

use anyhow::Result;
use glium::uniforms::{MinifySamplerFilter, SamplerWrapFunction};
use glium::{DrawParameters, Program, Rect, Surface, uniform};

use super::pass::{cover, program, sources};
use super::targets::Targets;
use super::{Gl, Quality};

pub(super) struct Finish(Program);

impl Finish {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        program(
            gl,
            &[&[quality.definitions()][..], sources!("screen", "finish")].concat(),
        )
        .map(Self)
    }

    pub(super) fn draw(
        &self,
        screen: &mut impl Surface,
        targets: &Targets,
        place: Rect,
    ) -> Result<()> {
        let picture = targets
            .colour
            .sampled()
            .wrap_function(SamplerWrapFunction::Clamp)
            .minify_filter(MinifySamplerFilter::Linear);
        let parameters = DrawParameters {
            viewport: Some(place),
            ..DrawParameters::default()
        };
        cover(screen, &self.0, &uniform! { picture: picture }, &parameters)
    }
}
