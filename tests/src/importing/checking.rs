//! What `treadfall check` finds.

use bytes::Bytes;
use treadfall_server::check::{Findings, check};

use crate::harness::{Level, Scenario};

fn findings(level: &Level) -> Findings {
    findings_in(level.files())
}

fn findings_in(files: Vec<(&str, Bytes)>) -> Findings {
    let content = Scenario::new("duel").map_of(files).setup.content;
    check(&content.map, &content.definitions)
}

#[test]
fn bad_starts_and_drops_are_named_and_good_ones_are_not() {
    let level = Level::floor(120.0)
        .block("Rock", "Stone", [30.0, 2.0, 0.0], [10.0, 4.0, 10.0])
        .block("Tower", "Stone", [-30.0, 5.0, 0.0], [14.0, 10.0, 14.0])
        .pad("OOB", [0.0, 30.0])
        .marker("Spawn", [0.0, -0.2, 0.0])
        .marker("spawn red", [0.0, 3.0, -30.0])
        .marker("Spawn.001", [30.0, 0.0, 0.0])
        .marker("Spawn.002", [200.0, 0.0, 0.0])
        .marker("Spawn.003", [0.0, 0.0, 30.0])
        .marker("Drop", [-30.0, 10.0, 0.0]);
    let messages: Vec<_> = findings(&level)
        .problems
        .into_iter()
        .map(|problem| problem.message)
        .collect();
    let expected = [
        "`Spawn.001` is buried",
        "`Spawn.002` has no floor",
        "`Spawn.003` is on a harmful",
        "`Drop` is unreachable",
    ];
    assert!(
        messages.len() == 4
            && messages
                .iter()
                .zip(expected)
                .all(|(message, words)| message.contains(words)),
        "{messages:?}"
    );
}

#[test]
fn a_scale_that_looks_wrong_is_reported_and_one_from_the_manifest_mends_it() {
    for (side, severity) in [(2.0, "error"), (20.0, "warning")] {
        let problems = findings(&Level::floor(side)).problems;
        assert!(problems[0].severity == severity && problems[0].message.contains("`scale`"));
    }
    let mended = findings(&Level::floor(2.0).with_manifest("scale = 50"));
    assert!(mended.problems.is_empty() && mended.bounds.max.x == 1.0);
}

#[test]
fn blenders_default_export_is_read_by_its_names() {
    let found = findings_in(vec![(
        "yard.glb",
        include_bytes!("../../maps/yard.glb")[..].into(),
    )]);
    assert_eq!(
        ["gutter", "out_of_bounds", "collector"].map(|name| found.surfaces[name]),
        [24, 12, 12]
    );
    assert!(found.spawns == 4 && found.problems.is_empty(), "{found}");
    assert!(
        found
            .to_string()
            .contains("Wall-colonly.001: collides, not drawn")
    );
}
