//! Play over links that are slow, lossy, narrow or broken, all seeded.

use std::collections::BTreeSet;

use glam::Vec3;
use treadfall::app::Local;
use treadfall::session::Happening;
use treadfall_shared::sim::{Controls, Sight, TICK, Tank, Tick};

use crate::harness::{Conditions, Game, Scenario, seconds};

const AHEAD: Controls = Controls {
    throttle: 1.0,
    steer: 0.0,
    aim: None,
    fire: false,
};

fn fight(clients: usize, bots: usize, link: Conditions) -> Game {
    let mut game = Scenario::new("deathmatch")
        .players(clients)
        .bots(bots)
        .link(link)
        .start();
    game.autopilots();
    game
}

fn circling(link: Conditions) -> Game {
    let mut game = Scenario::firing_range().players(1).link(link).start();
    game.line_up(&[[0.0, 20.0]]);
    game.hold(
        0,
        Controls {
            steer: 0.7,
            ..AHEAD
        },
    );
    game.run(seconds(3.0));
    game
}

/// Swerves for a second, and checks that the server did just what the client showed.
#[track_caller]
fn assert_in_step(game: &mut Game) {
    let mut shown = Vec::new();
    let mut compared = 0;
    for step in 0..90 {
        game.hold(
            0,
            Controls {
                steer: [1.0, 0.2][step / 10 % 2],
                ..AHEAD
            },
        );
        game.run(TICK);
        let sight = game.seen_by(0).sight();
        shown.push((
            sight.tick,
            sight.tank_of(game.player(0)).unwrap().motion.position,
        ));
        let tick = game.stage().sim.tick();
        if let Some((_, position)) = shown.iter().find(|shown| shown.0 == tick) {
            let error = game.tank(0).unwrap().motion.position.distance(*position);
            assert!(error < 0.01, "{error} m apart after {step} ticks");
            compared += 1;
        }
    }
    assert!(
        compared > 50,
        "the client is too far from the server's time"
    );
}

#[test]
fn eight_tanks_fighting_on_a_bad_link_are_predicted_closely() {
    let mut game = fight(4, 4, Conditions::BAD);
    game.run(seconds(90.0));
    assert!(game.server.report().kills > 10);
    for client in &game.clients {
        let report = client.session.report();
        println!("{report:?}");
        assert!(
            report.own_error_m.p50 <= 0.002 && report.own_error_m.p95 <= 0.05,
            "{report:?}"
        );
        assert!(
            report.others_error_m.p95 <= 0.75 && report.others_error_m.samples > 500,
            "{report:?}"
        );
        assert!(report.late_input_ratio <= 0.01, "{report:?}");
    }
}

#[test]
fn twenty_four_tanks_on_a_clean_link_stay_fresh_and_cheap() {
    let mut game = fight(3, 21, Conditions::default());
    game.run(seconds(60.0));
    for client in &game.clients {
        let report = client.session.report();
        let down = client.down.bytes / 60;
        let up = client.up.bytes / 60;
        println!("{down} B/s down, {up} B/s up, {report:?}");
        assert!(
            report.oldest_update_s < 0.5 && report.late_input_ratio == 0.0,
            "{report:?}"
        );
        assert!(
            down < 9_350 && up < 6_000,
            "{down} B/s down and {up} B/s up"
        );
    }
}

#[test]
fn two_tanks_that_ram_end_up_in_the_same_places_on_both_screens() {
    let mut game = Scenario::firing_range()
        .players(2)
        .link(Conditions::BAD)
        .start();
    game.line_up(&[[0.5, -30.0], [0.5, 30.0]]);
    game.hold(0, AHEAD);
    game.hold(1, AHEAD);
    game.run_until(seconds(5.0), |game| {
        game.tank(0).unwrap().motion.velocity.z > 14.0
    });
    game.run_until(seconds(2.0), |game| {
        game.tank(0).unwrap().motion.velocity.z < 3.0
    });
    game.hold(0, Controls::default());
    game.hold(1, Controls::default());
    game.run(seconds(4.0));
    for client in [0, 1] {
        for (seen, real) in game
            .seen_by(client)
            .sight()
            .tanks
            .iter()
            .zip(game.stage().sim.tanks())
        {
            assert!(seen.motion.position.distance(real.motion.position) < 0.02);
        }
        assert!(game.clients[client].session.report().own_error_m.p95 < 0.05);
    }
}

#[test]
fn your_tank_answers_in_the_next_frame_at_any_ping() {
    for milliseconds in [0.0, 200.0, 800.0] {
        let link = Conditions {
            round_trip: seconds(milliseconds / 1000.0),
            ..Conditions::default()
        };
        let mut game = Scenario::firing_range().players(1).link(link).start();
        game.line_up(&[[0.0, -20.0]]);
        game.hold(
            0,
            Controls {
                fire: true,
                ..AHEAD
            },
        );
        game.run(TICK);
        let world = game.seen_by(0);
        assert!(
            world.sight().tanks[0].motion.velocity.length() > 0.1 && world.missiles().len() == 1
        );
    }
}

