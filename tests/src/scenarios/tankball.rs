//! Tankball.

use glam::Vec3;
use treadfall::session::Happening;
use treadfall_shared::sim::Controls;

use crate::harness::{Conditions, Scenario, seconds};

#[test]
fn a_ball_in_one_goal_scores_for_the_other_team_and_play_starts_again_from_the_middle() {
    let mut game = Scenario::new("tankball")
        .built_in("glacier")
        .players(2)
        .start();
    for (side, scores) in [(-1.0, [0, 1]), (1.0, [1, 1])] {
        game.throw(
            "tankball",
            Vec3::new(0.0, 2.7, 55.0 * side),
            Vec3::Z * 15.0 * side,
        );
        game.run(seconds(5.0));
        assert_eq!(game.team_scores(1), scores);
        assert!(is_ball_in_the_middle(&game));
    }
}

#[test]
fn a_ball_that_lies_idle_in_a_corner_comes_back() {
    let mut game = Scenario::new("tankball")
        .built_in("glacier")
        .players(1)
        .start();
    game.throw("tankball", Vec3::new(30.0, 2.7, 40.0), Vec3::ZERO);
    game.run(seconds(22.0));
    assert!(is_ball_in_the_middle(&game));
}

#[test]
fn at_150_ms_a_ram_moves_the_ball_at_once_and_the_server_agrees() {
    let link = Conditions {
        round_trip: seconds(0.15),
        ..Conditions::default()
    };
    let mut game = Scenario::new("tankball")
        .built_in("glacier")
        .link(link)
        .players(1)
        .start();
    game.line_up(&[[0.0, -25.0]]);
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
    );
    game.run_until(seconds(5.0), |game| {
        game.seen_by(0).props()[0].motion.velocity.length() > 3.0
    });
    assert_eq!(game.stage().sim.props()[0].motion.velocity, Vec3::ZERO);
    game.run(seconds(2.0));
    assert!(game.stage().sim.props()[0].motion.position.z > 15.0);
    assert_eq!(
        game.count_seen_by(
            0,
            |seen| matches!(seen, Happening::PropCorrected(_, shift) if shift.length() > 0.05)
        ),
        0
    );
}

fn is_ball_in_the_middle(game: &crate::harness::Game) -> bool {
    game.seen_by(0).props()[0]
        .motion
        .position
        .with_y(0.0)
        .length()
        < 0.1
}
