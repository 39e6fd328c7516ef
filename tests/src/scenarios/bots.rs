//! How bots fight.

use glam::Vec3;
use treadfall_server::{Match, host};
use treadfall_shared::sim::{Controls, Crate, Descent, PlayerId};

use crate::harness::{Game, Scenario, seconds};

const BOT: PlayerId = PlayerId(0);

fn bot_position(game: &Game) -> Vec3 {
    game.stage().tank(BOT).unwrap().unwrap().motion.position
}

#[test]
fn two_bots_finish_rounds_and_take_crates_and_a_seed_repeats_its_match() {
    let play = |seed| {
        let game = Match::new(Scenario::new("duel").bots(2).seed(seed).setup).unwrap();
        host::simulate(game, seconds(600.0)).report
    };
    let report = play(1);
    assert!(
        report.rounds >= 5 && report.pickups > 0 && report.longest_stuck_s < 10.0,
        "{report:?}"
    );
    assert_eq!(play(1), report);
    assert_ne!(play(2).state_hash, report.state_hash);
}

#[test]
fn a_crowd_of_bots_fights_without_sticking_or_leaving_the_world() {
    let game = Match::new(Scenario::new("deathmatch").bots(32).setup).unwrap();
    let report = host::simulate(game, seconds(120.0)).report;
    assert!(
        report.kills > 64 && report.rescues == 0 && report.longest_stuck_s < 10.0,
        "{report:?}"
    );
}

#[test]
fn a_bot_hunts_down_a_player_who_stays_in_the_foxhole() {
    for seed in 1..=3 {
        let mut game = Scenario::new("duel").players(1).bots(1).seed(seed).start();
        game.run_until(seconds(120.0), |game| game.tank(0).is_none());
    }
}

#[test]
fn a_bot_leads_a_target_that_crosses_its_sights() {
    let mut ahead = Vec::new();
    for seed in 0..8 {
        let mut game = Scenario::firing_range()
            .players(1)
            .bots(1)
            .seed(seed)
            .start();
        game.line_up(&[[-75.0, 0.0]]);
        game.hold(
            0,
            Controls {
                throttle: 1.0,
                ..Controls::default()
            },
        );
        game.run(seconds(3.0));
        game.place(BOT, [-20.0, 45.0]);
        game.run_until(seconds(5.0), |game| !game.stage().sim.missiles().is_empty());
        let missile = game.stage().sim.missiles()[0];
        let target = game.tank(0).unwrap();
        let crossing =
            missile.origin.x - missile.velocity.x * missile.origin.z / missile.velocity.z;
        ahead.push(crossing - target.motion.position.x);
    }
    assert!(
        ahead.iter().all(|&metres| (3.0..25.0).contains(&metres)),
        "{ahead:?}"
    );
}

#[test]
fn a_bot_that_is_low_fetches_the_crate_that_it_needs() {
    for (health, ammo, after) in [(20, 5, (55, 5)), (100, 0, (100, 3))] {
        let mut game = Scenario::firing_range().bots(2).start();
        game.place(BOT, [0.0, 0.0]);
        game.alter(BOT, |tank| {
            (tank.status.health, tank.status.ammo) = (health, ammo)
        });
        for (kind, x) in [("health", 70.0), ("ammo", -70.0)] {
            let kind = game
                .stage()
                .sim
                .setting()
                .definitions
                .crate_named(kind)
                .unwrap();
            game.stage().sim.add_crate(Crate {
                kind,
                origin: Vec3::X * x,
                descent: Descent::Landed,
                ..Crate::default()
            });
        }
        game.run_until(seconds(12.0), |game| game.server.report().pickups == 1);
        let status = game.stage().tank(BOT).unwrap().unwrap().status;
        assert_eq!((status.health, status.ammo), after);
    }
}

#[test]
fn a_bot_with_nothing_to_fire_takes_cover() {
    for seed in 1..=6 {
        let mut game = Scenario::scripted("return {}")
            .players(1)
            .bots(1)
            .seed(seed)
            .start();
        game.line_up(&[[0.0, 0.0]]);
        game.place(BOT, [8.0, 8.0]);
        game.alter(BOT, |tank| tank.status.ammo = 0);
        game.run(seconds(20.0));
        let [eye, turret] = [game.tank(0).unwrap().motion.position, bot_position(&game)]
            .map(|at| at + Vec3::Y * 0.6);
        assert!(
            !game.stage().sim.setting().arena.sees(eye, turret),
            "seed {seed}"
        );
    }
}
