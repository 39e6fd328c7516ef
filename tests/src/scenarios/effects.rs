//! Effects from maps, mods and scripts, and what the dark hides.

use glam::Vec3;
use treadfall_server::check::check;
use treadfall_shared::content::{Definitions, Map, Mods, Package};

use crate::harness::{Level, Scenario};

const FLARE: &str = "light = { colour = [1, 0, 0], reach = 5, seconds = 1 }
particles = [{ count = 7, life = 1, velocity = [0, 10, 0] }]";

#[test]
fn a_script_sets_off_a_mods_effect_and_it_dies_away() {
    let script =
        "game.after(1, function() game.effect('Flare', vector.create(3, 50, 0), 2) end) return {}";
    let [during, after] = [1.5, 2.6].map(|seconds| {
        Scenario::scripted(script)
            .with_file("effects/flare.toml", FLARE)
            .scene_after(seconds)
    });
    let puffs = during.puffs(&[]);
    assert!(
        puffs.len() == 7
            && puffs
                .iter()
                .all(|puff| puff.position.distance(Vec3::new(3.0, 60.0, 0.0)) < 1.0),
        "{puffs:?}"
    );
    assert_eq!(
        during.lights().map(|light| light.reach).collect::<Vec<_>>(),
        [10.0]
    );
    assert!(after.puffs(&[]).is_empty() && after.lights().count() == 0);
}

#[test]
fn an_effect_stands_at_an_empty_or_a_listed_marker_and_weather_follows_the_camera() {
    let manifest = format!(
        "weather = 'snow'\nmarkers = [{{ name = 'effect red flare', position = [9, 0, 0] }}]\n[effects.'Red Flare']\n{FLARE}"
    );
    let level = Level::floor(80.0)
        .marker("Effect_Red_Flare.002", [-9.0, 0.0, 0.0])
        .marker("red flare", [0.0; 3])
        .with_manifest(&manifest);
    let scene = Scenario::scripted("return {}").on(&level).scene_after(5.0);
    assert_eq!(
        scene
            .lights()
            .map(|light| light.position.x)
            .collect::<Vec<_>>(),
        [-9.0, 9.0]
    );
    assert!(scene.puffs(&[Vec3::ZERO]).len() == 14 && scene.puffs(&[Vec3::X * 900.0]).is_empty());
    let far = Vec3::splat(700.0);
    assert!(
        scene
            .weather(far)
            .filter(|flake| flake.position.distance(far) < 40.0)
            .count()
            == 600
    );
}

#[test]
fn a_mistake_in_how_a_map_looks_is_named() {
    let definitions = Definitions::load(&Mods::base()).unwrap();
    for (manifest, message) in [
        (
            "[post]\nexposur = 2",
            "line 2: unknown key `exposur`; did you mean `exposure`?",
        ),
        (
            "[materials.stone]\nreflectivty = 1",
            "did you mean `reflectivity`?",
        ),
        ("materials.stone = 4", "the name of a surface, or a table"),
        ("fog.distance = 0", "`fog.distance` is 0"),
        (
            "effects.a.particles = [{ life = nan }]",
            "in [effects.a]: `particles.life` is NaN",
        ),
        ("materials.stone.sphere_map = '../../x.png'", "x.png"),
    ] {
        let package =
            Package::in_memory("map", Level::floor(80.0).with_manifest(manifest).files()).unwrap();
        let error = format!("{:#}", Map::read(&package, &definitions).err().unwrap());
        assert!(error.contains(message), "{error}");
    }
    let level = Level::floor(80.0)
        .marker("effect trch", [0.0; 3])
        .with_manifest("weather = 'snw'");
    let content = Scenario::new("duel").on(&level).setup.content;
    let findings = check(&content.map, &content.definitions).to_string();
    assert!(
        findings.contains("did you mean `snow`?")
            && findings.contains("`effect trch` names no effect"),
        "{findings}"
    );
}

#[test]
fn a_place_is_dark_until_a_light_comes_near_it() {
    let level = Level::floor(80.0).marker("effect torch", [20.0, 3.0, 0.0]);
    let night = Scenario::new("duel")
        .on(&level
            .clone()
            .with_manifest("sun.irradiance = [0, 0, 0]\nsky.radiance = [0, 0, 0]"))
        .scene_after(0.5);
    assert!(
        night.is_dark_at(Vec3::new(-20.0, 1.0, 0.0))
            && !night.is_dark_at(Vec3::new(15.0, 1.0, 0.0))
    );
    assert!(
        !Scenario::new("duel")
            .on(&level)
            .scene_after(0.5)
            .is_dark_at(Vec3::new(-20.0, 1.0, 0.0))
    );
}
