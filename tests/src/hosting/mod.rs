//! Running a server, and finding one.

mod abuse;
mod apart;
mod fleets;
mod lan;
mod limits;
mod routers;
mod running;
mod society;

use crate::harness::Program;

/// Runs a command as whoever has this home.
fn at_home(home: &tempfile::TempDir, line: &str) -> String {
    format!("env TREADFALL_HOME={} {line}", home.path().display())
}

#[track_caller]
fn assert_plays(mut client: Program) {
    let report = client.finish().json();
    assert!(report["snapshots"].as_u64().unwrap() > 10, "{report}");
}

const VISIT: &str = "--headless --seconds 1 --json";
