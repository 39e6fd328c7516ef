//! From launch to a match and back, by pad, keyboard or mouse.

use glam::UVec2;
use glium::winit::keyboard::KeyCode::*;
use treadfall::input::{Button, Device, Event, PadId};
use treadfall::menu::{Nudge, Purpose, Screen, Spot, Value};
use treadfall_shared::sim::Team;

use super::{assert_told, names};
use crate::harness::{Level, Sofa};

#[test]
fn enter_or_a_pads_main_button_starts_a_duel_against_a_bot() {
    for device in [Device::Keys(0), Device::Pad(PadId(4))] {
        let mut sofa = Sofa::at_menu();
        assert!(names(&sofa).len() > 2 && !sofa.shell.take_start());
        match device {
            Device::Keys(_) => sofa.tap(Enter),
            Device::Pad(_) => sofa.press(4, Button::A),
        }
        sofa.settle();
        assert!(sofa.screen().is_none() && names(&sofa).len() == 2 && sofa.shell.take_start());
        assert_eq!(
            Vec::from_iter(sofa.shell.menus.couch.taken()),
            [(0, device)]
        );
    }
}

#[test]
fn four_friends_with_pads_and_a_keyboard_choose_who_they_are_and_play_as_a_team() {
    use Button::{A, Down, Left, Right, Start};

    let mut sofa = Sofa::at_menu();
    let press = |sofa: &mut Sofa, pad, buttons: &[Button]| {
        for &button in buttons {
            sofa.press(pad, button);
        }
    };
    press(&mut sofa, 0, &[Down, A]);
    press(
        &mut sofa,
        1,
        &[
            A, Down, A, Down, A, Right, Right, Right, A, Start, Down, Right, Down, Left, Down,
            Right,
        ],
    );
    press(&mut sofa, 2, &[A, Down, Down, Down, Left]);
    for key in [Space, KeyS, Space] {
        sofa.tap(key);
    }
    sofa.send(Event::Text("Zoë\u{1b}".into()));
    for key in [Enter, ArrowUp, Enter] {
        sofa.tap(key);
    }
    for pad in 0..3 {
        sofa.press(pad, Start);
    }
    assert_eq!(sofa.screen(), Some(Screen::Match(Purpose::Play)));
    while sofa.shell.menus.settings.choices.mode != "team-deathmatch" {
        sofa.on("Mode", ArrowRight);
        sofa.settle();
    }
    sofa.on("Points", ArrowLeft);
    sofa.choose(&["Start"]);
    sofa.wait(1.0);

    assert_eq!(
        (sofa.seats().len(), &names(&sofa)[..4], names(&sofa).len()),
        (
            4,
            &["Player 1", "Ad", "Player 3", "Zoë"].map(String::from)[..],
            7
        )
    );
    assert_eq!(
        [1, 2].map(|seat| sofa.tank(seat).status.team),
        [Some(Team::Blue); 2]
    );
    assert_eq!(
        sofa.scene()
            .setting
            .definitions
            .tank_name(sofa.tank(1).status.kind),
        "heavy"
    );
    let colours: Vec<_> = sofa
        .scene()
        .players
        .values()
        .map(|player| player.colour)
        .collect();
    assert_eq!(
        colours
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        7,
        "{colours:?}"
    );
    assert_eq!(sofa.shell.menus.settings.choices.options["points"], "24");
}

#[test]
fn the_mouse_alone_sets_up_a_match_and_the_preview_follows_the_choice() {
    let mut sofa = Sofa::at_menu();
    for (list, label) in [
        (0, "Custom match"),
        (1, "Join"),
        (1, "Name"),
        (0, "K"),
        (0, "Done"),
        (0, "Ready?"),
        (1, "Ready?"),
        (0, "Map"),
    ] {
        sofa.click(list, label);
    }
    assert_eq!(sofa.scene().setting.arena.map().name, "Foundry");
    let mode = sofa.row(0, "Mode");
    let bots = sofa.row(0, "Bots");
    sofa.click_on(|spot| spot == Spot::Row(0, bots, Nudge::By(-1)));
    for _ in 0..2 {
        sofa.click_on(|spot| spot == Spot::Row(0, mode, Nudge::By(-1)));
    }
    assert_eq!(sofa.scene().setting.arena.map().name, "Reef alley");
    sofa.click(0, "Mods");
    sofa.click(0, "Toy tank");
    sofa.click_on(|spot| spot == Spot::Back);
    assert_eq!(
        sofa.page().lists[0].rows[sofa.row(0, "Mods")].value,
        Value::Words("toy-tank".into())
    );
    sofa.click(0, "Start");
    assert!(sofa.screen().is_none() && names(&sofa).len() == 4 && names(&sofa)[1] == "K");
}

