//! What is kept in a user's folder, and what they paste.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use glam::Vec3;
use treadfall::app::{Baking, DownloadCache, LightCache};
use treadfall::session::Shelf;
use treadfall::settings::Settings;
use treadfall_server::host::{Config, Flags};
use treadfall_shared::codec;
use treadfall_shared::content::FileHash;
use treadfall_shared::home::Home;
use treadfall_shared::link::{Identity, Invite, KnownServers, Party};
use treadfall_shared::sim::Setting;

use super::{Target, YARD, parts};
use crate::harness::{Level, Scenario};

const FILES: [&str; 4] = [
    "settings.toml",
    "server.toml",
    "player-key.toml",
    "known-servers.toml",
];

pub(super) const SETTINGS: Target = Target {
    name: "settings",
    seeds: || {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        Settings::default().save(&home).unwrap();
        fs::write(home.path("server.toml"), Config::EXAMPLE).unwrap();
        Identity::of_player(&home).unwrap();
        KnownServers::trust(&home, "tanks", Party::LOCAL.key).unwrap();
        FILES
            .map(|name| parts::join([(name, fs::read(home.path(name)).unwrap())]))
            .into()
    },
    feed: |input| {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        parts::split(input)
            .into_iter()
            .filter(|(name, _)| FILES.contains(name))
            .all(|(name, bytes)| {
                fs::write(home.path(name), bytes).unwrap();
                match name {
                    "settings.toml" => Settings::load(&home).is_ok_and(|settings| {
                        settings.save(&home).unwrap();
                        assert_eq!(Settings::load(&home).unwrap(), settings);
                        true
                    }),
                    "server.toml" => Flags::default().config(&home).is_ok(),
                    "player-key.toml" => Identity::of_player(&home).is_ok(),
                    _ => KnownServers::vet(&home, "tanks", Party::LOCAL.key).is_ok(),
                }
            })
    },
};

pub(super) const INVITE: Target = Target {
    name: "invite",
    seeds: || vec![format!("{}@10.0.0.1,[::1]:9/example.org", Party::LOCAL.key).into()],
    feed: |input| {
        let read = String::from_utf8_lossy(input).parse::<Invite>();
        read.inspect(|invite| assert!(!invite.to_string().contains(char::is_control)))
            .is_ok()
    },
};

/// A map with little light to keep, the name of its file in the cache, and what that holds after its hash.
static LIT: LazyLock<(Setting, PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let level = Level::floor(9.0).with_manifest(
        "light_volumes = [{ min = [-4, 0, -4], max = [4, 8, 4], cells = [2, 2, 2] }]",
    );
    let setting = Scenario::new("duel").on(&level).setting();
    let mut baked = Baking::start(&setting, None, 1).unwrap().finish().unwrap();
    baked.reflections.clear();
    LightCache::new(&Home::at(folder.path())).store(&setting.arena, &baked);
    let file = fs::read_dir(folder.path().join("cache/light"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    (setting, file.file_name().into(), codec::encode(&baked))
});

pub(super) const CACHES: Target = Target {
    name: "caches",
    seeds: || vec![LIT.2.clone()],
    feed: |input| {
        let folder = tempfile::tempdir().unwrap();
        let (setting, name, _) = &*LIT;
        let home = Home::at(folder.path());
        let listed = &YARD.content.map.listing.files[0];
        let mut downloads = DownloadCache::new(&home);
        downloads.expect(listed.size);
        downloads.write(listed, 0, input);
        assert!(input.starts_with(&downloads.read(listed)));

        // With its hash put right, the damage gets as far as the decoder.
        let stamped = [&codec::encode(&FileHash::of(input)), input].concat();
        fs::create_dir_all(home.path("cache/light")).unwrap();
        fs::write(home.path("cache/light").join(name), stamped).unwrap();
        LightCache::new(&home)
            .load(&setting.arena)
            .map(|baked| baked.sample(Vec3::ONE))
            .is_some()
    },
};
