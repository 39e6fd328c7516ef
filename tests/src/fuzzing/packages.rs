//! Maps and mods, and each kind of file in them.

use std::io::Cursor;
use std::sync::Arc;

use bytes::Bytes;
use image::ImageFormat;
use serde_json::json;
use treadfall_server::{Content, Match, Setup, check};
use treadfall_shared::content::{Clip, File, Map, Model, Mods, Package};
use treadfall_shared::sim::TICK;

use super::{Target, YARD, definitions, parts};
use crate::harness::{Level, png, textured_floor, wav, zip};

pub(super) const ZIP: Target = Target {
    name: "zip",
    seeds: || {
        let wrapped = [
            ("Map/floor.obj", textured_floor("")[0].1.clone()),
            ("__MACOSX/._floor.obj", "".into()),
        ];
        vec![
            zip(wrapped),
            zip(textured_floor("t.png")
                .into_iter()
                .chain([("t.png", png(2, 2))])),
        ]
    },
    feed: |input| {
        let file = tempfile::Builder::new().suffix(".zip").tempfile().unwrap();
        std::fs::write(&file, input).unwrap();
        Map::load(file.path().to_str().unwrap(), definitions()).is_ok()
    },
};

pub(super) const GLTF: Target = Target {
    name: "gltf",
    seeds: || {
        let mut level = Level::floor(12.0)
            .block("UCX_Rock", "Gutter", [2.0, 1.0, 2.0], [2.0; 3])
            .node(
                json!({ "name": "spawn", "extensions": { "KHR_lights_punctual": { "light": 0 } } }),
            );
        level.json["extensions"] =
            json!({ "KHR_lights_punctual": { "lights": [{ "type": "point", "intensity": 9 }] } });
        let binary = parts::join(level.files());
        level.json["buffers"][0]["uri"] = "a.bin".into();
        let text = [
            ("a.gltf", level.json.to_string().into_bytes()),
            ("a.bin", level.binary),
        ];
        vec![
            binary,
            parts::join(text),
            parts::join([("a.glb", include_bytes!("../../maps/yard.glb"))]),
        ]
    },
    feed: |input| check_map(parts::split(input)),
};

pub(super) const OBJ: Target = Target {
    name: "obj",
    seeds: || {
        let model = "mtllib a.mtl\no Floor\nusemtl gutter\nv -9 0 -9 1 0 0\nv -9 0 9 1 0 0\nv 9 0 9 1 0 0\nv 1 0 0 1 0 0\nv 9 0 -9 1 0 0
vt 0 1\nvn 0 1 0\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1/1 -1/1/1\ng rock convcolonly\nf 1 2 3\nl 1 2\n";
        let materials = "newmtl gutter\nKd 1 0.5 0\nKe 1 1 1\nNs 9\nd 0.5\nmap_Kd -s 1 1 1 t.png\nmap_Bump t.png\n";
        vec![parts::join([
            ("a.obj", model.into()),
            ("a.mtl", materials.into()),
            ("t.png", png(2, 2)),
        ])]
    },
    feed: |input| check_map(parts::split(input)),
};

pub(super) const PICTURE: Target = Target {
    name: "picture",
    seeds: || {
        let picture = image::load_from_memory(&png(9, 9)).unwrap().into_rgb8();
        let save = |format| {
            let mut bytes = Cursor::new(Vec::new());
            picture.write_to(&mut bytes, format).unwrap();
            bytes.into_inner()
        };
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP]
            .map(save)
            .into()
    },
    feed: |input| {
        let files = textured_floor("t.png")
            .into_iter()
            .chain([("t.png", input.to_vec().into())]);
        let model = Model::read(&Package::in_memory("map", files).unwrap(), "floor.obj");
        model.is_ok_and(|model| model.picture_count() == 1 && model.picture(0).is_ok())
    },
};

pub(super) const SOUND: Target = Target {
    name: "sound",
    seeds: || {
        vec![
            wav(1000, &[99.0, 50.0]).into(),
            include_bytes!("../../../mods/base/sounds/menu-move.ogg").into(),
        ]
    },
    feed: |input| {
        let file = File {
            label: "sound".into(),
            bytes: input.to_vec().into(),
        };
        let clip = Clip::read(&file, Clip::MAX_SAMPLES);
        clip.inspect(|clip| assert!(clip.middle.iter().all(|sample| sample.is_finite())))
            .is_ok()
    },
};

