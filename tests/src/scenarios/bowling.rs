//! Bowling.

use glam::{Quat, Vec3};
use treadfall_server::{Match, host};
use treadfall_shared::sim::Controls;

use crate::harness::{Game, Scenario, seconds};

fn alley(players: usize) -> Game {
    Scenario::new("bowling")
        .built_in("reef-alley")
        .option("frames", "2")
        .players(players)
        .start()
}

fn roll(game: &mut Game, from: [f32; 3], velocity: [f32; 3]) {
    game.throw("bowling-ball", from.into(), velocity.into());
}

/// Lays the first `count` pins on their sides, where they stand.
fn topple(game: &Game, count: usize) {
    let mut stage = game.stage();
    let kind = stage.sim.setting().definitions.prop_named("pin").unwrap();
    for (index, mut pin) in stage
        .sim
        .props()
        .into_iter()
        .filter(|prop| prop.kind == kind)
        .take(count)
        .enumerate()
    {
        pin.motion.position = Vec3::new(0.0, 1.0, 10.0 + 2.0 * index as f32);
        pin.motion.attitude = Quat::from_rotation_z(1.57);
        stage.sim.put_prop(pin);
    }
}

/// Plays a roll whose ball reaches the pins and then the collector, and fells `count` of them.
fn fell(game: &mut Game, count: usize) {
    roll(game, [0.0, 1.6, 52.0], [0.0; 3]);
    game.run(seconds(0.2));
    topple(game, count);
    roll(game, [0.0, 0.0, 77.0], [0.0; 3]);
    game.run(seconds(3.6));
}

fn pins(game: &Game) -> usize {
    game.seen_by(0).props().len() - 1
}

#[test]
fn games_are_scored_as_ten_pin() {
    let script = "
        local tenpin = require('lib/tenpin')
        local games = { table.create(12, 10), table.create(21, 5), table.create(20, 0), { 10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1 }, { 0, 10, 10, 4 } }
        return { join = function()
            for _, rolls in games do
                local sheet = tenpin.read(rolls, 10)
                game.announce({ title = `{sheet.totals[#sheet.totals]} {sheet.frame}: {table.concat(sheet.marks, '|')}` })
            end
        end }";
    let game = Scenario::scripted(script).players(1).start();
    for sheet in [
        "300 nil: X|X|X|X|X|X|X|X|X|X X X",
        "150 nil: 5 /|5 /|5 /|5 /|5 /|5 /|5 /|5 /|5 /|5 / 5",
        "0 nil: - -|",
        "167 nil: X|7 /|9 -|X|- 8|8 /|- 6|X|X|X 8 1",
        "20 3: - /|X|4",
    ] {
        assert!(game.was_told(0, sheet), "{sheet}");
    }
}

#[test]
fn players_take_turns_a_frame_each_at_the_pins_that_are_left_and_the_best_wins() {
    let mut game = alley(2);
    let first = usize::from(game.tank(0).is_none());
    fell(&mut game, 7);
    assert!(pins(&game) == 3 && game.tank(first).is_some());
    fell(&mut game, 3);
    assert!(
        pins(&game) == 10
            && game.tank(first).is_none()
            && game.was_told(0, "Spare!")
            && game.shows(1, "7 /")
    );
    for count in [1, 0, 10, 10, 4, 2, 0] {
        fell(&mut game, count);
    }
    assert_eq!(
        [first, 1 - first].map(|client| game.score_seen_by(0, client)),
        [44, 3]
    );
    assert!(game.was_told(0, "wins with 44") && game.server.report().rounds == 1);
}

#[test]
fn a_real_ball_fells_real_pins_and_the_collector_ends_the_roll_and_returns_it() {
    let mut game = alley(1);
    game.run(seconds(3.0));
    assert!(
        game.stage()
            .sim
            .props()
            .iter()
            .all(|prop| prop.motion.velocity == Vec3::ZERO)
    );
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
    );
    game.run_until(seconds(14.0), |game| {
        game.stage().sim.props().iter().any(|prop| {
            prop.motion.position.z > 72.0 && prop.motion.position.y < 1.0 && prop.id.0 == 11
        })
    });
    game.run_until(seconds(1.5), |game| {
        game.stage()
            .sim
            .props()
            .iter()
            .any(|prop| prop.motion.position.z < 0.0)
    });
    assert!(
        game.server.report().surface_events["collector"] > 0
            && game.tank(0).unwrap().motion.position.z < 12.0
    );
    game.run_until(seconds(2.6), |game| {
        game.was_told(0, " down") || game.was_told(0, "Strike")
    });
    assert!(!game.was_told(0, "0 down") && !game.was_told(0, "Foul"));
}

#[test]
fn a_ball_in_the_gutter_or_out_of_bounds_scores_nothing_more() {
    for (place, remark) in [
        ([10.3, 0.3, 50.0], "Gutter ball"),
        ([18.0, -1.3, 50.0], "Out of bounds"),
    ] {
        let mut game = alley(1);
        roll(&mut game, [0.0, 1.6, 52.0], [0.0; 3]);
        game.run(seconds(0.2));
        topple(&game, 2);
        roll(&mut game, place, [0.0, 0.0, 12.0]);
        game.run_until(seconds(1.0), |game| game.was_told(0, remark));
        topple(&game, 10);
        game.run_until(seconds(8.0), |game| game.was_told(0, "2 down"));
        game.run(seconds(1.5));
        assert_eq!(pins(&game), 8);
    }
}

#[test]
fn shooting_the_pins_is_a_foul_and_a_bowler_who_does_nothing_runs_out_of_time() {
    let mut game = alley(1);
    game.teleport(0, [5.0, -10.0]);
    game.shoot_at(0, Vec3::new(0.0, 3.0, 58.0));
    game.run_until(seconds(6.0), |game| {
        game.was_told(0, "Foul") && game.was_told(0, "0 down")
    });
    game.run_until(seconds(32.0), |game| game.shows(0, "- -"));
}

#[test]
fn a_bot_bowls_a_whole_game() {
    let game = Match::new(
        Scenario::new("bowling")
            .built_in("reef-alley")
            .bots(1)
            .setup,
    )
    .unwrap();
    let report = host::simulate(game, seconds(300.0)).report;
    assert!(
        report.rounds == 1 && report.surface_events["collector"] > 15,
        "{report:?}"
    );
}
