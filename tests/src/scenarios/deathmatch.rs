//! The deathmatch's rules, as `mods/base` writes them.

use glam::Vec3;
use treadfall_shared::sim::Controls;

use crate::harness::{Game, Scenario, seconds};

fn deathmatch() -> Game {
    Scenario::new("deathmatch").flat().players(2).start()
}

#[test]
fn a_kill_scores_and_the_victim_returns_shielded_until_they_fire() {
    let mut game = deathmatch();
    game.kill(1, 0);
    assert_eq!(game.score_seen_by(1, 0), 1);
    game.run_until(seconds(3.5), |game| game.tank(1).is_some());
    let is_shielded = |game: &Game| game.tank(1).unwrap().is_shielded(game.stage().sim.tick());
    game.run(seconds(1.0));
    assert!(is_shielded(&game));
    game.hold(
        1,
        Controls {
            fire: true,
            ..Controls::default()
        },
    );
    game.run(seconds(0.2));
    assert!(!is_shielded(&game));
}

#[test]
fn a_shielded_tank_takes_no_damage() {
    let mut game = deathmatch();
    game.line_up(&[[0.0, -15.0], [0.0, 15.0]]);
    let until = game.stage().sim.tick() + 600;
    game.alter(game.player(1), |tank| tank.status.shielded_until = until);
    game.shoot_at(0, Vec3::new(0.0, 1.0, 15.0));
    game.run(seconds(2.0));
    let tank = game.tank(1).unwrap();
    assert!(tank.status.health == 100 && tank.motion.position.z > 15.5);
}

#[test]
fn a_self_kill_costs_a_point_and_respawns() {
    let mut game = deathmatch();
    game.line_up(&[[0.0, -40.0], [0.0, 40.0]]);
    game.alter(game.player(0), |tank| tank.status.health = 1);
    game.shoot_at(0, Vec3::new(0.0, 0.0, -36.0));
    game.run(seconds(4.0));
    assert_eq!(
        (
            game.score_seen_by(1, 0),
            game.tank(0).unwrap().status.health
        ),
        (-1, 100)
    );
}

#[test]
fn a_newcomer_arrives_out_of_everyones_sight() {
    for seed in 0..10 {
        let mut game = Scenario::new("deathmatch").bots(3).seed(seed).start();
        game.run(seconds(9.0));
        game.join(&["Late"]);
        game.run(seconds(0.05));
        let new = game.tank(0).unwrap();
        let sim = &game.stage().sim;
        let arena = &sim.setting().arena;
        let def = sim.setting().definitions.tank(new.status.kind);
        let turret = arena.ground(new.motion.position) + Vec3::Y * def.turret.height;
        for other in sim.tanks().iter().filter(|tank| tank.id != new.id) {
            let is_far = other.motion.position.distance(turret) > 115.0;
            assert!(
                is_far || !arena.sees(other.hinge(def), turret),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn ammunition_trickles_back_but_not_to_a_full_load() {
    let mut game = deathmatch();
    game.alter(game.player(0), |tank| tank.status.ammo = 0);
    game.run(seconds(20.0));
    assert_eq!(game.tank(0).unwrap().status.ammo, 2);
}

#[test]
fn reaching_the_limit_wins_and_a_new_match_follows() {
    let mut game = deathmatch();
    game.stage().set_score(game.player(0), 14).unwrap();
    game.kill(1, 0);
    assert!(game.was_told(1, "Player 0 wins the match"));
    game.run(seconds(7.0));
    assert_eq!(
        (game.score_seen_by(1, 0), game.server.report().rounds),
        (0, 1)
    );
    assert_eq!(game.seen_by(1).sight().tanks.len(), 2);
}

#[test]
fn a_crowd_gets_a_larger_arena_and_keeps_its_scores() {
    let mut game = deathmatch();
    game.kill(1, 0);
    let radius = |game: &Game| game.seen_by(0).sight().setting.arena.ring().unwrap().radius;
    let small = radius(&game);
    for _ in 0..3 {
        game.join(&["A", "B", "C", "D"]);
    }
    game.run(seconds(5.0));
    assert!(radius(&game) > 1.4 * small);
    assert_eq!(
        (
            game.score_seen_by(4, 0),
            game.seen_by(4).sight().tanks.len()
        ),
        (1, 14)
    );
}
