//! The limits on callers: at each, and far past it.

use std::net::SocketAddr;

use treadfall_shared::link::{ConnectionId, Identity, LinkEvent, Network, Packet};
use treadfall_shared::protocol::{InputPacket, Opening, Request};

use crate::harness::{Level, Program, Scenario, seconds};

fn small() -> Scenario {
    Scenario::new("deathmatch").on(&Level::floor(40.0))
}

#[test]
fn thirty_two_may_watch_and_the_rest_are_told_why_not() {
    let mut game = small().start();
    for _ in 0..60 {
        game.join(&[]);
    }
    game.run(seconds(1.0));
    let refusals: Vec<_> = game
        .clients
        .iter()
        .filter_map(|client| client.ended.as_ref())
        .collect();
    assert!(
        refusals.len() == 60 - 32 && refusals.iter().all(|why| why.contains("32 spectators")),
        "{refusals:?}"
    );
}

#[test]
fn a_burst_within_its_limit_is_taken_and_a_flood_ends_that_connection_alone() {
    let message = Packet::Control(Request::Vote(true).encode());
    let datagram = Packet::Datagram(InputPacket::default().encode());
    for (packet, limit) in [(message, 100), (datagram, 2000)] {
        let mut game = small().players(2).start();
        for (client, count) in game.clients.iter_mut().zip([limit - 5, 50 * limit]) {
            let mut burst = vec![packet.clone(); count];
            client.tamper = Box::new(move |usual| burst.drain(..).chain([usual]).collect());
        }
        game.run(seconds(1.0));
        assert_eq!(game.clients[0].ended, None);
        assert!(game.clients[1].ended.as_ref().unwrap().contains("too many"));
    }
}

/// Dials once and sends `message`. Returns the first that comes back, or why the call ended.
fn call(network: &mut Network, server: SocketAddr, message: Packet) -> (ConnectionId, LinkEvent) {
    let id = network.dial(server).unwrap();
    loop {
        for (_, event) in network
            .next_events(seconds(1.0))
            .into_iter()
            .filter(|&(from, _)| from == id)
        {
            match event {
                LinkEvent::Opened(_) => network.send(id, message.clone()),
                other => return (id, other),
            }
        }
    }
}

fn is_closed_for(event: &LinkEvent, words: &str) -> bool {
    matches!(event, LinkEvent::Received(Packet::Close(why)) | LinkEvent::Lost(why) if why.contains(words))
}

#[test]
fn a_message_of_4_kib_is_read_and_a_far_longer_one_is_not() {
    let (_server, address) = Program::server("");
    let mut network = Network::new(&Identity::generate().unwrap()).unwrap();
    for (length, is_too_long) in [(4080, false), (400_000, true)] {
        let message = Packet::Control(Opening::Admin("x".repeat(length)).encode());
        let (_, event) = call(&mut network, address.parse().unwrap(), message);
        assert_eq!(is_closed_for(&event, "too long"), is_too_long, "{event:?}");
    }
}

#[test]
#[ignore = "needs a machine with nothing else to do"]
fn a_directory_takes_256_servers_and_any_program_512_connections() {
    let directory = Program::start("treadfall-server directory --bind 127.0.0.1:0");
    let address = directory.wait_for("listening on ").parse().unwrap();
    let mut network = Network::new(&Identity::generate().unwrap()).unwrap();
    let mut refusals = |count, opening: Opening, words| {
        let calls =
            (0..count).map(|_| call(&mut network, address, Packet::Control(opening.encode())));
        calls
            .filter(|(_, event)| is_closed_for(event, words))
            .count()
    };
    assert_eq!(
        refusals(300, Opening::Register(1, None), "256 servers"),
        300 - 256
    );
    assert_eq!(refusals(300, Opening::List, "refused"), 300 - 256);
}
