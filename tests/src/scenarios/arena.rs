//! The desert, over many seeds.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use treadfall_shared::arena::{Arena, Start};
use treadfall_shared::sim::{PlayerId, ballistics};

use crate::harness::{ProvingGround, Scenario, seconds};

fn desert(seed: u64, tanks: u16) -> Arc<Arena> {
    Arc::new(Arena::build(
        &Scenario::new("duel").setup.content.map,
        seed,
        tanks.into(),
    ))
}

#[test]
fn the_two_foxholes_are_opposite_and_hidden_from_each_other() {
    for seed in 0..60 {
        let arena = desert(seed, 2);
        let [a, b] = [0, 1].map(|side| arena.ring().unwrap().foxholes[side].position);
        assert!(
            (a + b).with_y(0.0).length() < 0.01
                && a.distance(b) > 1.3 * arena.ring().unwrap().radius
        );
        for corner in [-1.4, 0.0, 1.4] {
            let top = Vec3::new(corner, 2.0, corner);
            assert!(!arena.sees(a + top, b + top), "seed {seed}");
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_ground_and_another_seed_does_not() {
    let profile = |seed| {
        let arena = desert(seed, 2);
        (0..arena.terrain().unwrap().cells()[0])
            .map(|index| arena.terrain().unwrap().sample(index, index))
            .collect::<Vec<_>>()
    };
    assert_eq!(profile(5), profile(5));
    assert_ne!(profile(5), profile(6));
}

#[test]
fn the_arena_grows_to_give_every_tank_a_foxhole() {
    let arenas = [2, 3, 8, 24, 256].map(|tanks| (tanks, desert(1, tanks)));
    assert!(arenas.is_sorted_by(|a, b| a.1.ring().unwrap().radius < b.1.ring().unwrap().radius));
    for (tanks, arena) in arenas {
        assert!(
            arena.ring().unwrap().foxholes.len() >= tanks.into(),
            "{} for {tanks}",
            arena.ring().unwrap().foxholes.len()
        );
    }
}

#[test]
fn no_tank_climbs_the_edge_at_any_angle() {
    for seed in 0..6 {
        let arena = desert(seed, 2);
        for attempt in 0..10 {
            let bearing = attempt as f32 * TAU / 10.0;
            let position = arena.ground(
                ballistics::direction(bearing, 0.0) * (arena.ring().unwrap().radius - 35.0),
            );
            let heading = bearing + [0.0, 0.5, -1.0][attempt % 3];
            let mut ground = ProvingGround::on(Arc::clone(&arena), Start { position, heading });
            for tank in ground.drive(1.0, 0.0, 20.0) {
                let position = tank.motion.position;
                let beyond = position.with_y(0.0).length() - arena.ring().unwrap().radius;
                assert!(
                    beyond < 11.0,
                    "seed {seed}, attempt {attempt}: {beyond} m past the edge"
                );
                assert!(
                    position.y > arena.ground(position).y - 0.2,
                    "seed {seed}: under the ground"
                );
            }
        }
    }
}

#[test]
fn a_tank_can_drive_out_of_its_foxhole_in_any_direction() {
    for seed in 0..12 {
        let arena = desert(seed, 2);
        let start = Start {
            heading: seed as f32,
            ..arena.ring().unwrap().foxholes[0]
        };
        let mut ground = ProvingGround::on(arena, start);
        ground.drive(1.0, 0.0, 3.5);
        assert!(
            ground.tank().motion.position.distance(start.position) > 14.0,
            "seed {seed}"
        );
    }
}

#[test]
fn a_tank_that_leaves_the_world_is_brought_back_as_it_was() {
    let mut game = Scenario::firing_range().players(1).start();
    game.line_up(&[[0.0, 0.0]]);
    for place in [Vec3::new(0.0, -30.0, 0.0), Vec3::new(900.0, 50.0, 0.0)] {
        game.alter(PlayerId(0), |tank| {
            (tank.motion.position, tank.status.health) = (place, 42)
        });
        game.run(seconds(3.0));
        let tank = game.tank(0).unwrap();
        assert!(game.stage().venue.nav.is_reachable(tank.motion.position));
        assert!(tank.motion.position.y > 0.0 && tank.status.health == 42);
    }
    assert_eq!(game.server.report().rescues, 2);
}
