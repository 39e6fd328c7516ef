//! Puts a lit view on the screen: blooms or blurs it, corrects its colour, and smooths its edges.

use anyhow::Result;
use glam::{FloatExt, UVec2, Vec2};
use glium::{DrawParameters, Rect, Surface, uniform};
use treadfall_shared::content::Post;

use super::Quality;
use super::device::{Device, Shader, shader};
use super::pass::{blended, exact};
use super::targets::Targets;

const BRIGHT: Shader = shader!("screen", "bright");
const BLUR: Shader = shader!("screen", "blur");
const FINISH: Shader = shader!("screen", "finish");
const SMOOTH: Shader = shader!("screen", "smooth");

/// Each blur's step, as a share of the view's diagonal. The second fills the gaps that the first leaves.
const BLUR_STEPS: [f32; 2] = [0.008, 0.0033];

/// With a `blur` of 1 the glow holds the whole picture, and takes its place.
pub(super) fn draw(
    device: &Device,
    screen: &mut impl Surface,
    targets: &Targets,
    post: &Post,
    blur: f32,
    place: Rect,
) -> Result<()> {
    let is_fine = device.quality > Quality::Low;
    let glow_weight = if is_fine { post.glow_weight } else { 0.0 }.lerp(1.0, blur);
    if glow_weight > 0.0 {
        make_glow(
            device,
            targets,
            post.bloom_threshold * (1.0 - 4.0 * blur).max(0.0),
        )?;
    }
    let uniforms = uniform! {
        picture: exact(&targets.colour),
        glow: blended(&targets.glows[0]),
        scene_weight: post.scene_weight * (1.0 - blur),
        glow_weight: glow_weight,
        exposure: (post.tint * post.exposure).to_array(),
        bleach: post.bleach,
        saturation: post.saturation,
        contrast: post.contrast,
    };
    let finish = (
        &FINISH,
        &[("GLOW", glow_weight > 0.0), ("BRIGHTNESS", is_fine)][..],
    );
    let placed = DrawParameters {
        viewport: Some(place),
        ..DrawParameters::default()
    };
    if !is_fine && targets.size() == UVec2::new(place.width, place.height) {
        return device.cover(screen, finish, &uniforms, &placed);
    }
    device.cover(
        &mut targets.shown.as_surface(),
        finish,
        &uniforms,
        &DrawParameters::default(),
    )?;
    device.cover(
        screen,
        (&SMOOTH, &[("SMOOTH_EDGES", is_fine)]),
        &uniform! { picture: blended(&targets.shown), pixels: exact(&targets.shown), pixel_size: targets.size().as_vec2().recip().to_array() },
        &placed,
    )
}

fn make_glow(device: &Device, targets: &Targets, threshold: f32) -> Result<()> {
    let [glow, spare] = &targets.glows;
    let whole = DrawParameters::default();
    let size = targets.size().as_vec2();
    device.cover(
        &mut glow.as_surface(),
        (&BRIGHT, &[]),
        &uniform! { picture: blended(&targets.colour), threshold: threshold },
        &whole,
    )?;
    for step in BLUR_STEPS {
        for (from, to, axis) in [(glow, spare, Vec2::X), (spare, glow, Vec2::Y)] {
            let uniforms = uniform! { picture: blended(from), stride: (axis * step * size.length() / size).to_array() };
            device.cover(&mut to.as_surface(), (&BLUR, &[]), &uniforms, &whole)?;
        }
    }
    Ok(())
}
