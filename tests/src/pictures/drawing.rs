//! Outlines, shadows, marks and textures.

use glam::{Affine3A, Vec3};
use image::{Rgb, RgbImage};
use treadfall::render::{Inspection, Quality};
use treadfall_shared::sim::Controls;

use super::{SIDE, Studio, brightness, linear, png};
use crate::harness::{Level, Scenario};

#[test]
#[ignore = "needs OpenGL"]
fn the_outline_is_as_wide_at_the_barrels_tip_as_anywhere_near_or_far() {
    let mut studio = Studio::new(Scenario::new("duel").flat());
    // A white tank against the sky leaves nothing dark but the line.
    studio.pose_tank(Vec3::Y * 200.0).flash = 1.0;
    let mut widths = Vec::new();
    // Seen from its right, the barrel points right: the tip's end, top and underside, then the roof.
    let muzzle = Vec3::new(0.0, 201.68, 2.7);
    let walks = [
        (muzzle, (1, 0)),
        (muzzle, (0, 1)),
        (muzzle, (0, -1)),
        (Vec3::new(0.0, 201.9, -0.25), (0, -1)),
    ];
    for (range, (start, (dx, dy))) in [6.0, 12.0]
        .into_iter()
        .flat_map(|range| walks.map(|walk| (range, walk)))
    {
        let picture = studio.shoot(start + Vec3::NEG_X * range, start);
        let middle = SIDE as i32 / 2;
        let pixel = |n| picture.get_pixel((middle + dx * n) as u32, (middle + dy * n) as u32);
        let inwards = (0..middle).rev().map(|n| brightness(pixel(n)) < 200);
        widths.push(
            inwards
                .skip_while(|&is_ink| !is_ink)
                .take_while(|&is_ink| is_ink)
                .count(),
        );
    }
    assert_eq!(widths, [2; 8]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_tank_casts_a_shadow_away_from_the_sun() {
    let mut studio = Studio::new(Scenario::new("duel").flat());
    let spots = [Vec3::ZERO, Vec3::X * 8.0];
    let bare = spots.map(|spot| studio.ground_at(spot));
    let to_sun = studio.scene().setting.arena.map().sun.direction.normalize();
    studio.pose_tank(to_sun * 15.0 - Vec3::Y);
    assert!(studio.ground_at(spots[0]) + 80 < bare[0]);
    assert_eq!(studio.ground_at(spots[1]), bare[1]);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_missile_lights_the_ground_and_a_tank_near_it_and_nothing_far_off() {
    let night = Scenario::new("duel")
        .flat()
        .set("irradiance", "[0, 0, 0]")
        .set("radiance", "[0, 0, 0]");
    let mut studio = Studio::new(night);
    studio.play(
        Controls {
            fire: true,
            ..Controls::default()
        },
        0.4,
    );
    let missile = studio.scene().lights().last().unwrap().position;
    let below = missile.with_y(0.0);
    assert!(
        studio.ground_at(below + Vec3::X * 3.0) > 200
            && studio.ground_at(below + Vec3::X * 18.0) == 0
    );

    let tank = &mut studio.scene().figures[0];
    tank.transform = Affine3A::from_translation(below + Vec3::X * 4.0);
    tank.rig = None;
    let flank = below + Vec3::new(4.0, 1.05, 0.6);
    let [red, _, blue] = studio.middle(flank - Vec3::X * 2.5, flank);
    assert!(
        blue > 100 && blue > red,
        "the blue tank is not lit: {red}, {blue}"
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn sunlight_falls_on_a_tank_in_a_few_flat_bands() {
    let mut studio = Studio::new(
        Scenario::new("duel")
            .flat()
            .set("radiance", "[0, 0, 0]")
            .set("crest", "[0, 0, 0]")
            .set("direction", "[0, 1, 0]"),
    );
    let mut levels = std::collections::BTreeSet::new();
    for step in 0..30 {
        // The flat roof of the turret tips away from the sun.
        let tank = studio.pose_tank(Vec3::Y * 200.0);
        tank.transform *= Affine3A::from_rotation_x(0.05 * step as f32);
        let [eye, roof] = [Vec3::new(0.3, 5.0, -2.5), Vec3::new(0.3, 2.04, 0.15)]
            .map(|point| tank.transform.transform_point3(point));
        levels.insert(brightness(
            studio
                .shoot(eye + Vec3::X * 3.0, roof)
                .get_pixel(SIDE / 2, SIDE / 2),
        ));
    }
    // Rounding can move a band by one in each channel.
    let bands = levels
        .iter()
        .filter(|&&level| levels.range(level + 1..=level + 3).next().is_none())
        .count();
    assert!((3..=5).contains(&bands), "{levels:?}");
}

#[test]
#[ignore = "needs OpenGL"]
fn the_collision_view_colours_each_surface_and_shows_what_is_hidden() {
    let level = Level::floor(100.0)
        .pad("Gutter", [-20.0, 0.0])
        .pad("OOB", [0.0, 0.0])
        .pad("Collector", [20.0, 0.0]);
    let mut studio = Studio::new(Scenario::new("duel").on(&level.block(
        "Wall-colonly",
        "Gutter",
        [0.0, 2.0, 20.0],
        [4.0; 3],
    )));
    let look = |studio: &mut Studio, point: Vec3| {
        studio
            .shoot(point + Vec3::new(0.0, 9.0, 1.0), point)
            .get_pixel(SIDE / 2, SIDE / 2)
            .0
            .map(i32::from)
    };
    let hidden = Vec3::new(0.0, 4.0, 20.0);
    let [red, green, _] = look(&mut studio, hidden);
    assert!(green < red + 20);
    studio.renderer.inspection = Inspection::Collision;
    let [gutter, wall, out, collector] =
        [Vec3::X * -20.0, hidden, Vec3::ZERO, Vec3::X * 20.0].map(|point| look(&mut studio, point));
    assert!(
        [gutter, wall]
            .iter()
            .all(|[red, green, blue]| *green > red + 60 && *green > blue + 60)
    );
    assert!(out[0] > 180 && out[1] > 170 && out[2] < 90, "{out:?}");
    assert!(
        collector[0] < 150 && collector[0] > collector[1] + 25 && collector[1] > collector[2],
        "{collector:?}"
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn a_texture_is_drawn_the_right_way_up() {
    let picture = RgbImage::from_fn(32, 32, |x, y| {
        Rgb([
            if x < 16 { 255 } else { 0 },
            0,
            if y < 16 { 255 } else { 0 },
        ])
    });
    let floor = "mtllib a.mtl\nusemtl m\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nv -50 0 -50\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
    let files = [
        ("a.obj", floor.into()),
        ("a.mtl", "newmtl m\nmap_Kd t.png".into()),
        ("t.png", png(&picture)),
    ];
    let mut studio = Studio::new(Scenario::new("duel").map_of(files));
    for (x, z) in [(-20.0, -20.0), (20.0, -20.0), (-20.0, 20.0)] {
        let Rgb([red, _, blue]) = *studio
            .shoot(Vec3::new(x, 5.0, z + 1.0), Vec3::new(x, 0.0, z))
            .get_pixel(SIDE / 2, SIDE / 2);
        assert_eq!((red > 128, blue > 128), (x < 0.0, z < 0.0));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_swapped_tank_of_any_size_with_no_named_parts_is_drawn_with_its_texture() {
    let roof = "mtllib a.mtl\nusemtl m\nv -200 0 300\nv 200 0 300\nv 200 150 -300\nv -200 150 -300\nf 1 2 3 4";
    let files = [
        ("models/tank.obj", roof.into()),
        ("models/a.mtl", "newmtl m\nmap_Kd t.png".into()),
        (
            "models/t.png",
            png(&RgbImage::from_pixel(2, 2, Rgb([255, 0, 255]))),
        ),
    ];
    let mut studio = Studio::new(Scenario::new("duel").flat().try_with_mod(files).unwrap());
    studio.pose_tank(Vec3::ZERO);
    let [on, beside] = [2.0, 2.6].map(|z| {
        studio
            .shoot(Vec3::new(0.0, 9.0, z + 0.01), Vec3::Z * z)
            .get_pixel(SIDE / 2, SIDE / 2)
            .0
    });
    assert!(
        on[1] < 10 && on[2] > 150 && beside[1] > 50,
        "{on:?} and {beside:?}"
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn wheels_leave_tracks_and_a_blast_leaves_a_scorch_and_both_fade() {
    let mut studio = Studio::new(Scenario::new("duel").flat());
    studio.play(
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
        2.5,
    );
    studio.play(
        Controls {
            fire: true,
            aim: Some(-Vec3::Y),
            ..Controls::default()
        },
        0.1,
    );
    studio.play(Controls::default(), 5.0);
    let track = studio
        .scene()
        .marks()
        .nth(2)
        .unwrap()
        .corners
        .into_iter()
        .sum::<Vec3>()
        / 4.0;
    let scorch = studio
        .scene()
        .stains()
        .find(|stain| !stain.is_soft)
        .unwrap()
        .position;
    let marked = [track, scorch].map(|spot| studio.ground_at(spot));
    studio.play(Controls::default(), 25.0);
    let clean = [track, scorch].map(|spot| studio.ground_at(spot));
    assert!(
        marked[0] + 10 < clean[0] && marked[1] + 100 < clean[1],
        "{marked:?} and {clean:?}"
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn far_terrain_has_fewer_triangles_and_no_cracks() {
    let level = Scenario::new("duel")
        .set("zenith", "[0, 0, 1]")
        .set("horizon", "[0, 0, 1]");
    let mut studio = Studio::new(level);
    studio.scene().empty();
    let picture = studio.shoot(Vec3::new(0.0, 125.0, 1.0), Vec3::ZERO);
    studio.shoot(Vec3::new(0.0, 400.0, 1.0), Vec3::ZERO);
    let [across, along] = studio.scene().setting.arena.terrain().unwrap().cells();
    assert!(studio.renderer.workload().triangles < across * along);
    assert!(picture.pixels().all(|Rgb([red, _, blue])| red >= blue));
}

#[test]
#[ignore = "needs OpenGL"]
fn glass_shows_what_is_behind_it_and_fog_hides_half_at_its_distance() {
    let level = Level::floor(400.0).block("Pane", "Glass", [0.0, 2.0, 0.0], [4.0, 0.1, 4.0]);
    let mut studio = Studio::of(
        &level.with_manifest(
            "sun.irradiance = [0, 0, 0]
sky.radiance = [0, 0, 0]
fog = { colour = [0, 0.4, 0], start = 20, distance = 50 }
materials.stone = { glow = [0.6, 0, 0] }
materials.glass = { glow = [0, 0, 0.6], opacity = 0.25 }",
        ),
        Quality::Low,
    );
    let [through, far] = [Vec3::new(0.0, 9.0, 0.1), Vec3::new(50.0, 70.0, 0.1)]
        .map(|eye| linear(studio.middle(eye, eye * Vec3::X)));
    assert!(
        through.abs_diff_eq(Vec3::new(0.45, 0.0, 0.15), 0.02),
        "{through}"
    );
    assert!(far.abs_diff_eq(Vec3::new(0.3, 0.2, 0.0), 0.02), "{far}");
}

#[test]
#[ignore = "needs OpenGL"]
fn a_mirrored_object_is_drawn_the_right_way_out() {
    let mut level = Level::floor(60.0)
        .block("Box", "Red", [0.0, 2.0, 0.0], [4.0; 3])
        .block("Hidden", "Green", [0.0, 2.0, 0.0], [2.0; 3])
        .painted("Red", [1.0, 0.0, 0.0], [0.0; 3])
        .painted("Green", [0.0, 1.0, 0.0], [0.0; 3]);
    level.json["nodes"][1]["scale"][0] = (-4).into();
    let [red, green, _] =
        Studio::of(&level, Quality::Low).middle(Vec3::new(9.0, 6.0, 1.0), Vec3::Y * 2.0);
    assert!(red > 100 && green < 30, "{red} {green}");
}
