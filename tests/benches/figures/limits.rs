//! Each limit in `docs/limits.md` on what a package holds: just below it and far above, with memory and time capped.

use std::fs;
use std::path::Path;

use bytes::Bytes;
use serde_json::json;
use treadfall_tests::harness::{Level, Program, png, wav, zip};

use crate::maps::landscape;
use crate::usage::finish_watched;

/// Eight gibibytes, and a minute.
pub(crate) const CAPS: &str = "prlimit --as=8589934592 --cpu=60";
const PLAY: &str = "treadfall-server simulate --seconds 1 --bots 2";

/// Its name, the amounts below and above, and what writes that much into a folder and returns a command.
type Limit = (&'static str, [usize; 2], fn(usize, &Path) -> String);

const LIMITS: &[Limit] = &[
    ("files in a folder", [9_800, 60_000], |count, folder| {
        play_map(folder, scattered(count))
    }),
    ("files in a zip", [9_800, 60_000], |count, folder| {
        write(folder, [("a.zip", zip(scattered(count)).into())]);
        format!("{PLAY} --map {}/a.zip", folder.display())
    }),
    ("files in a mod", [9_800, 60_000], |count, folder| {
        play_mod(
            folder,
            (0..count).map(|number| (format!("textures/{number}.png"), png(2, 2))),
        )
    }),
    ("MiB", [500, 50_000], |size, folder| {
        let line = play_map(folder, scattered(1));
        let file = fs::File::options().write(true).open(folder.join("0.bin"));
        file.unwrap().set_len((size as u64) << 20).unwrap();
        line
    }),
    ("triangles", [3_900_000, 400_000_000], |count, folder| {
        let copy = |level: Level, number| {
            level.node(json!({ "mesh": 0, "translation": [0, -5 * number as i32, 0] }))
        };
        play_map(
            folder,
            (1..count / 100_000)
                .fold(landscape(100_000, 250.0), copy)
                .files(),
        )
    }),
    ("triangles in 4 m", [95_000, 2_000_000], |count, folder| {
        let mut level =
            landscape(count as u32, 2.0).block("Floor", "Stone", [0.0; 3], [60.0, 1.0, 60.0]);
        level.json["nodes"][0]["translation"] = json!([2, 2, 2]);
        play_map(folder, level.files())
    }),
    ("objects", [199_990, 2_000_000], |count, folder| {
        let mut level = Level::floor(300.0);
        let mesh = level.mesh("Stone", &glam::Vec3::AXES, &[0, 1, 2]);
        let mut rng = fastrand::Rng::with_seed(1);
        let shard = |level: Level, _| {
            level.node(
                json!({ "mesh": mesh, "translation": [rng.i32(-150..0), 0, rng.i32(-150..150)] }),
            )
        };
        play_map(folder, (0..count).fold(level, shard).files())
    }),
    ("starts", [10_000, 150_000], |count, folder| {
        let mark = |level: Level, number| {
            level.marker(
                "spawn",
                [(number % 100) as f32, 0.0, (number / 100 % 100) as f32],
            )
        };
        play_map(folder, (0..count).fold(Level::floor(300.0), mark).files())
    }),
    (
        "metres from the origin",
        [3_900, 400_000],
        |distance, folder| {
            let level = Level::empty().block(
                "Floor",
                "Stone",
                [distance as f32, 0.0, 0.0],
                [100.0, 1.0, 100.0],
            );
            play_map(folder, level.files())
        },
    ),
    ("pixels a side", [8_192, 20_000], |side, folder| {
        textured(1, side as u32, folder)
    }),
    ("pictures of 4,096 a side", [16, 200], |count, folder| {
        textured(count, 4096, folder)
    }),
    ("pictures", [4_096, 9_000], |count, folder| {
        textured(count, 2, folder)
    }),
    ("surfaces", [250, 100_000], |count, folder| {
        manifest(
            folder,
            &repeat(count, |number| format!("[surfaces.s{number}]\n")),
        )
    }),
    (
        "light cells along a side of 8 volumes",
        [50, 512],
        |side, folder| {
            manifest(
                folder,
                &repeat(8, |x| {
                    format!(
                        "[[light_volumes]]\nmin = [{x}, 0, 0]\nmax = [30, 9, 30]\ncells = [{side}, {side}, {side}]\n"
                    )
                }),
            );
            format!("treadfall bake {} --no-cache", folder.display())
        },
    ),
    ("seconds of sound", [340, 2_000], |length, folder| {
        let second = wav(48_000, &[440.0, 550.0]);
        play_mod(
            folder,
            (0..length).map(|number| (format!("sounds/{number}.wav"), second.clone())),
        )
    }),
    (
        "mods, each with 8 likenesses",
        [63, 1_000],
        |count, folder| {
            let like = |number: usize| {
                (
                    format!("weapons/w{number}.toml"),
                    format!(
                        "like = '{}'",
                        if number == 0 {
                            "missile".into()
                        } else {
                            format!("w{}", number - 1)
                        }
                    )
                    .into(),
                )
            };
            let stack = |number| {
                play_mod(&folder.join(format!("m{number}")), (0..8).map(like)).replace(PLAY, "")
            };
            format!("{PLAY}{}", repeat(count, stack))
        },
    ),
    ("kinds of tank", [250, 9_000], |count, folder| {
        play_mod(
            folder,
            (0..count).map(|number| (format!("tanks/{number}.toml"), "like = 'light'".into())),
        )
    }),
    ("effects", [230, 9_000], |count, folder| {
        play_mod(
            folder,
            (0..count).map(|number| (format!("effects/{number}.toml"), "[[particles]]".into())),
        )
    }),
    (
        "triangles of a tank",
        [199_000, 3_000_000],
        |count, folder| {
            play_mod(
                folder,
                [("models/tank.glb", landscape(count as u32, 4.0).glb())],
            )
        },
    ),
    ("script MiB", [28, 10_000], |size, folder| {
        script(folder, size, "kept[n] = string.rep('x', 2^20 - n)")
    }),
    ("script timers", [4_096, 10_000_000], |count, folder| {
        script(folder, count, "game.after(9, print)")
    }),
    ("script scores", [2_000, 10_000_000], |count, folder| {
        script(folder, count, "game.set_score(game.players()[1], n)")
    }),
    ("script props", [64, 10_000_000], |count, folder| {
        script(folder, count, "game.spawn_prop('ball', game.centre())")
    }),
    ("script items", [64, 10_000_000], |count, folder| {
        script(
            folder,
            count,
            "game.spawn_item('models/flag.glb', game.centre())",
        )
    }),
    ("script zones", [256, 10_000_000], |count, folder| {
        script(folder, count, "game.add_zone(game.centre(), 9)")
    }),
    ("script elements", [384, 10_000_000], |count, folder| {
        script(folder, count, "game.show(`{n}`, { text = 'x' })")
    }),
    ("script sorting", [50_000, 500_000], |count, folder| {
        script(folder, 1, &format!("table.sort(table.create({count}, 1))"))
    }),
    ("script searching", [16_384, 4_000_000], |count, folder| {
        script(
            folder,
            1,
            &format!("string.find(string.rep('x', {count}), 'y')"),
        )
    }),
    (
        "script steps",
        [1_000_000, 1_000_000_000_000],
        |count, folder| script(folder, count, "kept[1] = n"),
    ),
    ("bots", [256, 60_000], |count, _| {
        format!("treadfall-server simulate --seconds 1 --bots {count}")
    }),
];

pub(crate) fn try_each() {
    let mut surprises = Vec::new();
    for (name, amounts, prepare) in LIMITS {
        for (amount, is_within) in amounts.iter().zip([true, false]) {
            let folder = tempfile::tempdir().unwrap();
            let (outcome, usage) = finish_watched(Program::start(&format!(
                "{CAPS} {}",
                prepare(*amount, folder.path())
            )));
            let complaint = outcome
                .log
                .lines()
                .find(|line| line.starts_with("error: ") || line.contains(" ERROR "));
            println!(
                "{amount} {name}: {usage}; {:.200}",
                complaint.unwrap_or("taken")
            );
            if complaint.is_none() != is_within || !matches!(outcome.status, Some(0..=2)) {
                surprises.push((amount, name, outcome.status));
            }
        }
    }
    assert!(surprises.is_empty(), "{surprises:?}");
}

pub(crate) fn write(folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, Bytes)>) {
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(&path).with_file_name("")).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
}

