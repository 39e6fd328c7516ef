//! What a user waits for: starting, joining, downloading, a change of map, and the menus.

use std::time::{Duration, Instant};

use glium::winit::keyboard::KeyCode;
use treadfall_shared::content::PackageKind;
use treadfall_shared::sim::TICK;
use treadfall_tests::harness::{Program, Sofa};

use crate::limits::{CAPS, scattered, write};
use crate::maps::{landscape, saved};
use crate::usage::finish_watched;

/// The built-in maps, then any in `BENCH_MAPS`.
pub(crate) fn maps() -> Vec<String> {
    let more = std::env::var("BENCH_MAPS").unwrap_or_default();
    [
        PackageKind::Map.names(None),
        more.split_whitespace().map(String::from).collect(),
    ]
    .concat()
}

pub(crate) fn join() {
    for map in maps() {
        time_joining(&map, &map);
    }
    time_joining(
        "1,000,000 triangles",
        saved(&landscape(1_000_000, 400.0)).path().to_str().unwrap(),
    );
    for (count, size) in [(9_800, 0), (1, 200 << 20)] {
        let folder = tempfile::tempdir().unwrap();
        let mut files = scattered(count);
        files[0].1 = [&files[0].1[..], &vec![7; size]].concat().into();
        write(folder.path(), files);
        time_joining(
            &format!("{count} files and {} MiB", size >> 20),
            folder.path().to_str().unwrap(),
        );
    }
}

fn time_joining(name: &str, map: &str) {
    let began = Instant::now();
    let home = tempfile::tempdir().unwrap();
    let (_server, address) = Program::server(&format!("--map {map}"));
    let start = began.elapsed();
    let line = format!(
        "{CAPS} env TREADFALL_HOME={} treadfall join {address} --headless --seconds 0 --json",
        home.path().display()
    );
    let [first, again] = [(); 2].map(|()| {
        let (outcome, usage) = finish_watched(Program::start(&line));
        format!("{usage}, {} bytes", outcome.json()["downloaded_bytes"])
    });
    println!("{name}: listening in {start:.2?}; joined in {first}; again in {again}");
}

/// The longest tick of a server that is told to change to a map, which is how long its players are stalled.
pub(crate) fn change() {
    let large = saved(&landscape(1_000_000, 400.0));
    for map in maps()
        .into_iter()
        .chain([large.path().display().to_string()])
    {
        let (mut server, _) = Program::server("--map reef-alley --bots 4 --json");
        let began = Instant::now();
        server.type_line(&format!("map {map}"));
        server.wait_for("now playing");
        let time = began.elapsed();
        println!(
            "{map}: {time:.2?}; the longest tick took {} ms",
            server.terminate().json()["tick_ms"]["max"]
        );
    }
}

/// With no drawing: how long each preview takes to come, and the longest frame meanwhile.
pub(crate) fn menus() {
    let began = Instant::now();
    let mut sofa = Sofa::at_menu();
    println!("the main menu's match: {:.2?}", began.elapsed());
    sofa.choose(&["Custom match"]);
    sofa.tap(KeyCode::Space);
    for map in maps().into_iter().rev() {
        sofa.shell.menus.settings.choices.map.clone_from(&map);
        let began = Instant::now();
        let mut longest = Duration::ZERO;
        let mut frames_since = 0;
        while frames_since < 3 {
            let frame = Instant::now();
            sofa.shell.advance(TICK);
            sofa.sheet();
            longest = longest.max(frame.elapsed());
            frames_since += usize::from(!sofa.shell.menus.offer.is_loading);
            std::thread::sleep(Duration::from_millis(4));
        }
        println!(
            "{map}: {:.2?}; the longest frame took {longest:.1?}",
            began.elapsed()
        );
    }
}
