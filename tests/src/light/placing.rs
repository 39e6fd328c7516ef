//! Where light goes on maps that nobody has prepared for it, and where it does not.

use glam::Vec3;

use super::{bake, mean_light, scenario};
use crate::harness::{Level, Scenario};

#[test]
fn no_light_passes_a_slanted_double_sided_sheet_and_none_is_lost_before_it() {
    let baked = bake(&scenario(&Level::lava_hall()));
    for (y, z) in [0.3, 2.0, 7.7]
        .into_iter()
        .flat_map(|y| (-32..=32).map(move |z| (y, z as f32 * 0.3)))
    {
        let [before, behind] =
            [-0.15, 0.15].map(|aside| mean_light(&baked, [6.0 + z / 2.0 + aside, y, z]).x);
        assert!(
            before > 0.02 && behind < 1e-4,
            "{before} and {behind} at {y}, {z}"
        );
    }
}

#[test]
fn no_ground_is_darkened_by_the_cells_under_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let hills = Level::landscape(30, 39.0);
    for scenario in [
        Scenario::new("duel").bare(),
        scenario(&hills),
        scenario(&hills.double_sided()),
    ] {
        let baked = bake(&scenario);
        let arena = scenario.setting().arena;
        for _ in 0..2000 {
            let spot = arena.ground(Vec3::new(rng.f32() - 0.5, 1.0, rng.f32() - 0.5) * 36.0);
            let from_above = baked.sample(spot + Vec3::Y * 0.3)[2];
            assert!(
                from_above.z > 0.8 * arena.map().sky.radiance.z,
                "{from_above} at {spot}"
            );
        }
    }
}

#[test]
fn a_town_in_a_sky_box_on_a_vast_plane_has_useful_cells_that_are_finer_indoors_and_a_lit_sky() {
    let level = Level::empty()
        .room("Sky", [0.0; 2], [2000.0, 900.0, 2000.0])
        .block("Shelter", "Stone", [0.0, 6.0, 0.0], [30.0, 0.4, 30.0]);
    let baked = bake(&scenario(&level.marker("Spawn", [0.0, 0.0, 30.0])));
    let cells: Vec<_> = baked
        .volumes
        .iter()
        .map(|volume| volume.grid.cell.x)
        .collect();
    assert!(
        cells[0] < 1.5 && cells[1] > cells[0] && cells[1] < 4.0,
        "{cells:?}"
    );
    assert!(baked.sample(Vec3::Y)[2].z < 0.2 && baked.sample(Vec3::new(40.0, 1.0, 0.0))[2].z > 0.5);
    assert_eq!(
        baked.sample(Vec3::Y * 250.0),
        [Vec3::new(0.3, 0.38, 0.55); 6]
    );
}

#[test]
fn a_closed_hall_gets_a_dim_fill_unless_its_manifest_asks_for_the_dark() {
    let hall = Level::empty().room("Stone", [0.0; 2], [24.0, 6.0, 24.0]);
    let [silent, asked] = [hall.clone(), hall.with_manifest("sky.radiance = [1, 1, 1]")]
        .map(|hall| mean_light(&bake(&scenario(&hall)), [0.0, 1.0, 0.0]).y);
    assert!(
        (0.1..0.3).contains(&silent) && asked < 1e-4,
        "{silent} and {asked}"
    );
}

#[test]
fn a_heap_of_triangles_and_senseless_colours_still_give_light_that_is_a_number() {
    let mut level = Level::floor(20.0)
        .painted("Stone", [-1.0, 9.0, 1e30], [1e30, -1.0, 0.0])
        .with_manifest(super::NIGHT);
    let mesh = level.mesh(
        "Heap",
        &[Vec3::ZERO, Vec3::X, Vec3::Y],
        &[0, 1, 2, 0, 0, 0].repeat(20_000),
    );
    let light = mean_light(
        &bake(&scenario(
            &level.node(serde_json::json!({ "name": "nocol", "mesh": mesh })),
        )),
        [1.0; 3],
    );
    assert!(
        light.is_finite() && light.x > 100.0 && light.y == 0.0,
        "{light}"
    );
}
