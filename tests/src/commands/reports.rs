//! What the commands do and print when all goes well.

use serde_json::Value;

use crate::harness::Program;

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn simulate_plays_a_duel_and_repeats_it_from_the_same_seed() {
    let play = |seed| {
        let flags = "--map desert --mode duel --bots 2 --seconds 600";
        Program::run(&format!(
            "treadfall-server simulate {flags} --seed {seed} --json"
        ))
        .json()
    };
    let report = play(1);
    assert!(
        report["ticks"] == 36_000
            && report["tanks"] == 2
            && number(&report["tick_ms"]["p99"]) > 0.0
    );
    assert!(
        number(&report["rounds"]) >= 5.0 && number(&report["pickups"]) > 0.0,
        "{report}"
    );
    assert_eq!(play(1)["state_hash"], report["state_hash"]);
    assert_ne!(play(2)["state_hash"], report["state_hash"]);
}

#[test]
fn a_headless_autopilot_joins_by_name_drives_and_reports() {
    let (mut server, address) = Program::server("--bots 2 --seed 1 --json");
    let address = address.replace("127.0.0.1", "localhost");
    let report = Program::run(&format!(
        "treadfall join {address} --name Ada --headless --autopilot --seconds 6 --json"
    ))
    .json();
    assert!(
        number(&report["snapshots"]) > 60.0 && number(&report["distance_m"]) > 10.0,
        "{report}"
    );
    assert!(
        number(&report["own_error_m"]["samples"]) > 50.0
            && number(&report["oldest_update_s"]) > 0.0
    );
    server.wait_for("Ada left");
    assert_eq!(server.terminate().json()["tanks"], 3);
}

#[test]
fn a_swarm_connects_from_one_address_and_fights() {
    let (mut server, address) = Program::server("--json");
    let report = Program::run(&format!(
        "treadfall swarm {address} --clients 12 --seconds 4 --json"
    ))
    .json();
    assert!(
        report["connected"] == 12
            && report["dropped"] == 0
            && number(&report["min_snapshots_per_s"]) > 0.0
    );
    let report = server.terminate().json();
    assert!(
        report["tanks"] == 12 && number(&report["shots"]) > 3.0,
        "{report}"
    );
}

#[test]
fn a_client_leaves_in_good_order_when_the_server_stops() {
    let (mut server, address) = Program::server("");
    let mut client = Program::start(&format!("treadfall join {address} --headless"));
    client.wait_for("match started");
    assert_eq!(server.terminate().status, Some(0));
    let outcome = client.finish();
    assert!(
        outcome.status == Some(0) && outcome.log.contains("the server has stopped"),
        "{}",
        outcome.log
    );
}

#[test]
fn every_command_has_help_with_examples() {
    let commands = [
        "",
        " play",
        " join",
        " screenshot",
        " swarm",
        " new",
        " check",
        "-server",
        "-server simulate",
    ];
    for command in commands {
        assert!(
            Program::run(&format!("treadfall{command} --help"))
                .output
                .contains("Examples:")
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn screenshot_writes_a_picture_of_the_size_asked_for() {
    let mut program = Program::start(
        "treadfall screenshot out.png --players 3 --after 3 --size 500x301 --quality low",
    );
    assert_eq!(program.finish().status, Some(0), "{}", program.log());
    let picture = image::open(program.home.path().join("out.png"))
        .unwrap()
        .into_rgb8();
    let colours: std::collections::HashSet<_> = picture.pixels().collect();
    assert!(picture.dimensions() == (500, 301) && colours.len() > 1000);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_view_of_the_map_has_no_match_in_it() {
    let [early, late] = [1, 9].map(|after| {
        let mut program = Program::start(&format!(
            "treadfall screenshot out.png --map reef-alley --view collision --after {after} --size 320x180 --quality low"
        ));
        assert_eq!(program.finish().status, Some(0), "{}", program.log());
        image::open(program.home.path().join("out.png")).unwrap().into_rgb8()
    });
    assert!(early == late && early.pixels().any(|pixel| pixel != early.get_pixel(0, 0)));
}
