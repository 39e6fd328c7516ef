//! Joining, leaving, dropping and coming back.

use treadfall::session::Happening;
use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{Entrant, VERSION};

use crate::harness::{Conditions, Game, Scenario, seconds};

fn names(game: &Game, client: usize) -> Vec<&str> {
    game.seen_by(client)
        .players()
        .values()
        .map(|player| player.name.as_str())
        .collect()
}

#[test]
fn a_dropped_player_is_held_by_a_bot_and_returns_to_the_same_seat_and_score() {
    let mut game = Scenario::new("deathmatch").flat().players(2).start();
    game.kill(1, 0);
    let player = game.player(0);
    let parked = game.tank(0).unwrap().motion.position;
    game.break_link(0);
    game.run(seconds(5.0));
    assert!(game.tank(0).unwrap().motion.position.distance(parked) > 10.0);
    game.run(seconds(50.0));

    let score = game.stage().score(player).unwrap();
    game.reconnect(0);
    game.run(seconds(2.0));
    let shots = game.server.report().shots;
    game.run(seconds(3.0));
    assert!(score >= 1 && game.player(0) == player && game.score_seen_by(0, 0) >= score);
    assert_eq!(names(&game, 0), ["Player 0", "Player 1"]);
    assert!(
        game.tank(0).unwrap().motion.velocity.length() < 0.1 && game.server.report().shots == shots
    );
}

#[test]
fn coming_back_before_the_server_notices_takes_the_same_seat_and_fires_no_stray_shot() {
    let mut game = Scenario::firing_range().players(2).start();
    game.line_up(&[[0.0, -20.0], [0.0, 20.0]]);
    game.shoot_at(0, glam::Vec3::X * 40.0);
    game.run(seconds(2.0));
    game.reconnect(0);
    game.run(seconds(2.0));
    assert_eq!(
        (names(&game, 1), game.server.report().shots),
        (vec!["Player 0", "Player 1"], 1)
    );
    game.shoot_at(0, glam::Vec3::X * 40.0);
    game.run(seconds(0.2));
    assert_eq!(game.server.report().shots, 2);
}

#[test]
fn a_seat_is_given_up_after_a_minute_or_at_once_on_leaving() {
    let mut game = Scenario::new("deathmatch").players(3).start();
    game.break_link(0);
    game.leave(1);
    game.run(seconds(59.0));
    assert_eq!(names(&game, 2), ["Player 0", "Player 2"]);
    game.run(seconds(2.0));
    assert_eq!(names(&game, 2), ["Player 2"]);
    assert!(game.seen_by(2).sight().tanks.len() <= 1);
}

#[test]
fn four_seats_share_a_connection_and_each_drives_its_own_tank() {
    let mut game = Scenario::new("deathmatch").flat().start();
    game.join(&["A", "B", "C", "D"]);
    game.run(seconds(2.0));
    let before = game.stage().sim.tanks();
    game.autopilots();
    game.run(seconds(3.0));
    for (before, after) in before.iter().zip(game.seen_by(0).sight().tanks) {
        assert!(before.motion.position.distance(after.motion.position) > 5.0);
    }
    assert!(before.len() == 4 && game.clients[0].session.report().own_error_m.p95 < 0.002);
}

#[test]
fn a_match_holds_256_players_and_tells_the_next_that_it_is_full() {
    let mut game = Scenario::firing_range().start();
    for _ in 0..65 {
        game.join(&["Same"; 4]);
    }
    game.run(seconds(0.3));
    let refused: Vec<_> = game
        .clients
        .iter()
        .filter_map(|client| client.ended.as_deref())
        .collect();
    assert_eq!(refused, ["the server is full: 256 of 256 places are taken"]);
    let mut names = names(
        &game,
        game.clients
            .iter()
            .position(|client| client.ended.is_none())
            .unwrap(),
    );
    names.sort_unstable();
    names.dedup();
    assert_eq!(names.len(), 256);
}

#[test]
fn a_different_protocol_version_is_refused_with_both_numbers() {
    let mut game = Scenario::new("duel").start();
    game.join(&["Future"]);
    game.clients[0].tamper = Box::new(|_| vec![Packet::Control(vec![99, 0, 0, 0, 0xff].into())]);
    game.run(seconds(0.1));
    let reason = game.clients[0].ended.as_ref().unwrap();
    assert!(
        reason.contains(&format!("version {VERSION} ")) && reason.contains("version 99"),
        "{reason}"
    );
}

#[test]
fn a_seat_that_is_taken_while_the_link_is_down_is_there_when_it_comes_back() {
    let mut game = Scenario::new("deathmatch")
        .flat()
        .players(1)
        .link(Conditions::BAD)
        .start();
    let first = game.seen_by(0).seats()[0];
    game.break_link(0);
    game.clients[0].session.ask_for([
        Some(Entrant::named("Old")),
        None,
        Some(Entrant::named("New")),
        None,
    ]);
    game.run(seconds(2.0));
    game.reconnect(0);
    game.run_until(seconds(10.0), |game| game.seen_by(0).seats()[2].is_some());
    assert_eq!(
        (game.seen_by(0).seats()[0], game.seen_by(0).players().len()),
        (first, 2)
    );
}

#[test]
fn seats_change_hands_only_a_few_times_a_second_however_often_a_client_asks() {
    let mut game = Scenario::scripted("return { join = function() game.announce({}) end }")
        .flat()
        .players(1)
        .start();
    for turn in 0..1000 {
        let second = (turn % 7 < 4).then(|| Entrant::named("Fidget"));
        game.clients[0]
            .session
            .ask_for([Some(Entrant::default()), second, None, None]);
        game.run(seconds(0.002));
    }
    assert!((1..=5).contains(&game.count_seen_by(0, |seen| matches!(seen, Happening::Banner(..)))));
}

#[test]
fn names_are_made_plain_and_short() {
    let mut game = Scenario::new("duel").start();
    game.join(&["\x1b[31mRed\nERROR", " ", &"é".repeat(500)]);
    game.run(seconds(0.1));
    assert_eq!(names(&game, 0), ["[31mRedERROR", "Player", &"é".repeat(20)]);
}

#[test]
fn a_latecomer_sees_the_whole_match_and_no_old_explosions() {
    let mut game = Scenario::new("deathmatch").bots(12).players(1).start();
    game.run(seconds(30.0));
    game.leave(0);
    game.run(seconds(20.0));
    game.join(&["Late"]);
    game.run(seconds(0.4));
    let sight = game.seen_by(1).sight();
    assert_eq!(sight.tanks.len(), game.stage().sim.tanks().len());
    assert_eq!(sight.crates.len(), game.stage().sim.crates().len());
    assert!(game.count_seen_by(1, |seen| matches!(seen, Happening::Blast(..))) <= 2);
}
