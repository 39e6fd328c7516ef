//! Keys and the mouse, from the press to the tank.

use glam::Vec2;
use glium::winit::keyboard::KeyCode::*;
use treadfall::input::{Event, Key};
use treadfall::menu::Screen;
use treadfall_shared::sim::{ballistics, wrap};

use crate::harness::Sofa;

#[test]
fn two_players_at_one_keyboard_each_drive_and_aim_their_own_tank() {
    let mut sofa = Sofa::playing(2, "deathmatch");
    let before = [0, 1].map(|seat| sofa.tank(seat).motion);
    sofa.hold(&[KeyW, KeyQ, ArrowRight, Period], 0.95);
    let [first, second] = [0, 1].map(|seat| sofa.tank(seat));
    assert!(first.motion.velocity.dot(before[0].forward()) > 5.0 && first.turret.yaw > 1.0);
    assert!(second.motion.velocity.length() < 0.5 && second.turret.yaw < -1.0);
    assert!(wrap(second.motion.heading() - before[1].heading()) < -1.0);
}

#[test]
fn a_tap_that_is_shorter_than_a_tick_still_fires() {
    let mut sofa = Sofa::playing(2, "deathmatch");
    sofa.tap(Slash);
    sofa.wait(1.0);
    assert_eq!([0, 1].map(|seat| sofa.tank(seat).status.ammo), [3, 2]);
}

#[test]
fn a_window_that_loses_the_keyboard_pauses_and_comes_back_with_nothing_stuck() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    for event in [
        Event::Focus(true),
        Event::Key(Key(ArrowUp), true),
        Event::Click(true),
    ] {
        sofa.send(event);
    }
    sofa.wait(1.0);
    sofa.send(Event::Focus(false));
    assert!(sofa.speed(0) > 5.0 && sofa.screen() == Some(Screen::Pause));
    sofa.send(Event::Focus(true));
    sofa.tap(Space);
    sofa.wait(2.0);
    assert!(sofa.screen().is_none() && sofa.speed(0) < 0.1 && sofa.tank(0).status.ammo == 2);
}

#[test]
fn with_the_mouse_the_shot_lands_in_the_middle_of_the_view() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    for motion in [(200.0, 0.0), (-500.0, -25.0), (90.0, 60.0)] {
        sofa.send(Event::Motion(motion.into()));
        sofa.wait(1.0);
        let landing = ballistics::landing(&sofa.tank(0), &sofa.scene().sight());
        let (place, is_in_front) = sofa.scene().views[0].camera.project(landing.point, 1.0);
        assert!(is_in_front && place.length() < 0.01, "{place}");
    }
}

#[test]
fn the_mouse_follows_its_speed_and_its_inversion() {
    let turn = |speed, is_inverted| {
        let mut sofa = Sofa::playing(1, "deathmatch");
        let profile = &mut sofa.shell.menus.settings.players[0];
        profile.mouse_speed = speed;
        profile.invert_x = is_inverted;
        profile.invert_y = is_inverted;
        sofa.wait(0.1);
        let angles = |sofa: &Sofa| {
            let forward = sofa.scene().views[0].camera.forward;
            Vec2::new(forward.x.atan2(forward.z), forward.y.asin())
        };
        let before = angles(&sofa);
        sofa.send(Event::Motion(Vec2::splat(50.0)));
        sofa.wait(0.1);
        (angles(&sofa) - before).map(wrap)
    };
    assert!(turn(100.0, false).abs_diff_eq(Vec2::splat(-0.11), 0.005));
    assert!(turn(200.0, true).abs_diff_eq(Vec2::splat(0.22), 0.005));
}

#[test]
fn keys_bind_by_position_and_are_labelled_by_layout() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    for (key, printed) in [(KeyW, 'z'), (KeyA, 'q'), (KeyQ, 'a'), (KeyS, 'ы')] {
        sofa.shell.menus.labels.learn(Key(key), printed);
    }
    let help = sofa.shell.menus.help(0);
    assert_eq!([&help[0].0, &help[1].0], ["Z Q S D", "Mouse or A E"]);
    sofa.hold(&[KeyW], 1.0);
    assert!(sofa.speed(0) > 5.0);
}

#[test]
fn a_key_that_is_bound_anew_trades_places_with_the_one_that_had_it() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    sofa.tap(Escape);
    sofa.choose(&["Settings", "Keyboard", "Forward"]);
    for key in [Space, Escape, Escape, Escape] {
        sofa.tap(key);
    }
    sofa.hold(&[Space], 1.0);
    assert!(sofa.speed(0) > 5.0 && sofa.tank(0).status.ammo == 3);
    sofa.hold(&[KeyW], 0.5);
    assert_eq!(sofa.tank(0).status.ammo, 2);
}
