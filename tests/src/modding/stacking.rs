//! The order of mods, and the modder's loop through the real programs.

use std::fs;

use treadfall_shared::content::{Definitions, Mods, Package, Watch};

use crate::harness::Program;

/// Stacks the `wanted` ones, from among mods with these folders and manifests.
fn stack(all: &[(&str, &str)], wanted: &[&str]) -> Result<Mods, String> {
    let root = tempfile::tempdir().unwrap();
    for (folder, manifest) in all {
        fs::create_dir_all(root.path().join(folder).join("weapons")).unwrap();
        fs::write(root.path().join(folder).join("weapons/missile.toml"), "").unwrap();
        fs::write(
            root.path().join(folder).join("mod.toml"),
            format!("name = 'Mod {folder}'\n{manifest}"),
        )
        .unwrap();
    }
    let paths: Vec<_> = wanted
        .iter()
        .map(|folder| root.path().join(folder).display().to_string())
        .collect();
    Mods::load(&paths, None, &mut Watch::default()).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_mod_goes_above_what_it_requires_and_strangers_that_share_a_file_are_named() {
    let all = [
        ("a", "requires = ['b', 'base']"),
        ("b", ""),
        ("c", "requires = ['mod B']"),
    ];
    for wanted in [&["a", "c"][..], &["a", "b", "c", "a"]] {
        let mods = stack(&all, wanted).unwrap();
        assert_eq!(
            mods.layers
                .iter()
                .map(|layer| layer.name.as_str())
                .collect::<Vec<_>>(),
            ["Base", "Mod b", "Mod a", "Mod c"]
        );
        assert_eq!(
            mods.clashes(),
            ["`Mod a` and `Mod c` both have weapons/missile.toml, and `Mod c` is on top"]
        );
    }
}

#[test]
fn a_missing_mod_a_conflict_and_a_circle_are_each_named() {
    for (a, b, message) in [
        (
            "requires = ['gone']",
            "",
            "`Mod a` requires `gone`: there is no mod",
        ),
        ("conflicts = ['b']", "", "`Mod a` and `Mod b` conflict"),
        (
            "requires = ['b']",
            "requires = ['a']",
            "in a circle: Mod a, Mod b",
        ),
        ("requires = ['../b']", "", "a path and not a name"),
    ] {
        let error = stack(&[("a", a), ("b", b)], &["a", "b"]).err().unwrap();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_new_mod_checks_clean_is_played_and_reloads_when_saved() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("Race").display().to_string();
    let script = root.path().join("Race/modes/Race.luau");
    assert_eq!(
        Program::run(&format!("treadfall new mod {folder}")).status,
        Some(0)
    );
    for (checked, mode) in [(folder.as_str(), "race"), ("mortar", "mortar")] {
        let found = Program::run(&format!("treadfall check {checked} --json")).json();
        assert!(
            found["problems"] == serde_json::json!([]) && found["modes"][0] == mode,
            "{found}"
        );
    }
    let (server, _) = Program::server(&format!("--mod {folder} --mode race --bots 2"));
    fs::write(&script, "return { start = function() print('saved') game.after(1, function()\nerror('oops') end) end }").unwrap();
    server.wait_for("script: saved");
    assert!(
        server
            .wait_for("Race.luau:2: oops")
            .contains("goes on as deathmatch")
    );
    assert_eq!(
        Program::run(&format!("treadfall check {folder} --json")).json()["problems"][0]["severity"],
        "error"
    );
    fs::write(&script, "return {").unwrap();
    Program::run(&format!("treadfall check {folder}")).assert_failed_with(&["Race.luau:1"]);
}

#[test]
fn many_mods_that_each_have_a_long_chain_of_likenesses_load() {
    let mut mods = Mods::base();
    for number in 0..40 {
        let names = ["missile", "a", "b", "c", "d", "e", "f", "g", "h"];
        let files = names.array_windows().map(|[like, name]| {
            (
                format!("weapons/{name}.toml"),
                format!("like = '{like}'\nspeed = {}", 50 + number),
            )
        });
        let files: Vec<_> = files
            .chain([("mod.toml".into(), "name = 'Chain'".into())])
            .collect();
        let files = files
            .iter()
            .map(|(path, text)| (path.as_str(), text.clone().into()));
        mods.stack(&Package::in_memory("chain", files).unwrap())
            .unwrap();
    }
    let definitions = Definitions::load(&mods).unwrap();
    assert_eq!(
        definitions
            .weapon(definitions.weapon_named("h").unwrap())
            .speed,
        89.0
    );
}
