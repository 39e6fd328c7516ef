//! Fills what nothing else has covered with the sky.

use anyhow::Result;
use glam::Vec3;
use glium::uniforms::Sampler;
use glium::{DepthTest, Surface, Texture2d, uniform};

use super::device::{Shader, shader};
use super::lighting::Lighting;
use super::pass::{both, tested};
use super::targets::Targets;

const SKY: Shader = shader!("camera", "screen", "surfaces", "air", "ink", "sky");

pub(super) fn draw(
    surface: &mut impl Surface,
    lighting: &Lighting,
    targets: &Targets,
    grain: Sampler<Texture2d>,
) -> Result<()> {
    let sky = &lighting.view.scene.setting.arena.map().sky;
    let features = [
        ("CLOUDS", sky.clouds > 0.0),
        ("NIGHT", sky.stars > 0.0 || sky.aurora != Vec3::ZERO),
        lighting.line_features(),
    ];
    let own = uniform! {
        grain: grain,
        zenith: sky.zenith().to_array(),
        horizon: sky.horizon().to_array(),
        aurora: sky.aurora.to_array(),
        clouds: sky.clouds,
        stars: sky.stars,
    };
    lighting.view.device.cover(
        surface,
        (&SKY, &features),
        &both(
            lighting,
            both(&targets.surfaces(&targets.coarse_light), own),
        ),
        &tested(DepthTest::IfLessOrEqual),
    )
}