/// A floor that is spread over this many files, each unlike the others.
pub(crate) fn scattered(count: usize) -> Vec<(String, Bytes)> {
    let mut level = Level::floor(60.0);
    let mut files = Vec::new();
    let floor = level.binary.clone();
    level.json["buffers"] = json!([]);
    for number in 0..count {
        let name = format!("{number}.bin");
        level.push("/buffers", json!({ "uri": name }));
        let view = level.push(
            "/bufferViews",
            json!({ "buffer": number, "byteLength": 96 }),
        );
        let points = level.push(
            "/accessors",
            json!({ "bufferView": view, "componentType": 5126, "type": "VEC3", "count": 3 }),
        );
        let mesh = level.push(
            "/meshes",
            json!({ "primitives": [{ "attributes": { "POSITION": points } }] }),
        );
        level = level.node(json!({ "mesh": mesh }));
        files.push((name, [&floor, &number.to_le_bytes()[..]].concat().into()));
    }
    files.push(("a.gltf".into(), level.json.to_string().into()));
    files
}

fn repeat(count: usize, text: impl FnMut(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn play_map(folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, Bytes)>) -> String {
    write(folder, files);
    format!("{PLAY} --map {}", folder.display())
}

fn manifest(folder: &Path, text: &str) -> String {
    play_map(folder, Level::floor(60.0).with_manifest(text).files())
}

fn textured(count: usize, side: u32, folder: &Path) -> String {
    let picture = png(side, side);
    let floor = repeat(count, |number| format!("usemtl m{number}\nf 1 2 3\n"));
    let model = format!("mtllib a.mtl\nv -50 0 -50\nv -50 0 50\nv 50 0 50\n{floor}");
    let materials = repeat(count, |number| {
        format!("newmtl m{number}\nmap_Kd {number}.png\n")
    });
    write(
        folder,
        (0..count).map(|number| (format!("{number}.png"), picture.clone())),
    );
    write(
        folder,
        [("a.obj", model.into()), ("a.mtl", materials.into())],
    );
    format!("treadfall check {}", folder.display())
}

fn play_mod(folder: &Path, files: impl IntoIterator<Item = (impl AsRef<Path>, Bytes)>) -> String {
    write(folder, files);
    write(
        folder,
        [(
            "mod.toml",
            format!("name = {:?}", folder.file_name().unwrap()).into(),
        )],
    );
    format!("{PLAY} --mod {}", folder.display())
}

fn script(folder: &Path, count: usize, step: &str) -> String {
    let mode = format!(
        "local kept = {{}} return {{ start = function() for n = 1, {count} do {step} end end }}"
    );
    play_mod(folder, [("modes/mine.luau", mode.into())]) + " --mode mine"
}
