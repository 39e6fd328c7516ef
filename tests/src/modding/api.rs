//! What a script hears, and what it can do.

use glam::Vec3;
use treadfall_shared::sim::{Controls, PlayerId};

use super::load_error;
use crate::harness::{Level, Scenario, seconds};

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
fn a_scripts_random_numbers_follow_the_seed() {
    let roll = |seed| load_error(Scenario::scripted("error(math.random())").seed(seed));
    assert!(roll(1) == roll(1) && roll(1) != roll(2));
}

#[test]
fn a_zone_reports_comings_and_goings_and_a_ray_finds_tanks_and_surfaces() {
    let script = "
        local zone
        return {
            start = function() zone = game.add_zone(vector.zero, 8) end,
            zone = function(id, player, is_inside)
                local from = game.tank(player).position + vector.create(0, 9, 0)
                local tank, floor = game.cast_ray(from, from * vector.create(1, -1, 1)), game.cast_ray(from, from * vector.create(1, -1, 1), player)
                game.announce({ title = `{id == zone} {is_inside} {#game.in_zone(zone)} {tank.player} {floor.surface}` })
            end,
        }";
    let mut game = Scenario::scripted(script)
        .on(&Level::floor(200.0)
            .pad("Gutter", [0.0; 2])
            .pad("Gutter", [0.0, -9.0]))
        .players(1)
        .start();
    game.line_up(&[[0.0, -30.0]]);
    game.hold(
        0,
        Controls {
            throttle: 1.0,
            ..Controls::default()
        },
    );
    game.run(seconds(8.0));
    assert!(game.was_told(0, "true true 1 0 gutter") && game.was_told(0, "true false 0 0 ground"));
}

#[test]
fn elements_reach_late_joiners_and_only_their_own_player_and_can_be_hidden() {
    let script = "return {
        start = function() game.show('a', { text = 'For all' }) game.show('b', { rows = { { 'Cell', 7 } } }) game.announce({ title = 'Lasting' }) end,
        leave = function() game.hide('a') end,
        join = function(player) game.show('c', { share = 9, text = 'Mine', player = player }) end }";
    let mut game = Scenario::scripted(script).players(1).start();
    game.join(&["Late"]);
    game.run(seconds(0.5));
    assert!(
        ["For all", "Cell", "7", "Mine"]
            .iter()
            .all(|words| game.shows(1, words))
            && game.was_told(1, "Lasting")
            && !game.shows(0, "Mine")
    );
    game.leave(1);
    game.run(seconds(0.5));
    assert!(!game.shows(0, "For all"));
}

#[test]
fn a_host_sets_options_and_a_wrong_one_is_named() {
    let script = "local mode = { options = { laps = 3, wet = false, motto = '' } }
        function mode.join() game.announce({ title = `{mode.options.laps} {mode.options.wet} {mode.options.motto}` }) end
        return mode";
    assert!(
        Scenario::scripted(script)
            .option("laps", "5.0")
            .option("wet", "TRUE")
            .option("motto", "go")
            .players(1)
            .start()
            .was_told(0, "5 true go")
    );
    assert!(
        load_error(Scenario::scripted(script).option("lap", "5")).contains("did you mean `laps`?")
    );
    assert!(
        load_error(Scenario::scripted(script).option("laps", "many"))
            .contains("`laps` is a number, not `many`")
    );
}

#[test]
fn a_mode_names_the_markers_that_a_map_lacks() {
    let level = Level::floor(100.0)
        .marker("Ball.001", [0.0; 3])
        .pad("Collector_RED", [30.0, 0.0]);
    assert!(
        load_error(Scenario::new("tankball").on(&level))
            .ends_with("cannot host the mode `tankball`: it lacks the markers `collector blue`; try the map `glacier`")
    );
    assert!(
        load_error(Scenario::new("bowling")).ends_with("`ball`, `pins`; try the map `reef-alley`")
    );
}

#[test]
fn a_bot_goes_where_it_is_sent_and_stays_there() {
    let mut game = Scenario::scripted("game.after(0, function() game.spawn_tank(0) game.set_goal(0, { at = vector.create(30, 0, 30), radius = 10 }) end) return {}").on(&Level::floor(150.0)).bots(1).start();
    game.run(seconds(15.0));
    for _ in 0..20 {
        game.run(seconds(1.0));
        assert!(
            game.stage()
                .tank(PlayerId(0))
                .unwrap()
                .unwrap()
                .motion
                .position
                .distance(Vec3::new(30.0, 0.0, 30.0))
                < 11.0
        );
    }
}

#[test]
fn a_saved_script_starts_afresh_and_a_broken_one_leaves_the_last_running() {
    let saying = |words: &str| {
        format!("return {{ start = function() game.show('{words}', {{ text = '{words}' }}) end }}")
    };
    let mut game = Scenario::scripted(&saying("first")).players(1).start();
    for (script, shown) in [
        (saying("second"), "second"),
        ("return {".into(), "second"),
        (saying("third"), "third"),
    ] {
        game.server
            .reload(Ok(Scenario::scripted(&script).setup.content));
        game.run(seconds(0.5));
        assert!(game.shows(0, shown) && game.seen_by(0).elements().count() == 1);
    }
    assert!(game.was_told(0, "modes/test.luau:1: Expected") && !game.was_told(0, "test-mod/"));
}

#[test]
fn no_argument_to_any_function_harms_the_match() {
    let script = "
        local values = { 0, 1, -1, 255, 1e30, 0 / 0, 'red', 'ball', 'ammo', 'models/flag.glb', true, vector.zero, vector.create(0 / 0, 0, 0), vector.create(3999, -3999, 9), print }
        local keys = { 'kind', 'start', 'at', 'near', 'facing', 'hold', 'radius', 'push', 'seconds', 'share', 'rows', 'tank', 'prop', 'player' }
        local names = {}
        for name in game do table.insert(names, name) end
        table.sort(names)
        local function any()
            return if math.random(4) == 1 then { [keys[math.random(#keys)]] = any(), at = any() } else values[math.random(#values)]
        end
        return { tick = function()
            for _ = 1, 40 do
                local name = names[math.random(#names)]
                if name ~= 'after' and (math.random(20) == 1 or (name ~= 'clear' and name ~= 'new_arena')) then pcall(game[name], any(), any(), any()) end
            end
        end }";
    let mut game = Scenario::scripted(script)
        .on(&Level::floor(100.0))
        .bots(1)
        .players(1)
        .start();
    game.run(seconds(40.0));
    assert!(game.server.failure().is_none() && game.clients[0].ended.is_none());
    assert!(
        game.stage()
            .sim
            .tanks()
            .iter()
            .all(|tank| tank.motion.position.is_finite())
    );
}