pub(super) const MAP_MANIFEST: Target = Target {
    name: "map-manifest",
    seeds: || {
        let manifests = [
            include_str!("../../../maps/glacier/map.toml").replace("glacier.glb", "level.glb").replace("rink =", "Stone ="),
            include_str!("../../../maps/desert/map.toml").split("[[terrain.scatter]]").next().unwrap().replace("desert.glb", "level.glb")
                + "[[terrain.scatter]]\nobjects = 'rock'\nper_hectare = 2\nscale = [0.8, 1.3]",
            "scale = 1.5\nscene = 'level.glb'\nheightmap = { image = 'land.png', width = 20, height = 2 }
materials.Stone = 'lava'\nsurfaces.lava.damage = 20\nobjects.Rock.collision = 'convex'
markers = [{ name = 'spawn', position = [3, 1, 0], heading = 90 }]".into(),
        ];
        manifests.map(Vec::from).into()
    },
    feed: |input| {
        let level = Level::floor(12.0).block("Rock", "Stone", [0.0; 3], [2.0; 3]);
        check_map([
            ("map.toml", input.to_vec().into()),
            ("level.glb", level.glb()),
            ("land.png", png(4, 4)),
        ])
    },
};

pub(super) const DEFINITIONS: Target = Target {
    name: "definitions",
    seeds: || {
        let paths = [
            "tanks/standard",
            "tanks/light",
            "weapons/missile",
            "crates/ammo",
            "props/ball",
            "surfaces/ground",
            "effects/explosion",
        ];
        let (base, mut seeds) = (Mods::base(), Vec::new());
        for path in paths.map(|path| format!("{path}.toml")) {
            seeds.push(parts::join([(&*path, &base.file(&path).unwrap().bytes)]));
        }
        seeds.push(parts::join([(
            "materials/stone.toml",
            "glow = [8, 2, 0.3]\nflow = [1, 0]\nsurface = 'gutter'",
        )]));
        seeds.push(parts::join([(
            "mod.toml",
            "format = 1\nname = 'Mine'\nrequires = ['base']\nconflicts = ['other']",
        )]));
        seeds
    },
    feed: |input| {
        let mode = "return { start = function()
            game.spawn_prop('ball', game.centre())
            game.drop_crate('ammo')
            for _, player in game.players() do game.spawn_tank(player) end
        end }";
        play_mod(mode.as_bytes(), parts::split(input), 60)
    },
};

pub(super) const SCRIPT: Target = Target {
    name: "script",
    seeds: || {
        let base = Mods::base();
        let modes = ["duel", "deathmatch", "team-deathmatch", "capture-the-flag"];
        modes
            .map(|mode| base.mode(mode).unwrap().bytes.to_vec())
            .into()
    },
    feed: |input| play_mod(input, Vec::new(), 5),
};

fn check_map<'a>(files: impl IntoIterator<Item = (&'a str, Bytes)>) -> bool {
    let map =
        Package::in_memory("map", files).and_then(|package| Map::read(&package, definitions()));
    map.map(|map| check::check(&Arc::new(map), definitions()))
        .is_ok()
}

fn play_mod(mode: &[u8], files: Vec<(&str, Bytes)>, ticks: u32) -> bool {
    let usual = [
        ("mod.toml", "name = 'Mine'".into()),
        ("modes/mine.luau", mode.to_vec().into()),
    ];
    let started = Package::in_memory("mine", usual.into_iter().chain(files)).and_then(|package| {
        let mut mods = YARD.content.mods.clone();
        let floor = Level::floor(30.0);
        mods.stack(&package)?;
        let content = Content::new(mods, |definitions| {
            Map::read(&Package::in_memory("map", floor.files())?, definitions)
        })?;
        Match::new(Setup {
            content,
            mode: "mine".into(),
            bots: 2,
            ..YARD.clone()
        })
    });
    started.is_ok_and(|mut game| {
        for tick in 0..ticks {
            game.tick(TICK * tick);
        }
        game.failure().is_none()
    })
}
