//! Bloom, blur and colour correction, and that each view has its own.

use glam::Vec3;
use image::GenericImageView;
use treadfall::render::{Graphics, Quality, Renderer};
use treadfall::scene::Camera;
use treadfall::ui::Notes;

use super::{SIDE, Studio, linear};
use crate::harness::Level;

/// A dark floor with a wide red pad that glows at the origin, and a small fierce one at X = 40.
fn glowing(post: &str, quality: Quality) -> Studio {
    let level = Level::floor(200.0).pad("Ember", [0.0; 2]).block(
        "Spot",
        "Blaze",
        [40.0, 0.0, 0.0],
        [2.0, 0.04, 2.0],
    );
    let level =
        level
            .painted("Ember", [0.0; 3], [0.5, 0.0, 0.0])
            .painted("Blaze", [0.0; 3], [1000.0; 3]);
    Studio::of(
        &level.with_manifest(&format!(
            "sun.irradiance = [0, 0, 0]\nsky.radiance = [0, 0, 0]\n[post]\n{post}"
        )),
        quality,
    )
}

fn looking_down(studio: &mut Studio, x: f32) -> Vec3 {
    linear(studio.middle(Vec3::new(x, 20.0, 0.01), Vec3::X * x))
}

#[test]
#[ignore = "needs OpenGL"]
fn bloom_mixes_the_scene_and_its_bright_part_by_their_weights() {
    for (scene, glow, threshold) in [
        (1.0, 0.0, 0.1),
        (1.0, 0.5, 0.1),
        (0.5, 1.0, 0.1),
        (1.2, 1.0, 0.6),
    ] {
        let mut studio = glowing(
            &format!("scene_weight = {scene}\nglow_weight = {glow}\nbloom_threshold = {threshold}"),
            Quality::High,
        );
        let [inside, beside] = [0.0, 8.2].map(|x| looking_down(&mut studio, x).x);
        let bloom = glow * f32::max(0.5 - threshold, 0.0);
        assert!(
            (inside - scene * 0.5 - bloom).abs() < 0.02,
            "{inside} with {scene}, {glow} and {threshold}"
        );
        assert!(
            (0.15 * bloom..=0.5 * bloom).contains(&beside),
            "{beside} beside a bloom of {bloom}"
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_fiercest_light_hides_nothing_that_is_a_tanks_width_away() {
    let mut studio = glowing("glow_weight = 1\nbloom_threshold = 0", Quality::High);
    assert!(looking_down(&mut studio, 41.2).x > 0.1 && looking_down(&mut studio, 43.8).x < 0.005);
}

#[test]
#[ignore = "needs OpenGL"]
fn colour_is_corrected_as_the_map_says() {
    let red = |post| looking_down(&mut glowing(post, Quality::Low), 0.0);
    assert!(red("exposure = 0.5\ntint = [0.8, 1, 1]").abs_diff_eq(Vec3::X * 0.2, 0.01));
    assert!(red("saturation = 0").abs_diff_eq(Vec3::splat(0.5 * 0.2126), 0.01));
    assert!(red("contrast = 1.3").x > 0.55);
}

#[test]
#[ignore = "needs OpenGL"]
fn nothing_bleeds_from_one_view_into_the_others() {
    let over = |x| {
        Camera::new(
            Vec3::new(x, 1.0, 0.0),
            Vec3::new(0.0, -1.0, 0.01).normalize(),
        )
    };
    for (quality, render_scale) in [
        (Quality::Low, 1.0),
        (Quality::Medium, 0.6),
        (Quality::High, 1.0),
        (Quality::High, 1.5),
    ] {
        let mut studio = glowing("glow_weight = 1\nbloom_threshold = 0", quality);
        studio.renderer = Renderer::new(
            &studio.canvas.gl,
            Graphics {
                quality,
                render_scale,
            },
        )
        .unwrap();
        for bright in 0..4 {
            let cameras = [0, 1, 2, 3].map(|seat| over(if seat == bright { 40.0 } else { -40.0 }));
            studio
                .presenter
                .draw_from(
                    &cameras,
                    &mut studio.renderer,
                    &mut studio.canvas.surface().unwrap(),
                )
                .unwrap();
            let picture = studio.canvas.read().unwrap();
            let half = SIDE / 2;
            for seat in 0..4 {
                let view = picture.view(seat % 2 * half, seat / 2 * half, half, half);
                assert!(
                    view.pixels().all(|(.., pixel)| if seat == bright {
                        pixel[0] > 250
                    } else {
                        pixel.0 == [0; 3]
                    }),
                    "{quality:?}: seat {seat}, beside {bright}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_match_is_blurred_behind_a_card() {
    let mut studio = glowing("", Quality::Low);
    studio.scene().views[0].camera = Camera::new(
        Vec3::new(8.2, 20.0, 0.0),
        Vec3::new(0.0, -1.0, 0.001).normalize(),
    );
    let [sharp, blurred] = [None, Some(Default::default())].map(|card| {
        let notes = Notes {
            card,
            ..Notes::default()
        };
        studio
            .presenter
            .draw(
                &mut studio.renderer,
                &mut studio.canvas.surface().unwrap(),
                &notes,
            )
            .unwrap();
        studio
            .canvas
            .read()
            .unwrap()
            .get_pixel(SIDE / 2, SIDE * 7 / 10)[0]
    });
    assert!(sharp == 0 && blurred > 40, "{sharp} and {blurred}");
}
