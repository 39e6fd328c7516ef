//! A user's map reaching its players: on joining, and again when it is saved.

use bytes::Bytes;
use tempfile::TempDir;
use treadfall::app::DownloadCache;
use treadfall::session::Session;
use treadfall_server::Content;
use treadfall_shared::content::{FileHash, Map, Mods, Package};
use treadfall_shared::home::Home;
use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{ArenaPlan, Notice, Request};

use crate::harness::{Conditions, Game, Level, Scenario, seconds};

/// About 1.5 MB.
fn large(name: &str) -> Level {
    let mut level = Level::floor(120.0).with_manifest(&format!("name = '{name}'"));
    level.view(&vec![name.len() as u8; 1_500_000]);
    level
}

fn hosting(level: &Level) -> Game {
    let link = Conditions {
        round_trip: seconds(0.05),
        ..Conditions::default()
    };
    Scenario::new("deathmatch").on(level).link(link).start()
}

/// Joins with the cache in `home`, and returns the bytes that it took to get in.
fn visit(game: &mut Game, home: &TempDir) -> u64 {
    let client = game.join_with(
        &["Guest"],
        Box::new(DownloadCache::new(&Home::at(home.path()))),
    );
    game.run_until(seconds(10.0), |game| {
        game.clients[client].session.world().is_some()
    });
    game.clients[client].session.report().downloaded_bytes
}

