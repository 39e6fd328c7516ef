//! The mapper's loop, through the real programs.

use crate::harness::{Level, Program};

#[test]
fn a_new_map_checks_clean_is_downloaded_once_and_reloads_when_saved() {
    let root = tempfile::tempdir().unwrap();
    let home = tempfile::tempdir().unwrap();
    let folder = root.path().join("mine");
    let new = format!("treadfall new map {}", folder.display());
    assert_eq!(Program::run(&new).status, Some(0));
    Program::run(&new).assert_failed_with(&["already has files"]);
    let found = Program::run(&format!("treadfall check {} --json", folder.display())).json();
    assert!(
        found["problems"] == serde_json::json!([])
            && found["spawns"] == 4
            && found["surfaces"]["ice"] == 12,
        "{found}"
    );

    let (server, address) = Program::server(&format!("--bots 1 --map {}", folder.display()));
    let join = format!(
        "env TREADFALL_HOME={} treadfall join {address} --headless --autopilot --json",
        home.path().display()
    );
    let [first, second] =
        [4, 1].map(|seconds| Program::run(&format!("{join} --seconds {seconds}")).json());
    assert!(
        first["downloaded_bytes"].as_u64() > Some(1000) && first["distance_m"].as_f64() > Some(5.0),
        "{first}"
    );
    assert_eq!(second["downloaded_bytes"], 0);

    let saved = Level::floor(90.0).glb();
    std::fs::write(folder.join("arena.glb"), &saved[..200]).unwrap();
    assert!(
        server
            .wait_for("arena.glb: it is cut short")
            .contains("the last good save stays")
    );
    std::fs::write(folder.join("arena.glb"), &saved).unwrap();
    server.wait_for("the map has been reloaded");
    assert_eq!(
        Program::run(&format!("{join} --seconds 0.2")).json()["downloaded_bytes"],
        saved.len()
    );
}

#[test]
fn check_fails_only_when_the_map_cannot_be_loaded() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("tiny.glb");
    let tiny = Level::floor(1.0).glb();
    std::fs::write(&path, &tiny).unwrap();
    assert_eq!(
        Program::run(&format!("treadfall check {} --json", path.display())).json()["problems"][0]["severity"],
        "error"
    );
    Program::run(&format!(
        "treadfall-server simulate --map {}",
        path.display()
    ))
    .assert_failed_with(&["no floor"]);
    std::fs::write(&path, &tiny[..50]).unwrap();
    Program::run(&format!("treadfall check {}", path.display()))
        .assert_failed_with(&["tiny.glb", "cut short"]);
}
