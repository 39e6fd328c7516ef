//! The real window, under an X server, driven by key presses.

use std::io::Read;

use glam::{UVec2, Vec2};
use tempfile::TempDir;
use treadfall::menu::{Nudge, Spot};

use crate::harness::{Desktop, Level, Program, Recording, Sofa, bare_desert, seconds};

/// Small and level, so that a straight shot from one start reaches the other.
const YARD: [(&str, &str); 4] = [
    ("radius = 90", "radius = 45"),
    ("hill_height = 4.5", "hill_height = 0"),
    ("dune_height = 3.6", "dune_height = 0"),
    ("foxhole_depth = 2.6", "foxhole_depth = 0"),
];

fn yard() -> TempDir {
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
    let yard = yard();
    let desktops = [Desktop::start(), Desktop::start()];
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
    desktops[1].xdotool("keyup space key Escape Up Return");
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

/// On the main menu, in a small window that is quick to draw.
fn at_menu(desktop: &Desktop, environment: &str, home: &TempDir) -> Program {
    std::fs::write(
        home.path().join("settings.toml"),
        "[display]\nquality = 'low'\n[match]\nbots = 0",
    )
    .unwrap();
    let game = desktop.run(&format!(
        "{environment} TREADFALL_HOME={} treadfall",
        home.path().display()
    ));
    desktop.focus();
    game
}

#[track_caller]
fn assert_ended_well(mut game: Program) -> String {
    let outcome = game.finish();
    assert!(
        outcome.status == Some(0) && outcome.log.lines().all(|line| line.contains(" INFO ")),
        "{}",
        outcome.log
    );
    outcome.log
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn from_launch_through_the_lobby_two_players_drive_then_pause_and_quit() {
    let desktop = Desktop::start();
    let home = tempfile::tempdir().unwrap();
    let game = at_menu(&desktop, "", &home);
    desktop.xdotool("key Down Return slash space slash Return");
    game.wait_for("match started");
    desktop.xdotool("sleep 3 keydown w keydown Up sleep 3 keyup w keyup Up key Escape Up Return");
    let log = assert_ended_well(game);
    for player in ["Player 1", "Player 2"] {
        let metres = log
            .split_once(&format!("{player} drove "))
            .and_then(|(_, rest)| rest.split(' ').next()?.parse::<u32>().ok());
        assert!(metres > Some(5), "{log}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn picture_and_pointer_agree_at_any_scale() {
    let desktop = Desktop::start();
    for scale in [1.25, 1.5, 2.0] {
        let home = tempfile::tempdir().unwrap();
        let mut game = at_menu(&desktop, &format!("WINIT_X11_SCALE_FACTOR={scale}"), &home);
        let mut sofa = Sofa::at_menu();
        sofa.size = Desktop::WINDOW;
        let quit = Spot::Row(0, sofa.row(0, "Quit"), Nudge::Press);
        let pixels: Vec<_> = sofa
            .spots()
            .into_iter()
            .filter(|&(_, spot)| spot == quit)
            .map(|(pixel, _)| pixel)
            .collect();
        let UVec2 { x, y } = (pixels.iter().sum::<Vec2>() / pixels.len() as f32).as_uvec2();
        // The pointer is over a row once a frame has been drawn at the new size.
        game.keep_trying(|| desktop.xdotool(&format!("mousemove {x} {y} click 1 sleep 0.5")));
        assert!(!assert_ended_well(game).contains("match started"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, OpenGL and ALSA"]
fn a_sound_card_that_comes_late_gets_the_games_real_output() {
    let desktop = Desktop::start();
    let home = tempfile::tempdir().unwrap();
    let [config, pipe] =
        ["alsa.conf", "sound.raw"].map(|name| home.path().join(name).display().to_string());
    std::fs::write(&config, "").unwrap();
    assert_eq!(Program::run(&format!("mkfifo {pipe}")).status, Some(0));
    let game = at_menu(&desktop, &format!("ALSA_CONFIG_PATH={config}"), &home);
    game.wait_for("no sound until");
    desktop.xdotool("key Return");
    game.wait_for("match started");

    std::fs::write(
        &config,
        format!(
            "pcm.!default {{ type file; slave.pcm {{ type null }}; file '{pipe}'; format raw }}"
        ),
    )
    .unwrap();
    let mut card = std::fs::File::open(&pipe).unwrap();
    assert_eq!(game.wait_for("sound: "), "2 channels of f32 at 48000 Hz");
    // ALSA's file takes all that it is given, so the pipe is what sets the pace.
    let mut listen = || {
        let mut bytes = vec![0; 48_000 * 8 / 10];
        card.read_exact(&mut bytes).unwrap();
        std::thread::sleep(seconds(0.1));
        Recording(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&sample| f32::from_ne_bytes(sample))
                .collect(),
        )
    };
    let idling = (0..600)
        .map(|_| listen().loudness())
        .filter(|&loudness| loudness > 0.01)
        .nth(10)
        .unwrap();
    desktop.xdotool("keydown space");
    let shot = (0..600)
        .map(|_| listen())
        .find(|heard| heard.loudness() > 3.0 * idling)
        .unwrap();
    assert!(shot.peak() < 0.96);
    desktop.xdotool("keyup space key Escape Up Return");
    assert_ended_well(game);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_mouse_aims_by_raw_motion_while_another_program_holds_the_pointer() {
    use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus};

    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::start();
    let (rival, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let root = x11rb::connection::Connection::setup(&rival).roots[0].root;
    let grab = rival.grab_pointer(
        false,
        root,
        EventMask::NO_EVENT,
        GrabMode::ASYNC,
        GrabMode::ASYNC,
        0_u32,
        0_u32,
        0_u32,
    );
    assert_eq!(grab.unwrap().reply().unwrap().status, GrabStatus::SUCCESS);

    let level =
        Level::floor(60.0).block("Target", "Collector", [-25.0, 5.0, 0.0], [1.0, 10.0, 30.0]);
    let mode = "local function join(player) game.spawn_tank(player, { at = vector.zero, facing = vector.create(0, 0, 9) }) end
        return { start = function() join(game.players()[1]) end, enter = function(surface, kind) print(`a {kind} met {surface}`) end }";
    std::fs::create_dir(folder.path().join("modes")).unwrap();
    for (name, bytes) in [
        ("a.glb", level.glb()),
        ("mod.toml", "name = 'Range'".into()),
        ("modes/range.luau", mode.into()),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let folder = folder.path().display();
    let game = desktop.open(&format!(
        "treadfall play --quality low --bots 0 --map {folder}/a.glb --mod {folder} --mode range"
    ));
    // A quarter turn to the right, from a pointer that is already at the screen's edge.
    desktop.xdotool("mousemove 1279 100 sleep 2 mousemove_relative 714 0 sleep 2 keydown space");
    game.wait_for("a missile met collector");
}
