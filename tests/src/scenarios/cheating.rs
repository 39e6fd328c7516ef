//! A client that lies gains nothing.

use bytes::Bytes;
use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{Acks, InputPacket};
use treadfall_shared::sim::{Controls, Tick};

use crate::harness::{Game, Scenario, seconds};

/// A race between an honest client and one whose packets pass through `lie`.
fn race(mut lie: impl FnMut(InputPacket) -> Vec<InputPacket> + 'static) -> Game {
    let mut game = Scenario::firing_range().players(2).start();
    game.line_up(&[[0.0, -80.0], [80.0, 0.0]]);
    game.clients[1].tamper = Box::new(move |packet| {
        let Packet::Datagram(bytes) = packet else {
            return vec![packet];
        };
        let lies = lie(InputPacket::decode(&bytes).unwrap());
        lies.into_iter()
            .map(|packet| Packet::Datagram(packet.encode()))
            .collect()
    });
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
    );
    game.hold(
        1,
        Controls {
            throttle: 50.0,
            ..Controls::default()
        },
    );
    game.run(seconds(4.0));
    game
}

/// How far the liar is ahead, in metres. Their clocks differ by up to a tick.
fn lead(game: &Game) -> f32 {
    let [honest, liar] = [0, 1].map(|client| game.tank(client).unwrap().motion.position.length());
    assert!(honest < 45.0, "the honest tank has not driven");
    honest - liar
}

#[test]
fn extra_inputs_do_not_make_a_tank_faster() {
    let game = race(|packet| {
        (0..10)
            .map(|ahead| InputPacket {
                newest: packet.newest + ahead,
                ..packet.clone()
            })
            .collect()
    });
    assert!(lead(&game).abs() < 0.6);
}

#[test]
fn inputs_from_the_far_future_do_nothing() {
    let game = race(|packet| {
        vec![InputPacket {
            newest: packet.newest + 1000,
            ..packet
        }]
    });
    assert!(game.tank(1).unwrap().motion.velocity.length() < 0.01 && lead(&game) < -30.0);
}

#[test]
fn replayed_inputs_neither_drive_nor_fire_again() {
    let mut recorded = Vec::new();
    let mut game = race(move |packet| {
        recorded.push(packet.clone());
        [packet]
            .into_iter()
            .chain(recorded.iter().step_by(recorded.len() / 7 + 1).cloned())
            .collect()
    });
    assert!(lead(&game).abs() < 0.6);
    game.shoot_at(1, glam::Vec3::new(0.0, 0.0, 60.0));
    game.run(seconds(5.0));
    assert!(
        game.server.report().shots == 1 && game.tank(1).unwrap().motion.velocity.length() < 0.01
    );
}

#[test]
fn a_flood_of_inputs_ends_the_connection() {
    let mut game = Scenario::new("deathmatch").flat().players(2).start();
    game.clients[1].tamper = Box::new(|packet| vec![packet; 100]);
    game.run(seconds(1.0));
    assert!(
        game.clients[0].ended.is_none()
            && game.clients[1]
                .ended
                .as_ref()
                .unwrap()
                .contains("too many packets")
    );
}

#[test]
fn pulling_the_trigger_every_tick_does_not_shorten_the_reload() {
    let mut input = treadfall_shared::sim::Input::default();
    let mut game = race(move |packet| {
        input = input.pulled();
        vec![InputPacket {
            seats: vec![vec![input]],
            ..packet
        }]
    });
    game.alter(game.player(1), |tank| tank.status.ammo = 5);
    let before = game.server.report().shots;
    game.run(seconds(2.4));
    assert_eq!((before, game.server.report().shots), (3, 5));
}

#[test]
fn inputs_for_seats_that_are_not_yours_do_nothing() {
    let game = race(|packet| {
        let backwards = packet.seats[0][0].steered(Controls {
            throttle: -1.0,
            ..Controls::default()
        });
        vec![InputPacket {
            seats: [packet.seats.clone(), vec![vec![backwards; 5]; 3]].concat(),
            ..packet
        }]
    });
    assert!(lead(&game).abs() < 0.6);
}

#[test]
fn garbage_and_false_acknowledgements_harm_nobody_else() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = race(|packet| vec![packet]);
    game.clients[1].tamper = Box::new(move |_| {
        let acks = Acks {
            newest: Tick(u32::MAX - rng.u32(..3)),
            mask: u16::MAX,
        };
        let wild = InputPacket {
            acks,
            newest: Tick(rng.u32(..)),
            ..InputPacket::default()
        };
        let garbage: Bytes = std::iter::repeat_with(|| rng.u8(..)).take(9).collect();
        vec![Packet::Datagram(wild.encode()), Packet::Datagram(garbage)]
    });
    game.run(seconds(12.0));
    assert_eq!(game.clients[0].session.report().late_input_ratio, 0.0);
    assert!(
        game.clients[1]
            .ended
            .as_ref()
            .unwrap()
            .contains("heard nothing")
    );
}
