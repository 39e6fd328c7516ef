//! The arenas that come with the game.

use glam::Vec3Swizzles;
use treadfall_server::check::check;
use treadfall_shared::arena::Arena;

use crate::harness::{Scenario, seconds};

fn bots_fight_freely_on(map: &'static str) {
    let mut game = Scenario::new("deathmatch").built_in(map).bots(8).start();
    game.run(seconds(300.0));
    let report = game.server.report();
    assert!(
        report.kills >= 10 && report.longest_stuck_s <= 10.0,
        "{report:?}"
    );
}

#[test]
fn bots_fight_freely_on_the_desert() {
    bots_fight_freely_on("desert");
}

#[test]
fn bots_fight_freely_in_the_cavern() {
    bots_fight_freely_on("cavern");
}

#[test]
fn bots_fight_freely_in_the_foundry() {
    bots_fight_freely_on("foundry");
}

#[test]
fn bots_fight_freely_on_the_glacier() {
    bots_fight_freely_on("glacier-night");
}

#[test]
fn each_is_sound_and_has_its_share_of_detail() {
    for map in &treadfall_shared::content::PackageKind::Map.names(None) {
        let content = Scenario::new("duel").built_in(map).setup.content;
        let findings = check(&content.map, &content.definitions);
        assert!(
            findings.problems.is_empty() && (50_000..=150_000).contains(&findings.triangles),
            "{findings}"
        );
    }
}

#[test]
fn each_seed_strews_other_cover_and_none_of_it_in_a_foxhole() {
    let map = Scenario::new("duel").setup.content.map;
    let cover = |seed| {
        let arena = Arena::build(&map, seed, 8);
        let corners: Vec<_> = arena
            .solids()
            .unwrap()
            .triangles()
            .flat_map(|(corners, _)| corners)
            .collect();
        let foxholes = &arena.ring().unwrap().foxholes;
        assert!(corners.iter().all(|corner| {
            foxholes
                .iter()
                .all(|hole| hole.position.xz().distance(corner.xz()) > 15.0)
        }));
        corners
    };
    assert!(cover(1) == cover(1) && (2..8).all(|seed| cover(seed) != cover(1)));
}
