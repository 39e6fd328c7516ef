//! What a frame shows, before any of it reaches OpenGL.

use glam::Vec3;
use treadfall::app::{Baking, cores};
use treadfall::scene::{Ambience, Scene};
use treadfall_shared::sim::{Controls, TICK, TICK_SECONDS, ticks};

use crate::harness::{Conditions, Game, Level, Scenario};

/// Plays on, and shows `look` each frame of the first client's scene.
fn watch(game: &mut Game, scene: &mut Scene, seconds: f32, mut look: impl FnMut(&Scene)) {
    for _ in 0..ticks(seconds) {
        game.run(TICK);
        let happenings = std::mem::take(&mut game.clients[0].seen);
        scene.update(
            game.seen_by(0),
            game.clients[0].session.channel().fraction(),
            &happenings,
            TICK_SECONDS,
        );
        look(scene);
    }
}

fn alone(scenario: Scenario) -> (Game, Scene) {
    let mut game = scenario.players(1).start();
    game.line_up(&[[0.0, -40.0]]);
    let mut scene = Scene::new(game.seen_by(0).sight().setting.clone());
    watch(&mut game, &mut scene, 1.0, |_| {});
    (game, scene)
}

#[test]
fn a_correction_glides_into_the_picture_but_not_into_the_prediction() {
    let (mut game, mut scene) = alone(Scenario::firing_range().link(Conditions::BAD));
    game.alter(game.player(0), |tank| tank.motion.position.x += 2.0);
    let mut drawn = vec![0.0];
    watch(&mut game, &mut scene, 1.5, |scene| {
        drawn.push(scene.figures[0].transform.translation.x)
    });
    assert!(
        drawn
            .windows(2)
            .all(|pair| (-0.01..0.3).contains(&(pair[1] - pair[0]))),
        "{drawn:?}"
    );
    assert!((drawn[drawn.len() - 1] - 2.0).abs() < 0.01);
}

#[test]
fn the_wheels_of_a_pivoting_tank_turn_opposite_ways() {
    let (mut game, mut scene) = alone(Scenario::firing_range());
    let before = scene.figures[0].rig.unwrap().wheels;
    game.hold(
        0,
        Controls {
            steer: 1.0,
            ..Controls::default()
        },
    );
    watch(&mut game, &mut scene, 0.6, |_| {});
    for (wheel, before) in scene.figures[0].rig.unwrap().wheels.iter().zip(before) {
        assert!(
            (wheel.roll - before.roll) * wheel.place.x > 1.0,
            "{wheel:?}"
        );
    }
}

#[test]
fn each_wheel_rides_the_ground_on_its_own_spring() {
    let (mut game, mut scene) = alone(Scenario::scripted("return {}"));
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
    );
    let mut widest = 0.0_f32;
    watch(&mut game, &mut scene, 6.0, |scene| {
        let tank = &scene.figures[0];
        let wheels = scene.figures[0].rig.unwrap().wheels;
        for wheel in wheels
            .iter()
            .filter(|wheel| (-0.15..0.25).contains(&wheel.lift))
        {
            let tread = tank
                .transform
                .transform_point3(wheel.place + Vec3::Y * wheel.lift);
            assert!(tread.distance(scene.setting.arena.ground(tread)) < 0.01);
            widest = widest.max(wheel.lift - wheels[0].lift);
        }
    });
    assert!(widest > 0.1, "{widest}");
}

#[test]
fn a_parachute_is_open_in_the_air_and_collapses_on_landing() {
    let (mut game, mut scene) = alone(Scenario::firing_range());
    game.stage().drop_crate(Default::default(), None);
    let mut heights = Vec::new();
    watch(&mut game, &mut scene, 12.0, |scene| {
        let parachute = scene
            .figures
            .iter()
            .find(|figure| figure.model.contains("parachute"));
        heights.extend(parachute.map(|figure| figure.transform.y_axis.y));
    });
    assert!(heights[..500].iter().all(|&height| height > 1.5) && heights[heights.len() - 1] < 0.1);
    assert_eq!(scene.figures.len(), 2);
}

#[test]
fn light_outlasts_a_save_of_its_map_but_never_falls_on_another() {
    let hall = || Scenario::scripted("return {}").on(&Level::lava_hall());
    let (mut game, mut scene) = alone(hall());
    let baking = Baking::start(&scene.setting, None, cores()).unwrap();
    scene.ambience = Ambience::of(baking.finish().unwrap());
    for (next, is_kept) in [(hall(), true), (Scenario::scripted("return {}"), false)] {
        game.server.reload(Ok(next.setup.content));
        watch(&mut game, &mut scene, 1.0, |_| {});
        assert_eq!(scene.ambience.now.is_some(), is_kept);
    }
}
