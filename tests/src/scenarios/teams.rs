//! Team deathmatch, and what every team mode shares.

use treadfall_shared::sim::Team;

use crate::harness::{Game, Level, Scenario, seconds};

fn playing(scenario: Scenario, players: usize) -> Game {
    let mut game = scenario.on(&Level::floor(200.0)).players(players).start();
    game.run(seconds(3.0));
    game
}

#[test]
fn sides_are_even_and_a_kill_scores_for_the_team_until_it_wins_and_a_new_match_begins() {
    let mut game = playing(Scenario::new("team-deathmatch").option("points", "2"), 4);
    let red = game.member(Team::Red);
    let blue = game.member(Team::Blue);
    assert_eq!(
        game.seen_by(0)
            .sight()
            .tanks
            .iter()
            .filter(|tank| tank.status.team == Some(Team::Red))
            .count(),
        2
    );
    game.kill(blue, red);
    assert_eq!(
        (game.team_scores(blue), game.score_seen_by(blue, red)),
        (vec![1, 0], 1)
    );
    game.run_until(seconds(5.0), |game| game.tank(blue).is_some());
    game.kill(blue, red);
    assert!(game.was_told(blue, "Red wins the match") && game.server.report().rounds == 1);
    game.run(seconds(7.0));
    assert_eq!(game.team_scores(red), [0, 0]);
}

#[test]
fn a_teammate_is_unhurt_unless_the_host_allows_friendly_fire() {
    for (option, health) in [("false", 100), ("true", 66)] {
        let mut game = playing(
            Scenario::new("team-deathmatch").option("friendly_fire", option),
            4,
        );
        let team = |client: usize| game.tank(client).unwrap().status.team;
        let mate = (1..4).find(|&client| team(client) == team(0)).unwrap();
        game.place(game.player(0), [0.0, -15.0]);
        game.place(game.player(mate), [0.0, 15.0]);
        game.run(seconds(2.5));
        game.shoot_at(0, game.tank(mate).unwrap().motion.position);
        game.run(seconds(1.0));
        assert_eq!(game.tank(mate).unwrap().status.health, health);
    }
}

#[test]
fn the_leader_wins_when_time_runs_out_and_level_scores_are_a_draw() {
    let mut game = playing(Scenario::new("team-deathmatch").option("minutes", "0.2"), 2);
    game.kill(game.member(Team::Red), game.member(Team::Blue));
    game.run_until(seconds(8.0), |game| game.was_told(0, "Blue wins"));
    game.run_until(seconds(20.0), |game| game.was_told(0, "A draw"));
}

#[test]
fn teams_start_at_their_own_marks() {
    let level = Level::floor(200.0)
        .marker("Spawn_Red", [-70.0, 0.0, 0.0])
        .marker("spawn blue.001", [70.0, 0.0, 0.0]);
    let tanks = Scenario::new("team-deathmatch")
        .on(&level)
        .bots(6)
        .start()
        .stage()
        .sim
        .tanks();
    assert!(
        tanks.len() == 6
            && tanks.iter().all(|tank| tank.motion.position.x
                * if tank.status.team == Some(Team::Red) {
                    -1.0
                } else {
                    1.0
                }
                > 55.0)
    );
}

#[test]
fn teammates_share_out_their_marks() {
    let marks = [-60.0, -20.0, 20.0, 60.0];
    let level = marks.iter().fold(Level::floor(200.0), |level, &z| {
        level
            .marker("spawn red", [-70.0, 0.0, z])
            .marker("spawn blue", [70.0, 0.0, z])
    });
    let tanks = Scenario::new("team-deathmatch")
        .on(&level)
        .bots(8)
        .start()
        .stage()
        .sim
        .tanks();
    for z in marks {
        let there = tanks
            .iter()
            .filter(|tank| (tank.motion.position.z - z).abs() < 10.0);
        assert_eq!(there.count(), 2);
    }
}