fn cached(home: &TempDir) -> Vec<std::path::PathBuf> {
    std::fs::read_dir(home.path().join("cache/files-1"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

fn size(level: &Level) -> u64 {
    level
        .files()
        .iter()
        .map(|(_, bytes)| bytes.len() as u64)
        .sum()
}

fn save(game: &mut Game, level: &Level) {
    game.server
        .reload(Content::new(Mods::base(), |definitions| {
            Map::read(&Package::in_memory("test-map", level.files())?, definitions)
        }));
}

#[test]
fn a_map_is_downloaded_once_and_one_changed_file_is_one_file_downloaded() {
    let home = tempfile::tempdir().unwrap();
    let level = large("One");
    assert_eq!(
        [(); 2].map(|()| visit(&mut hosting(&level), &home)),
        [size(&level), 0]
    );
    assert_eq!(
        visit(&mut hosting(&large("Two")), &home),
        "name = 'Two'".len() as u64
    );
    assert_eq!(visit(&mut Scenario::new("duel").start(), &home), 0);
}

#[test]
fn the_match_runs_undisturbed_while_others_download_and_they_have_no_tank_until_done() {
    let mut game = hosting(&large("One"));
    visit(&mut game, &tempfile::tempdir().unwrap());
    game.autopilots();
    game.run(seconds(1.0));
    let before = game.clients[0].session.report().snapshots;
    let guests = [(); 4].map(|()| game.join(&["Guest"]));
    game.run(seconds(0.4));
    let progress = game.clients[guests[0]].session.download().unwrap();
    assert!(
        progress.done > 0 && progress.done < progress.total && game.stage().sim.tanks().len() == 1
    );
    game.run(seconds(3.6));
    let report = game.clients[0].session.report();
    assert!(
        report.late_input_ratio == 0.0
            && report.snapshots - before >= 119
            && game.stage().sim.tanks().len() == 5
    );
}

#[test]
fn a_download_resumes_after_it_is_cancelled_and_after_the_link_breaks() {
    let home = tempfile::tempdir().unwrap();
    let level = large("One");
    let mut game = hosting(&level);
    let fetch_some = |game: &mut Game, client: usize, bytes| {
        game.run_until(seconds(5.0), |game| {
            game.clients[client].session.report().downloaded_bytes > bytes
        });
    };
    game.join_with(
        &["Guest"],
        Box::new(DownloadCache::new(&Home::at(home.path()))),
    );
    fetch_some(&mut game, 0, 400_000);
    game.break_link(0);
    game.reconnect(0);
    fetch_some(&mut game, 0, 800_000);
    game.leave(0);
    game.run(seconds(0.5));
    let first = game.clients[0].session.report().downloaded_bytes;
    assert!(first < 1_100_000 && game.stage().sim.tanks().is_empty());
    assert_eq!(first + visit(&mut game, &home), size(&level));
}

#[test]
fn a_damaged_cache_is_downloaded_again() {
    let home = tempfile::tempdir().unwrap();
    let level = large("One");
    visit(&mut hosting(&level), &home);
    for path in cached(&home) {
        std::fs::write(path, [7; 40_000]).unwrap();
    }
    assert!(visit(&mut hosting(&level), &home) >= size(&level));
    assert_eq!(visit(&mut hosting(&level), &home), 0);
}

#[test]
fn the_cache_keeps_within_its_limit() {
    let home = tempfile::tempdir().unwrap();
    for name in ["A", "BB", "CCC", "DDDD"] {
        let mut game = hosting(&large(name));
        let cache = DownloadCache::with_limit(&Home::at(home.path()), 3_500_000);
        game.join_with(&["Guest"], Box::new(cache));
        game.run_until(seconds(10.0), |game| {
            game.clients[0].session.world().is_some()
        });
    }
    let total: u64 = cached(&home)
        .iter()
        .map(|path| path.metadata().unwrap().len())
        .sum();
    assert!((3_000_000..=3_500_000).contains(&total), "{total}");
}

#[test]
fn a_server_sends_nothing_but_its_map_and_drops_a_greedy_client() {
    let mut game = hosting(&Level::floor(100.0));
    visit(&mut game, &tempfile::tempdir().unwrap());
    let before = game.clients[0].session.report().downloaded_bytes;
    for (copies, is_dropped) in [(1, false), (100, true)] {
        let request = Packet::Control(
            Request::Chunk {
                file: FileHash::of(b"other"),
                offset: u64::MAX,
            }
            .encode(),
        );
        let mut extra = vec![request; copies];
        game.clients[0].tamper = Box::new(move |packet| extra.drain(..).chain([packet]).collect());
        game.run(seconds(1.0));
        assert_eq!(game.clients[0].ended.is_some(), is_dropped);
    }
    assert_eq!(game.clients[0].session.report().downloaded_bytes, before);
}

#[test]
fn a_client_refuses_a_bad_listing_a_wrong_file_and_a_broken_map() {
    let setup = Scenario::new("duel").on(&Level::floor(100.0)).setup;
    let offer = |path: &str, size: u64, sent: &'static [u8]| {
        let mut listing = setup.content.map.listing.clone();
        let file = FileHash::of(b"glTF");
        listing.files = vec![treadfall_shared::content::ListedFile {
            path: path.into(),
            hash: file,
            size,
        }];
        let plan = ArenaPlan {
            definitions: (*setup.content.definitions).clone(),
            listing,
            seed: 0,
            tanks: 2,
        };
        let mut session = Session::new(treadfall::app::hello(1, None, None), Box::new(()));
        let notices = [
            Notice::Arena(plan.into()),
            Notice::Chunk {
                file,
                offset: 0,
                bytes: Bytes::from(sent),
            },
        ];
        let outcome = notices
            .iter()
            .try_for_each(|notice| session.receive(seconds(0.0), Packet::Control(notice.encode())));
        format!("{:#}", outcome.and_then(|()| session.load()).unwrap_err())
    };
    assert!(offer("../../.bashrc", 4, b"glTF").contains("leaves the package"));
    assert!(offer("level.glb", 1 << 40, b"glTF").contains("larger than 512 MiB"));
    assert!(offer("level.glb", 4, b"evil").contains("level.glb does not match its hash"));
    assert!(offer("level.glb", 4, b"glTF and more").contains("larger than the server said"));
    assert!(offer("level.glb", 4, b"glTF").contains("level.glb: it is cut short"));
}

#[test]
fn a_save_reaches_every_player_keeps_the_match_and_frees_a_tank_that_it_buries() {
    let mut game = Scenario::new("deathmatch")
        .on(&Level::floor(120.0))
        .players(2)
        .start();
    game.line_up(&[[-30.0, 0.0], [30.0, 0.0]]);
    game.stage().set_score(game.player(0), 3).unwrap();
    let kept = game.tank(0).unwrap();
    save(
        &mut game,
        &Level::floor(120.0).block("New", "Stone", [30.0, 3.0, 0.0], [12.0, 6.0, 12.0]),
    );
    game.run(seconds(0.5));
    assert!([0, 1].iter().all(|&client| {
        game.seen_by(client)
            .sight()
            .setting
            .arena
            .map()
            .model
            .triangles()
            == 24
    }));
    assert!(game.tank(0).unwrap().id == kept.id && game.score_seen_by(1, 0) == 3);
    assert!(
        game.tank(1)
            .unwrap()
            .motion
            .position
            .distance(glam::Vec3::X * 30.0)
            > 8.0
    );
}

#[test]
fn a_broken_save_shows_its_error_and_keeps_the_last_good_map() {
    let mut game = Scenario::new("deathmatch")
        .on(&Level::floor(120.0))
        .players(1)
        .start();
    save(&mut game, &Level::floor(120.0).with_manifest("scael = 1"));
    save(&mut game, &Level::floor(2.0));
    game.run(seconds(3.0));
    assert!(
        game.was_told(0, "map.toml, line 1: unknown key")
            && !game.was_told(0, "test-map/")
            && game.was_told(0, "no floor")
    );
    assert!(
        game.tank(0).is_some()
            && game.seen_by(0).sight().setting.arena.playable().size().x == 120.0
    );
}
