//! Draws particles. They are opaque, so they need no sorting, and are lit like anything else.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3};

use glium::uniforms::Uniforms;
use glium::{Surface, implement_vertex};
use treadfall_shared::content::ParticleShape;

use super::device::{Shader, shader};
use super::pass::{sided, solid};
use super::viewpoint::Viewpoint;
use crate::scene::Puff;

const PUFF: Shader = shader!("camera", "solid", "puff");
const PROBE: Shader = shader!("camera", "volume", "probe");

/// A spark is as long as its path in this many seconds.
const STREAK: f32 = 0.03;
/// Anything with a smaller radius than this many pixels is left out.
const SMALLEST: f32 = 0.5;

#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 3],
    place: [f32; 2],
    colour: [f32; 3],
    glow: [f32; 3],
    /// Its heat, its spin in radians, and its shape.
    traits: [f32; 3],
}
implement_vertex!(Vertex, position, place, colour, glow, traits);

pub(super) fn draw(surface: &mut impl Surface, view: &Viewpoint, puffs: &[Puff]) -> Result<()> {
    let all = puffs
        .iter()
        .copied()
        .chain(view.scene.weather(view.camera.eye));
    draw_all(surface, view, all, &PUFF, view)
}

/// Draws a ball for each baked cell in front of the camera, from the finest volume there.
pub(super) fn draw_probes(
    surface: &mut impl Surface,
    view: &Viewpoint,
    light: &impl Uniforms,
) -> Result<()> {
    const REACH_IN_CELLS: f32 = 12.0;
    let focus = view.camera.eye + view.camera.forward * 6.0;
    let mut volumes = view
        .scene
        .ambience
        .now
        .iter()
        .flat_map(|baked| &baked.volumes);
    let balls = volumes
        .find(|volume| volume.cover(focus.into()) > 0.0)
        .into_iter()
        .flat_map(|volume| {
            let size = volume.grid.cell.max_element();
            let centres = (0..volume.grid.count())
                .filter(|&cell| !volume.is_buried(cell))
                .map(|cell| Vec3::from(volume.grid.centre(cell)));
            // The shader finds the cell by the colour.
            centres
                .filter(move |centre| centre.distance(focus) < REACH_IN_CELLS * size)
                .map(move |centre| Puff {
                    position: centre,
                    colour: centre,
                    radius: 0.07 * size,
                    ..Puff::default()
                })
        });
    draw_all(surface, view, balls, &PROBE, light)
}

fn draw_all(
    surface: &mut impl Surface,
    view: &Viewpoint,
    puffs: impl Iterator<Item = Puff>,
    shader: &Shader,
    uniforms: &impl Uniforms,
) -> Result<()> {
    let mut seen: Vec<_> = puffs
        .filter(|puff| {
            view.lens.sees(puff.position, puff.radius)
                && puff.radius > SMALLEST * view.pixel_at(puff.position)
        })
        .collect();

    // The nearest go first, to hide the rest before those are shaded.
    seen.sort_by_cached_key(|puff| puff.position.distance_squared(view.camera.eye).to_bits());
    view.device.count(|load| load.particles += seen.len());
    let vertices: Vec<_> = seen.iter().flat_map(|puff| square(puff, view)).collect();
    view.device
        .draw_once(surface, &vertices, shader, uniforms, &sided(solid(), true))
}

/// Two triangles that face the camera.
fn square(puff: &Puff, view: &Viewpoint) -> [Vertex; 6] {
    let (to_eye, range) = (view.camera.eye - puff.position).normalize_and_length();
    let [right, up] = view.axes;
    // It shrinks away as the camera comes close, rather than fill the picture.
    let radius = puff.radius * ((range - puff.radius - 1.0) / 4.0).clamp(0.0, 1.0);
    // It stands at the front of its sphere, so that the ground does not cut it in half.
    let front = puff.position + to_eye * radius * 0.7;
    let path = Vec2::new(puff.velocity.dot(right), puff.velocity.dot(up)) * STREAK;
    let (spin, length) = if puff.shape == ParticleShape::Spark {
        (path.to_angle(), radius + path.length())
    } else {
        (puff.spin * TAU, radius)
    };
    let turn = Vec2::from_angle(spin);
    [
        [-1.0, -1.0],
        [1.0, -1.0],
        [1.0, 1.0],
        [-1.0, -1.0],
        [1.0, 1.0],
        [-1.0, 1.0],
    ]
    .map(|place| {
        let offset = turn.rotate(Vec2::from(place) * Vec2::new(length, radius));
        Vertex {
            position: (front + right * offset.x + up * offset.y).into(),
            place,
            colour: puff.colour.into(),
            glow: puff.glow.into(),
            traits: [puff.heat, spin, f32::from(puff.shape as u8)],
        }
    })
}
