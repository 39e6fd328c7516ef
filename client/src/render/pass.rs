//! What the passes have in common: ways of drawing, and of sampling.

use anyhow::{Context, Result};
use glium::draw_parameters::BackfaceCullingMode;
use glium::uniforms::{
    MagnifySamplerFilter, MinifySamplerFilter, Sampler, SamplerWrapFunction, UniformValue, Uniforms,
};
use glium::vertex::{PerInstance, VertexBufferSlice};
use glium::{
    Blend, BlendingFunction, Depth, DepthTest, DrawParameters, LinearBlendingFactor, Texture2d,
    Vertex,
};

/// For opaque things.
pub(super) fn solid() -> DrawParameters<'static> {
    DrawParameters {
        depth: Depth {
            test: DepthTest::IfLess,
            write: true,
            ..Depth::default()
        },
        backface_culling: BackfaceCullingMode::CullClockwise,
        ..DrawParameters::default()
    }
}

pub(super) fn sided(parameters: DrawParameters, is_double_sided: bool) -> DrawParameters {
    let backface_culling = if is_double_sided {
        BackfaceCullingMode::CullingDisabled
    } else {
        parameters.backface_culling
    };
    DrawParameters {
        backface_culling,
        ..parameters
    }
}

/// Draws where `test` passes, and hides nothing.
pub(super) fn tested(test: DepthTest) -> DrawParameters<'static> {
    DrawParameters {
        depth: Depth {
            test,
            ..Depth::default()
        },
        ..DrawParameters::default()
    }
}

pub(super) fn adding(test: DepthTest) -> DrawParameters<'static> {
    blending(test, LinearBlendingFactor::One, LinearBlendingFactor::One)
}

pub(super) fn multiplying(test: DepthTest) -> DrawParameters<'static> {
    blending(
        test,
        LinearBlendingFactor::DestinationColor,
        LinearBlendingFactor::Zero,
    )
}

fn blending(
    test: DepthTest,
    source: LinearBlendingFactor,
    destination: LinearBlendingFactor,
) -> DrawParameters<'static> {
    let function = BlendingFunction::Addition {
        source,
        destination,
    };
    DrawParameters {
        blend: Blend {
            color: function,
            alpha: function,
            ..Blend::default()
        },
        ..tested(test)
    }
}

pub(super) fn blended(image: &Texture2d) -> Sampler<'_, Texture2d> {
    image
        .sampled()
        .wrap_function(SamplerWrapFunction::Clamp)
        .minify_filter(MinifySamplerFilter::Linear)
}

pub(super) fn exact(image: &Texture2d) -> Sampler<'_, Texture2d> {
    blended(image)
        .minify_filter(MinifySamplerFilter::Nearest)
        .magnify_filter(MagnifySamplerFilter::Nearest)
}

/// Elements that are copies of a mesh, not its vertices.
pub(super) fn instances<'a, T: Vertex>(
    slice: &'a VertexBufferSlice<'a, T>,
) -> Result<PerInstance<'a>> {
    slice
        .per_instance()
        .ok()
        .context("the graphics driver cannot draw instances")
}

/// The uniforms that several draws share, and those of one.
pub(super) fn both(shared: &impl Uniforms, own: impl Uniforms) -> impl Uniforms {
    Both(shared, own)
}

struct Both<'a, A, B>(&'a A, B);

impl<A: Uniforms, B: Uniforms> Uniforms for Both<'_, A, B> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        self.0.visit_values(&mut set);
        self.1.visit_values(set);
    }
}