#[test]
fn every_row_of_every_screen_can_be_clicked_at_any_size() {
    let mut sofa = Sofa::at_menu();
    sofa.choose(&["Custom match"]);
    for key in [Slash, KeyH] {
        sofa.tap(key);
    }
    sofa.click(0, "Name");
    sofa.shell.menus.settings.choices.mode = "team-deathmatch".into();
    let screens = [
        sofa.screen().unwrap(),
        Screen::Main,
        Screen::Lobby(Purpose::Play),
        Screen::Match(Purpose::Host),
        Screen::Mods,
        Screen::Join,
        Screen::Talk,
        Screen::Mute,
        Screen::VoteMap,
        Screen::VoteKick,
        Screen::Pause,
        Screen::Results("Won".into(), String::new()),
        Screen::Settings,
        Screen::Display,
        Screen::Sound,
        Screen::Comfort,
        Screen::Player(0),
        Screen::Keys(0),
        Screen::Notice("Long".into(), "many words ".repeat(100)),
    ];
    for (width, height, scale) in [
        (1024, 600, 100.0),
        (1024, 600, 140.0),
        (1280, 1024, 140.0),
        (3840, 2160, 75.0),
    ] {
        sofa.size = UVec2::new(width, height);
        sofa.shell.menus.settings.display.ui_scale = scale;
        for screen in &screens {
            sofa.shell.menus.show([screen.clone()]);
            let (page, mut seen) = (sofa.page(), Vec::new());
            loop {
                let spots = sofa.spots();
                seen.extend(spots.iter().filter_map(|&(_, spot)| {
                    if let Spot::Row(list, row, _) = spot {
                        Some((list, row))
                    } else {
                        None
                    }
                }));
                let more = spots.iter().find(
                    |(_, spot)| matches!(spot, &Spot::More(row) if !seen.contains(&(0, row))),
                );
                let Some(&(_, more)) = more else { break };
                sofa.shell.menus.click(more);
            }
            for (number, list) in page.lists.iter().enumerate() {
                assert!(
                    (0..list.rows.len()).all(|row| seen.contains(&(number, row))),
                    "{screen:?} at {width}x{height}, {scale}%"
                );
            }
            assert_eq!(
                sofa.spots().iter().any(|&(_, spot)| spot == Spot::Back),
                page.can_go_back
            );
        }
    }
}

#[test]
fn a_pause_really_stops_a_local_match() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    sofa.hold(&[KeyW], 1.0);
    sofa.tap(Escape);
    let before = (sofa.tank(0).motion, sofa.scene().sight().tick);
    sofa.wait(30.0);
    assert_eq!((sofa.tank(0).motion, sofa.scene().sight().tick), before);
    sofa.tap(Escape);
    assert!(sofa.scene().sight().tick.since(before.1) < 10 && sofa.speed(0) > 3.0);
    sofa.tap(Escape);
    sofa.on("Quit", Enter);
    assert!(sofa.shell.has_ended());
}

#[test]
fn a_won_match_shows_its_results_which_a_held_trigger_does_not_skip_and_then_a_rematch() {
    let mut sofa = Sofa::playing(2, "duel");
    for _ in 0..600 {
        if sofa.screen().is_none() {
            sofa.tap(Space);
        }
    }
    sofa.tap(Space);
    assert_eq!(
        sofa.screen(),
        Some(Screen::Results(
            "Player 1 wins the match!".into(),
            "1 to 0".into()
        ))
    );
    sofa.wait(20.0);
    assert_eq!(
        sofa.scene()
            .players
            .values()
            .map(|player| player.score)
            .sum::<i32>(),
        1
    );
    sofa.choose(&["Rematch"]);
    assert!(
        sofa.screen().is_none()
            && sofa.seats() == [0, 1]
            && sofa
                .scene()
                .players
                .values()
                .all(|player| player.score == 0)
    );
    sofa.tap(Escape);
    sofa.choose(&["Leave the match"]);
    assert!(sofa.screen() == Some(Screen::Main) && names(&sofa).len() > 2);
}

#[test]
fn a_mode_that_the_map_cannot_host_says_why_and_the_menus_go_on() {
    let mut sofa = Sofa::at_menu();
    sofa.shell.menus.settings.choices.mode = "tankball".into();
    sofa.choose(&["Custom match", "Ready?"]);
    assert!(sofa.page().text.contains("lacks the markers"));
    sofa.choose(&["Start"]);
    assert_told(&sofa, &["Cannot start", "`collector red`"]);
    sofa.tap(Enter);
    assert_eq!(sofa.screen(), Some(Screen::Match(Purpose::Play)));
}

#[test]
fn a_dropped_map_or_mod_is_installed_and_replaces_nothing_and_a_broken_one_is_explained() {
    let mut sofa = Sofa::at_menu();
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    treadfall::app::new_mod(&path("Hill")).unwrap();
    std::fs::create_dir(path("Desert")).unwrap();
    for (name, bytes) in Level::empty()
        .room("Wall", [0.0; 2], [80.0, 20.0, 80.0])
        .files()
    {
        std::fs::write(path("Desert").join(name), bytes).unwrap();
    }
    std::fs::write(path("torn.glb"), "glTF").unwrap();
    std::fs::write(path("notes.txt"), "").unwrap();
    for (name, words) in [
        ("Hill", "mod `hill`"),
        ("Desert", "map `desert-2`"),
        ("torn.glb", "Not installed"),
        ("notes.txt", "not a folder, a zip"),
    ] {
        sofa.shell.install(&path(name));
        assert_told(&sofa, &[words]);
        sofa.tap(Enter);
    }
    drop(folder);
    let mut sofa = sofa.restart();
    assert_eq!(
        std::fs::read_dir(sofa.home.path().join("maps"))
            .unwrap()
            .count(),
        1
    );
    assert!(
        sofa.shell
            .menus
            .offer
            .modes
            .iter()
            .any(|mode| mode.name == "hill")
    );
    sofa.choose(&["Custom match", "Ready?", "Start"]);
    assert!(sofa.screen().is_none() && sofa.scene().setting.arena.terrain().is_none());
}
