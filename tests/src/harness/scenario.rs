//! Describes a match to test.

use bytes::Bytes;
use treadfall::app::{Local, Presenter, hello};
use treadfall::scene::Scene;
use treadfall_server::bot::Skill;
use treadfall_server::{Content, Match, Setup};
use treadfall_shared::content::{Definitions, Map, Mods, Package};
use treadfall_shared::sim::{Controls, Setting, Sight, TICK, TICK_SECONDS, Tank, ticks};

use super::{Conditions, Game, Level, seconds};

const DESERT: &str = include_str!("../../../maps/desert/map.toml");

/// The desert's manifest with nothing strewn on it, and with its picture left as it is lit.
pub fn bare_desert() -> String {
    let is_kept = |table: &&str| {
        !["[[terrain.scatter]]", "[post]", "[fog]"]
            .iter()
            .any(|name| table.starts_with(name))
    };
    let tables: Vec<_> = DESERT.split("\n\n").filter(is_kept).collect();
    tables.join("\n\n").replace("scene = \"desert.glb\"", "")
}

pub struct Scenario {
    pub setup: Setup,
    /// The text of the desert's manifest, as the test has changed it.
    desert: String,
    /// The map's files, unless it is a built-in one.
    files: Vec<(String, Bytes)>,
    built_in: String,
    clients: usize,
    link: Conditions,
}

impl Scenario {
    /// A match of `mode` on the desert, with nobody in it.
    pub fn new(mode: &str) -> Self {
        let content =
            Content::new(Mods::base(), |definitions| Map::load("desert", definitions)).unwrap();
        let setup = Setup {
            content,
            origin: None,
            mode: mode.into(),
            options: Vec::new(),
            bots: 0,
            skill: Skill::Normal,
            max_players: 256,
            awaits_people: false,
            seed: 1,
        };
        Self {
            setup,
            desert: bare_desert(),
            files: Vec::new(),
            built_in: "desert".into(),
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

    /// Changes one key of the bare desert's manifest.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        let changed = |line: &str| {
            if line.starts_with(&format!("{key} =")) {
                format!("{key} = {value}\n")
            } else {
                format!("{line}\n")
            }
        };
        self.desert = self.desert.lines().map(changed).collect();
        self.bare()
    }

    pub fn bare(self) -> Self {
        let manifest = Bytes::from(self.desert.clone());
        self.map_of([("map.toml", manifest)])
    }

    pub fn map_of<'a>(mut self, files: impl IntoIterator<Item = (&'a str, Bytes)>) -> Self {
        self.files = files
            .into_iter()
            .map(|(path, bytes)| (path.into(), bytes))
            .collect();
        self.reread().unwrap()
    }

    pub fn built_in(self, name: &str) -> Self {
        Self {
            built_in: name.into(),
            ..self
        }
        .reread()
        .unwrap()
    }

    pub fn option(mut self, name: &str, value: &str) -> Self {
        self.setup.options.push((name.into(), value.into()));
        self
    }

    pub fn on(self, level: &Level) -> Self {
        self.map_of(level.files())
    }

    /// Stacks a mod that has this one file.
    pub fn with_file(self, path: &str, text: &str) -> Self {
        self.try_with_file(path, text).unwrap()
    }

    pub fn try_with_file(self, path: &str, text: &str) -> Result<Self, String> {
        self.try_with_mod([(path, text.to_owned().into())])
    }

    pub fn try_with_mod<'a>(
        mut self,
        files: impl IntoIterator<Item = (&'a str, Bytes)>,
    ) -> Result<Self, String> {
        let files = files
            .into_iter()
            .chain([("mod.toml", "name = 'Test'".into())]);
        self.setup
            .content
            .mods
            .stack(&Package::in_memory("test-mod", files).unwrap())
            .unwrap();
        self.reread()
    }

    fn reread(mut self) -> Result<Self, String> {
        let files = self
            .files
            .iter()
            .map(|(path, bytes)| (path.as_str(), bytes.clone()));
        let read = |definitions: &Definitions| {
            if self.files.is_empty() {
                Map::load(&self.built_in, definitions)
            } else {
                Map::read(&Package::in_memory("test-map", files)?, definitions)
            }
        };
        self.setup.content = Content::new(self.setup.content.mods.clone(), read)
            .map_err(|error| format!("{error:#}"))?;
        Ok(self)
    }

    pub fn setting(&self) -> Setting {
        self.setup.content.setting(self.setup.seed)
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

    /// What one player, who touches nothing, has on their screen after that long.
    pub fn scene_after(self, seconds: f32) -> Scene {
        let mut local = Local::start(self.setup, hello(1, None, None)).unwrap();
        let mut presenter = Presenter::default();
        for _ in 0..ticks(seconds) {
            local
                .advance(TICK, &mut |_, _: &Tank, _: &Sight| Controls::default())
                .unwrap();
            presenter.observe(&mut local.session, &[], TICK_SECONDS);
        }
        presenter.scene.unwrap()
    }
}
