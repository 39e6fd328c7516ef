//! Crates and their parachutes.

use glam::Vec3;
use treadfall_shared::sim::{Controls, Crate, CrateId, Descent};

use crate::harness::{Game, Scenario, seconds};

fn drop_onto(game: &Game, kind: &str, [x, z]: [f32; 2]) {
    let sim = &mut game.stage().sim;
    let definitions = &sim.setting().definitions;
    let id = CrateId(sim.tick().0 as u16);
    let kind = definitions.crate_named(kind).unwrap();
    let supply = Crate::dropped(
        id,
        kind,
        Vec3::new(x, 0.0, z),
        0.0,
        sim.tick(),
        sim.setting(),
    );
    sim.add_crate(supply);
}

/// The one crate that `client` sees, and where.
fn seen(game: &Game, client: usize) -> (Descent, Vec3) {
    let sight = game.seen_by(client).sight();
    let [supply] = sight.crates else {
        panic!("{} crates", sight.crates.len())
    };
    (
        supply.descent,
        supply.position(sight.tick, 0.0, sight.setting),
    )
}

fn alone() -> Game {
    let mut game = Scenario::firing_range().players(1).start();
    game.line_up(&[[0.0, -30.0]]);
    game
}

#[test]
fn a_crate_drifts_down_slowly_lands_and_is_cleared_away_in_the_end() {
    let mut game = alone();
    drop_onto(&game, "ammo", [0.0, 0.0]);
    game.run(seconds(1.0));
    let (descent, high) = seen(&game, 0);
    assert!(descent == Descent::Drifting && high.y > 20.0 && high.x.abs() > 5.0);
    let falling = game.run_until(seconds(12.0), |game| seen(game, 0).0 == Descent::Landed);
    assert!(falling > seconds(7.0) && seen(&game, 0).1.length() < 0.3);
    let lying = game.run_until(seconds(50.0), |game| {
        game.seen_by(0).sight().crates.is_empty()
    });
    assert!(lying > seconds(40.0));
}

#[test]
fn driving_into_a_crate_takes_it_without_a_bump_and_never_overfills() {
    for (kind, health, ammo) in [("health", 100, 3), ("ammo", 80, 5)] {
        let mut game = alone();
        game.alter(game.player(0), |tank| tank.status.health = 80);
        drop_onto(&game, kind, [0.0, 0.0]);
        game.run(seconds(10.0));
        game.hold(
            0,
            Controls {
                throttle: 1.0,
                ..Controls::default()
            },
        );
        game.run_until(seconds(5.0), |game| {
            game.seen_by(0).sight().crates.is_empty()
        });
        let tank = *game.seen_by(0).sight().tank_of(game.player(0)).unwrap();
        assert_eq!((tank.status.health, tank.status.ammo), (health, ammo));
        assert!(tank.motion.velocity.z > 14.0 && tank.motion.velocity.y.abs() < 0.1);
    }
}

#[test]
fn shooting_the_parachute_drops_the_crate() {
    let mut game = alone();
    drop_onto(&game, "health", [0.0, 20.0]);
    game.run(seconds(0.2));
    // Where the canopy will be when the turret has turned and the missile has flown.
    game.shoot_at(
        0,
        seen(&game, 0).1 + Vec3::new(0.9, -3.0, 0.0) * 2.3 + Vec3::Y * 5.1,
    );
    game.run_until(seconds(1.5), |game| seen(game, 0).0 == Descent::Falling);
    game.run_until(seconds(2.0), |game| seen(game, 0).0 == Descent::Landed);
}

#[test]
fn one_crate_between_two_tanks_goes_to_one_of_them_on_both_screens() {
    let mut game = Scenario::firing_range().players(2).start();
    game.line_up(&[[0.0, -2.6], [0.0, 2.6]]);
    drop_onto(&game, "ammo", [0.0, 0.0]);
    game.run(seconds(11.0));
    let ammo = |client| {
        game.seen_by(client)
            .sight()
            .tanks
            .iter()
            .map(|tank| tank.status.ammo)
            .collect::<Vec<_>>()
    };
    assert_eq!(ammo(0), ammo(1));
    assert_eq!(ammo(0).iter().sum::<u8>(), 3 + 5);
}

#[test]
fn a_crate_and_a_fatal_hit_close_together_have_one_outcome_on_every_screen() {
    let mut outcomes = Vec::new();
    for delay in -4..=4 {
        let mut game = Scenario::firing_range().players(2).start();
        game.line_up(&[[0.0, -25.0], [0.0, 25.0]]);
        game.alter(game.player(1), |tank| tank.status.health = 10);
        game.shoot_at(0, Vec3::new(0.0, 1.0, 25.0));
        game.run(seconds(0.87 + f64::from(delay) / 60.0));
        let kind = game
            .stage()
            .sim
            .setting()
            .definitions
            .crate_named("health")
            .unwrap();
        let since = game.stage().sim.tick();
        let origin = Vec3::new(0.0, 0.0, 25.0);
        game.stage().sim.add_crate(Crate {
            kind,
            since,
            origin,
            descent: Descent::Landed,
            ..Crate::default()
        });
        game.run(seconds(1.0));

        let health = game.tank(1).map(|tank| tank.status.health);
        for client in [0, 1] {
            let sight = game.seen_by(client).sight();
            assert_eq!(
                sight.tank_of(game.player(1)).map(|tank| tank.status.health),
                health
            );
            assert_eq!(sight.crates.is_empty(), health.is_some());
        }
        outcomes.push(health);
    }
    outcomes.dedup();
    assert_eq!(outcomes, [Some(11), None]);
}

#[test]
fn crates_come_at_a_steady_pace_that_grows_with_the_players() {
    let dropped_in_a_minute = |players| {
        let mut game = Scenario::new("deathmatch").players(players).start();
        game.run(seconds(60.0));
        game.stage()
            .sim
            .crates()
            .iter()
            .map(|supply| supply.id.0)
            .max()
            .unwrap()
    };
    assert_eq!([2, 8].map(dropped_in_a_minute), [6, 21]);
}
