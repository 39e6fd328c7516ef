//! What a user's map costs to load, to play on and to save.

use std::thread::{self, sleep};
use std::time::Instant;

use tempfile::NamedTempFile;
use treadfall::app::{Autopilot, Remote};
use treadfall_shared::home::Home;
use treadfall_shared::link::Address;
use treadfall_tests::harness::{Level, Program, seconds};

use crate::hosting;
use crate::usage::peak_memory_mib;

/// A landscape of about this many triangles, and this many metres wide.
pub(crate) fn landscape(triangles: u32, side: f32) -> Level {
    Level::landscape((triangles / 2).isqrt(), side)
}

pub(crate) fn saved(level: &Level) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".glb").unwrap();
    std::fs::write(&file, level.glb()).unwrap();
    file
}

pub(crate) fn simulate() {
    hosting::simulate(
        saved(&landscape(150_000, 250.0)).path().to_str().unwrap(),
        16,
        600,
    );
}

/// From starting a server until it listens, by when it has collision and navigation.
pub(crate) fn load() {
    for (triangles, side) in [
        (150_000, 250.0),
        (1_500_000, 250.0),
        (1_500_000, 790.0),
        (3_000_000, 500.0),
    ] {
        let file = saved(&landscape(triangles, side));
        let started = Instant::now();
        let (server, _) = Program::server(&format!("--bots 4 --map {}", file.path().display()));
        println!(
            "{triangles} triangles, {side} m: {:.2?}, {:.0} MiB at most",
            started.elapsed(),
            peak_memory_mib(&server).unwrap()
        );
    }
}

/// From a save until a client of a dedicated server has fetched the map and plays on it.
pub(crate) fn save() {
    let file = saved(&landscape(150_000, 250.0));
    let folder = tempfile::tempdir().unwrap();
    let (_server, address) = Program::server(&format!("--bots 3 --map {}", file.path().display()));
    let home = Home::at(folder.path());
    let address = Address::resolve(&address).unwrap();
    let remote = Remote::new(treadfall::app::hello(1, None, None), &home).unwrap();
    let wait_for_width = |width: f32| {
        let is_there = || {
            remote
                .lock()
                .0
                .world()
                .is_some_and(|world| world.sight().setting.arena.playable().size().x == width)
        };
        while !is_there() {
            sleep(seconds(0.005));
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            remote
                .run(&address, &home, None, &mut Autopilot::new(1))
                .unwrap()
        });
        wait_for_width(250.0);
        for width in [240.0, 230.0, 220.0] {
            let bytes = landscape(150_000, width).glb();
            sleep(seconds(1.0));
            std::fs::write(&file, bytes).unwrap();
            let started = Instant::now();
            wait_for_width(width);
            println!("150000 triangles: {:.2?}", started.elapsed());
        }
        remote.leave();
    });
}
