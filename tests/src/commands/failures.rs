//! Each ordinary mistake gets one clear message and the right status.

use std::net::UdpSocket;
use std::time::Instant;

use treadfall_server::Match;
use treadfall_shared::link::{Identity, LinkEvent, Network, Packet};
use treadfall_shared::protocol::VERSION;

use crate::harness::{Program, Scenario, seconds};

#[test]
fn an_unknown_map_mode_or_mod() {
    for command in [
        "treadfall play",
        "treadfall screenshot x.png",
        "treadfall-server --bind 127.0.0.1:0",
        "treadfall-server simulate",
    ] {
        Program::run(&format!("{command} --map dessert"))
            .assert_failed_with(&["`dessert`", "did you mean `desert`?"]);
        Program::run(&format!("{command} --mode chess"))
            .assert_failed_with(&["`chess`", "deathmatch, duel"]);
        Program::run(&format!("{command} --mod .")).assert_failed_with(&["not a mod", "mod.toml"]);
    }
}

#[test]
fn a_busy_port() {
    let (_first, address) = Program::server("");
    let port = address.rsplit(':').next().unwrap();
    Program::run(&format!("treadfall-server --bind {address}"))
        .assert_failed_with(&[&format!("UDP port {port} is in use")]);
}

#[test]
fn an_unreachable_server() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let attempts = ["join --headless", "swarm"]
        .map(|command| Program::start(&format!("treadfall {command} {address}")));
    for mut attempt in attempts {
        attempt
            .finish()
            .assert_failed_with(&[&address, "no answer"]);
    }
}

#[test]
fn a_different_protocol_version() {
    let mut game = Match::new(Scenario::new("duel").setup).unwrap();
    let mut network = Network::new(&Identity::generate().unwrap()).unwrap();
    let address = network.listen("127.0.0.1:0".parse().ok(), 0).unwrap();
    let mut client = Program::start(&format!("treadfall join {address} --headless"));
    let started = Instant::now();
    while client.log().is_empty() && started.elapsed() < seconds(30.0) {
        network.wait_until(Instant::now() + seconds(0.02), |id, mut event| {
            // The real server hears the real client's hello with another version at its head.
            if let LinkEvent::Received(Packet::Control(hello)) = &mut event {
                *hello = [&77_u32.to_le_bytes(), &hello[4..]].concat().into();
            }
            game.handle(started.elapsed(), id, event);
        });
        for (id, packet) in game.outgoing() {
            network.send(id, packet);
        }
    }
    client.finish().assert_failed_with(&[
        &address.to_string(),
        &format!("version {VERSION} "),
        "version 77",
    ]);
}

#[test]
fn a_full_server() {
    let (_server, address) = Program::server("--max-players 1");
    Program::run(&format!("treadfall join {address} --headless --players 2"))
        .assert_failed_with(&["full"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display() {
    for command in [
        "treadfall",
        "treadfall play --players 2",
        "env DISPLAY=/nowhere:0 treadfall",
    ] {
        Program::run(command).assert_failed_with(&["no display"]);
    }
}

#[test]
fn wrong_usage_has_a_status_of_its_own() {
    for command in [
        "treadfall play --players 5",
        "treadfall-server simulate --seconds nan",
        "treadfall screenshot x.png --size 9",
        "treadfall-server --bots 257",
    ] {
        assert_eq!(Program::run(command).status, Some(2), "{command}");
    }
}
