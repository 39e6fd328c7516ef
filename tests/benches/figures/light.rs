//! What baking light costs, on `desert` or on each map that `BENCH_MAPS` lists.

use std::thread::sleep;
use std::time::Instant;

use treadfall::app::{Baking, LightCache};
use treadfall_server::MatchArgs;
use treadfall_shared::home::Home;

use treadfall_tests::harness::{Program, seconds};

use crate::maps::{landscape, saved};
use crate::usage::peak_memory_mib;

fn maps() -> Vec<String> {
    std::env::var("BENCH_MAPS")
        .unwrap_or("desert".into())
        .split_whitespace()
        .map(String::from)
        .collect()
}

/// The whole process's time at its best of three, and its peak memory.
fn command(map: &str, threads: u32) -> (f64, f64) {
    let run = |_| {
        let (started, mut memory) = (Instant::now(), 0.0);
        let mut program = Program::start(&format!(
            "treadfall bake {map} --threads {threads} --no-cache --json"
        ));
        while let Some(peak) = peak_memory_mib(&program) {
            memory = peak;
            sleep(seconds(0.004));
        }
        let time = started.elapsed().as_secs_f64();
        program.finish().json();
        (time, memory)
    };
    (0..3).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub(crate) fn bake() {
    for map in maps() {
        let [(one, memory), (two, _)] = [1, 2].map(|threads| command(&map, threads));
        println!(
            "{map}: {one:.2} s on one thread, {:.2} times as fast on two, {memory:.0} MiB at most",
            one / two
        );
    }
}

/// On one thread, from a loaded map to its first light: with nothing in the cache, and then from there.
pub(crate) fn first() {
    for map in maps() {
        let setup = MatchArgs {
            map: Some(map.clone()),
            ..MatchArgs::default()
        }
        .closed(0)
        .unwrap();
        let setting = setup.content.setting(0);
        let folder = tempfile::tempdir().unwrap();
        let [rough, cached] = [(); 2].map(|()| {
            let started = Instant::now();
            let mut baking =
                Baking::start(&setting, Some(LightCache::new(&Home::at(folder.path()))), 1)
                    .unwrap();
            while baking.poll().is_none() {
                sleep(seconds(0.001));
            }
            let time = started.elapsed();
            _ = baking.finish();
            time
        });
        println!("{map}: {rough:.0?} to rough light, {cached:.0?} from the cache");
    }
}

pub(crate) fn growth() {
    for (triangles, cells) in [
        (150_000, [64, 32, 32]),
        (150_000, [138, 69, 69]),
        (1_500_000, [64, 32, 32]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let model = saved(&landscape(triangles, 120.0));
        std::fs::copy(&model, folder.path().join("land.glb")).unwrap();
        let manifest = format!(
            "[sky]\n[[light_volumes]]\nmin = [-60, -2, -60]\nmax = [60, 14, 60]\ncells = {cells:?}"
        );
        std::fs::write(folder.path().join("map.toml"), manifest).unwrap();
        let (time, memory) = command(folder.path().to_str().unwrap(), 1);
        println!("{triangles} triangles, {cells:?} cells: {time:.2} s, {memory:.0} MiB at most");
    }
}
