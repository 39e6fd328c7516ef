//! Darkens the map with wheels' tracks, before it is lit.

use anyhow::Result;

use glium::{DepthTest, Surface, implement_vertex};

use super::device::{Shader, shader};
use super::pass::multiplying;
use super::viewpoint::Viewpoint;
use crate::scene::Mark;

const TRACK: Shader = shader!("camera", "track");

/// Tracks fade away as a pixel grows to this many metres.
const COARSEST: f32 = 0.1;

#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 3],
    /// Across the tyre, along the mark, and its darkness.
    print: [f32; 3],
}
implement_vertex!(Vertex, position, print);

pub(super) fn draw(surface: &mut impl Surface, view: &Viewpoint) -> Result<()> {
    let quad = |Mark { corners, darkness }| {
        let darkness = darkness * (3.0 - 3.0 * view.pixel_at(corners[0]) / COARSEST).min(1.0);
        let corner = |index: usize| Vertex {
            position: corners[index].into(),
            print: [[1.0, -1.0][index % 2], (index / 2) as f32, darkness],
        };
        (darkness > 0.0 && view.lens.sees(corners[0], 3.0)).then(|| [0, 1, 2, 1, 3, 2].map(corner))
    };
    let vertices: Vec<_> = view.scene.marks().filter_map(quad).flatten().collect();
    view.device.draw_once(
        surface,
        &vertices,
        &TRACK,
        view,
        &multiplying(DepthTest::IfLess),
    )
}
