//! What the files say is what is read.

use std::sync::Arc;

use glam::Vec3;
use serde_json::json;
use treadfall_shared::arena::Arena;
use treadfall_shared::content::{Collision, Map};

use super::{png, read};
use crate::harness::{Level, Scenario};

fn normals(map: &Map) -> Vec<Vec3> {
    let triangles = map.solids.as_ref().unwrap().triangles();
    triangles
        .map(|([a, b, c], _)| (b - a).cross(c - a))
        .collect()
}

fn square() -> Level {
    let mut level = Level::empty();
    level.mesh(
        "Stone",
        &[Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::X + Vec3::Z],
        &[0, 1, 2, 1, 3, 2],
    );
    level
}

#[test]
fn a_mirrored_child_is_placed_by_its_parents_and_stays_the_right_way_out() {
    let mut level = square();
    level.push("/nodes", json!({ "mesh": 0, "scale": [-2, 1, 1] }));
    let map = read(
        level
            .node(json!({ "children": [0], "translation": [10, 5, 0] }))
            .files(),
    )
    .unwrap();
    assert_eq!(
        map.model.bounds(),
        Some([Vec3::new(8.0, 5.0, 0.0), Vec3::new(10.0, 5.0, 1.0)])
    );
    assert_eq!(normals(&map), [Vec3::Y * 2.0; 2]);
}

#[test]
fn strips_and_fans_face_the_same_way_as_lists() {
    for (mode, corners) in [(5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])] {
        let mut level = Level::empty();
        level.mesh(
            "Stone",
            &[Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::X + Vec3::Z],
            &corners,
        );
        level.json["meshes"][0]["primitives"][0]["mode"] = mode.into();
        assert_eq!(
            normals(&read(level.node(json!({ "mesh": 0 })).files()).unwrap()),
            [Vec3::Y; 2]
        );
    }
}

#[test]
fn quantised_interleaved_and_sparse_positions_are_read() {
    let mut level = square();
    let packed = level.view(&[0, 0, 0, 9, 0, 0, 255, 9, 255, 0, 0, 9, 0, 0, 0, 9]);
    let place = level.view(&[3]);
    let value = level.view(&[255, 51, 255]);
    level.json["bufferViews"][packed]["byteStride"] = 4.into();
    level.json["accessors"][0] = json!({
        "bufferView": packed, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 4,
        "sparse": { "count": 1, "indices": { "bufferView": place, "componentType": 5121 }, "values": { "bufferView": value } },
    });
    let map = read(level.node(json!({ "mesh": 0 })).files()).unwrap();
    assert_eq!(
        map.model.bounds(),
        Some([Vec3::ZERO, Vec3::new(1.0, 0.2, 1.0)])
    );
}

#[test]
fn each_instance_is_placed() {
    let node = json!({ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } } });
    let map = read(square().node(node).files()).unwrap();
    assert_eq!(
        (map.model.triangles(), map.model.bounds().unwrap()[1]),
        (8, Vec3::new(2.0, 0.0, 2.0))
    );
}

#[test]
fn compressed_meshes_match_the_plain_export() {
    let plain = read([("a.glb", include_bytes!("../../maps/yard.glb")[..].into())]).unwrap();
    let mut level = Level::empty();
    let piece = &plain.model.objects[0].pieces[0];
    let points: Vec<_> = piece
        .vertices
        .iter()
        .map(|vertex| vertex.position)
        .collect();
    level.mesh("Stone", &points, piece.triangles.as_flattened());
    let packed = meshopt::encode_vertex_buffer(&points).unwrap();
    let offset = level.binary.len();
    level.view(&packed);
    level.json["bufferViews"][0] = json!({ "buffer": 1, "extensions": { "EXT_meshopt_compression": {
        "buffer": 0, "byteOffset": offset, "byteLength": packed.len(), "byteStride": 12, "count": points.len(), "mode": "ATTRIBUTES",
    } } });
    let map = read(level.node(json!({ "mesh": 0 })).files()).unwrap();
    assert!(map.model.objects[0].pieces[0].corners().eq(piece.corners()));
}

#[test]
fn an_unknown_material_extension_is_only_a_warning_even_when_required() {
    let mut level = Level::floor(50.0);
    level.json["extensionsRequired"] = json!(["KHR_materials_sparkle"]);
    assert!(read(level.files()).unwrap().model.warnings[0].contains("KHR_materials_sparkle"));
}

