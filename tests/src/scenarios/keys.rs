//! Keys and the mouse, from the press to the tank.

use glam::Vec2;
use glium::winit::keyboard::KeyCode;
use treadfall::app::{Local, hello};
use treadfall::input::Hands;
use treadfall::scene::Camera;
use treadfall_shared::sim::{Tank, ballistics, wrap};

use crate::harness::{Scenario, seconds};

struct Couch {
    local: Local,
    hands: Hands,
}

impl Couch {
    fn new(players: usize) -> Self {
        let local = Local::start(
            Scenario::new("deathmatch").flat().setup,
            hello(players, None, None),
        )
        .unwrap();
        let mut couch = Self {
            local,
            hands: Hands::new(players),
        };
        couch.wait(2.5);
        couch
    }

    fn wait(&mut self, time: f64) {
        self.local.advance(seconds(time), &mut self.hands).unwrap();
    }

    fn press(&mut self, keys: &[KeyCode], time: f64) {
        keys.iter().for_each(|&key| self.hands.key(key, true));
        self.wait(time);
        keys.iter().for_each(|&key| self.hands.key(key, false));
    }

    fn tank(&self, seat: usize) -> Tank {
        let world = self.local.session.world().unwrap();
        *world.sight().tank_of(world.seats()[seat]).unwrap()
    }
}

#[test]
fn two_players_at_one_keyboard_each_drive_and_aim_their_own_tank() {
    let mut couch = Couch::new(2);
    let before = [0, 1].map(|seat| couch.tank(seat).motion);
    couch.press(
        &[
            KeyCode::KeyW,
            KeyCode::KeyQ,
            KeyCode::ArrowRight,
            KeyCode::Period,
        ],
        0.9,
    );
    let [first, second] = [0, 1].map(|seat| couch.tank(seat));
    assert!(first.motion.velocity.dot(before[0].forward()) > 5.0 && first.turret.yaw > 1.0);
    assert!(second.motion.velocity.length() < 0.5 && second.turret.yaw < -1.0);
    assert!(wrap(second.motion.heading() - before[1].heading()) < -1.0);
}

#[test]
fn a_tap_that_is_shorter_than_a_tick_still_fires() {
    let mut couch = Couch::new(2);
    couch.press(&[KeyCode::Slash], 0.0);
    couch.wait(3.0);
    assert_eq!([0, 1].map(|seat| couch.tank(seat).status.ammo), [3, 2]);
}

#[test]
fn no_key_stays_stuck_when_the_window_loses_the_keyboard() {
    let mut couch = Couch::new(1);
    couch.hands.key(KeyCode::KeyW, true);
    couch.wait(1.0);
    couch.hands.release();
    couch.wait(2.0);
    assert!(couch.tank(0).motion.velocity.length() < 0.1);
}

#[test]
fn with_the_mouse_the_shot_lands_in_the_middle_of_the_view() {
    let mut couch = Couch::new(1);
    for motion in [
        Vec2::new(200.0, 0.0),
        Vec2::new(-500.0, -25.0),
        Vec2::new(90.0, 60.0),
    ] {
        couch.hands.mouse(motion);
        couch.wait(1.0);
        let (tank, sight) = (couch.tank(0), couch.local.session.world().unwrap().sight());
        let camera = Camera::chase(
            tank.motion.position,
            couch.hands.gazes()[0].unwrap(),
            &sight.setting.arena,
        );
        let (place, is_in_front) = camera.project(ballistics::landing(&tank, &sight).point, 1.0);
        assert!(is_in_front && place.length() < 0.01, "{place}");
    }
}
