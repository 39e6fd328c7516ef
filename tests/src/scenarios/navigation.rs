//! Bots on maps that nobody has prepared for them.

use glam::Vec3;
use treadfall_server::bot::Skill;
use treadfall_server::{Match, Report, TankOrder, host};
use treadfall_shared::arena::Start;
use treadfall_shared::sim::{Controls, Crate, Descent, PlayerId, TICK};

use crate::harness::{Game, Level, Scenario, seconds};

const BOT: PlayerId = PlayerId(0);

/// Puts a bot with no ammunition at `from`, and a crate of it at `to`.
fn errand(level: &Level, from: [f32; 3], to: [f32; 3]) -> Game {
    let game = Scenario::scripted("return {}").on(level).bots(1).start();
    let start = Some(Start {
        position: from.into(),
        heading: 0.0,
    });
    game.stage()
        .spawn_tank(
            BOT,
            &TankOrder {
                start,
                ..TankOrder::default()
            },
        )
        .unwrap();
    game.alter(BOT, |tank| tank.status.ammo = 0);
    game.stage().sim.add_crate(Crate {
        origin: to.into(),
        descent: Descent::Landed,
        ..Crate::default()
    });
    game
}

#[track_caller]
fn assert_fetches(mut game: Game) -> Report {
    game.run_until(seconds(44.0), |game| game.server.report().pickups == 1);
    let report = game.server.report();
    assert!(
        report.rescues == 0 && report.longest_stuck_s < 5.0,
        "{report:?}"
    );
    report
}

fn deathmatch(scenario: Scenario) -> Report {
    host::simulate(Match::new(scenario.bots(4).setup).unwrap(), seconds(300.0)).report
}

#[test]
fn a_bot_climbs_two_floors_to_a_crate_right_above_it() {
    let level = Level::floor(140.0)
        .block("First", "Stone", [0.0, 4.8, 0.0], [60.0, 0.4, 60.0])
        .block("Second", "Stone", [0.0, 9.8, 15.0], [30.0, 0.4, 30.0])
        .ramp([55.0, 0.0, 0.0], [30.0, 5.0, 0.0])
        .ramp([0.0, 5.0, -18.0], [0.0, 10.0, 0.0]);
    assert_fetches(errand(&level, [0.0, 0.0, 15.0], [0.0, 10.0, 15.0]));
}

#[test]
fn a_bot_finds_the_one_tunnel_that_it_fits_through() {
    let level = Level::floor(120.0)
        .block("Wall", "Stone", [-32.0, 4.0, 0.0], [56.0, 8.0, 14.0])
        .block("Too low", "Stone", [0.0, 4.8, 0.0], [8.0, 6.4, 14.0])
        .block("Wall", "Stone", [12.0, 4.0, 0.0], [16.0, 8.0, 14.0])
        .block(
            "Beyond too narrow",
            "Stone",
            [31.0, 4.0, 0.0],
            [18.0, 8.0, 14.0],
        )
        .block("Roof", "Stone", [43.5, 5.5, 0.0], [7.0, 5.0, 14.0])
        .block("Wall", "Stone", [53.5, 4.0, 0.0], [13.0, 8.0, 14.0]);
    assert_fetches(errand(&level, [0.0, 0.0, -30.0], [0.0, 0.0, 30.0]));
}

#[test]
fn a_bot_takes_the_bridge_over_a_harmful_moat() {
    let level = Level::floor(120.0)
        .block("Moat", "Lava", [0.0, 0.0, 0.0], [120.0, 0.04, 14.0])
        .ramp([40.0, 0.0, -16.0], [40.0, 3.0, 0.0])
        .ramp([40.0, 0.0, 16.0], [40.0, 3.0, 0.0])
        .with_manifest("surfaces.lava.damage = 10");
    assert_eq!(
        assert_fetches(errand(&level, [-20.0, 0.0, -30.0], [-20.0, 0.0, 30.0])).surface_events["lava"],
        0
    );
}

#[test]
fn a_bot_gets_down_from_a_roof_and_out_of_a_tight_corner() {
    let roof = Level::floor(120.0).block("House", "Stone", [0.0, 2.0, 0.0], [16.0, 4.0, 16.0]);
    assert_fetches(errand(&roof, [0.0, 4.0, 0.0], [40.0, 0.0, 40.0]));
    let walls = [
        ([-2.6, 2.0, 0.0], [1.0, 4.0, 12.0]),
        ([2.6, 2.0, 0.0], [1.0, 4.0, 12.0]),
        ([0.0, 2.0, 6.0], [6.0, 4.0, 1.0]),
    ];
    let garage = walls
        .into_iter()
        .fold(Level::floor(120.0), |level, (centre, size)| {
            level.block("Wall", "Stone", centre, size)
        });
    assert_fetches(errand(&garage, [0.0, 0.0, 2.5], [0.0, 0.0, 40.0]));
}

