//! Homes behind nftables routers, on a small internet of network namespaces that the test makes.

use super::{VISIT, assert_plays};
use crate::harness::{Host, Program};

/// An address that a router takes for a public one. No namespace here has a way to the real one.
const DIRECTORY: &str = "11.0.1.1";

struct Home {
    router: Host,
    computer: Host,
}

impl Home {
    /// Every home has the same private addresses, and its router lets in only what is an answer.
    fn new(internet: &Host, number: u8, translation: &str) -> Self {
        let router = Host::isolated();
        let computer = Host::isolated();
        let wan = format!("wan{number}");
        internet.wire(
            &router,
            &wan,
            [
                &format!("11.0.{number}.1/24"),
                &format!("11.0.{number}.2/24"),
            ],
        );
        router.wire(
            &computer,
            "lan",
            ["192.168.1.1/24", &format!("192.168.1.{}/24", 10 + number)],
        );
        router.ip(&format!("route add default via 11.0.{number}.1"));
        computer.ip("route add default via 192.168.1.1");
        for host in [internet, &router] {
            host.run("sysctl net.ipv4.ip_forward=1");
        }
        router.filter(&format!(
            "table inet filter {{
                chain miniupnpd {{}}
                chain prerouting_miniupnpd {{}}
                chain postrouting_miniupnpd {{}}
                chain input {{ type filter hook input priority 0; iifname {wan} drop; }}
                chain forward {{ type filter hook forward priority 0; jump miniupnpd; iifname {wan} ct state new drop; }}
                chain prerouting {{ type nat hook prerouting priority -100; jump prerouting_miniupnpd; }}
                chain postrouting {{ type nat hook postrouting priority 100; oifname {wan} {translation}; }}
            }}"
        ));
        Self { router, computer }
    }

    fn list(&self) -> Vec<serde_json::Value> {
        let line = format!("treadfall servers --directory {DIRECTORY} --json");
        self.computer.start(&line).finish().json()["servers"]
            .as_array()
            .unwrap()
            .clone()
    }
}

fn with_directory(translations: [&str; 2]) -> (Host, Program, [Home; 2]) {
    let internet = Host::isolated();
    let homes = [0, 1].map(|home| Home::new(&internet, home + 1, translations[usize::from(home)]));
    let directory = internet.start("treadfall-server directory");
    directory.wait_for("listening on");
    (internet, directory, homes)
}

fn last_invite(server: &Program) -> String {
    server
        .log()
        .rsplit("invite: ")
        .next()
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .into()
}

#[test]
#[ignore = "needs root, iproute2 and nftables, for network namespaces"]
fn a_client_behind_one_nat_plays_on_a_server_behind_another_by_way_of_the_directory() {
    let (_internet, directory, [host, guest]) = with_directory(["masquerade"; 2]);
    let private = host.computer.start(&format!(
        "treadfall-server --bind 0.0.0.0:4000 --directory {DIRECTORY}"
    ));
    let public = host.computer.start(&format!(
        "treadfall-server --name Open --directory {DIRECTORY} --listed"
    ));
    private.wait_for("will introduce");
    public.wait_for("lists this server");
    let mut direct = guest
        .computer
        .start(&format!("treadfall join 11.0.1.2 {VISIT}"));

    let [listed] = &guest.list()[..] else {
        panic!("{:?}", guest.list())
    };
    assert!(
        listed["name"] == "Open" && listed["ping_ms"].is_u64(),
        "{listed}"
    );
    for invite in [listed["address"].as_str().unwrap(), &last_invite(&private)] {
        assert_plays(
            guest
                .computer
                .start(&format!("treadfall join {invite} {VISIT}")),
        );
    }
    direct.finish().assert_failed_with(&["no answer"]);
    drop(public);
    directory.wait_for("a server has gone");
    assert!(guest.list().is_empty());
}

#[test]
#[ignore = "needs root, iproute2 and nftables, for network namespaces"]
fn a_nat_that_cannot_be_crossed_is_not_listed_and_both_ends_are_told_what_to_do() {
    let (_internet, _directory, [host, guest]) =
        with_directory(["masquerade fully-random", "masquerade"]);
    let server = host.computer.start(&format!(
        "treadfall-server --directory {DIRECTORY} --listed"
    ));
    assert!(
        server
            .wait_for("cannot get through")
            .contains("forward UDP port 27876")
    );
    assert!(guest.list().is_empty());
    let mut player = guest
        .computer
        .start(&format!("treadfall join {} {VISIT}", last_invite(&server)));
    player
        .finish()
        .assert_failed_with(&["cannot be crossed", "forward UDP port 27876"]);
}

#[test]
#[ignore = "needs root, iproute2, nftables and miniupnpd, for network namespaces"]
fn upnp_opens_the_port_for_as_long_as_the_server_runs_and_its_absence_is_reported() {
    let (_internet, _directory, [host, guest]) = with_directory(["masquerade"; 2]);
    let folder = tempfile::tempdir().unwrap();
    let settings = "ext_ifname=wan1\nlistening_ip=lan\nenable_upnp=yes\nuuid=00000000-0000-0000-0000-000000000001\nallow 1024-65535 192.168.1.0/24 1024-65535\n";
    std::fs::write(folder.path().join("conf"), settings).unwrap();
    let daemon = host.router.start(&format!(
        "miniupnpd -d -f {0}/conf -P {0}/pid",
        folder.path().display()
    ));
    daemon.wait_for("HTTP listening");
    let [mut server, unlucky] =
        [&host, &guest].map(|home| home.computer.start("treadfall-server --online"));
    assert_eq!(
        server.wait_for("UPnP "),
        "worked: the router lets players in at 11.0.1.2:27876."
    );
    assert!(
        unlucky
            .wait_for("UPnP did not work")
            .contains("Forward UDP port 27876")
    );
    assert_plays(
        guest
            .computer
            .start(&format!("treadfall join {} {VISIT}", last_invite(&server))),
    );
    assert!(host.router.run("nft list ruleset").contains("27876"));
    server.terminate();
    assert!(!host.router.run("nft list ruleset").contains("27876"));
}
