//! What a match is made from, and the flags that choose it.

use anyhow::{Result, ensure};
use treadfall_shared::content::{Map, Mods};
use treadfall_shared::protocol::MAX_PLAYERS;

#[derive(Clone)]
pub struct Setup {
    pub map: Map,
    pub mods: Mods,
    pub mode: String,
    pub bots: usize,
    /// The most people at once. Bots are besides these.
    pub max_players: usize,
    pub seed: u64,
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Match")]
pub struct MatchArgs {
    /// A built-in map, or a folder with a map.toml [default: desert]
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
        Ok(Setup {
            map: Map::load(self.map.as_deref().unwrap_or("desert"))?,
            mods: Mods::load(&self.mods)?,
            mode: self.mode.as_deref().unwrap_or(usual_mode).to_owned(),
            bots,
            max_players,
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        })
    }
}