#[test]
fn bots_fight_on_blenders_export_and_on_the_new_map() {
    let maps = [
        &include_bytes!("../../maps/yard.glb")[..],
        include_bytes!("../../../client/assets/new-map/arena.glb"),
    ];
    for bytes in maps {
        let report = deathmatch(Scenario::new("deathmatch").map_of([("a.glb", bytes.into())]));
        assert!(
            report.kills >= 5 && report.longest_stuck_s <= 10.0 && report.pickups > 0,
            "{report:?}"
        );
    }
}

#[test]
fn a_small_town_on_a_vast_plane_is_where_the_match_is_played() {
    let houses = [-30.0, 0.0, 30.0]
        .into_iter()
        .flat_map(|x| [[600.0 + x, 3.0, 280.0], [600.0 + x, 3.0, 320.0]]);
    let level = houses.fold(Level::floor(2000.0), |level, place| {
        level.block("House", "Stone", place, [10.0, 6.0, 10.0])
    });
    let game = Scenario::new("deathmatch").on(&level).bots(4).start();
    assert!(
        game.stage().sim.tanks().iter().all(|tank| tank
            .motion
            .position
            .distance(Vec3::new(600.0, 0.0, 300.0))
            < 130.0)
    );
    assert!(deathmatch(Scenario::new("deathmatch").on(&level)).kills >= 5);
}

#[test]
fn with_no_marks_tanks_start_inside_a_hall_and_not_on_its_roof() {
    let walls = [[-40.0, 0.0], [40.0, 0.0], [0.0, -40.0], [0.0, 40.0]];
    let wall = |level: Level, [x, z]: [f32; 2]| {
        level.block(
            "Wall",
            "Stone",
            [x, 2.5, z],
            [81.0 - 2.0 * x.abs(), 5.0, 81.0 - 2.0 * z.abs()],
        )
    };
    let hall = walls.into_iter().fold(Level::floor(80.0), wall).block(
        "Roof",
        "Stone",
        [0.0, 5.5, 0.0],
        [90.0, 1.0, 90.0],
    );
    let mut game = Scenario::new("deathmatch").on(&hall).bots(4).start();
    game.run(seconds(20.0));
    let sim = &game.stage().sim;
    assert!(
        sim.tanks().iter().all(|tank| tank.motion.position.y < 4.0)
            && sim.crates().iter().all(|supply| supply.origin.y < 4.0)
    );
}

#[test]
fn marked_starts_are_used_farthest_apart_first_and_face_as_marked() {
    let level = [0.0, 40.0, -10.0, -40.0]
        .into_iter()
        .fold(Level::floor(100.0), |level, x| {
            level.marker("Spawn", [x, 0.0, 5.0])
        });
    let tanks = Scenario::new("duel")
        .on(&level)
        .bots(2)
        .start()
        .stage()
        .sim
        .tanks();
    assert!(
        tanks
            .iter()
            .all(|tank| tank.motion.position.x.abs() == 40.0 && tank.motion.forward().z > 0.99)
    );
}

#[test]
fn full_speed_over_a_finely_split_flat_mesh_has_no_bumps() {
    let mut level = Level::landscape(200, 39.0);
    level.json["nodes"][0]["scale"] = serde_json::json!([4, 0, 4]);
    let mut game = Scenario::scripted("return {}")
        .on(&level)
        .players(1)
        .start();
    game.line_up(&[[-50.0, -60.0]]);
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
    );
    game.run(seconds(4.5));
    for _ in 0..200 {
        game.run(TICK);
        let velocity = game.tank(0).unwrap().motion.velocity;
        assert!(
            velocity.y.abs() < 0.02 && velocity.length() > 15.0,
            "{velocity}"
        );
    }
}

#[test]
fn each_skill_kills_faster_and_wastes_fewer_missiles_than_the_last() {
    let totals = [Skill::Easy, Skill::Normal, Skill::Hard].map(|skill| {
        let reports = [1, 2, 3].map(|seed| {
            let mut scenario = Scenario::new("deathmatch").seed(seed);
            scenario.setup.skill = skill;
            deathmatch(scenario)
        });
        reports.iter().fold((0, 0), |(kills, shots), report| {
            (kills + report.kills, shots + report.shots)
        })
    });
    assert!(
        totals.is_sorted_by(|a, b| a.0 < b.0 && a.0 * b.1 < b.0 * a.1),
        "kills and shots: {totals:?}"
    );
}
