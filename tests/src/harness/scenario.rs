//! Describes a match to test.

use std::sync::Arc;

use bytes::Bytes;
use treadfall_server::bot::Skill;
use treadfall_server::{Match, Setup};
use treadfall_shared::content::{Definitions, Map, Mods, Package};
use treadfall_shared::sim::Setting;

use super::{Conditions, Game, Level, seconds};

const DESERT: &str = include_str!("../../../maps/desert/map.toml");

pub struct Scenario {
    pub setup: Setup,
    /// The text of the desert's manifest, as the test has changed it.
    desert: String,
    clients: usize,
    link: Conditions,
}

impl Scenario {
    /// A match of `mode` on the desert, with nobody in it.
    pub fn new(mode: &str) -> Self {
        let (mods, skill) = (Mods::base(), Skill::Normal);
        let definitions = Arc::new(Definitions::load(&mods).unwrap());
        let map = Arc::new(Map::load("desert", &definitions).unwrap());
        let setup = Setup {
            map,
            origin: None,
            mods,
            definitions,
            mode: mode.into(),
            bots: 0,
            skill,
            max_players: 256,
            seed: 1,
        };
        Self {
            setup,
            desert: DESERT.into(),
            clients: 0,
            link: Conditions::default(),
        }
    }

    /// A match whose mode is `script`.
    pub fn scripted(script: &str) -> Self {
        Self::new("test").with_file("modes/test.luau", script)
    }

    /// Level ground and no rules: the test places the tanks.
    pub fn firing_range() -> Self {
        Self::scripted("return {}").flat()
    }

    pub fn flat(self) -> Self {
        self.set("hill_height", "0")
            .set("dune_height", "0")
            .set("foxhole_depth", "0")
    }

    /// Changes one key of the desert's manifest.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        let changed = |line: &str| {
            if line.starts_with(&format!("{key} =")) {
                format!("{key} = {value}\n")
            } else {
                format!("{line}\n")
            }
        };
        self.desert = self.desert.lines().map(changed).collect();
        let manifest = Bytes::from(self.desert.clone());
        self.map_of([("map.toml", manifest)])
    }

    pub fn map_of<'a>(mut self, files: impl IntoIterator<Item = (&'a str, Bytes)>) -> Self {
        let package = Package::in_memory("test-map", files).unwrap();
        self.setup.map = Arc::new(Map::read(&package, &self.setup.definitions).unwrap());
        self
    }

    pub fn on(self, level: &Level) -> Self {
        self.map_of(level.files())
    }

    /// Stacks a mod that has this one file.
    pub fn with_file(self, path: &str, text: &str) -> Self {
        self.try_with_file(path, text).unwrap()
    }

    pub fn try_with_file(mut self, path: &str, text: &str) -> Result<Self, String> {
        let files = [("mod.toml", "name = 'Test'"), (path, text)]
            .map(|(path, text)| (path, text.to_owned().into()));
        self.setup
            .mods
            .stack(&Package::in_memory("test-mod", files).unwrap())
            .unwrap();
        self.setup.definitions = Definitions::load(&self.setup.mods)
            .map_err(|error| format!("{error:#}"))?
            .into();
        Ok(self)
    }

    pub fn setting(&self) -> Setting {
        Setting::new(&self.setup.map, &self.setup.definitions, self.setup.seed, 2)
    }

    pub fn bots(mut self, bots: usize) -> Self {
        self.setup.bots = bots;
        self
    }

    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// Clients with one seat each, who are there from the start.
    pub fn players(self, clients: usize) -> Self {
        Self { clients, ..self }
    }

    pub fn link(self, link: Conditions) -> Self {
        Self { link, ..self }
    }

    /// Starts the match, and plays until every client has its clock.
    pub fn start(self) -> Game {
        let seed = self.setup.seed;
        let mut game = Game::new(Match::new(self.setup).unwrap(), self.link, seed);
        for number in 0..self.clients {
            game.join(&[&format!("Player {number}")]);
        }
        game.run(seconds(0.5) + self.link.round_trip * 8);
        game.run_until(seconds(10.0), |game| {
            game.clients
                .iter()
                .all(|client| client.session.world().is_some())
        });
        game
    }
}
