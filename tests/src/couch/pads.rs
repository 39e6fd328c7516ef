//! Simulated pads, and what goes wrong with real ones.

use treadfall::input::{Button, Device, Event, PadEvent, PadId};
use treadfall::menu::Screen;
use treadfall_shared::sim::{ballistics, wrap};

use super::names;
use crate::harness::Sofa;

/// In a match, with a seat for each pad.
fn with_pads(pads: usize) -> Sofa {
    let mut sofa = Sofa::playing(1, "deathmatch");
    for pad in 0..pads {
        sofa.pad(pad, PadEvent::Connected);
        sofa.press(pad, Button::Start);
    }
    sofa.wait(2.0);
    sofa
}

#[test]
fn two_identical_pads_are_two_players_with_their_own_bindings() {
    let mut sofa = with_pads(2);
    sofa.press(1, Button::Start);
    sofa.choose(&[
        "Settings",
        "Pad and mouse",
        "For",
        "Swap the sticks",
        "Fire",
    ]);
    for button in [Button::X, Button::B, Button::B, Button::Start] {
        sofa.press(1, button);
    }
    for (button, ammo) in [(Button::X, [3, 2]), (Button::Rt, [2, 2])] {
        for pad in [0, 1] {
            sofa.press(pad, button);
        }
        sofa.wait(1.3);
        assert_eq!([0, 1].map(|seat| sofa.tank(seat).status.ammo), ammo);
    }
    for pad in [0, 1] {
        sofa.tilt(pad, 1, 0.0, 1.0);
    }
    sofa.wait(1.0);
    assert!(sofa.speed(0) < 0.5 && sofa.speed(1) > 5.0);
}

#[test]
fn a_pad_and_its_virtual_twin_are_one_player_whichever_reports_first() {
    let mut sofa = Sofa::at_menu();
    let both = |sofa: &mut Sofa, order: [usize; 2], button| {
        for is_down in [true, false] {
            for pad in order {
                sofa.pad(pad, PadEvent::Button(button, is_down));
                sofa.wait(0.017);
            }
            sofa.wait(0.1);
        }
    };
    both(&mut sofa, [0, 1], Button::Down);
    both(&mut sofa, [1, 0], Button::A);
    assert!(matches!(sofa.screen(), Some(Screen::Lobby(_))));
    both(&mut sofa, [3, 2], Button::A);
    both(&mut sofa, [2, 3], Button::Down);
    let seated: Vec<_> = sofa
        .shell
        .menus
        .couch
        .taken()
        .map(|(_, device)| device)
        .collect();
    assert_eq!(seated, [0, 3].map(|pad| Device::Pad(PadId(pad))));
    assert_eq!(sofa.page().lists[1].focus, 1);
}

#[test]
fn two_friends_who_press_at_the_same_instant_both_get_seats() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    for is_down in [true, false] {
        for pad in [0, 1] {
            sofa.pad(pad, PadEvent::Button(Button::A, is_down));
        }
    }
    sofa.wait(0.5);
    sofa.press(1, Button::A);
    sofa.wait(0.5);
    assert_eq!(sofa.seats(), [0, 1]);
}

#[test]
fn a_pad_that_dies_and_returns_gets_its_seat_back_with_nothing_stuck() {
    for returns_as in [1, 7] {
        let mut sofa = with_pads(3);
        let player = sofa.tank(1).status.player;
        sofa.tilt(1, 0, 0.0, 1.0);
        sofa.pad(1, PadEvent::Button(Button::Rt, true));
        sofa.wait(1.0);
        sofa.pad(1, PadEvent::Disconnected);
        assert!(sofa.page().text.starts_with("Player 2's pad has gone"));

        sofa.pad(returns_as, PadEvent::Connected);
        sofa.press(returns_as, Button::A);
        sofa.wait(2.5);
        assert!(sofa.screen().is_none() && sofa.speed(1) < 0.1 && sofa.tank(1).status.ammo == 2);
        sofa.tilt(returns_as, 0, 0.0, 1.0);
        sofa.wait(1.0);
        assert!(
            sofa.speed(1) > 5.0
                && sofa.tank(1).status.player == player
                && sofa.seats() == [0, 1, 2]
        );
    }
}

