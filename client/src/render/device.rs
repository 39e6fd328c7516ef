//! The OpenGL context: it compiles each variant of a shader when that is first needed, and counts draws.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::{Context, Result};
use glium::index::{IndicesSource, NoIndices, PrimitiveType};
use glium::program::ProgramCreationInput;
use glium::uniforms::Uniforms;
use glium::vertex::{EmptyVertexAttributes, MultiVerticesSource};
use glium::{DrawParameters, Program, Surface, Vertex, VertexBuffer};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Gl, Quality};

/// Sources that are compiled twice: with `VERTEX` defined, and with `FRAGMENT`.
pub(super) struct Shader {
    pub(super) name: &'static str,
    pub(super) sources: &'static [&'static str],
}

/// `shaders/NAME.glsl` for each name, one after the other.
macro_rules! shader {
    ($($name:literal),+) => {
        $crate::render::device::Shader {
            name: concat!($($name, " "),+),
            sources: &[$(include_str!(concat!("shaders/", $name, ".glsl"))),+],
        }
    };
}
pub(super) use shader;

/// Names to define or not. Software renderers run both sides of a branch, so what a draw has no use for
/// is left out of its shader.
pub(super) type Features<'a> = &'a [(&'static str, bool)];

/// What the last frame took, over all its views and passes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Workload {
    pub draw_calls: usize,
    pub triangles: usize,
    pub lights: usize,
    pub particles: usize,
}

pub(super) struct Device {
    pub(super) gl: Gl,
    pub(super) quality: Quality,
    pub(super) shows_light_alone: bool,
    pub(super) has_sun: bool,
    pub(super) workload: Cell<Workload>,
    programs: RefCell<FxHashMap<Vec<&'static str>, Rc<Program>>>,
}

impl Device {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Self {
        Self {
            gl: Rc::clone(gl),
            quality,
            shows_light_alone: false,
            has_sun: true,
            workload: Cell::default(),
            programs: RefCell::default(),
        }
    }

    pub(super) fn program(&self, shader: &Shader, features: Features) -> Result<Rc<Program>> {
        let plain = [
            ("LIGHT_ALONE", self.shows_light_alone),
            ("SUNLESS", !self.has_sun),
        ];
        let defined = features
            .iter()
            .chain(&plain)
            .filter(|(_, is_on)| *is_on)
            .map(|&(name, _)| name);
        let key: Vec<_> = [shader.name].into_iter().chain(defined).collect();
        if let Some(program) = self.programs.borrow().get(&key) {
            return Ok(Rc::clone(program));
        }
        let program = Rc::new(self.compile(shader, &key[1..])?);
        self.programs.borrow_mut().insert(key, Rc::clone(&program));
        Ok(program)
    }

    pub(super) fn draw<'a, 'b>(
        &self,
        surface: &mut impl Surface,
        (vertices, indices, triangles): (
            impl MultiVerticesSource<'a>,
            impl Into<IndicesSource<'b>>,
            usize,
        ),
        program: &Program,
        uniforms: &impl Uniforms,
        parameters: &DrawParameters,
    ) -> Result<()> {
        self.count(|load| {
            (load.draw_calls, load.triangles) = (load.draw_calls + 1, load.triangles + triangles)
        });
        Ok(surface.draw(vertices, indices, program, uniforms, parameters)?)
    }

    /// Each three vertices are a triangle, and are used for this one draw.
    pub(super) fn draw_once(
        &self,
        surface: &mut impl Surface,
        vertices: &[impl Vertex],
        shader: &Shader,
        uniforms: &impl Uniforms,
        parameters: &DrawParameters,
    ) -> Result<()> {
        if vertices.is_empty() {
            return Ok(());
        }
        let buffer = VertexBuffer::new(&self.gl, vertices)?;
        let mesh = (
            &buffer,
            NoIndices(PrimitiveType::TrianglesList),
            vertices.len() / 3,
        );
        self.draw(
            surface,
            mesh,
            &*self.program(shader, &[])?,
            uniforms,
            parameters,
        )
    }

    /// Runs a shader that has `screen.glsl` on every pixel.
    pub(super) fn cover(
        &self,
        surface: &mut impl Surface,
        (shader, features): (&Shader, Features),
        uniforms: &impl Uniforms,
        parameters: &DrawParameters,
    ) -> Result<()> {
        let triangle = (
            EmptyVertexAttributes { len: 3 },
            NoIndices(PrimitiveType::TrianglesList),
            1,
        );
        self.draw(
            surface,
            triangle,
            &*self.program(shader, features)?,
            uniforms,
            parameters,
        )
    }

    pub(super) fn count(&self, add: impl FnOnce(&mut Workload)) {
        let mut workload = self.workload.get();
        add(&mut workload);
        self.workload.set(workload);
    }

    fn compile(&self, shader: &Shader, defined: &[&str]) -> Result<Program> {
        let definitions: String = defined
            .iter()
            .map(|name| format!("#define {name}\n"))
            .collect();
        let sources = shader.sources.concat();
        let stage = |name: &str, direction: &str| {
            format!(
                "#version 330 core\n#define {name}\n#define between {direction}\n{definitions}{sources}"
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
        Program::new(&self.gl, input).with_context(|| {
            format!(
                "the graphics driver refused the shader of {}",
                shader.name.trim()
            )
        })
    }
}