#[test]
fn every_shot_is_seen_once_and_flies_unbroken_even_at_30_percent_loss() {
    let mut game = Scenario::firing_range()
        .players(2)
        .link(Conditions {
            loss: 0.3,
            ..Conditions::BAD
        })
        .start();
    game.run(seconds(2.0));
    game.line_up(&[[0.0, 60.0], [40.0, 0.0]]);
    for _ in 0..30 {
        game.alter(game.player(0), |tank| tank.status.ammo = 3);
        game.shoot_at(0, Vec3::new(0.0, 0.0, -40.0));
        for _ in 0..95 {
            assert_eq!(game.seen_by(0).missiles().len(), 1);
            game.run(TICK);
        }
    }
    game.run(seconds(3.0));
    assert_eq!(game.server.report().shots, 30);
    for client in [0, 1] {
        assert_eq!(
            game.count_seen_by(client, |seen| matches!(seen, Happening::Launch(_))),
            30
        );
        assert_eq!(
            game.count_seen_by(client, |seen| matches!(seen, Happening::Blast(..))),
            30
        );
    }
}

#[test]
fn play_recovers_within_2_seconds_of_a_3_second_outage() {
    let mut game = circling(Conditions::BAD);
    game.set_loss(0, 1.0);
    game.run(seconds(3.0));
    game.set_loss(0, 0.1);
    game.run(seconds(1.0));
    assert_in_step(&mut game);
}

#[test]
fn nothing_that_came_or_went_in_an_outage_is_missed() {
    let mut game = fight(1, 15, Conditions::BAD);
    for _ in 0..5 {
        game.run(seconds(6.0));
        game.set_loss(0, 1.0);
        game.run(seconds(3.0));
        let ids = |tanks: &[Tank]| tanks.iter().map(|tank| tank.id).collect::<BTreeSet<_>>();
        let at_first = ids(&game.stage().sim.tanks());
        game.set_loss(0, 0.1);
        let mut ever = at_first.clone();
        game.run_until(seconds(2.0), |game| {
            let now = ids(&game.stage().sim.tanks());
            let seen = ids(game.seen_by(0).sight().tanks);
            ever.extend(&now);
            seen.is_subset(&ever) && seen.is_superset(&(&now & &at_first))
        });
    }
}

#[test]
fn play_recovers_within_2_seconds_of_a_server_stall() {
    for stall in [Game::stall_server, Game::suspend_server] {
        let mut game = circling(Conditions::BAD);
        stall(&mut game, seconds(1.0));
        game.run(seconds(1.0 + 2.0));
        assert_in_step(&mut game);
    }
}

#[test]
fn play_recovers_within_2_seconds_of_bursts_of_loss() {
    let mut game = circling(Conditions::BAD);
    for loss in [1.0, 0.1, 0.8, 0.1].repeat(4) {
        game.set_loss(0, loss);
        game.run(seconds(0.4));
    }
    game.run(seconds(0.6));
    assert_in_step(&mut game);
}

#[test]
fn play_follows_a_ping_that_jumps_up_and_down() {
    let mut game = circling(Conditions::default());
    for milliseconds in [300.0, 40.0] {
        let client = &mut game.clients[0];
        client.up.conditions.round_trip = seconds(milliseconds / 1000.0);
        client.down.conditions = client.up.conditions;
        game.run(seconds(2.0));
        assert_in_step(&mut game);
    }
    game.run(seconds(4.0));
    assert!(game.seen_by(0).sight().tick.since(game.stage().sim.tick()) <= 5);
}

#[test]
fn clocks_half_a_percent_apart_stay_in_step() {
    for rate in [0.995, 1.005] {
        let mut game = circling(Conditions::default());
        game.clients[0].clock_rate = rate;
        game.run(seconds(150.0));
        assert_eq!(game.clients[0].session.report().late_input_ratio, 0.0);
        assert!(game.seen_by(0).sight().tick.since(game.stage().sim.tick()) <= 5);
    }
}

#[test]
fn a_narrow_link_gets_smaller_snapshots_rather_than_older_ones() {
    let mut game = fight(
        1,
        200,
        Conditions {
            round_trip: seconds(0.05),
            ..Conditions::default()
        },
    );
    let rate = |game: &mut Game| {
        let before = game.clients[0].down.bytes;
        game.run(seconds(5.0));
        (game.clients[0].down.bytes - before) / 5
    };
    game.run(seconds(5.0));
    let wide = rate(&mut game);
    game.clients[0].down.conditions.bytes_per_second = Some(7_000.0);
    game.run(seconds(5.0));
    let narrow = rate(&mut game);
    let report = game.clients[0].session.report();
    assert!(
        wide > 9_000 && narrow < 7_600 && report.rtt_ms < 300.0,
        "{wide}, {narrow}, {report:?}"
    );
    game.clients[0].down.conditions.bytes_per_second = None;
    game.run(seconds(2.0));
    assert!(rate(&mut game) > 9_000);
}

#[test]
fn the_same_inputs_drive_the_same_path_at_30_and_at_240_frames_a_second() {
    let path_at = |frame_rate: u32| {
        let mut local = Local::start(
            Scenario::new("duel").bots(1).setup,
            treadfall::app::hello(1, None, None),
        )
        .unwrap();
        let mut path = Vec::new();
        let mut pilot = |_, tank: &Tank, sight: &Sight| {
            if (Tick(130)..Tick(480)).contains(&sight.tick) {
                path.push(tank.motion);
            }
            Controls {
                steer: (sight.tick.0 as f32 / 40.0).sin(),
                ..AHEAD
            }
        };
        for _ in 0..9 * frame_rate {
            local
                .advance(seconds(1.0) / frame_rate, &mut pilot)
                .unwrap();
        }
        path
    };
    let path = path_at(30);
    assert!(path.len() == 350 && path[0].position.distance(path[349].position) > 30.0);
    assert!(path == path_at(240));
}
