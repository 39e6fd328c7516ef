//! Capture the flag.

use treadfall_shared::protocol::{Anchor, Shape};
use treadfall_shared::sim::Team;

use crate::harness::{Game, Level, Scenario, seconds};

const RED_BASE: [f32; 2] = [-60.0, 0.0];
const BLUE_BASE: [f32; 2] = [60.0, 0.0];

/// With red's client and blue's.
fn playing() -> (Game, usize, usize) {
    let level = Level::floor(200.0)
        .marker("Flag red", [-60.0, 0.0, 0.0])
        .marker("Flag blue", [60.0, 0.0, 0.0]);
    let mut game = Scenario::new("capture-the-flag")
        .on(&level)
        .players(2)
        .start();
    game.run(seconds(3.0));
    let red = game.member(Team::Red);
    let blue = game.member(Team::Blue);
    (game, red, blue)
}

/// Where the first client sees it.
fn flag(game: &Game, team: Team) -> Anchor {
    let mut own = game
        .seen_by(0)
        .elements()
        .filter(|element| element.team == Some(team));
    own.find_map(|element| {
        if let Shape::Model(anchor, _) = element.shape {
            Some(anchor)
        } else {
            None
        }
    })
    .unwrap()
}

fn lies_at(game: &Game, team: Team, [x, z]: [f32; 2]) -> bool {
    matches!(flag(game, team), Anchor::Point(point) if point.distance([x, 0.0, z].into()) < 2.0)
}

#[test]
fn a_flag_is_captured_only_while_ones_own_is_at_home() {
    let (mut game, red, blue) = playing();
    game.teleport(red, BLUE_BASE);
    game.teleport(blue, RED_BASE);
    assert_eq!(flag(&game, Team::Blue), Anchor::Tank(game.player(red)));
    game.teleport(blue, [0.0, 50.0]);
    game.teleport(red, RED_BASE);
    assert_eq!(game.team_scores(0), [0, 0]);

    game.stage().remove_tank(game.player(blue)).unwrap();
    game.run(seconds(0.3));
    assert!(lies_at(&game, Team::Red, [0.0, 50.0]));
    game.teleport(red, [0.0, 50.0]);
    assert!(lies_at(&game, Team::Red, RED_BASE));
    game.teleport(red, RED_BASE);
    assert!(game.team_scores(0) == [1, 0] && lies_at(&game, Team::Blue, BLUE_BASE));
}

#[test]
fn a_flag_drops_where_its_carrier_leaves_and_goes_home_by_itself() {
    let (mut game, red, blue) = playing();
    let (thief, team, base) = if red == 1 {
        (red, Team::Blue, BLUE_BASE)
    } else {
        (blue, Team::Red, RED_BASE)
    };
    game.teleport(thief, base);
    game.teleport(thief, [10.0, 40.0]);
    game.leave(thief);
    game.run(seconds(18.0));
    assert!(lies_at(&game, team, [10.0, 40.0]));
    game.run(seconds(3.5));
    assert!(lies_at(&game, team, base));
}
