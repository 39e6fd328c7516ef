//! The manual's examples run, and its reference matches the API.

use std::collections::BTreeSet;

use treadfall::session::Happening;
use treadfall_server::{Match, host};

use crate::harness::{Scenario, seconds};

const GUIDE: &str = include_str!("../../../docs/modding.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    GUIDE
        .split("```")
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_king_of_the_hill_is_under_60_lines_and_bots_contest_it() {
    let script = blocks("lua").next().unwrap();
    let mut game = Scenario::scripted(script)
        .option("seconds", "20")
        .players(1)
        .bots(4)
        .start();
    let mut was_contested = false;
    game.run_until(seconds(600.0), |game| {
        was_contested |= game.shows(0, "Contested");
        game.server.report().rounds == 1
    });
    let scorers = game
        .seen_by(0)
        .players()
        .values()
        .filter(|player| player.score > 0)
        .count();
    assert!(
        script.lines().count() < 60
            && was_contested
            && scorers >= 2
            && game.server.failure().is_none()
    );
}

#[test]
fn the_data_files_load_and_the_cannon_crate_gives_a_cannon() {
    let files = blocks("toml")
        .filter_map(|block| Some((block.strip_prefix("# ")?.lines().next()?, block.into())));
    let script = "return { start = function() game.spawn_tank(0, { start = 1 }) game.drop_crate('cannon', game.start(1)) game.hold(0, 99) end,
        pickup = function(player) game.announce({ title = game.tank(player).weapon }) end }";
    let scenario = Scenario::scripted(script)
        .flat()
        .try_with_mod(files.filter(|(path, _)| path.contains('/')))
        .unwrap();
    let mut game = scenario.bots(1).players(1).start();
    game.run_until(seconds(15.0), |game| game.was_told(0, "cannon"));
}

#[test]
fn the_reference_and_the_types_have_every_function_of_the_api_and_no_other() {
    let game = Scenario::scripted(
        "return { join = function() for name in game do game.announce({ title = name }) end end }",
    )
    .players(1)
    .start();
    let told = game.clients[0].seen.iter().filter_map(|seen| {
        if let Happening::Banner(_, banner) = seen {
            Some(banner.title.as_str())
        } else {
            None
        }
    });
    let described = include_str!("../../../docs/scripting.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `game.")?.split('(').next());
    let typed = include_str!("../../../mods/base/game.d.luau")
        .lines()
        .filter_map(|line| Some(line.split_once(": (")?.0.trim()));
    let real: BTreeSet<_> = told.collect();
    assert!(real.len() > 40);
    assert_eq!((described.collect(), typed.collect()), (real.clone(), real));
}

#[test]
fn bots_finish_a_round_of_every_built_in_mode() {
    let modes = [
        ("team-deathmatch", "desert", 4),
        ("capture-the-flag", "desert", 2),
        ("tankball", "glacier", 4),
    ];
    for (mode, map, bots) in modes {
        let scenario = Scenario::new(mode)
            .built_in(map)
            .bots(bots)
            .option("points", "2")
            .option("minutes", "0");
        let report = host::simulate(Match::new(scenario.setup).unwrap(), seconds(400.0)).report;
        assert!(report.rounds >= 1, "{mode}: {report:?}");
    }
}
