//! One client that misbehaves, on a server that the test has started.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::time::Instant;

use treadfall_shared::link::{ConnectionId, Identity, LinkEvent, Network, Packet};
use treadfall_shared::protocol::{Opening, Request};

use crate::harness::{Host, Program, Scenario, seconds};

/// Sends garbage, floods chat, and asks for the map over and over, dialling again whenever it is thrown
/// out. Returns how often it was, for each reason.
fn pester(server: SocketAddr, length: f64) -> BTreeMap<String, usize> {
    let mut network = Network::new(&Identity::generate().unwrap()).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let noise = UdpSocket::bind("127.0.0.1:0").unwrap();
    let began = Instant::now();
    let mut reasons = BTreeMap::new();
    let file = Scenario::new("duel").setup.content.map.listing.files[0].hash;
    let join = Packet::Control(
        Opening::Join(Box::new(treadfall::app::hello(1, Some("Pest"), None))).encode(),
    );
    let fetch = Packet::Control(Request::Chunk { file, offset: 0 }.encode());
    // This one asks for pieces, and never reads them.
    let mut staller = Network::new(&Identity::generate().unwrap()).unwrap();
    let stalled = staller.dial(server).unwrap();
    staller.wait_until(Instant::now() + seconds(0.5), |_, _| {});
    for packet in [&join, &fetch, &fetch, &fetch] {
        staller.send(stalled, packet.clone());
    }
    staller.pump(|_, _| {});

    let (mut id, mut is_open): (ConnectionId, _) = (network.dial(server).unwrap(), false);
    while began.elapsed() < seconds(length) {
        let mut garbage =
            |most| -> Vec<u8> { (0..rng.usize(1..most)).map(|_| rng.u8(..)).collect() };
        noise.send_to(&garbage(1400), server).unwrap();
        for _ in (0..5).filter(|_| is_open) {
            network.send(id, Packet::Datagram(garbage(200).into()));
            network.send(
                id,
                match id.0 % 3 {
                    0 => Packet::Control(
                        Request::Say {
                            text: "buy gold".into(),
                            is_for_team: false,
                        }
                        .encode(),
                    ),
                    1 => fetch.clone(),
                    _ => Packet::Control([&[200][..], &garbage(3000)].concat().into()),
                },
            );
        }
        for (_, event) in network.next_events(seconds(0.004)) {
            match event {
                LinkEvent::Opened(_) => {
                    [join.clone(), Packet::Control(Request::Ready.encode())]
                        .into_iter()
                        .chain(vec![fetch.clone(); if id.0 % 3 == 1 { 200 } else { 0 }])
                        .for_each(|packet| network.send(id, packet));
                    is_open = true;
                }
                LinkEvent::Received(Packet::Close(reason)) | LinkEvent::Lost(reason) => {
                    *reasons.entry(reason).or_default() += 1;
                    (id, is_open) = (network.dial(server).unwrap(), false);
                }
                LinkEvent::Received(_) => {}
            }
        }
    }
    reasons
}

#[test]
#[ignore = "needs a machine with nothing else to do"]
fn a_match_of_8_keeps_its_tick_rate_beside_a_client_that_misbehaves() {
    let (mut server, address) = Program::server("--json");
    let mut eight = Program::start(&format!(
        "treadfall swarm {address} --clients 8 --seconds 10 --json"
    ));
    server.wait_for("Swarm 8 joined");
    let reasons = pester(address.parse().unwrap(), 8.0);
    let report = eight.finish().json();
    assert!(
        report["dropped"] == 0 && report["min_snapshots_per_s"].as_f64().unwrap() >= 29.0,
        "{report}"
    );
    for words in ["too many messages", "too many pieces", "could not be read"] {
        assert!(
            reasons.keys().any(|reason| reason.contains(words)),
            "{reasons:?}"
        );
    }
    println!(
        "{report} {reasons:?} {}",
        server.terminate().json()["tick_ms"]
    );
}

#[test]
#[ignore = "needs root, iproute2 and nftables, for network namespaces"]
fn one_address_gets_a_share_of_the_connections_and_an_unproven_one_less_than_it_sends() {
    let [host, guest] = [(); 2].map(|()| Host::isolated());
    host.wire(&guest, "cable", ["10.1.0.1/24", "10.1.0.2/24"]);
    let server = host.start("treadfall-server --max-players 256 --no-lan");
    server.wait_for("listening on");
    let swarm = |from: &Host, address| {
        from.start(&format!(
            "treadfall swarm {address} --clients 60 --seconds 0.5 --json"
        ))
        .finish()
        .json()["connected"]
            .clone()
    };
    assert_eq!(
        [swarm(&guest, "10.1.0.1"), swarm(&host, "127.0.0.1")],
        [48, 60]
    );

    // A sender that never hears the replies is as good as a forged address.
    guest.filter(
        "table inet count {
        chain input { type filter hook input priority 0; udp sport 27876 counter drop; }
        chain output { type filter hook output priority 0; udp dport 27876 counter; }
    }",
    );
    guest
        .start("treadfall join 10.1.0.1 --headless")
        .finish()
        .assert_failed_with(&["no answer"]);
    let rules = guest.run("nft list ruleset");
    let bytes: Vec<u32> = rules
        .split("bytes ")
        .skip(1)
        .map(|rest| rest.split_whitespace().next().unwrap().parse().unwrap())
        .collect();
    assert!(bytes[0] > 0 && bytes[0] < bytes[1] / 2, "{rules}");
}
