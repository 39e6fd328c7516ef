//! The duel's rules, as `mods/base` writes them.

use glam::Vec3;
use treadfall_shared::sim::Controls;

use crate::harness::{Game, Scenario, seconds};

fn duel(players: usize) -> Game {
    Scenario::new("duel").flat().players(players).start()
}

fn wait_for_the_next_round(game: &mut Game) {
    let is_held = |game: &Game| {
        let sim = &game.stage().sim;
        sim.tanks().len() == 2 && sim.tanks().iter().all(|tank| tank.is_held(sim.tick()))
    };
    game.run_until(seconds(7.0), is_held);
    game.run(seconds(0.2));
}

#[test]
fn tanks_drop_into_their_foxholes_with_full_health_and_three_missiles() {
    let mut game = Scenario::new("duel").players(2).start();
    let before = game.tank(0).unwrap().motion.position;
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            fire: true,
            ..Controls::default()
        },
    );
    game.run(seconds(1.4));
    let starts = game
        .stage()
        .sim
        .setting()
        .arena
        .ring()
        .unwrap()
        .foxholes
        .to_vec();
    for tank in [0, 1].map(|client| game.tank(client).unwrap()) {
        assert_eq!((tank.status.health, tank.status.ammo), (100, 3));
        assert!(
            starts
                .iter()
                .any(|start| start.position.distance(tank.motion.position) < 1.5)
        );
    }
    assert!(before.y > game.tank(0).unwrap().motion.position.y + 2.0);
    assert!(game.was_told(0, "Round 1") && game.was_told(1, "Round 1"));
}

#[test]
fn the_survivor_scores_and_a_fresh_round_follows() {
    let mut game = duel(2);
    game.kill(1, 0);
    assert_eq!([game.score_seen_by(1, 0), game.score_seen_by(1, 1)], [1, 0]);
    wait_for_the_next_round(&mut game);
    assert_eq!(game.tank(0).unwrap().status.ammo, 3);
    assert_eq!(game.tank(1).unwrap().status.health, 100);
    assert!(game.was_told(1, "Player 0 wins the round") && game.was_told(1, "Round 2"));
}

#[test]
fn the_first_to_five_wins_and_a_new_match_starts_on_new_ground() {
    let mut game = duel(2);
    let first_start = game
        .seen_by(0)
        .sight()
        .setting
        .arena
        .ring()
        .unwrap()
        .foxholes[0];
    for (victim, killer) in [(1, 0), (0, 1), (1, 0), (1, 0), (1, 0), (1, 0)] {
        assert!(!game.was_told(0, "wins the match"));
        game.kill(victim, killer);
        wait_for_the_next_round(&mut game);
    }
    assert!(game.was_told(1, "Player 0 wins the match") && game.was_told(1, "5 to 1"));
    assert_eq!([game.score_seen_by(0, 0), game.score_seen_by(0, 1)], [0, 0]);
    let start = game
        .seen_by(0)
        .sight()
        .setting
        .arena
        .ring()
        .unwrap()
        .foxholes[0];
    assert!(
        start != first_start
            && start == game.stage().sim.setting().arena.ring().unwrap().foxholes[0]
    );
}

#[test]
fn a_self_kill_is_the_other_players_point() {
    let mut game = duel(2);
    game.line_up(&[[0.0, -40.0], [0.0, 40.0]]);
    game.alter(game.player(0), |tank| tank.status.health = 1);
    game.shoot_at(0, Vec3::new(0.0, 0.0, -36.0));
    wait_for_the_next_round(&mut game);
    assert_eq!([game.score_seen_by(0, 0), game.score_seen_by(0, 1)], [0, 1]);
}

#[test]
fn a_double_kill_is_a_draw_and_play_goes_on() {
    let mut game = duel(2);
    game.line_up(&[[0.0, -3.0], [0.0, 3.0]]);
    for client in [0, 1] {
        game.alter(game.player(client), |tank| tank.status.health = 1);
    }
    game.shoot_at(0, Vec3::new(0.0, 1.0, 3.0));
    wait_for_the_next_round(&mut game);
    assert_eq!([game.score_seen_by(0, 0), game.score_seen_by(0, 1)], [0, 0]);
    assert!(game.was_told(0, "Draw"));
}

#[test]
fn a_third_player_watches_and_then_plays_the_winner() {
    let mut game = duel(3);
    assert!(game.tank(2).is_none() && game.was_told(2, "number 1 in line"));
    assert_eq!(game.seen_by(2).sight().tanks.len(), 2);
    for _ in 0..5 {
        game.kill(0, 1);
        wait_for_the_next_round(&mut game);
    }
    assert_eq!(
        [0, 1, 2].map(|client| game.tank(client).is_some()),
        [false, true, true]
    );
}

#[test]
fn a_player_alone_warms_up_until_an_opponent_comes_and_again_when_they_go() {
    let mut game = duel(1);
    assert!(game.tank(0).is_some() && game.was_told(0, "Waiting for an opponent"));
    game.join(&["Late"]);
    wait_for_the_next_round(&mut game);
    game.kill(1, 0);
    game.leave(1);
    game.run(seconds(10.0));
    assert_eq!(
        (
            game.seen_by(0).sight().tanks.len(),
            game.seen_by(0).players().len()
        ),
        (1, 1)
    );
    assert_eq!(game.score_seen_by(0, 0), 0);
}
