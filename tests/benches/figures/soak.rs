//! Long matches, with a rotation and with people coming and going. Each fails at the first fault.

use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;
use glam::Vec3;
use treadfall_server::{Errand, MatchArgs};
use treadfall_tests::harness::{Conditions, Game, Program, Relay, Scenario, seconds};

use crate::usage::memory_mib;

const TANKS: usize = 32;
const ROTATION: [(&str, &str); 6] = [
    ("desert", "deathmatch"),
    ("foundry", "capture-the-flag"),
    ("glacier", "tankball"),
    ("cavern", "team-deathmatch"),
    ("glacier-night", "deathmatch"),
    ("desert", "capture-the-flag"),
];

pub(crate) fn simulated() {
    const LOOK: Duration = Duration::from_millis(100);
    let mut game = Scenario::new("deathmatch").link(Conditions::BAD).start();
    let mut rng = Rng::with_seed(1);
    let mut matches = 0;
    let mut visits = 0;
    let mut memory = Vec::new();
    game.server.policy.fill = TANKS;
    for look in 0..6 * 36_000 {
        if look % 300 == 0 {
            visits += usize::from(come_or_go(&mut game, &mut rng));
        }
        game.run(LOOK);
        inspect(&mut game);
        if game
            .server
            .errands()
            .iter()
            .any(|errand| matches!(errand, Errand::Finished(..)))
        {
            matches += 1;
            let (map, mode) = ROTATION[matches % ROTATION.len()];
            let next = MatchArgs {
                map: Some(map.into()),
                mode: Some(mode.into()),
                seed: Some(rng.u64(..)),
                ..MatchArgs::default()
            };
            game.server.change(&next.open(TANKS).unwrap()).unwrap();
        }
        if look % 100 == 0 {
            memory.push(memory_mib(std::process::id()));
        }
    }
    println!(
        "{matches} matches, {visits} visits, {}",
        serde_json::json!(game.server.report())
    );
    print_trend("server and clients", &memory, 6);
}

/// Keeps two or three clients in the match, and returns whether one has come.
fn come_or_go(game: &mut Game, rng: &mut Rng) -> bool {
    game.clients.retain(|client| client.ended.is_none());
    if game.clients.len() < 3 {
        game.join(&["Guest"; 4][..rng.usize(1..=2)]);
        game.autopilots();
        return true;
    }
    let client = rng.usize(..3);
    match rng.u8(..3) {
        0 => game.leave(client),
        1 => {
            game.break_link(client);
            game.clients.remove(client);
        }
        _ => {
            game.break_link(client);
            game.run(seconds(5.0));
            game.reconnect(client);
        }
    }
    false
}

fn inspect(game: &mut Game) {
    for client in &mut game.clients {
        client.seen.clear();
        assert!(
            client.ended.as_ref().is_none_or(|why| why == "left"),
            "{:?}",
            client.ended
        );
        for tank in client
            .session
            .world()
            .iter()
            .flat_map(|world| world.sight().tanks)
        {
            assert!(tank.motion.position.is_finite(), "{tank:?}");
        }
    }
    assert_eq!(game.server.failure(), None);
    let stage = game.stage();
    let arena = &stage.sim.setting().arena;
    for tank in stage.sim.tanks() {
        let motion = tank.motion;
        let def = stage.sim.setting().definitions.tank(tank.status.kind);
        let is_finite = motion.position.is_finite()
            && motion.velocity.is_finite()
            && motion.rotation().is_finite();
        // One ray can slip between two triangles.
        let sees_floor = |side| {
            arena
                .ray(tank.middle(def) + side * 0.1, Vec3::NEG_Y, 1000.0)
                .is_some()
        };
        let is_above_ground = !arena.is_buried(tank.middle(def))
            && [Vec3::X, Vec3::NEG_Z].into_iter().any(sees_floor);
        assert!(
            is_finite && is_above_ground,
            "on {} at {:?}: {tank:?}",
            arena.map().name,
            stage.sim.tick()
        );
    }
}

/// Two whole clients stay, one of them on a bad link, while swarms come and leave or are killed.
pub(crate) fn real() {
    const LENGTH: f64 = 600.0;
    let config = tempfile::NamedTempFile::new().unwrap();
    let turns = ROTATION.map(|(map, mode)| {
        let options = if mode == "deathmatch" {
            "points = 2"
        } else {
            "points = 5, minutes = 0.3"
        };
        format!("{{ map = '{map}', mode = '{mode}', options = {{ {options} }} }}")
    });
    std::fs::write(
        &config,
        format!(
            "fill = {TANKS}\nmax_players = 64\nrotation = [{}]",
            turns.join(", ")
        ),
    )
    .unwrap();
    let (mut server, address) =
        Program::server(&format!("--json --config {}", config.path().display()));
    let relay = Relay::to(address.parse().unwrap(), Conditions::BAD);
    let mut stayers = [address.clone(), relay.address.to_string()].map(|address| {
        Program::start(&format!(
            "treadfall join {address} --headless --autopilot --seconds {LENGTH} --json"
        ))
    });
    let began = Instant::now();
    let mut rng = Rng::with_seed(1);
    let mut memory = [Vec::new(), Vec::new()];
    while began.elapsed() < seconds(LENGTH - 10.0) {
        let _swarm = Program::start(&format!(
            "treadfall swarm {address} --clients 4 --seconds {}",
            rng.u8(4..16)
        ));
        for _ in 0..10 {
            sleep(seconds(1.0));
            memory[0].push(memory_mib(server.id()));
            memory[1].push(memory_mib(stayers[1].id()));
        }
    }
    for client in &mut stayers {
        println!("client: {}", client.finish().json());
    }
    let outcome = server.terminate();
    assert!(
        !outcome.log.contains(" ERROR ") && !outcome.log.contains("panicked"),
        "{}",
        outcome.log
    );
    let count = |words| outcome.log.matches(words).count();
    println!(
        "{} changes of map, {} joins, {}",
        count("now playing"),
        count(" joined"),
        outcome.json()
    );
    print_trend("server", &memory[0], 4);
    print_trend("client", &memory[1], 4);
}

/// The most memory in each of some equal parts of the run. The first part is the warm-up.
fn print_trend(name: &str, memory: &[f64], parts: usize) {
    let peak = |part: &[f64]| part.iter().copied().fold(0.0, f64::max);
    let peaks: Vec<_> = memory
        .chunks(memory.len().div_ceil(parts))
        .map(peak)
        .collect();
    println!(
        "{name}: {peaks:.1?} MiB; {:+.1}% after the warm-up",
        100.0 * (peak(&peaks[1..]) / peaks[1] - 1.0)
    );
}
