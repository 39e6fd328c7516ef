//! What a match is made from, and the flags that choose it.

use anyhow::{Result, ensure};
use treadfall_shared::content::{Source, Watch};
use treadfall_shared::home::Home;
use treadfall_shared::protocol::MAX_PLAYERS;

use crate::bot::Skill;
use crate::{Content, Origin};

#[derive(Clone)]
pub struct Setup {
    pub content: Content,
    /// Where that came from, and the files to watch for a save.
    pub origin: Option<(Origin, Watch)>,
    pub mode: String,
    /// The mode's options that the host has set: names, and values as they were typed.
    pub options: Vec<(String, String)>,
    pub bots: usize,
    pub skill: Skill,
    /// The most people at once. Bots are besides these.
    pub max_players: usize,
    /// Whether the mode starts only once somebody has joined, so that a host is there from the first.
    pub awaits_people: bool,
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
    /// Sets one of the mode's options; repeat it for more
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    pub options: Vec<(String, String)>,
    /// A built-in or installed mod, a folder or a zip; repeat it to stack mods, the last on top
    #[arg(long = "mod", value_name = "NAME|PATH")]
    pub mods: Vec<String>,
    /// Bots besides the players [default: enough for two tanks; none on a dedicated server]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_PLAYERS as i64))]
    pub bots: Option<u16>,
    /// How well the bots fight [default: normal]
    #[arg(long, value_enum, ignore_case = true)]
    pub skill: Option<Skill>,
    /// Decides the arena, the crates and the bots' choices [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Where installed maps and mods are, if not in the usual place.
    #[arg(skip)]
    pub home: Option<Home>,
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
            home: self.home.clone().or_else(|| Home::locate().ok()),
        };
        let origin = Origin {
            map: source,
            mods: self.mods.clone(),
        };
        let mut watch = Watch::default();
        Ok(Setup {
            content: origin.load(&mut watch)?,
            origin: Some((origin, watch)),
            options: self.options.clone(),
            skill: self.skill.unwrap_or_default(),
            mode: self.mode.as_deref().unwrap_or(usual_mode).to_owned(),
            bots,
            max_players,
            awaits_people: false,
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        })
    }
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text
        .split_once('=')
        .ok_or("give a name and a value, such as points=5")?;
    Ok((name.trim().to_lowercase(), value.trim().to_owned()))
}
