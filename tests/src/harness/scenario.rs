//! Describes a match to test.

use treadfall_server::{Match, Setup};
use treadfall_shared::content::{Map, Mods, Package};

use super::{Conditions, Game, seconds};

pub struct Scenario {
    pub setup: Setup,
    clients: usize,
    link: Conditions,
}

impl Scenario {
    /// A match of `mode` on the desert, with nobody in it.
    pub fn new(mode: &str) -> Self {
        let (map, mods) = (Map::load("desert").unwrap(), Mods::load(&[]).unwrap());
        let setup = Setup {
            map,
            mods,
            mode: mode.into(),
            bots: 0,
            max_players: 256,
            seed: 1,
        };
        Self {
            setup,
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

    pub fn flat(mut self) -> Self {
        let terrain = &mut self.setup.map.terrain;
        (
            terrain.hill_height,
            terrain.dune_height,
            terrain.foxhole_depth,
        ) = (0.0, 0.0, 0.0);
        self
    }

    /// Stacks a mod that has this one file.
    pub fn with_file(mut self, path: &str, text: &str) -> Self {
        let mut package = Package::empty("test-mod");
        package.add("mod.toml", &b"name = 'Test'"[..]).unwrap();
        package.add(path, text.as_bytes().to_vec()).unwrap();
        self.setup.mods.stack(package).unwrap();
        self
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
        game.run(seconds(0.5) + self.link.round_trip * 5);
        game
    }
}
