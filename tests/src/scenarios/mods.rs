//! Modes and definitions from a mod, and the limits on them.

use glam::Vec3;
use treadfall_server::Match;

use crate::harness::{Scenario, seconds};

fn load_error(scenario: Scenario) -> String {
    format!(
        "{:#}",
        Match::new(scenario.setup)
            .err()
            .expect("the match is refused")
    )
}

fn base_file(path: &str) -> String {
    Scenario::new("duel")
        .setup
        .mods
        .file(path)
        .unwrap()
        .text()
        .unwrap()
        .to_owned()
}

#[test]
fn a_mode_hears_of_joins_damage_and_deaths() {
    let script = r#"
        local function say(text) game.announce({ title = text }) end
        return {
            join = function(player) say(`{game.name(player)} joined`) end,
            damage = function(victim, attacker, amount) say(`{attacker} hurt {victim} by {amount}`) end,
            death = function(victim, killer) say(`{killer} has {game.tank(killer).ammo} left`) end,
        }"#;
    let mut game = Scenario::scripted(script).flat().players(1).start();
    game.join(&["Late"]);
    game.run(seconds(0.5));
    game.kill(1, 0);
    assert!(
        ["Late joined", "0 hurt 1 by 1", "0 has 2 left"]
            .iter()
            .all(|words| game.was_told(0, words))
    );
}

#[test]
fn the_mode_in_the_modding_guide_plays() {
    let guide = include_str!("../../../docs/modding.md");
    let script = guide
        .split("```lua\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap();
    let mut game = Scenario::scripted(script).players(1).bots(3).start();
    game.run_until(seconds(240.0), |game| {
        game.was_told(0, "is the last one standing")
    });
    assert_eq!(game.server.report().rounds, 1);
}

#[test]
fn the_guide_describes_every_function_of_the_api() {
    let script = r#"
        return { join = function() for name in game do game.announce({ title = name }) end end }"#;
    let game = Scenario::scripted(script).players(1).start();
    let guide = include_str!("../../../docs/modding.md");
    let rows = guide
        .lines()
        .filter_map(|line| line.strip_prefix("| `game.")?.split('(').next());
    let described: Vec<_> = rows.collect();
    assert!(described.iter().all(|name| game.was_told(0, name)));
    assert_eq!(described.len(), game.count_seen_by(0, |_| true));
}

#[test]
fn a_mod_changes_a_weapon_for_the_server_and_for_prediction() {
    let weapon =
        base_file("weapons/missile.toml").replace("direct_damage = 14", "direct_damage = 60");
    let weapon = weapon.replace("speed = 55", "speed = 120");
    let mut game = Scenario::firing_range()
        .with_file("Weapons/Missile.TOML", &weapon)
        .players(2)
        .start();
    game.line_up(&[[0.0, -25.0], [0.0, 25.0]]);
    game.shoot_at(0, Vec3::new(0.0, 1.0, 25.0));
    assert!(game.seen_by(0).missiles()[0].velocity.length() > 119.0);
    game.run(seconds(0.6));
    assert_eq!(game.tank(1).unwrap().status.health, 20);
}

#[test]
fn a_bad_definition_is_named_with_its_file_and_key() {
    let tank = base_file("tanks/standard.toml");
    for (from, to, message) in [
        (
            "mass = 9000",
            "mass = nan",
            "test-mod/tanks/standard.toml: `mass` is NaN; it must be from 100 to 200000",
        ),
        (
            "mass = 9000",
            "mas = 9000",
            "test-mod/tanks/standard.toml, line 4: unknown key `mas`; did you mean `mass`?",
        ),
        (
            "\"missile\"",
            "\"misile\"",
            "there is no weapons/misile.toml; did you mean `missile`?",
        ),
    ] {
        let error = Scenario::new("duel")
            .try_with_file("tanks/standard.toml", &tank.replace(from, to))
            .err()
            .unwrap();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_mode_that_cannot_load_says_where_and_why() {
    for (script, message) in [
        (
            "\nlocal x = = 1",
            "test-mod/modes/test.luau:2: Expected identifier",
        ),
        (
            "\n\ngame.drop_crate('helth')",
            "test.luau:3: game.drop_crate: there is no crates/helth.toml; did you mean `health`?",
        ),
        (
            "game.announce({ titel = 'x' })",
            "unknown option `titel`; did you mean `title`?",
        ),
        ("return 4", "must return a table"),
        (
            "while true do pcall(function() while true do end end) end",
            "ran for over 50ms",
        ),
        (
            "string.find(string.rep('a', 1e6), '.-.-.-b')",
            "ran for over 50ms",
        ),
        ("local t = string.rep('x', 1e8)", "memory"),
        (
            "local function f() return f() + 1 end f()",
            "stack overflow",
        ),
        ("require('modes/test')", "requires itself"),
        ("require('../../Cargo')", "no mod has"),
        (
            "for _ = 1, 5000 do game.after(1, print) end",
            "more than 4096 timers",
        ),
        ("game.clear = nil", "readonly"),
        ("\x06\x03\x00", "test"),
    ] {
        let error = load_error(Scenario::scripted(script));
        assert!(
            error.contains(message) && !error.contains('\n'),
            "{script}: {error}"
        );
    }
}

#[test]
fn a_script_has_no_way_out() {
    let script = "error(`{os} {io} {debug} {loadstring} {getfenv} {setfenv} {_G} {coroutine}`)";
    assert!(load_error(Scenario::scripted(script)).ends_with(&" nil".repeat(8)));
}

#[test]
fn a_mode_that_fails_in_play_gives_way_to_deathmatch_and_nobody_is_disconnected() {
    for failure in [
        "error('oops')",
        "while true do end",
        "local function f() game.after(0, f) end f()",
    ] {
        let script = format!("game.after(1, function() {failure} end) return {{}}");
        let mut game = Scenario::scripted(&script).players(2).start();
        game.run(seconds(1.0));
        assert!(game.was_told(0, "Deathmatch") && game.seen_by(1).sight().tanks.len() == 2);
    }
}

#[test]
fn a_scripts_random_numbers_follow_the_seed() {
    let roll = |seed| load_error(Scenario::scripted("error(math.random())").seed(seed));
    assert!(roll(1) == roll(1) && roll(1) != roll(2));
}
