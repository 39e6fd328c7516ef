//! Baked light, as it is drawn.

use glam::Vec3;
use treadfall::render::{Inspection, Quality};
use treadfall::scene::Ambience;

use super::{Studio, brightness};
use crate::harness::{Level, Scenario};

fn lit(level: &Level, quality: Quality) -> Studio {
    let mut studio = Studio::of(level, quality);
    studio.presenter.bake_now().unwrap();
    studio
}

#[test]
#[ignore = "needs OpenGL"]
fn a_sealed_room_is_black_up_to_the_sheet_that_it_shares_with_the_lava() {
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let picture = lit(&Level::lava_hall(), quality)
            .shoot(Vec3::new(14.0, 3.0, -3.0), Vec3::new(6.0, 3.0, 0.0));
        assert_eq!(picture.pixels().map(brightness).max(), Some(0));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_tank_glows_beside_lava_and_vanishes_in_the_dark() {
    let mut studio = Studio::with_quality(
        Scenario::new("duel").on(&Level::lava_hall()),
        Quality::Medium,
    );
    studio.presenter.bake_now().unwrap();
    let [near, sealed] = [-3.0, 13.0].map(|x| {
        studio.pose_tank(Vec3::X * x).paint = Vec3::ONE;
        studio.middle(Vec3::new(x - 4.0, 2.5, 0.0), Vec3::new(x - 0.7, 1.7, 0.0))
    });
    assert!(
        near[0] > 150 && near[0] > near[2].saturating_mul(2) && sealed == [0; 3],
        "{near:?} and {sealed:?}"
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn the_light_that_is_drawn_is_the_light_that_is_sampled_and_it_fades_in() {
    let mut studio = lit(&Level::lava_hall(), Quality::Medium);
    studio.renderer.inspection = Inspection::Light;
    let baked = studio.scene().ambience.now.clone().unwrap();
    let spot = Vec3::new(-14.0, 0.0, 4.0);
    let red = |studio: &mut Studio| {
        (f32::from(studio.middle(spot + Vec3::new(0.0, 5.0, 0.01), spot)[0]) / 255.0).powf(2.2)
    };
    let drawn = red(&mut studio);
    let sampled = 0.5 * baked.sample(spot + Vec3::Y * 0.42)[2].x;
    assert!(
        (drawn / sampled - 1.0).abs() < 0.08,
        "{drawn} and {sampled}"
    );

    studio.scene().ambience = Ambience::default();
    let before = red(&mut studio);
    studio.scene().ambience.fade_to((*baked).clone());
    assert_eq!(red(&mut studio), before);
    studio.scene().ambience.advance(0.35);
    assert!((red(&mut studio) - drawn.midpoint(before)).abs() < 0.01);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_polished_floor_mirrors_each_wall_in_its_own_direction_and_a_rough_one_does_not() {
    let tints = |roughness: f32| {
        let level = Level::floor(40.0)
            .block("East", "Red", [20.0, 8.0, 0.0], [1.0, 16.0, 40.0])
            .block("South", "Blue", [0.0, 8.0, 20.0], [40.0, 16.0, 1.0]);
        let mut level = level.painted("Red", [0.0; 3], [1.0, 0.0, 0.0]).painted(
            "Blue",
            [0.0; 3],
            [0.0, 0.0, 1.0],
        );
        level.json["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] = roughness.into();
        let mut studio = lit(
            &level.with_manifest("sun.irradiance = [0, 0, 0]\nsky.radiance = [0, 0, 0]"),
            Quality::Medium,
        );
        [Vec3::X, Vec3::Z]
            .map(|way| studio.middle(Vec3::Y * 2.0 - way * 8.0, Vec3::ZERO))
            .map(|[red, _, blue]| i32::from(red) - i32::from(blue))
    };
    let (polished, rough) = (tints(0.05), tints(1.0));
    assert!(
        polished[0] > 40 && polished[1] < -40 && rough[0].abs_diff(rough[1]) < 4,
        "{polished:?} and {rough:?}"
    );
}
