//! Finding a server with no set-up, between network namespaces that the test makes.

use serde_json::Value;

use super::{VISIT, assert_plays};
use crate::harness::Host;

fn found(host: &Host) -> Vec<Value> {
    host.start("treadfall servers --json").finish().json()["servers"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
#[ignore = "needs root and iproute2, for network namespaces"]
fn a_server_with_two_interfaces_is_discovered_once_and_joined() {
    let [host, guest, neighbour] = [(); 3].map(|()| Host::isolated());
    host.wire(&guest, "cable", ["10.1.0.1/24", "10.1.0.2/24"]);
    host.wire(&guest, "radio", ["10.2.0.1/24", "10.2.0.2/24"]);
    host.wire(&neighbour, "spare", ["10.3.0.1/24", "10.3.0.2/24"]);
    let servers = ["", "--bind 127.0.0.1:4000", "--bind 0.0.0.0:4001 --no-lan"]
        .map(|flags| host.start(&format!("treadfall-server {flags}")));
    for server in &servers {
        server.wait_for("listening on");
    }
    for client in [&guest, &neighbour, &host] {
        let [server] = &found(client)[..] else {
            panic!("{:?}", found(client))
        };
        assert!(
            server["name"] == "Treadfall"
                && server["map"] == "Desert"
                && server["mode"] == "deathmatch"
                && server["ping_ms"].is_u64(),
            "{server}"
        );
        assert_plays(client.start(&format!(
            "treadfall join {} {VISIT}",
            server["address"].as_str().unwrap()
        )));
    }
    assert_plays(neighbour.start(&format!(
            "treadfall join {} {VISIT}",
            servers[0]
                .wait_for("invite: ")
                .replace("10.1.0.1", "10.3.0.1")
        )));
    drop(servers);
    assert_eq!(found(&guest), Vec::<Value>::new());
}

#[test]
#[ignore = "needs root and iproute2, for network namespaces"]
fn a_server_that_starts_later_is_found_on_a_lan_with_only_ipv6() {
    for addresses in [["fd00::1/64", "fd00::2/64"], ["fe80::1/64", "fe80::2/64"]] {
        let [host, guest] = [(); 2].map(|()| Host::isolated());
        host.wire(&guest, "cable", addresses);
        let mut browser = guest.start("treadfall servers --json --seconds 4");
        let _server = host.start("treadfall-server");
        let report = browser.finish().json();
        assert_eq!(report["servers"].as_array().unwrap().len(), 1, "{report}");
        assert_plays(guest.start(&format!(
            "treadfall join {} {VISIT}",
            report["servers"][0]["address"].as_str().unwrap()
        )));
    }
}
