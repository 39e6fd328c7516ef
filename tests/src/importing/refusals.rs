//! Broken files get an error that names the file and the cause, and never a panic.

use std::sync::Arc;

use bytes::Bytes;
use serde_json::{Value, json};
use treadfall_server::check::check;

use super::{definitions, png, read, textured_floor};
use crate::harness::Level;

#[test]
fn each_kind_of_damage_is_named() {
    type Damage = fn(&mut Level);
    let cases: [(Damage, &str); 8] = [
        (
            |level| level.binary[..4].copy_from_slice(&f32::NAN.to_le_bytes()),
            "in `Floor`: a vertex is at [NaN",
        ),
        (
            |level| level.binary[96] = 200,
            "in `Floor`: a triangle uses vertex 200",
        ),
        (|level| level.binary.truncate(100), "cut short"),
        (
            |level| level.json["nodes"][0]["children"] = json!([0]),
            "`Floor` is its own ancestor",
        ),
        (
            |level| level.json["nodes"][0]["mesh"] = 7.into(),
            "refers to mesh 7",
        ),
        (
            |level| {
                level.json["accessors"][0] =
                    json!({ "componentType": 5126, "type": "VEC3", "count": 1_u64 << 40 })
            },
            "more mesh data",
        ),
        (
            |level| level.json["extensionsRequired"] = json!(["EXT_voxels"]),
            "EXT_voxels",
        ),
        (
            |level| {
                level.json["meshes"][0]["primitives"][0]["extensions"] =
                    json!({ "KHR_draco_mesh_compression": {} })
            },
            "Compression off",
        ),
    ];
    for (damage, cause) in cases {
        let mut level = Level::floor(50.0);
        damage(&mut level);
        let error = read(level.files()).err().unwrap();
        assert!(
            error.contains("map/level.glb") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn instancing_cannot_multiply_a_small_file_past_the_limit() {
    let mut level = Level::landscape(100, 100.0);
    level.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    assert!(
        read(level.files())
            .err()
            .unwrap()
            .contains("more than 4000000 triangles")
    );
}

#[test]
fn an_enormous_image_is_refused_from_its_header() {
    let error = read(
        textured_floor("t.png")
            .into_iter()
            .chain([("t.png", png(20_000, 2))]),
    )
    .err()
    .unwrap();
    assert!(error.contains("map/t.png is 20000 by 2 pixels"), "{error}");
}

#[test]
fn a_wrong_manifest_says_what_would_be_right() {
    for (manifest, cause) in [
        (
            "scael = 2",
            "line 1: unknown key `scael`; did you mean `scale`?",
        ),
        ("scale = 0", "`scale` is 0"),
        (
            "light_volumes = [{ min = [0, 0, 0], max = [9, 9, 9], cells = [512, 512, 512] }]",
            "the most is 1048576",
        ),
        ("format = 2", "reads format 1"),
        ("scene = 'other.glb'", "map/other.glb is missing"),
        ("[materials]\nStone = 'guter'", "did you mean `gutter`?"),
    ] {
        let error = read(Level::floor(50.0).with_manifest(manifest).files())
            .err()
            .unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

/// Replaces one number somewhere in `value`.
fn mutate(value: &mut Value, rng: &mut fastrand::Rng) {
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        leaf => {
            return *leaf = [
                json!(0),
                json!(1),
                json!(3),
                json!(-1.5),
                json!(1e-20),
                json!(1e30),
                json!(u64::MAX),
                json!(5121),
            ][rng.usize(..8)]
            .clone();
        }
    };
    if let Some(child) = rng.choice(children) {
        mutate(child, rng);
    }
}

#[test]
fn randomly_damaged_maps_are_refused_or_can_be_checked() {
    let mut rng = fastrand::Rng::with_seed(1);
    let definitions = definitions();
    let sound = Level::floor(16.0)
        .block("UCX_Rock", "Gutter", [2.0, 1.0, 2.0], [2.0; 3])
        .marker("Spawn", [-4.0, 0.0, -4.0]);
    let mut loaded = 0;
    for round in 0..1500 {
        let mut level = sound.clone();
        for _ in 0..rng.u8(..3) {
            mutate(&mut level.json, &mut rng);
        }
        let (name, whole): (_, Bytes) = if round % 3 == 0 {
            textured_floor("t.png")[0].clone()
        } else {
            ("a.glb", level.glb())
        };
        let mut bytes = whole.to_vec();
        for _ in 0..rng.u8(..3) {
            let at = rng.usize(..bytes.len());
            bytes[at] = if rng.bool() {
                rng.u8(..)
            } else {
                rng.digit(10) as u8
            };
        }
        bytes.truncate(rng.usize(..bytes.len() * 10));
        match read([(name, bytes.into())]) {
            Ok(map) => {
                loaded += usize::from(check(&Arc::new(map), &definitions).bounds.max.is_finite())
            }
            Err(error) => assert!(error.contains(name), "{error}"),
        }
    }
    assert!((200..1300).contains(&loaded), "{loaded}");
}
