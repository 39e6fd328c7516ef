//! What a frame costs, and how soon the first one comes.

use std::time::Instant;

use treadfall_shared::content::PackageKind;
use treadfall_tests::harness::{Desktop, Program};

use crate::usage::finish_watched;

const MAPS: [&str; 2] = ["desert", "foundry"];
const SEEDS: [u32; 3] = [11, 12, 13];

/// The mean CPU time of a frame, and the most memory.
fn bench(before: &str, options: &str) -> (f64, f64) {
    let (mut cpu, mut memory) = (0.0, 0.0_f64);
    for seed in SEEDS {
        let line = format!("{before} treadfall bench --seed {seed} --json {options}");
        let (outcome, usage) = finish_watched(Program::start(&line));
        memory = memory.max(usage.peak_mib);
        cpu += outcome.json()["cpu_ms_per_frame"].as_f64().unwrap();
    }
    (cpu / SEEDS.len() as f64, memory)
}

pub(crate) fn quality(quality: &str) {
    for map in MAPS {
        let [(one, memory), (four, _)] = [1, 4].map(|players| {
            bench(
                "",
                &format!(
                    "--map {map} --quality {quality} --frames 30 --players {players} --bots {}",
                    8 - players
                ),
            )
        });
        println!(
            "{map}: {one:.0} CPU ms a frame, {memory:.0} MiB; four views {four:.0} ms, {:.2} times one",
            four / one
        );
    }
}

/// Mesa's null driver draws nothing, which leaves the game, the match's own server, and OpenGL's bookkeeping.
pub(crate) fn own() {
    for map in MAPS {
        println!(
            "{map}: {:.2} CPU ms a frame",
            bench(
                "env GALLIUM_NOOP=1",
                &format!("--map {map} --bots 63 --frames 600")
            )
            .0
        );
    }
}

/// In a window, with no light baked and no shaders compiled before.
pub(crate) fn launch() {
    let desktop = Desktop::start();
    for map in MAPS {
        let began = Instant::now();
        let _game = desktop.launch(&format!(
            "env MESA_SHADER_CACHE_DISABLE=true treadfall play --map {map} --bots 7"
        ));

        println!("{map}: {:.2} s", began.elapsed().as_secs_f64());
    }
}

pub(crate) fn by_map() {
    for map in PackageKind::Map.names(None) {
        let line = format!("treadfall bench --map {map} --bots 7 --frames 20 --seed 21 --json");
        let (outcome, usage) = finish_watched(Program::start(&line));
        let cost = outcome.json()["cpu_ms_per_frame"].as_f64().unwrap();
        println!("{map}: {cost:.0} CPU ms a frame, {:.0} MiB", usage.peak_mib);
    }
}
