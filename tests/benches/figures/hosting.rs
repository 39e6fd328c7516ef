//! What hosting costs, and how well play is predicted.

use std::thread::sleep;
use std::time::Instant;

use serde_json::Value;
use treadfall_tests::harness::{Conditions, Host, Program, Relay, seconds};

use crate::usage::{children_cpu_ms, cpu_ms, field, peak_memory_mib};

const WARM_UP: f64 = 10.0;
const WINDOW: f64 = 30.0;

pub(crate) fn simulate(map: &str, bots: u32, length: u32) {
    let before = children_cpu_ms();
    let line =
        format!("treadfall-server simulate --map {map} --bots {bots} --seconds {length} --json");
    let report = Program::run(&line).json();
    let cost = (children_cpu_ms() - before) / f64::from(bots * length);
    println!(
        "{bots} bots: {cost:.3} CPU ms per tank-second, {} kills, tick_ms {}",
        report["kills"], report["tick_ms"]
    );
}

/// The share of the whole process's time that each mode's script takes, with 64 bots.
pub(crate) fn scripts() {
    for (mode, map) in [
        ("deathmatch", "desert"),
        ("team-deathmatch", "desert"),
        ("capture-the-flag", "desert"),
        ("tankball", "glacier"),
    ] {
        let before = children_cpu_ms();
        let report = Program::run(&format!(
            "treadfall-server simulate --mode {mode} --map {map} --bots 64 --seconds 120 --json"
        ))
        .json();
        let tick = (children_cpu_ms() - before) / 7200.0;
        let script = report["script_ms"].as_f64().unwrap();
        println!(
            "{mode}: {script:.4} ms of {tick:.3}, {:.1}%",
            100.0 * script / tick
        );
    }
}

/// A server with `joiners` whole clients, and `drones` more connections from one swarm.
pub(crate) fn serve(joiners: usize, drones: usize, pinning: &str) {
    let host = Host::isolated();
    let length = WARM_UP + WINDOW + 2.0;
    count_traffic(&host);
    let mut server = host.start(&format!(
        "{pinning} treadfall-server --bind 127.0.0.1:27876 --max-players 256 --json"
    ));
    server.wait_for("listening on");
    let join = format!("treadfall join 127.0.0.1 --headless --autopilot --seconds {length} --json");
    let swarm = format!("treadfall swarm 127.0.0.1 --clients {drones} --seconds {length} --json");
    let mut clients: Vec<_> = (0..joiners).map(|_| host.start(&join)).collect();
    let swarm = (drones > 0).then(|| host.start(&swarm));

    sleep(seconds(WARM_UP));
    let read = || {
        let [down, up] = traffic(&host);
        (Instant::now(), [cpu_ms(&server), down, up])
    };
    let (began, before) = read();
    sleep(seconds(WINDOW));
    let (ended, after) = read();
    let [cpu, down, up] =
        [0, 1, 2].map(|index| (after[index] - before[index]) / (ended - began).as_secs_f64());
    let [down, up] = [down, up].map(|bytes| bytes / 1000.0 / (joiners + drones) as f64);
    println!(
        "server: {cpu:.1} CPU ms/s, {:.1} MiB at most",
        peak_memory_mib(&server).unwrap()
    );
    println!("each client: {down:.2} kB/s down, {up:.2} kB/s up");
    if joiners > 0 {
        print_worst(&mut clients, &["/oldest_update_s", "/late_input_ratio"]);
    }
    if let Some(mut swarm) = swarm {
        println!("swarm: {}", swarm.finish().json());
    }
    println!("server: {}", server.terminate().json());
}

/// Eight autopilots fighting each other.
pub(crate) fn predict(link: Option<Conditions>) {
    let (mut server, address) = Program::server("--json");
    let relay = link.map(|link| Relay::to(address.parse().unwrap(), link));
    let address = relay
        .as_ref()
        .map_or(address, |relay| relay.address.to_string());
    let join = format!("treadfall join {address} --headless --autopilot --seconds 60 --json");
    let mut clients: Vec<_> = (0..8).map(|_| Program::start(&join)).collect();
    let errors = [
        "/own_error_m/p50",
        "/own_error_m/p95",
        "/own_error_m/p99",
        "/others_error_m/p95",
    ];
    print_worst(
        &mut clients,
        &[&errors[..], &["/late_input_ratio", "/rtt_ms"]].concat(),
    );
    println!("kills: {}", server.terminate().json()["kills"]);
}

fn print_worst(clients: &mut [Program], fields: &[&str]) {
    let reports: Vec<Value> = clients
        .iter_mut()
        .map(|client| client.finish().json())
        .collect();
    for field in fields {
        let values = reports
            .iter()
            .map(|report| report.pointer(field).unwrap().as_f64().unwrap());
        println!(
            "worst client's {}: {:.4}",
            &field[1..],
            values.fold(0.0, f64::max)
        );
    }
}

fn count_traffic(host: &Host) {
    for rule in [
        "add table ip bench",
        "add chain ip bench out { type filter hook output priority 0 ; }",
        "add rule ip bench out udp sport 27876 counter",
        "add rule ip bench out udp dport 27876 counter",
    ] {
        assert_eq!(host.start(&format!("nft {rule}")).finish().status, Some(0));
    }
}

/// Bytes from the server and to it, with IP and UDP headers.
fn traffic(host: &Host) -> [f64; 2] {
    let listing = host.start("nft list table ip bench").finish().output;
    let counts: Vec<_> = listing
        .split("bytes ")
        .skip(1)
        .map(|rest| field(rest, 0))
        .collect();
    counts.try_into().unwrap()
}

/// With no arguments and nobody in it, on a LAN.
pub(crate) fn idle() {
    let host = Host::isolated();
    let neighbour = Host::isolated();
    host.wire(&neighbour, "cable", ["10.1.0.1/24", "10.1.0.2/24"]);
    let server = host.start("treadfall-server");
    server.wait_for("listening on");
    sleep(seconds(3.0));
    let before = cpu_ms(&server);
    sleep(seconds(WINDOW));
    println!(
        "{:.3}% of a core",
        (cpu_ms(&server) - before) / WINDOW / 10.0
    );
}

/// Sixteen bots, in each mode and on each map.
pub(crate) fn by_mode_and_map() {
    let modes = [
        ("desert", "duel"),
        ("foundry", "team-deathmatch"),
        ("foundry", "capture-the-flag"),
        ("glacier", "tankball"),
        ("reef-alley", "bowling"),
    ];
    let modes = modes.map(|(map, mode)| format!("{map} --mode {mode}"));
    for flags in crate::waits::maps().iter().chain(&modes) {
        print!("{flags}, ");
        simulate(flags, 16, 120);
    }
}
