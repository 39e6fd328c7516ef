//! How the tank drives.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{Quat, Vec3};
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::{Controls, Sim, TICK_SECONDS, Tank, vehicle, wrap};

use crate::harness::{ProvingGround, Scenario};

fn degrees_turned(path: &[Tank]) -> f32 {
    let turn = |pair: &[Tank]| wrap(pair[1].motion.heading() - pair[0].motion.heading());
    path.windows(2).map(turn).sum::<f32>().to_degrees()
}

fn is_on_its_wheels(ground: &ProvingGround, tank: &Tank) -> bool {
    let setting = ground.sim.setting();
    let wheels = vehicle::wheels(
        &tank.motion,
        setting.definitions.tank(tank.status.kind),
        &setting.arena,
    );
    tank.motion.up().y > 0.95 && wheels.iter().all(|wheel| wheel.ground.is_some())
}

#[test]
fn it_reaches_15_metres_a_second_in_about_3_seconds() {
    let path = ProvingGround::flat().drive(1.0, 0.0, 6.0);
    let ticks = path
        .iter()
        .position(|tank| tank.motion.velocity.z >= 15.0)
        .unwrap();
    let seconds = ticks as f32 * TICK_SECONDS;
    println!("15 m/s after {seconds:.2} s");
    assert!((2.3..=3.0).contains(&seconds), "{seconds} s");
    assert!(
        path.iter()
            .all(|tank| tank.motion.velocity.z < 16.0 && tank.motion.position.x.abs() < 0.05)
    );
}

#[test]
fn it_stops_from_full_speed_within_one_and_a_half_seconds() {
    let mut ground = ProvingGround::flat();
    ground.drive(1.0, 0.0, 5.0);
    let path = ground.drive(0.0, 0.0, 1.5);
    let stopped = path
        .iter()
        .position(|tank| tank.motion.velocity.z < 0.1)
        .unwrap();
    println!("stopped after {:.2} s", stopped as f32 * TICK_SECONDS);
    assert!(
        ground.tank().motion.velocity.z.abs() < 0.1,
        "{}",
        ground.speed()
    );
}

#[test]
fn it_pivots_on_the_spot_at_90_degrees_a_second_or_more() {
    let mut ground = ProvingGround::flat();
    let turned = degrees_turned(&ground.drive(0.0, 1.0, 2.0));
    println!("pivoted at {:.0} degrees a second", -turned / 2.0);
    assert!(
        turned <= -180.0,
        "it turned {turned} degrees to the left in 2 s"
    );
    assert!(ground.tank().motion.position.with_y(0.0).length() < 0.3);
}

#[test]
fn it_climbs_35_degrees_from_a_standstill() {
    let mut ground = ProvingGround::slope(35.0, 0.0);
    let start = ground.tank().motion.position;
    ground.drive(1.0, 0.0, 6.0);
    println!("climbs at {:.1} m/s", ground.speed());
    assert!(ground.tank().motion.position.y - start.y > 10.0 && ground.speed() > 4.0);
}

#[test]
fn it_drives_from_the_flat_onto_a_35_degree_ramp() {
    let mut ground =
        ProvingGround::shaped(|point| (point.y - 30.0).max(0.0) * 35_f32.to_radians().tan());
    ground.drive(1.0, 0.0, 10.0);
    assert!(
        ground.tank().motion.position.y > 15.0,
        "{:?}",
        ground.tank().motion
    );
}

#[test]
fn it_holds_still_on_25_degrees_whichever_way_it_faces() {
    for heading in [0.0, 0.8, FRAC_PI_2, PI] {
        let mut ground = ProvingGround::slope(25.0, heading);
        let start = ground.tank().motion.position;
        ground.drive(0.0, 0.0, 20.0);
        let crept = ground.tank().motion.position.distance(start);
        println!("crept {crept:.4} m in 20 s");
        assert!(crept < 0.02, "it crept {crept} m, facing {heading}");
    }
}

#[test]
fn it_stays_upright_in_full_speed_turns_and_swerves() {
    let mut ground = ProvingGround::flat();
    ground.drive(1.0, 0.0, 4.0);
    let turn = ground.drive(1.0, 1.0, 6.0);
    assert!(
        degrees_turned(&turn) < -240.0 && ground.speed() > 12.0,
        "{}",
        ground.speed()
    );
    let swerves = [-1.0, 1.0]
        .repeat(4)
        .into_iter()
        .flat_map(|steer| ground.drive(1.0, steer, 0.7));
    let lean = turn
        .into_iter()
        .chain(swerves)
        .map(|tank| tank.motion.up().angle_between(Vec3::Y));
    let lean = lean.fold(0.0, f32::max).to_degrees();
    println!("leaned {lean:.1} degrees");
    assert!(lean < 10.0, "it leaned {lean} degrees");
}

