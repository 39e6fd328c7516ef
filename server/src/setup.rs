//! What a match is made from, and the flags that choose it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use treadfall_shared::content::{Definitions, Map, Mods, Source, Watch};
use treadfall_shared::home::Home;
use treadfall_shared::protocol::MAX_PLAYERS;

use crate::bot::Skill;

#[derive(Clone)]
pub struct Setup {
    pub map: Arc<Map>,
    /// Where the map came from, and the files to watch for a save.
    pub origin: Option<(Source, Watch)>,
    pub mods: Mods,
    pub definitions: Arc<Definitions>,
    pub mode: String,
    pub bots: usize,
    pub skill: Skill,
    /// The most people at once. Bots are besides these.
    pub max_players: usize,
    pub seed: u64,
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Match")]
pub struct MatchArgs {
    /// A built-in or installed map, a folder, a zip, or a .glb, .gltf or .obj file [default: desert]
    #[arg(long, value_name = "NAME|PATH")]
    pub map: Option<String>,
    /// The rules [default: duel for two tanks, deathmatch for more or on a dedicated server]
    #[arg(long, value_name = "NAME")]
    pub mode: Option<String>,
    /// A folder with a mod.toml; repeat it to stack mods, the last on top
    #[arg(long = "mod", value_name = "NAME|PATH")]
    pub mods: Vec<String>,
    /// Bots besides the players [default: enough for two tanks; none on a dedicated server]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PLAYERS as i64))]
    pub bots: Option<u16>,
    /// How well the bots fight
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub skill: Skill,
    /// Decides the arena, the crates and the bots' choices [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl MatchArgs {
    /// A match for exactly `players` people.
    pub fn closed(&self, players: usize) -> Result<Setup> {
        let bots = self
            .bots
            .map_or(2_usize.saturating_sub(players), usize::from);
        ensure!(
            bots + players <= MAX_PLAYERS,
            "{bots} bots and {players} players are more than the {MAX_PLAYERS} that a match holds"
        );
        self.load(
            if bots + players <= 2 {
                "duel"
            } else {
                "deathmatch"
            },
            bots,
            players,
        )
    }

    /// A match that up to `max_players` people come to and leave.
    pub fn open(&self, max_players: usize) -> Result<Setup> {
        self.load("deathmatch", self.bots.unwrap_or(0).into(), max_players)
    }

    fn load(&self, usual_mode: &str, bots: usize, max_players: usize) -> Result<Setup> {
        let source = Source {
            wanted: self.map.as_deref().unwrap_or("desert").into(),
            home: Home::locate().ok(),
        };
        let (mods, mut watch) = (
            Mods::load(&self.mods, source.home.as_ref())?,
            Watch::default(),
        );
        let definitions = Arc::new(Definitions::load(&mods)?);
        let map = Arc::new(source.load(&definitions, &mut watch)?);
        Ok(Setup {
            map,
            origin: Some((source, watch)),
            mods,
            definitions,
            skill: self.skill,
            mode: self.mode.as_deref().unwrap_or(usual_mode).to_owned(),
            bots,
            max_players,
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        })
    }
}