#[test]
fn a_concave_obj_face_stays_inside_its_outline_and_keeps_its_material_without_an_mtl() {
    let corner = "\u{feff}o Wall-colonly\r\nusemtl Gutter\r\nv 2 0 0\r\nv 0 0 0\r\nv 0 0 2\r\nv 1 0 2\r\nv 1 0 1\r\nv 2 0 1\r\nf 1 2 3 4 5 6\r\n";
    let map = read([("A.OBJ", corner.into())]).unwrap();
    assert!(normals(&map).iter().all(|normal| normal.y > 0.0));
    assert_eq!(normals(&map).iter().sum::<Vec3>().y / 2.0, 3.0);
    assert_eq!(
        (
            map.readings[0].collision,
            map.surfaces.name(map.readings[0].surfaces[0])
        ),
        (Collision::Only, "gutter")
    );
}

#[test]
fn custom_properties_override_names_and_the_manifest_overrides_both() {
    let mut level = Level::empty();
    for name in ["A-nocol", "B-nocol", "C-nocol.002", "UCX_D"] {
        level = level.block(name, "Gutter", [0.0; 3], [1.0; 3]);
    }
    for node in [1, 2] {
        level.json["nodes"][node]["extras"] =
            json!({ "Collision": "Only", "surface": "oob", "other": 1 });
    }
    let map = read(
        level
            .with_manifest("[objects.c-NOCOL]\ncollision = 'solid'\nsurface = 'collector'")
            .files(),
    )
    .unwrap();
    let readings: Vec<_> = map
        .readings
        .iter()
        .map(|reading| (reading.collision, map.surfaces.name(reading.surfaces[0])))
        .collect();
    use Collision::*;
    assert_eq!(
        readings,
        [
            (None, "gutter"),
            (Only, "out_of_bounds"),
            (Solid, "collector"),
            (Convex, "gutter")
        ]
    );
}

#[test]
fn a_heightmap_and_a_mesh_over_it_are_both_ground() {
    let roof = Level::empty().block("Overhang", "Rock", [0.0, 10.0, 0.0], [10.0, 1.0, 10.0]);
    let manifest =
        "scene = 'level.glb'\nscale = 2\n[heightmap]\nimage = 'Land.PNG'\nwidth = 200\nheight = 10";
    let map = read(
        roof.with_manifest(manifest)
            .files()
            .into_iter()
            .chain([("land.png", png(65, 33))]),
    )
    .unwrap();
    let arena = Arena::build(&Arc::new(map), 0, 2);
    let heights = [Vec3::Y * 30.0, Vec3::Y * 15.0, Vec3::new(50.0, 30.0, 45.0)]
        .map(|point| arena.ground(point).y);
    assert!(
        Vec3::from(heights).abs_diff_eq(Vec3::new(21.0, 5.0, 7.5), 0.1),
        "{heights:?}"
    );
    assert_eq!(arena.playable().size().z, 100.0);
}

#[test]
fn the_tank_has_its_wheels_and_barrel_where_its_definition_does() {
    let content = Scenario::new("duel").setup.content;
    let def = content
        .definitions
        .tank(content.definitions.tank_named("standard").unwrap());
    let model = content.map.looks.model(&def.model).unwrap();
    let has = |name, pivot: Vec3| {
        model.objects.iter().any(|part| {
            part.name.starts_with(name) && part.transform.w_axis.truncate().distance(pivot) < 0.01
        })
    };
    for (side, z) in [0.5, -0.5]
        .into_iter()
        .flat_map(|side| def.wheels.axles.map(|z| (side, z)))
    {
        assert!(has(
            "wheel",
            Vec3::new(def.wheels.track * side, def.wheels.radius, z)
        ));
    }
    assert!(
        has("turret", Vec3::Y * def.turret.height) && has("barrel", Vec3::Y * def.turret.height)
    );
}

#[test]
fn the_manifest_in_the_guide_is_read_without_a_warning() {
    let guide = include_str!("../../../docs/mapping.md");
    let manifest = guide
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let map = read([
        ("map.toml", manifest.into()),
        ("quarry.glb", Level::floor(50.0).glb()),
        ("land.png", png(9, 9)),
    ])
    .unwrap();
    assert!(map.model.warnings.is_empty() && map.markers.len() == 1);
    assert_eq!(map.surfaces.name(map.readings[0].surfaces[0]), "lava");
}

#[test]
fn an_obj_with_tabs_keeps_its_materials() {
    let text = "usemtl\tgutter\nv\t0\t0\t0\nv\t0\t0\t1\nv\t1\t0\t0\nf\t1\t2\t3";
    let map = read([("a.obj", text.into())]).unwrap();
    assert_eq!(map.surfaces.name(map.readings[0].surfaces[0]), "gutter");
}

#[test]
fn an_obj_reads_the_same_with_any_line_ends_and_an_empty_one_is_refused() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["v 0 0 0", "v 0 0 1", "v 1 0 0", "f 1 2 3"].join(end);
        assert_eq!(read([("a.obj", text.into())]).unwrap().model.triangles(), 1);
    }
    assert!(
        read([("a.obj", "".into())])
            .err()
            .unwrap()
            .contains("a.obj: it has no faces")
    );
}