#[test]
fn players_join_and_leave_during_a_match_and_the_others_drive_on() {
    let mut sofa = with_pads(1);
    sofa.tilt(0, 0, 0.6, 0.8);
    sofa.wait(2.0);
    for pad in 1..5 {
        sofa.press(pad, Button::A);
        for _ in 0..10 {
            sofa.wait(0.05);
            assert!(sofa.tank(0).input.throttle() > 0.9);
        }
    }
    assert_eq!(
        names(&sofa),
        ["Player 1", "Player 2", "Player 3", "Player 4"]
    );

    for button in [
        Button::Start,
        Button::Down,
        Button::A,
        Button::Up,
        Button::A,
    ] {
        sofa.press(1, button);
    }
    sofa.press(0, Button::A);
    sofa.press(0, Button::Start);
    sofa.tilt(3, 0, 0.0, 1.0);
    sofa.wait(1.5);
    assert_eq!((sofa.seats(), names(&sofa).len()), (vec![0, 2, 3], 3));
    assert!(sofa.speed(2) < 0.5 && sofa.speed(3) > 4.0);
}

#[test]
fn a_worn_stick_stays_still_inside_its_dead_zone_and_pads_are_ignored_without_the_focus() {
    let mut sofa = with_pads(1);
    sofa.shell.menus.settings.players[0].drive_dead_zone = 40.0;
    sofa.tilt(0, 0, 0.2, 0.33);
    sofa.tilt(0, 1, 0.1, 0.05);
    let before = sofa.scene().views[0].camera.forward;
    sofa.wait(2.0);
    assert!(
        sofa.speed(0) < 0.01
            && sofa.scene().views[0]
                .camera
                .forward
                .abs_diff_eq(before, 0.001)
    );

    sofa.send(Event::Focus(false));
    sofa.tilt(0, 0, 0.0, 1.0);
    sofa.wait(1.0);
    assert!(sofa.speed(0) < 0.01);
}

#[test]
fn aim_help_lands_a_shot_that_is_nearly_right_and_no_other() {
    let hits = |has_help, error: f32| {
        let mut sofa = with_pads(2);
        sofa.shell.menus.settings.players[0].aim_help = has_help;
        for _ in 0..600 {
            let camera = sofa.scene().views[0].camera;
            let way = sofa.tank(1).motion.position - sofa.tank(0).motion.position;
            let miss = wrap(
                camera.forward.x.atan2(camera.forward.z)
                    - way.x.atan2(way.z)
                    - error / way.length(),
            );
            sofa.tilt(
                0,
                1,
                miss.signum() * (0.15 + 2.0 * miss.abs().sqrt()).min(1.0),
                0.0,
            );
            sofa.wait(0.017);
        }
        ballistics::landing(&sofa.tank(0), &sofa.scene().sight())
            .point
            .distance(sofa.tank(1).motion.position)
            < 3.0
    };
    assert_eq!(
        [hits(true, 1.5), hits(false, 1.5), hits(true, 9.0)],
        [true, false, false]
    );
}

#[test]
fn only_the_pad_that_fires_rumbles_unless_that_is_turned_off() {
    let mut sofa = with_pads(2);
    for has_rumble in [true, false] {
        sofa.shell.menus.settings.players[1].rumble = has_rumble;
        sofa.pad(1, PadEvent::Button(Button::Rt, true));
        let mut shaken = Vec::new();
        for _ in 0..10 {
            sofa.wait(0.017);
            shaken.extend(sofa.shell.rumbles().into_iter().map(|(pad, _)| pad));
        }
        assert_eq!(shaken, Vec::from_iter(has_rumble.then_some(PadId(1))));
        sofa.pad(1, PadEvent::Button(Button::Rt, false));
        sofa.wait(1.5);
    }
}
