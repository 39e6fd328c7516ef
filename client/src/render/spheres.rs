//! Draws what spreads around a point, such as a light or a stain, on just the pixels that it can reach.

use anyhow::{Context, Result};
use glam::Vec3;
use glium::index::{NoIndices, PrimitiveType};
use glium::uniforms::Uniforms;
use glium::vertex::EmptyVertexAttributes;
use glium::{DrawParameters, Surface, VertexBuffer, implement_vertex};

use super::device::Shader;
use super::pass::instances;
use super::viewpoint::Viewpoint;

/// As `around.glsl` reads it.
#[derive(Clone, Copy)]
pub(super) struct Sphere {
    sphere: [f32; 4],
    corners: [f32; 4],
    colour: [f32; 3],
    pub(super) beam: [f32; 3],
    pub(super) depth: f32,
}
implement_vertex!(Sphere, sphere, corners, colour, beam, depth);

impl Sphere {
    /// Its depth is that of its far side. `None` if it is out of sight.
    pub(super) fn new(view: &Viewpoint, centre: Vec3, radius: f32, colour: Vec3) -> Option<Self> {
        view.lens.sees(centre, radius).then(|| {
            let [low, high] = view.box_around(centre, radius);
            Self {
                sphere: centre.extend(radius).into(),
                corners: [low.x, low.y, high.x, high.y],
                colour: colour.into(),
                beam: [0.0; 3],
                depth: view.depth_beyond(centre, radius),
            }
        })
    }

    /// Shrinks its box to fit, when it is squashed to this share of its height.
    pub(super) fn squashed(mut self, view: &Viewpoint, share: f32) -> Self {
        let centre = Vec3::from_slice(&self.sphere);
        let radius = self.sphere[3];
        let ahead = Vec3::Y.cross(view.axes[0]);
        let ends = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|[along, up]| {
            view.lens.world_to_clip
                * (centre + (ahead * along + Vec3::Y * up * share) * radius).extend(1.0)
        });
        if ends.iter().all(|end| end.w > 0.0) {
            let heights = ends.map(|end| end.y / end.w);
            self.corners[1] = self.corners[1].max(heights.into_iter().fold(f32::MAX, f32::min));
            self.corners[3] = self.corners[3].min(heights.into_iter().fold(f32::MIN, f32::max));
        }
        self
    }
}

pub(super) fn draw(
    surface: &mut impl Surface,
    view: &Viewpoint,
    spheres: impl Iterator<Item = Sphere>,
    shader: &Shader,
    uniforms: &impl Uniforms,
    parameters: &DrawParameters,
) -> Result<()> {
    let spheres: Vec<_> = spheres.collect();
    if spheres.is_empty() {
        return Ok(());
    }
    let buffer = VertexBuffer::new(&view.device.gl, &spheres)?;
    let whole = buffer.slice(..).context("a buffer holds itself")?;
    let mesh = (
        (EmptyVertexAttributes { len: 4 }, instances(&whole)?),
        NoIndices(PrimitiveType::TriangleStrip),
        2 * spheres.len(),
    );
    view.device.draw(
        surface,
        mesh,
        &*view.device.program(shader, &[])?,
        uniforms,
        parameters,
    )
}
