//! What each type of surface does to tanks, missiles, crates and balls.

use glam::Vec3;
use treadfall::session::Happening;
use treadfall_server::TankOrder;
use treadfall_shared::arena::Start;
use treadfall_shared::sim::{Controls, Prop, PropId};

use crate::harness::{Conditions, Game, Level, Scenario, seconds};

const AHEAD: Controls = Controls {
    throttle: 1.0,
    steer: 0.0,
    aim: None,
    fire: false,
};
const MORE: &str = "
    surfaces.ice = { grip = 0.15 }
    surfaces.mud = { drag = 2 }
    surfaces.boost = { drag = -1 }
    surfaces.lava = { damage = 20 }
    surfaces.rubber = { bounce = 0.95 }";

/// A tank 25 m from a pad of `material` in the middle of a floor, and facing it.
fn before_a_pad(material: &str, script: &str) -> Game {
    let level = Level::floor(200.0)
        .pad(material, [0.0, 0.0])
        .with_manifest(MORE);
    let mut game = Scenario::scripted(script).on(&level).players(1).start();
    game.line_up(&[[0.0, -25.0]]);
    game
}

fn on_a_field_of(material: &str) -> Game {
    let level = Level::floor(60.0)
        .block("Field", material, [0.0, -0.5, -180.0], [60.0, 1.0, 300.0])
        .with_manifest(MORE);
    let mut game = Scenario::scripted("return {}")
        .on(&level)
        .players(1)
        .start();
    game.line_up(&[[0.0, -320.0]]);
    game
}

fn events(game: &Game, surface: &str) -> u32 {
    game.server.report().surface_events[surface]
}

fn roll_ball(game: &Game, from: Vec3, velocity: Vec3) -> PropId {
    let mut stage = game.stage();
    let id = stage.spawn_prop(Default::default(), from).unwrap();
    let mut ball = stage.prop(id).unwrap();
    ball.motion.velocity = velocity;
    stage.sim.put_prop(ball);
    id
}

fn ball_seen(game: &Game) -> Prop {
    game.seen_by(0).props()[0]
}

#[test]
fn grip_and_drag_change_how_fast_a_tank_goes_and_stops() {
    let [ground, gutter, mud, boost, ice] =
        ["Stone", "Gutter", "Mud", "Boost", "Ice"].map(|material| {
            let mut game = on_a_field_of(material);
            let speed = |game: &Game| game.tank(0).unwrap().motion.velocity.length();
            game.hold(0, AHEAD);
            game.run(seconds(6.0));
            let top = speed(&game);
            game.hold(0, Controls::default());
            game.run(seconds(1.5));
            assert!(game.clients[0].session.report().own_error_m.p95 < 0.002);
            (top, speed(&game))
        });
    assert!(
        gutter.0 < 0.7 * ground.0 && mud.0 < 0.4 * ground.0 && boost.0 > 1.4 * ground.0,
        "{gutter:?} {mud:?} {boost:?}"
    );
    assert!(ground.1 < 0.1 && ice.1 > 5.0, "{ice:?}");
}

#[test]
fn lava_burns_a_tank_to_death() {
    let mut game = on_a_field_of("Lava");
    assert!((60..=80).contains(&game.tank(0).unwrap().status.health));
    game.run_until(seconds(5.0), |game| game.tank(0).is_none());
}

#[test]
fn out_of_bounds_shows_a_countdown_and_then_returns_the_tank_to_safe_ground() {
    let mut game = before_a_pad("Out of bounds", "return {}");
    game.place(game.player(0), [0.0, 0.0]);
    game.run_until(seconds(2.0), |game| {
        game.seen_by(0).sight().tanks[0].status.rescue_at.is_some()
    });
    let waited = game.run_until(seconds(4.0), |game| game.server.report().rescues == 1);
    game.run(seconds(10.0));
    let tank = game.tank(0).unwrap();
    assert!(waited > seconds(2.8) && (10.0..25.0).contains(&tank.motion.position.length()));
    assert_eq!(
        (tank.status.rescue_at, game.server.report().rescues),
        (None, 1)
    );
}

#[test]
fn driving_back_in_time_stops_the_countdown_and_the_mode_hears_both_crossings() {
    let script = "
        local function say(verb) return function(...) game.announce({ title = `{verb} {table.concat({...}, ' ')}` }) end end
        return { enter = say('in'), exit = say('out') }";
    let mut game = before_a_pad("OOB", script);
    game.hold(0, AHEAD);
    game.run(seconds(8.0));
    assert!(
        game.was_told(0, "in out_of_bounds tank 0") && game.was_told(0, "out out_of_bounds tank 0")
    );
    assert_eq!(
        (events(&game, "out_of_bounds"), game.server.report().rescues),
        (1, 0)
    );
}

#[test]
fn a_collector_takes_a_tank_in_unless_the_mode_says_no() {
    for (script, rescues) in [
        ("return {}", 1),
        ("return { enter = function() return false end }", 0),
    ] {
        let mut game = before_a_pad("Collector", script);
        game.hold(0, AHEAD);
        game.run_until(seconds(4.0), |game| events(game, "collector") == 1);
        assert_eq!(game.server.report().rescues, rescues);
    }
}

#[test]
fn a_tank_on_its_roof_still_feels_the_surface() {
    let mut game = before_a_pad("Collector", "return {}");
    game.alter(game.player(0), |tank| {
        (tank.motion.position, tank.motion.attitude) =
            (Vec3::Y * 1.2, glam::Quat::from_rotation_z(3.1))
    });
    game.run_until(seconds(0.4), |game| events(game, "collector") == 1);
}

