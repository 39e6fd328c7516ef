//! What the passes have in common: shader programs, depth testing and culling.

use anyhow::{Context, Result};
use glam::{Mat4, Vec3, Vec4};
use glium::draw_parameters::BackfaceCullingMode;
use glium::index::{NoIndices, PrimitiveType};
use glium::program::ProgramCreationInput;
use glium::uniforms::{UniformValue, Uniforms};
use glium::vertex::{EmptyVertexAttributes, PerInstance};
use glium::{Depth, DepthTest, DrawParameters, Program, Surface, Vertex, VertexBuffer};

use super::{Gl, Quality};

/// The sources of a program: `shaders/NAME.glsl` for each name, one after the other.
macro_rules! sources {
    ($($name:literal),+) => { &[$(include_str!(concat!("shaders/", $name, ".glsl"))),+] };
}
pub(super) use sources;

/// A program that starts with `lighting.glsl`.
pub(super) fn lit_program(gl: &Gl, quality: Quality, own: &[&str]) -> Result<Program> {
    program(
        gl,
        &[
            &[quality.definitions()][..],
            sources!("volume", "lighting"),
            own,
        ]
        .concat(),
    )
}

/// Compiles the sources twice: with `VERTEX` defined, and with `FRAGMENT`.
pub(super) fn program(gl: &Gl, sources: &[&str]) -> Result<Program> {
    let stage = |name: &str, direction: &str| {
        format!(
            "#version 330 core\n#define {name}\n#define between {direction}\n{}",
            sources.concat()
        )
    };
    let input = ProgramCreationInput::SourceCode {
        vertex_shader: &stage("VERTEX", "out"),
        fragment_shader: &stage("FRAGMENT", "in"),
        tessellation_control_shader: None,
        tessellation_evaluation_shader: None,
        geometry_shader: None,
        transform_feedback_varyings: None,
        // The last pass encodes sRGB itself, so OpenGL must not do it again.
        outputs_srgb: true,
        uses_point_size: false,
    };
    Program::new(gl, input).context("the graphics driver refused a shader")
}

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

/// Runs a program that starts with `screen.glsl` on every pixel.
pub(super) fn cover(
    surface: &mut impl Surface,
    program: &Program,
    uniforms: &impl Uniforms,
    parameters: &DrawParameters,
) -> Result<()> {
    let (corners, triangle) = (
        EmptyVertexAttributes { len: 3 },
        NoIndices(PrimitiveType::TrianglesList),
    );
    Ok(surface.draw(corners, triangle, program, uniforms, parameters)?)
}

/// The four sides of what a projection sees.
pub(super) struct Frustum([Vec4; 4]);

impl Frustum {
    pub(super) fn of(world_to_clip: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    pub(super) fn touches(&self, centre: Vec3, radius: f32) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }
}

/// A buffer whose elements are copies of a mesh, not its vertices.
pub(super) fn instances<T: Vertex>(buffer: &VertexBuffer<T>) -> Result<PerInstance<'_>> {
    buffer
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
