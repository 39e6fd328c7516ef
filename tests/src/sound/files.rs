//! Sounds as maps and mods bring them.

use bytes::Bytes;
use treadfall::scene::Noise;
use treadfall_shared::content::{Clip, File};

use super::assert_within;
use crate::harness::{Ears, Recording, Scenario, bare_desert, seconds, wav};

fn play(ears: &mut Ears, name: &str) -> Recording {
    ears.record(0.8, &[], |time| {
        Vec::from_iter((time == 0.0).then(|| (name.into(), Noise::EVERYWHERE)))
    })
}

#[test]
fn a_mods_wav_replaces_a_built_in_ogg_at_any_rate_and_reaches_a_client() {
    for rate in [8000, 22_050, 44_100, 192_000] {
        let scenario = Scenario::new("duel")
            .bare()
            .try_with_mod([("Sounds/Explosion.WAV", wav(rate, &[700.0]))]);
        let game = scenario.unwrap().players(1).start();
        let mut ears = Ears::new(game.seen_by(0).sight().setting.arena.map());
        assert_within(play(&mut ears, "explosion").pitch(), 700.0, 0.002);
    }
}

#[test]
fn a_map_brings_its_own_ambience_in_stereo_and_sends_no_sound_that_it_does_not_use() {
    let manifest = Bytes::from(format!("ambience = 'Hum'\n{}", bare_desert()));
    let files = [
        ("map.toml", manifest),
        ("sounds/hum.wav", wav(48_000, &[300.0, 0.0])),
        ("sounds/spare.wav", wav(8000, &[1.0])),
    ];
    let map = Scenario::new("duel").map_of(files).setup.content.map;
    assert_eq!(map.listing.files.len(), 2);
    let [left, right] = play(&mut Ears::new(&map), "hum").levels();
    assert!(left > 0.2 && right < 0.001, "{left}, {right}");
}

#[test]
fn every_built_in_sound_decodes_and_each_map_has_an_ambience_of_its_own() {
    let mut ambiences = std::collections::BTreeSet::new();
    for name in &treadfall_shared::content::PackageKind::Map.names(None) {
        let map = Scenario::new("duel").built_in(name).setup.content.map;
        let used = map
            .surfaces
            .all()
            .map(|surface| &map.surfaces.def(surface).sound);
        for name in used.chain([&map.mood.ambience]) {
            map.sound(name).unwrap();
        }
        assert!(ambiences.insert(map.mood.ambience.clone()));
    }
    for (name, file) in Scenario::new("duel").setup.content.map.sounds() {
        let clip = Clip::read(file, Clip::MAX_SAMPLES).unwrap();
        let peak = Recording(clip.middle.clone()).peak();
        assert!((0.08..1.0).contains(&peak), "{name} peaks at {peak}");
        // A loop that had padding at its end would tick.
        assert!(name != "engine" || clip.seconds() == 2.0);
    }
}

#[test]
fn a_script_plays_a_sound_and_is_told_of_a_wrong_name() {
    let script = "return { start = function() game.after(1, function() game.sound('Horn') game.sound('hron') end) end }";
    let mut game = Scenario::scripted(script).flat().players(1).start();
    game.run(seconds(1.0));
    assert!(
        game.clients[0]
            .seen
            .contains(&treadfall::session::Happening::Sound("Horn".into(), None))
    );
    assert!(
        game.server
            .failure()
            .unwrap()
            .contains("did you mean `horn`?")
    );
}

#[test]
fn a_damaged_sound_is_refused_by_name_and_a_long_one_at_its_limit() {
    let refusal = Scenario::new("duel")
        .try_with_file("sounds/horn.ogg", "not a sound")
        .err()
        .unwrap();
    assert!(
        refusal.contains("test-mod/sounds/horn.ogg as WAV or Ogg Vorbis"),
        "{refusal}"
    );
    let long = File {
        label: "long.wav".into(),
        bytes: wav(48_000, &[100.0]),
    };
    assert!(Clip::read(&long, 48_000).is_ok() && Clip::read(&long, 47_999).is_err());

    let mut rng = fastrand::Rng::with_seed(1);
    let ogg = Scenario::new("duel")
        .setup
        .content
        .map
        .sound("pin")
        .unwrap()
        .bytes
        .clone();
    for whole in [ogg, wav(4000, &[100.0, 200.0])]
        .into_iter()
        .cycle()
        .take(600)
    {
        let mut bytes = whole[..rng.usize(64..whole.len())].to_vec();
        for _ in 0..rng.usize(..4) {
            bytes[rng.usize(..64)] = rng.u8(..);
        }
        match Clip::read(
            &File {
                label: "noise".into(),
                bytes: bytes.into(),
            },
            100_000,
        ) {
            Ok(clip) => assert!(
                clip.middle.iter().all(|sample| sample.abs() <= 4.0) && clip.seconds() > 0.0
            ),
            Err(error) => assert!(error.to_string().contains("noise")),
        }
    }
}
