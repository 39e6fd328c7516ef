//! Threads, the cache, and baking behind a match.

use std::fs;

use treadfall::app::{Baking, LightCache, Presenter};
use treadfall::bake::{self, Progress};
use treadfall::scene::Scene;
use treadfall_shared::home::Home;

use super::scenario;
use crate::harness::{Level, Program};

#[test]
fn any_number_of_threads_gives_the_same_light() {
    let setting = scenario(&Level::lava_hall()).setting();
    let [one, three] = [1, 3].map(|threads| {
        Baking::start(&setting, None, threads)
            .unwrap()
            .finish()
            .unwrap()
    });
    assert!(one == three && !one.reflections.is_empty());
}

#[test]
fn light_is_kept_for_its_own_map_alone_and_a_damaged_file_is_baked_again() {
    let folder = tempfile::tempdir().unwrap();
    let setting = scenario(&Level::lava_hall()).setting();
    let cache = LightCache::new(&Home::at(folder.path()));
    let bake = || {
        Baking::start(&setting, Some(cache.clone()), 2)
            .unwrap()
            .finish()
            .unwrap()
    };
    let first = Some(bake());
    assert!(cache.load(&setting.arena) == first);
    assert!(
        cache
            .load(
                &scenario(&Level::lava_hall().marker("Changed", [0.0; 3]))
                    .setting()
                    .arena
            )
            .is_none()
    );

    let path = fs::read_dir(folder.path().join("cache/light"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let whole = fs::read(&path).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut damaged = whole.clone();
        damaged[rng.usize(..whole.len())] ^= 1 << rng.u8(..8);
        damaged.truncate(rng.usize(..2 * whole.len()) >> (8 * rng.u8(..3)));
        fs::write(&path, damaged).unwrap();
        assert!(cache.load(&setting.arena).is_none());
    }
    assert!(Some(bake()) == first && cache.load(&setting.arena) == first);
}

#[test]
fn rough_light_comes_first_and_a_cancelled_bake_gives_no_more() {
    let setting = scenario(&Level::lava_hall()).setting();
    let progress = Progress::default();
    let finished = bake::bake(&setting.arena, Vec::new, &progress, |rough| {
        assert!(!rough.is_finished && super::mean_light(&rough, [-8.0, 2.0, 0.0]).x > 1.0);
        progress.cancel();
    });
    assert!(finished.is_none() && progress.share() < 0.25);
}

#[test]
fn a_match_fades_into_its_light_and_bakes_again_for_a_new_arena() {
    let mut presenter = Presenter::default();
    for glow in [[9.0, 0.0, 0.0], [0.0, 9.0, 0.0]] {
        let setting = scenario(&Level::lava_hall().painted("Lava", [0.1; 3], glow)).setting();
        presenter
            .scene
            .get_or_insert_with(|| Scene::new(setting.clone()))
            .setting = setting.clone();
        loop {
            presenter.bake_behind().unwrap();
            let ambience = &mut presenter.scene.as_mut().unwrap().ambience;
            if let Some(baked) = ambience
                .now
                .as_ref()
                .filter(|baked| baked.is_finished && !ambience.is_steady())
            {
                assert_eq!(
                    super::mean_light(baked, [-8.0, 2.0, 0.0]).max_position(),
                    glam::Vec3::from(glow).max_position()
                );
                break ambience.advance(1.0);
            }
            ambience.advance(1.0);
            std::thread::sleep(crate::harness::seconds(0.01));
        }
    }
}

#[test]
fn a_wrong_list_of_points_is_refused_by_name() {
    let points = tempfile::NamedTempFile::with_suffix(".json").unwrap();
    fs::write(&points, "[[1, 2]]").unwrap();
    Program::run(&format!(
        "treadfall bake desert --sample {}",
        points.path().display()
    ))
    .assert_failed_with(&[".json as a list of [x, y, z]", "line 1"]);
}
