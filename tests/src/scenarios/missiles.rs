//! Firing, flight, damage and shove.

use glam::Vec3;
use treadfall::session::Happening;
use treadfall_shared::sim::{Controls, ballistics};

use crate::harness::{Game, Scenario, seconds};

fn facing_off() -> Game {
    let mut game = Scenario::firing_range().players(2).start();
    game.line_up(&[[0.0, -25.0], [0.0, 25.0]]);
    game
}

fn damage_from_a_shot_at(target: Vec3) -> u16 {
    let mut game = facing_off();
    game.shoot_at(0, target);
    game.run(seconds(2.0));
    100 - game.tank(1).unwrap().status.health
}

#[test]
fn a_direct_hit_hurts_most_and_splash_fades_with_distance() {
    let direct = damage_from_a_shot_at(Vec3::new(0.0, 1.0, 25.0));
    let [near, far, wide] = [3.0, 6.0, 9.0].map(|x| damage_from_a_shot_at(Vec3::new(x, 0.0, 25.0)));
    assert_eq!((direct, wide), (34, 0));
    assert!(direct > near && near > far && far > 0, "{near} and {far}");
}

#[test]
fn a_missile_takes_time_to_arrive_and_both_players_see_it_fly() {
    let mut game = facing_off();
    game.shoot_at(0, Vec3::new(0.0, 1.0, 25.0));
    game.run(seconds(0.4));
    assert_eq!(
        [0, 1].map(|client| game.seen_by(client).missiles().len()),
        [1, 1]
    );
    assert_eq!(game.tank(1).unwrap().status.health, 100);
    game.run(seconds(1.0));
    assert_eq!(
        [0, 1].map(|client| game.seen_by(client).missiles().len()),
        [0, 0]
    );
    assert_eq!(
        game.count_seen_by(0, |seen| matches!(seen, Happening::Hit(_))),
        1
    );
}

#[test]
fn a_hit_shoves_its_target_away_and_leaves_it_upright() {
    let mut game = facing_off();
    game.shoot_at(0, Vec3::new(0.0, 1.0, 25.0));
    game.run(seconds(4.0));
    let motion = game.tank(1).unwrap().motion;
    assert!(
        motion.position.z > 26.0 && motion.up().y > 0.99,
        "{motion:?}"
    );
}

#[test]
fn a_held_trigger_fires_the_three_missiles_a_reload_apart() {
    let mut game = facing_off();
    game.hold(
        0,
        Controls {
            fire: true,
            aim: Some(Vec3::new(1.0, 0.2, 0.0)),
            ..Controls::default()
        },
    );
    game.run(seconds(1.0));
    assert_eq!(game.server.report().shots, 1);
    game.run(seconds(9.0));
    assert_eq!(
        (
            game.server.report().shots,
            game.tank(0).unwrap().status.ammo
        ),
        (3, 0)
    );
}

#[test]
fn the_reticle_is_where_the_shot_lands() {
    let mut game = Scenario::scripted("return {}").players(1).start();
    game.line_up(&[[10.0, 20.0]]);
    for target in [
        Vec3::new(-40.0, 0.0, -30.0),
        Vec3::new(30.0, 0.0, 20.0),
        Vec3::new(0.0, 12.0, -95.0),
    ] {
        game.shoot_at(0, target);
        game.run(seconds(5.0));
        let sight = game.seen_by(0).sight();
        let reticle = ballistics::landing(sight.tank_of(game.player(0)).unwrap(), &sight).point;
        let is_there = |seen: &Happening| matches!(seen, Happening::Blast(at, _) if at.distance(reticle) < 1.0);
        assert_eq!(game.count_seen_by(0, is_there), 1, "no blast at {reticle}");
    }
}

#[test]
fn a_point_blank_shot_at_the_cliff_hurts_the_shooter() {
    let mut game = Scenario::firing_range().players(1).start();
    game.line_up(&[[0.0, 70.0]]);
    let outward = Some(Vec3::new(0.0, -0.1, 1.0));
    game.hold(
        0,
        Controls {
            throttle: -1.0,
            aim: outward,
            ..Controls::default()
        },
    );
    game.run(seconds(8.0));
    game.hold(
        0,
        Controls {
            throttle: -1.0,
            aim: outward,
            fire: true,
            ..Controls::default()
        },
    );
    game.run(seconds(0.5));
    assert!(game.tank(0).unwrap().status.health < 100 && game.seen_by(0).missiles().is_empty());
}
