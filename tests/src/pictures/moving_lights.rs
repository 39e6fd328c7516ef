//! Lights that are not baked, and the reflections that they reveal.

use glam::Vec3;
use image::{Rgb, RgbImage};
use treadfall::render::Quality;

use super::{Studio, linear, png};
use crate::harness::{Level, Scenario};

const DARK: &str = "sun.irradiance = [0, 0, 0]\nsky.radiance = [0, 0, 0]\npost.glow_weight = 0\n";
const ABOVE: Vec3 = Vec3::new(0.0, 6.0, 0.01);

fn lamp(strength: f32) -> String {
    format!(
        "effects.lamp.light = {{ colour = {}, reach = 12 }}\n",
        Vec3::splat(strength)
    )
}

/// A floor of `level.glb`'s stone under a lamp, which may use the picture `t.png`.
fn lamplit(manifest: &str, picture: &RgbImage, quality: Quality) -> Studio {
    let level = Level::floor(100.0)
        .marker("Effect lamp", [0.0, 4.0, 0.0])
        .with_manifest(manifest);
    let files = level.files().into_iter().chain([("t.png", png(picture))]);
    let mut studio = Studio::with_quality(Scenario::new("duel").map_of(files), quality);
    studio.scene().empty();
    studio
}

#[test]
#[ignore = "needs OpenGL"]
fn a_lamp_is_added_to_the_other_light_and_multiplied_by_the_texture() {
    let texel = [200, 90, 0];
    for quality in [Quality::Low, Quality::High] {
        let floor = |sky: f32, strength: f32| {
            let dark = DARK.replace(
                "radiance = [0, 0, 0]\npost",
                &format!("radiance = {}\npost", Vec3::splat(sky)),
            );
            let manifest = format!(
                "{dark}{}materials.stone = {{ colour = [1, 1, 1], texture = 't.png' }}",
                lamp(strength)
            );
            linear(
                lamplit(&manifest, &RgbImage::from_pixel(2, 2, Rgb(texel)), quality)
                    .middle(ABOVE, Vec3::ZERO),
            )
        };
        let [sky, lit, both, doubled] = [(0.3, 0.0), (0.0, 1.0), (0.3, 1.0), (0.0, 2.0)]
            .map(|(sky, strength)| floor(sky, strength));
        assert!(
            lit.x > 0.2 && lit.normalize().abs_diff_eq(linear(texel).normalize(), 0.02),
            "{lit}"
        );
        assert!(
            both.abs_diff_eq(sky + lit, 0.02) && doubled.abs_diff_eq(2.0 * lit, 0.02),
            "{sky}, {lit}, {both}, {doubled}"
        );
        assert_eq!(doubled.z, 0.0);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_reflection_is_as_bright_as_the_light_that_reaches_it_and_a_glow_needs_none() {
    for (key, width) in [("sphere_map", 4), ("cube_map", 24)] {
        let crystal = |strength: f32| {
            let look = format!(
                "colour = [0, 0, 0], glow = [0.3, 0, 0], metalness = 0, reflectivity = 0.5, {key} = 't.png'"
            );
            let manifest = format!("{DARK}{}materials.stone = {{ {look} }}", lamp(strength));
            linear(
                lamplit(
                    &manifest,
                    &RgbImage::from_pixel(width, 4, Rgb([0, 160, 0])),
                    Quality::High,
                )
                .middle(ABOVE + Vec3::X * 9.0, Vec3::ZERO),
            )
        };
        let [unlit, dim, bright] = [0.0, 0.4, 0.8].map(crystal);
        assert_eq!(unlit.y, 0.0);
        assert!(
            dim.y > 0.1 && (bright.y / dim.y - 2.0).abs() < 0.08,
            "{key}: {dim} and {bright}"
        );
        assert!(
            [unlit, dim, bright]
                .iter()
                .all(|colour| (colour.x - 0.3).abs() < 0.02)
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_cube_map_shows_each_face_in_its_own_direction() {
    let faces = RgbImage::from_fn(96, 16, |x, _| {
        Rgb([0, 1, 4].map(|face| if x / 16 == face { 128 } else { 0 }))
    });
    let mirror =
        "materials.stone = { reflectivity = 1, roughness = 0, metalness = 0, cube_map = 't.png' }";
    let mut studio = lamplit(
        &format!("{DARK}{}{mirror}", lamp(1.0)),
        &faces,
        Quality::High,
    );
    for (channel, way) in [Vec3::X, Vec3::NEG_X, Vec3::Z].into_iter().enumerate() {
        let seen = linear(studio.middle(Vec3::Y * 2.0 - way * 8.0, Vec3::ZERO));
        assert!(
            seen[channel] > 0.2 && seen.element_sum() == seen[channel],
            "{way}: {seen}"
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn sixty_four_lights_shine_at_once() {
    let places = (0..64)
        .map(|number| Vec3::new((number % 8) as f32 - 3.5, 0.0, (number / 8) as f32 - 3.5) * 12.0);
    let level = places.clone().fold(Level::floor(120.0), |level, place| {
        level.marker("effect lamp.001", (place + Vec3::Y).into())
    });
    let mut studio = Studio::of(
        &level.with_manifest(&format!("{DARK}effects.lamp.light.reach = 4")),
        Quality::Low,
    );
    let eye = Vec3::new(0.0, 70.0, 0.01);
    let picture = studio.shoot(eye, Vec3::ZERO);
    let camera = treadfall::scene::Camera::new(eye, -eye.normalize());
    let at = |point| {
        let place = (camera.project(point, 1.0).0 * glam::Vec2::new(1.0, -1.0) + 1.0)
            * super::SIDE as f32
            / 2.0;
        picture.get_pixel(place.x as u32, place.y as u32)[0]
    };
    assert!(
        places
            .into_iter()
            .all(|place| at(place) > 100 && at(place + Vec3::X * 6.0) == 0)
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn a_view_has_at_most_96_lights() {
    for (lamps, drawn) in [(95, 95), (5000, 96)] {
        let level = (0..lamps).fold(Level::floor(120.0), |level, _| {
            level.marker("effect lamp", [0.0, 1.0, 0.0])
        });
        let manifest = format!("{DARK}{}", lamp(1.0));
        let mut studio = Studio::of(&level.with_manifest(&manifest), Quality::Low);
        studio.shoot(ABOVE * 10.0, Vec3::ZERO);
        assert_eq!(studio.renderer.workload().lights, drawn);
    }
}
