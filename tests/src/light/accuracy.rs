//! Against closed forms, and against a path tracer.

use std::f32::consts::PI;

use glam::Vec3;
use serde_json::{Value, json};

use super::{NIGHT, bake, mean_light, scenario};
use crate::harness::{Level, Program, Scenario};

#[track_caller]
fn assert_close(got: [Vec3; 6], exact: [Vec3; 6], share: f32) {
    let most = exact.into_iter().fold(Vec3::ZERO, Vec3::max);
    assert!(
        got.iter()
            .zip(exact)
            .all(|(got, exact)| (got - exact).abs().cmple(most * share).all()),
        "{got:?} is not {exact:?}"
    );
}

#[test]
fn a_closed_box_that_glows_evenly_holds_its_glow_over_what_it_absorbs() {
    let albedo = Vec3::new(0.2, 0.5, 0.9);
    let glow = Vec3::new(1.0, 2.0, 0.5);
    let level =
        Level::empty()
            .room("Wall", [0.0; 2], [8.0; 3])
            .painted("Wall", albedo.into(), glow.into());
    let baked = bake(&scenario(&level.with_manifest(NIGHT)));
    for point in [Vec3::Y * 4.0, Vec3::new(3.0, 0.7, -2.0)] {
        assert_close(baked.sample(point), [glow / (1.0 - albedo); 6], 0.05);
    }
}

#[test]
fn wide_ground_throws_back_the_sun_and_the_sky_and_the_sun_itself_is_left_out() {
    let albedo = Vec3::new(0.2, 0.5, 0.9);
    let sky = Vec3::new(0.3, 0.5, 0.8);
    let sun = Vec3::new(6.0, 5.0, 4.0);
    let manifest = NIGHT
        .replacen("[0, 0, 0]", &format!("{sun}\nsun.direction = [3, 4, 0]"), 1)
        .replacen("[0, 0, 0]", &sky.to_string(), 1);
    let baked = bake(&scenario(
        &Level::floor(3000.0)
            .painted("Stone", albedo.into(), [0.0; 3])
            .with_manifest(&manifest),
    ));
    let ground = albedo * (sky + sun * 0.8 / PI);
    let side = sky.midpoint(ground);
    assert_close(
        baked.sample(Vec3::Y * 2.0),
        [side, side, sky, ground, side, side],
        0.015,
    );
}

#[test]
fn a_square_lamp_overhead_gives_its_form_factors_even_when_it_is_mirrored() {
    let edge = 0.5_f32.sqrt().atan() * 0.5_f32.sqrt();
    let facing = 4.0 * edge / PI;
    let side = (PI / 4.0 - edge) / PI;
    for width in [4.0, -4.0] {
        let level = Level::empty()
            .block("Lamp", "Lamp", [0.0, 6.0, 0.0], [width, 1.0, 4.0])
            .painted("Lamp", [0.0; 3], [1.0; 3]);
        let baked = bake(&scenario(&level.with_manifest(NIGHT)));
        assert_close(
            baked.sample(Vec3::Y * 3.5),
            [side, side, facing, 0.0, side, side].map(Vec3::splat),
            0.02,
        );
    }
}

#[test]
fn the_cornell_box_agrees_with_a_path_tracer() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/cornell");
    let reference: Value =
        serde_json::from_str(include_str!("../../maps/cornell/cornell.json")).unwrap();
    let column = |name: &str| {
        reference["probes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|probe| probe[name].clone())
            .collect::<Value>()
    };
    let points = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&points, column("position").to_string()).unwrap();
    let report = Program::run(&format!(
        "treadfall bake {folder} --sample {} --json",
        points.path().display()
    ))
    .json();
    let [got, exact] = [report["samples"].clone(), column("cube")].map(|cubes| {
        serde_json::from_value::<Vec<[Vec3; 6]>>(cubes)
            .unwrap()
            .concat()
    });
    let error: f32 = got
        .iter()
        .zip(&exact)
        .map(|(got, exact)| got.distance_squared(*exact))
        .sum();
    let share = (error / exact.iter().map(|face| face.length_squared()).sum::<f32>()).sqrt();
    assert!(
        got.len() == 360 && report["cells"] == 4096 && share < 0.02,
        "{share}"
    );
}

#[test]
fn textures_and_vertex_colours_tint_the_bounce() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, [188, 255, 0].into())
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let corners = ["-900 0 900", "900 0 900", "900 0 -900", "-900 0 -900"]
        .map(|corner| format!("v {corner} 0.8 0.2 0.8\n"))
        .concat();
    let files = [
        (
            "a.obj",
            format!("mtllib a.mtl\nusemtl m\n{corners}f 1 2 3 4").into(),
        ),
        ("a.mtl", "newmtl m\nmap_Kd t.png".into()),
        ("t.png", png.into_inner().into()),
        (
            "map.toml",
            NIGHT
                .replace("sky.radiance = [0, 0, 0]", "sky.radiance = [1, 1, 1]")
                .into(),
        ),
    ];
    let from_below = bake(&Scenario::new("duel").map_of(files)).sample(Vec3::Y)[3];
    assert!(
        from_below.abs_diff_eq(Vec3::new(0.4, 0.2, 0.0), 0.01),
        "{from_below}"
    );
}

#[test]
fn lamps_in_watts_and_in_candela_light_a_room_alike_and_well() {
    let [watts, candela] = [1000.0, 54_351.0].map(|strength| {
        let lamp = json!({ "translation": [0, 7, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } });
        let mut level = Level::empty().room("Stone", [0.0; 2], [20.0, 8.0, 20.0]).node(lamp).with_manifest(NIGHT);
        level.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point", "intensity": strength }] } });
        mean_light(&bake(&scenario(&level)), [3.0, 1.0, 3.0])
    });
    assert!(watts == candela && (0.2..1.5).contains(&watts.x), "{watts}");
}
