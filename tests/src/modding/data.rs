//! Definitions and looks from a mod, on the server and on its clients.

use bytes::Bytes;
use glam::Vec3;
use treadfall_shared::content::{Looks, Mods, Package};
use treadfall_shared::sim::Controls;

use crate::harness::{Level, Scenario, seconds};

const WEDGE: &str = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3";

fn base_file(path: &str) -> String {
    Mods::base().file(path).unwrap().text().unwrap().to_owned()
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
fn a_file_holds_only_what_it_changes_and_those_like_it_follow() {
    let definitions = Scenario::new("duel")
        .with_file("tanks/standard.toml", "[drive]\nbraking = 20")
        .setup
        .content
        .definitions;
    let [standard, heavy] = ["standard", "heavy"].map(|name| {
        &definitions
            .tank(definitions.tank_named(name).unwrap())
            .drive
    });
    assert_eq!(
        [
            standard.braking,
            standard.top_speed,
            heavy.braking,
            heavy.top_speed
        ],
        [20.0, 15.5, 20.0, 12.0]
    );
    for (text, message) in [
        ("like = 'x'", "circle"),
        ("like = 'y'", "must name another file"),
        ("mass = 900", "missing key"),
        ("like = 'light'\nmas = 1", "did you mean `mass`?"),
    ] {
        let error = Scenario::new("duel")
            .try_with_file("tanks/x.toml", text)
            .err()
            .unwrap();
        assert!(
            error.contains("test-mod/tanks/x.toml") && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn a_player_chooses_among_three_tanks_that_trade_speed_for_health() {
    let [light, standard, heavy] = ["light", "Standard", "heavy"].map(|kind| {
        let mut game = Scenario::firing_range().start();
        game.wished_tank = Some(kind.into());
        game.join(&["Me"]);
        game.run(seconds(0.5));
        game.line_up(&[[0.0, -60.0]]);
        game.hold(
            0,
            Controls {
                throttle: 1.0,
                ..Controls::default()
            },
        );
        game.run(seconds(5.0));
        let tank = game.tank(0).unwrap();
        (tank.motion.velocity.length() as u16, tank.status.health)
    });
    assert!(
        light.0 > standard.0 + 2
            && standard.0 > heavy.0 + 2
            && light.1 < standard.1
            && standard.1 < heavy.1
    );

    let mut game = Scenario::firing_range().start();
    game.wished_tank = Some("hevy".into());
    game.join(&["Me"]);
    game.run(seconds(0.1));
    assert!(
        game.clients[0]
            .ended
            .as_ref()
            .unwrap()
            .contains("did you mean `heavy`?")
    );
}

#[test]
fn a_servers_model_reaches_its_clients_but_its_scripts_do_not_and_a_players_own_look_is_theirs_alone()
 {
    let files = [
        ("Models/Tank.OBJ", WEDGE.into()),
        ("lib/secret.luau", "return 1".into()),
        ("notes.txt", "private".into()),
    ];
    let mut game = Scenario::new("duel")
        .try_with_mod(files)
        .unwrap()
        .players(1)
        .start();
    let mut own = Mods::base();
    let square = format!("{WEDGE}\nf 3 2 1");
    let files = [
        ("mod.toml", "name = 'Mine'".into()),
        ("models/tank.obj", Bytes::from(square)),
        ("tanks/standard.toml", "health = 999".into()),
    ];
    own.stack(&Package::in_memory("mine", files).unwrap())
        .unwrap();
    game.join(&["Vain"]);
    game.clients[1].session.wear(Looks::cosmetic(&own).unwrap());
    game.run(seconds(1.0));
    let triangles = [0, 1].map(|client| {
        game.seen_by(client)
            .sight()
            .setting
            .arena
            .map()
            .looks
            .model("models/tank.glb")
            .unwrap()
            .triangles()
    });
    assert_eq!(
        (triangles, game.tank(1).unwrap().status.health),
        ([1, 2], 100)
    );
    assert_eq!(
        game.clients[0].session.report().downloaded_bytes,
        WEDGE.len() as u64
    );
}

#[test]
fn a_saved_model_changes_under_the_running_match() {
    let mut game = Scenario::new("deathmatch").flat().players(1).start();
    let tank = game.tank(0).unwrap().id;
    game.server.reload(Ok(Scenario::new("deathmatch")
        .flat()
        .with_file("models/missile.obj", WEDGE)
        .setup
        .content));
    game.run(seconds(0.5));
    assert_eq!(
        game.seen_by(0)
            .sight()
            .setting
            .arena
            .map()
            .looks
            .model("models/missile.glb")
            .unwrap()
            .triangles(),
        1
    );
    assert_eq!(game.tank(0).unwrap().id, tank);
}

#[test]
fn one_name_changes_every_use_of_a_material_or_a_texture() {
    let level = Level::floor(100.0)
        .pad("Hot_ROCK.001", [0.0; 2])
        .pad("hot rock", [30.0, 0.0])
        .pad("Rocket", [-30.0, 0.0]);
    let game = Scenario::new("duel")
        .on(&level)
        .with_file(
            "materials/rock.toml",
            "glow = [8, 2, 0]\nsurface = 'gutter'",
        )
        .players(1)
        .start();
    let map = game.seen_by(0).sight().setting.arena.map();
    let changes: Vec<_> = map
        .readings
        .iter()
        .zip(&map.model.materials)
        .map(|(reading, material)| (map.surfaces.name(reading.surfaces[0]), material.emission.x))
        .collect();
    assert_eq!(
        changes,
        [
            ("ground", 0.0),
            ("gutter", 8.0),
            ("gutter", 8.0),
            ("ground", 0.0)
        ]
    );

    let png = |side| crate::harness::png(side, side);
    let floor = crate::harness::textured_floor("Old Bricks.png")
        .into_iter()
        .chain([("old bricks.png", png(2))]);
    let changed = Scenario::new("duel")
        .map_of(floor)
        .try_with_mod([
            ("textures/old bricks.PNG", png(8)),
            ("materials/bricks.toml", "roughness = 0.1".into()),
        ])
        .unwrap();
    let model = &changed.setup.content.map.model;
    assert_eq!(
        (
            model
                .picture(model.materials[0].colour_map.unwrap().picture)
                .unwrap()
                .width(),
            model.materials[0].roughness
        ),
        (8, 0.1)
    );
}

#[test]
fn a_broken_or_missing_model_is_named() {
    for (path, text, message) in [
        ("models/tank.glb", "glTF", "test-mod/models/tank.glb"),
        (
            "tanks/light.toml",
            "model = 'models/gone.glb'",
            "no mod has the model",
        ),
    ] {
        let error = Scenario::new("duel")
            .try_with_file(path, text)
            .err()
            .unwrap();
        assert!(error.contains(message), "{error}");
    }
}
