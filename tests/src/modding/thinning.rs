//! The limits that leave some things out rather than refuse them all: just below each, and far above.

use glam::Vec3;
use treadfall::session::Happening;
use treadfall_shared::arena::Arena;

use crate::harness::{Level, Program, Scenario, bare_desert, seconds};

/// A mode that waits a second, then does `step` this many times in each of so many `ticks`.
fn repeating(step: &str, times: usize, ticks: usize) -> Scenario {
    let script = format!(
        "local done = 0
        local function go()
            for _ = 1, {times} do {step} end
            done += 1
            if done < {ticks} then game.after(1 / 60, go) end
        end
        return {{ start = function() game.after(1, go) end }}"
    );
    Scenario::scripted(&script).on(&Level::floor(80.0))
}

#[test]
fn the_first_1024_standing_effects_shine_and_12_000_of_their_particles_are_drawn() {
    for (sites, lights, particles) in [(1000, 1000, 11_000), (50_000, 1024, 11_264)] {
        let level = (0..sites).fold(Level::floor(80.0), |level, _| {
            level.marker("effect glow", [0.0; 3])
        });
        for (count, drawn) in [(11, particles), (2000, 12_000)] {
            let effect =
                format!("effects.glow = {{ light = {{}}, particles = [{{ count = {count} }}] }}");
            let scene = Scenario::scripted("return {}")
                .on(&level.clone().with_manifest(&effect))
                .scene_after(0.2);
            assert_eq!(scene.lights().count(), lights);
            assert_eq!(scene.puffs(&[Vec3::ZERO]).len(), drawn);
        }
    }
}

#[test]
fn weather_has_at_most_12_000_particles() {
    for (sprays, drawn) in [(6, 11_994), (16, 12_000)] {
        let sprays = "[[effects.hail.particles]]\ncount = 1999\n".repeat(sprays);
        let level = Level::floor(80.0).with_manifest(&format!("weather = 'hail'\n{sprays}"));
        let scene = Scenario::scripted("return {}").on(&level).scene_after(0.2);
        assert_eq!(scene.weather(Vec3::ZERO).count(), drawn);
    }
}

#[test]
fn effects_that_are_set_off_leave_at_most_48_stains_and_12_000_particles() {
    let effect = "stain = { darkness = 1, radius = 1, seconds = 60 }
        particles = [{ count = 250, life = 60 }]";
    for (each_tick, stains, particles) in [(1, 47, 11_750), (100, 48, 12_000)] {
        let scene = repeating("game.effect('soot', vector.zero)", each_tick, 47)
            .with_file("effects/soot.toml", effect)
            .scene_after(3.0);
        assert_eq!(scene.stains().count(), stains);
        assert_eq!(scene.puffs(&[]).len(), particles);
    }
}

#[test]
fn players_get_a_scripts_first_8_effects_and_sounds_of_a_tick() {
    let step = "game.effect('explosion', vector.zero) game.sound('horn')";
    for (asked, sent) in [(7, 7), (500, 8)] {
        let mut game = repeating(step, asked, 1).players(1).start();
        game.run(seconds(1.0));
        assert_eq!(
            game.count_seen_by(0, |seen| matches!(seen, Happening::Effect(..))),
            sent
        );
        assert_eq!(
            game.count_seen_by(0, |seen| matches!(seen, Happening::Sound(..))),
            sent
        );
    }
}

#[test]
fn no_more_than_1024_crates_are_dropped_and_players_see_them_all() {
    for (ticks, dropped) in [(10, 1000), (200, 1024)] {
        let mut game = repeating("game.drop_crate('ammo')", 100, ticks)
            .players(1)
            .start();
        game.run(seconds(8.0));
        assert_eq!(game.server.failure(), None);
        assert_eq!(game.seen_by(0).sight().crates.len(), dropped);
    }
}

#[test]
fn a_script_prints_50_lines_at_once() {
    for (asked, printed) in [(49, 49), (5000, 50)] {
        let folder = tempfile::tempdir().unwrap();
        let mode =
            format!("return {{ start = function() for n = 1, {asked} do print(n) end end }}");
        std::fs::create_dir(folder.path().join("modes")).unwrap();
        std::fs::write(folder.path().join("mod.toml"), "name = 'Loud'").unwrap();
        std::fs::write(folder.path().join("modes/loud.luau"), mode).unwrap();
        let log = Program::run(&format!(
            "treadfall-server simulate --seconds 1 --mode loud --mod {}",
            folder.path().display()
        ))
        .log;
        assert_eq!(log.matches("script: ").count(), printed, "{log}");
    }
}

#[test]
fn a_vast_desert_has_at_most_1500_things_strewn_on_it() {
    let pebble = Level::empty().block("Pebble-nocol", "Stone", [0.0; 3], [0.1; 3]);
    let manifest = format!(
        "scene = 'level.glb'\n{}\n[[terrain.scatter]]\nobjects = 'pebble'\nper_hectare = 200",
        bare_desert()
    );
    let map = Scenario::new("duel")
        .on(&pebble.with_manifest(&manifest))
        .setup
        .content
        .map;
    let strewn = [2, 256].map(|tanks| Arena::build(&map, 1, tanks).strewn().len());
    // The smallest desert has 2.5 hectares.
    assert_eq!(strewn, [509, 1500]);
}
