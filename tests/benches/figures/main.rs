//! Measures the figures in `docs/performance.md`, through the real programs.
//!
//! `cargo bench [-- NAME...]`. Linux only, as root, with iproute2 and nftables.

#![expect(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod frames;
mod hosting;
mod light;
mod limits;
mod maps;
mod soak;
mod sound;
mod usage;
mod waits;

use treadfall_tests::harness::{Conditions, Program};

const BENCHMARKS: &[(&str, fn())] = &[
    ("simulate-16", || hosting::simulate("desert", 16, 1200)),
    ("simulate-256", || hosting::simulate("desert", 256, 120)),
    ("clients-8", || hosting::serve(8, 0, "")),
    ("clients-24", || hosting::serve(4, 20, "")),
    ("clients-256", || hosting::serve(0, 256, "taskset -c 0")),
    ("clean-link", || hosting::predict(None)),
    ("bad-link", || hosting::predict(Some(Conditions::BAD))),
    ("simulate-mesh", maps::simulate),
    ("idle", hosting::idle),
    ("scripts", hosting::scripts),
    ("map-load", maps::load),
    ("map-save", maps::save),
    ("light-bake", light::bake),
    ("light-first", light::first),
    ("light-growth", light::growth),
    ("frame-high", || frames::quality("high")),
    ("frame-low", || frames::quality("low")),
    ("frame-own", frames::own),
    ("frame-launch", frames::launch),
    ("frame-maps", frames::by_map),
    ("sound", sound::mix),
    ("ticks", hosting::by_mode_and_map),
    ("wait-join", waits::join),
    ("wait-change", waits::change),
    ("wait-menus", waits::menus),
    ("limits", limits::try_each),
    ("soak-simulated", soak::simulated),
    ("soak-real", soak::real),
];

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    // The first command builds the programs, which is not to be measured.
    Program::run("treadfall-server --version");
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|word| name.starts_with(word)) {
            println!("== {name}");
            run();
        }
    }
}
