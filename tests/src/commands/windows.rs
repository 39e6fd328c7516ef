//! The real window, under an X server, driven by key presses.

use crate::harness::{Desktop, Program, bare_desert};

/// Small and level, so that a straight shot from one start reaches the other.
const YARD: [(&str, &str); 4] = [
    ("radius = 90", "radius = 45"),
    ("hill_height = 4.5", "hill_height = 0"),
    ("dune_height = 3.6", "dune_height = 0"),
    ("foxhole_depth = 2.6", "foxhole_depth = 0"),
];

fn yard() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let yard = YARD
        .iter()
        .fold(bare_desert(), |text, (from, to)| text.replace(from, to));
    std::fs::write(folder.path().join("map.toml"), yard).unwrap();
    folder
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn two_windows_join_a_server_and_the_one_with_the_keyboard_wins_a_round() {
    let (yard, desktops) = (yard(), [Desktop::start(), Desktop::start()]);
    let (server, address) =
        Program::server(&format!("--mode duel --map {}", yard.path().display()));
    let _sitter = desktops[0].open(&format!(
        "treadfall join {address} --name Sitter --quality low"
    ));
    let mut winner = desktops[1].open(&format!(
        "treadfall join {address} --name Keys --quality low --json"
    ));
    desktops[1].xdotool("sleep 2.5 keydown w sleep 1.2 keyup w sleep 1.5 keydown space");
    server.wait_for("Keys wins round 1");
    desktops[1].xdotool("keyup space key Escape key q");
    let report = winner.finish().json();
    assert!(
        report["distance_m"].as_f64().unwrap() > 3.0 && report["shots"] == 3,
        "{report}"
    );
    server.wait_for("Keys left");
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_second_player_at_a_shared_keyboard_wins_a_round() {
    let (yard, desktop) = (yard(), Desktop::start());
    let game = desktop.open(&format!(
        "treadfall play --players 2 --quality low --map {}",
        yard.path().display()
    ));
    desktop.xdotool("keydown Return");
    game.wait_for("Player 2 wins round 1");
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn with_no_arguments_it_starts_a_match_and_can_be_paused_and_quit() {
    let desktop = Desktop::start();
    let mut game = desktop.open("treadfall");
    desktop.xdotool("key F3 mousemove_relative 40 5 click 1 sleep 1 key Escape key q");
    let outcome = game.finish();
    assert!(
        outcome.status == Some(0) && outcome.log.lines().all(|line| line.contains(" INFO ")),
        "{}",
        outcome.log
    );
}