#[test]
fn it_lands_a_10_metre_drop_on_its_wheels() {
    for tilt in [
        Quat::IDENTITY,
        Quat::from_rotation_x(0.5),
        Quat::from_rotation_z(0.6),
    ] {
        let mut ground = ProvingGround::flat();
        ground.alter(|tank| (tank.motion.position.y, tank.motion.attitude) = (10.75, tilt));
        let path = ground.drive(0.0, 0.0, 3.0);
        assert!(
            path.iter()
                .all(|tank| tank.motion.up().y > 0.8 && tank.motion.position.y > -0.15)
        );
        assert!(is_on_its_wheels(&ground, &ground.tank()) && ground.speed() < 0.2);
    }
}

#[test]
fn it_is_back_on_its_wheels_within_3_seconds_of_lying_any_other_way() {
    let flips = [
        Vec3::Z * PI,
        Vec3::X * PI,
        Vec3::Z * FRAC_PI_2,
        Vec3::NEG_Z * FRAC_PI_2,
        Vec3::X * FRAC_PI_2,
        Vec3::NEG_X * FRAC_PI_2,
    ];
    for flip in flips {
        let mut ground = ProvingGround::flat();
        ground.alter(|tank| {
            (tank.motion.position.y, tank.motion.attitude) = (2.4, Quat::from_scaled_axis(flip))
        });
        let path = ground.drive(0.0, 0.0, 3.0);
        let righted = path.iter().position(|tank| is_on_its_wheels(&ground, tank));
        println!(
            "righted after {:?} s",
            righted.map(|ticks| ticks as f32 * TICK_SECONDS)
        );
        assert!(
            is_on_its_wheels(&ground, &ground.tank()),
            "{flip}: {:?}",
            ground.tank().motion
        );
    }
}

#[test]
fn it_gets_off_a_spike_that_holds_its_wheels_in_the_air() {
    let mut ground = ProvingGround::shaped(|point| if point.length() < 0.1 { 1.4 } else { 0.0 });
    ground.drive(1.0, 0.0, 4.0);
    assert!(ground.tank().motion.position.length() > 10.0);
}

#[test]
fn full_speed_over_flat_ground_has_no_bumps() {
    let mut ground = ProvingGround::flat();
    ground.drive(1.0, 0.3, 5.0);
    ground.drive(1.0, 0.0, 1.5);
    assert!(
        ground
            .drive(1.0, 0.0, 4.0)
            .iter()
            .all(|tank| tank.motion.velocity.y.abs() < 0.02)
    );
}

#[test]
fn the_barrel_holds_its_aim_while_the_hull_spins() {
    let mut ground = ProvingGround::flat();
    let aim = Vec3::new(1.0, 0.3, -0.4).normalize();
    let controls = Controls {
        steer: 1.0,
        aim: Some(aim),
        ..Controls::default()
    };
    ground.hold(controls, 2.0);
    assert!(
        ground
            .hold(controls, 4.0)
            .iter()
            .all(|tank| tank.barrel().angle_between(aim) < 0.01)
    );
}

#[test]
fn a_mid_drive_state_continues_identically_in_a_fresh_world() {
    let arena = Arc::new(Arena::build(&Scenario::new("duel").setup.content.map, 3, 8));
    for &start in &arena.ring().unwrap().foxholes {
        let mut original = ProvingGround::on(Arc::clone(&arena), start);
        original.drive(1.0, 0.1, 4.0);
        let mut sim = Sim::new(original.sim.setting().clone(), original.sim.tick());
        sim.put_tank(original.tank());
        let mut restored = ProvingGround { sim };
        for (throttle, steer) in [(1.0, 0.6), (0.5, -1.0), (-1.0, 0.0)] {
            let controls = Controls {
                throttle,
                steer,
                aim: Some(Vec3::new(steer, 1.0, 0.5)),
                fire: true,
            };
            assert!(restored.hold(controls, 2.0) == original.hold(controls, 2.0));
        }
    }
}
