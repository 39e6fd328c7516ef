//! The limits on a script.

use super::load_error;
use crate::harness::{Scenario, seconds};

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
        ("return { deaht = print }", "did you mean `death`?"),
        ("require('modes/test')", "requires itself"),
        ("require('../../Cargo')", "no mod has"),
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
fn each_limit_stops_a_script_at_its_line() {
    for (script, message) in [
        (
            "while true do pcall(function() while true do end end) end",
            "ran for over 60ms",
        ),
        (
            "string.find(string.rep('a', 16000), '.-.-.-b')",
            "ran for over 60ms",
        ),
        (
            "string.find(string.rep('a', 1e6), 'b')",
            "find takes at most 16384 bytes",
        ),
        ("local t = ('x'):rep(1e8)", "rep takes at most"),
        ("table.sort(table.create(100000, 1))", "sort takes at most"),
        ("table.create(1e9)", "create takes at most"),
        ("table.move({}, 1, 1e9, 1)", "move takes at most"),
        (
            "local t = {} while true do table.insert(t, string.rep('x', 4e6) .. #t) end",
            "over 32 MiB of memory",
        ),
        (
            "local function f() return f() + 1 end f()",
            "stack overflow",
        ),
        (
            "for _ = 1, 5000 do game.after(1, print) end",
            "more than 4096 timers",
        ),
        (
            "for _ = 1, 5000 do game.announce({}) end",
            "more than 2048 scores and banners",
        ),
        (
            "for _ = 1, 99 do game.spawn_prop('ball', game.centre()) end",
            "already 64 props",
        ),
        (
            "for _ = 1, 99 do game.spawn_item('models/flag.glb', vector.zero) end",
            "already 64 items",
        ),
        (
            "for _ = 1, 999 do game.add_zone(vector.zero, 1) end",
            "already 256 zones",
        ),
        (
            "for n = 1, 999 do game.show(`{n}`, { text = '' }) end",
            "more than 384 elements",
        ),
    ] {
        let error = load_error(Scenario::scripted(&format!("\n{script}")));
        assert!(
            error.contains(message) && error.contains("modes/test.luau:2"),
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
        "local t = {} while true do t = { t, t } end",
    ] {
        let script = format!(
            "game.after(1, function() game.set_team(0, 'red') game.show('a', {{ text = 'a' }}) {failure} end) return {{}}"
        );
        let mut game = Scenario::scripted(&script).players(2).start();
        game.run(seconds(1.0));
        let world = game.seen_by(1);
        assert!(
            game.was_told(0, "test.luau:1") && world.sight().tanks.len() == 2,
            "{failure}"
        );
        assert!(
            world.elements().count() == 0
                && world.players().values().all(|player| player.team.is_none())
        );
    }
}