#[test]
fn a_collector_swallows_a_missile_without_a_blast() {
    let mut game = before_a_pad("Collector", "return {}");
    game.shoot_at(0, Vec3::ZERO);
    game.run(seconds(2.0));
    assert_eq!(
        (
            events(&game, "collector"),
            game.count_seen_by(0, |seen| matches!(seen, Happening::Blast(..)))
        ),
        (1, 0)
    );
}

#[test]
fn a_crate_that_falls_out_of_bounds_is_dropped_again_somewhere_safe() {
    let mut game = before_a_pad("OOB", "return {}");
    let tick = game.stage().sim.tick();
    let supply = treadfall_shared::sim::Crate::dropped(
        Default::default(),
        Default::default(),
        Vec3::ZERO,
        0.0,
        tick,
        game.stage().sim.setting(),
    );
    game.stage().sim.add_crate(supply);
    game.run(seconds(21.0));
    let crates = game.seen_by(0).sight().crates;
    assert!(
        events(&game, "out_of_bounds") == 1 && crates.len() == 1 && crates[0].origin.length() > 9.0
    );
}

#[test]
fn a_ball_is_marked_by_a_gutter_and_reset_by_a_collector_out_of_bounds_or_the_edge() {
    let start = Vec3::new(-20.0, 0.0, 0.0);
    let mut game = before_a_pad("Gutter", "return {}");
    roll_ball(&game, start, Vec3::X * 20.0);
    game.run(seconds(0.3));
    assert!(!ball_seen(&game).is_guttered);
    game.run(seconds(3.0));
    assert!(ball_seen(&game).is_guttered);

    for (material, velocity) in [("Collector", 20.0), ("OOB", 20.0), ("Stone", -60.0)] {
        let mut game = before_a_pad(material, "return {}");
        roll_ball(&game, start, Vec3::X * velocity);
        game.run(seconds(0.4));
        assert!(ball_seen(&game).motion.position.distance(start) > 5.0);
        game.run(seconds(8.0));
        assert!(
            ball_seen(&game)
                .motion
                .position
                .distance(start + Vec3::Y * 2.0)
                < 0.1,
            "{material}"
        );
    }
}

#[test]
fn a_ball_bounces_higher_off_a_bouncy_surface() {
    let [stone, rubber] = ["Stone", "Rubber"].map(|material| {
        let mut game = before_a_pad(material, "return {}");
        let ball = roll_ball(&game, Vec3::Y * 6.0, Vec3::ZERO);
        game.run(seconds(1.6));
        game.stage().prop(ball).unwrap().motion.position.y - 2.0
    });
    assert!(stone > 0.5 && rubber > 2.0 * stone, "{stone} and {rubber}");
}

#[test]
fn a_ball_that_is_rammed_or_shot_moves_alike_on_a_bad_link() {
    let mut game = Scenario::scripted("return {}")
        .on(&Level::floor(300.0))
        .link(Conditions::BAD)
        .players(1)
        .start();
    game.line_up(&[[0.0, -25.0]]);
    let rammed = roll_ball(&game, Vec3::ZERO, Vec3::ZERO);
    let shot = roll_ball(&game, Vec3::X * 30.0, Vec3::ZERO);
    game.shoot_at(0, Vec3::new(30.0, 2.0, 0.0));
    game.hold(0, AHEAD);
    game.run(seconds(5.0));
    assert!(
        [rammed, shot]
            .iter()
            .all(|&id| game.stage().prop(id).unwrap().motion.velocity.length() > 3.0)
    );
    assert!(game.clients[0].session.report().own_error_m.p95 < 0.05);
}

#[test]
fn a_tank_in_a_pit_is_rescued_and_one_on_a_roof_or_pushing_a_wall_is_left_alone() {
    let walls = [[-8.0, 0.0], [8.0, 0.0], [0.0, -8.0], [0.0, 8.0]];
    let wall = |level: Level, [x, z]: [f32; 2]| {
        level.block(
            "Wall",
            "Stone",
            [x, 3.0, z],
            [17.0 - 2.0 * x.abs(), 6.0, 17.0 - 2.0 * z.abs()],
        )
    };
    let level = walls.into_iter().fold(Level::floor(120.0), wall).block(
        "House",
        "Stone",
        [40.0, 2.0, 0.0],
        [16.0, 4.0, 16.0],
    );
    for (position, throttle, rescues) in [
        (Vec3::ZERO, 0.0, 1),
        (Vec3::new(40.0, 4.0, 0.0), 0.0, 0),
        (Vec3::Z * -14.0, 1.0, 0),
    ] {
        let mut game = Scenario::scripted("return {}")
            .on(&level)
            .players(1)
            .start();
        let start = Some(Start {
            position,
            heading: 0.0,
        });
        game.stage()
            .spawn_tank(
                game.player(0),
                &TankOrder {
                    start,
                    ..TankOrder::default()
                },
            )
            .unwrap();
        game.hold(0, Controls { throttle, ..AHEAD });
        game.run(seconds(15.0));
        assert_eq!(game.server.report().rescues, rescues, "{position}");
    }
}

#[test]
fn a_tank_that_is_wedged_both_ways_is_rescued() {
    let level = [-3.2, 3.2]
        .into_iter()
        .fold(Level::floor(120.0), |level, z| {
            level.block("Post", "Stone", [0.0, 2.0, z], [4.0, 4.0, 1.0])
        });
    let mut game = Scenario::scripted("return {}")
        .on(&level)
        .players(1)
        .start();
    game.line_up(&[[0.0, 0.0]]);
    for (throttle, rescues) in [(1.0, 0), (-1.0, 1)] {
        game.hold(0, Controls { throttle, ..AHEAD });
        game.run(seconds(4.0));
        assert_eq!(game.server.report().rescues, rescues);
    }
}
