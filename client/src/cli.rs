//! The `treadfall` command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};
use glam::{UVec2, Vec3};
use treadfall::render::{GraphicsFlags, Inspection};
use treadfall_server::MatchArgs;
use treadfall_server::command::{Completions, seconds};

/// A multiplayer tank arena. With no command, it opens on the main menu.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  treadfall                      The main menu
  treadfall play --players 2     A duel in split-screen
  treadfall join 192.168.1.20    Join a treadfall-server"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a match on this machine
    #[command(after_help = "\
Examples:
  treadfall play --players 2             Two players share the screen and the keyboard
  treadfall play --bots 7                A deathmatch against seven bots
  treadfall play --map glacier --mode tankball --bots 3 --tank heavy
  treadfall play --mod my-mod --mode hill --option seconds=90 --bots 3")]
    Play(Play),
    /// Join a server
    #[command(after_help = "\
Examples:
  treadfall join tanks.example.org --name Ada
  treadfall join 192.168.1.20:4000 --players 2
  treadfall join localhost --headless --autopilot --seconds 30 --json")]
    Join(Join),
    /// List the servers on the LAN, and those in a directory
    #[command(after_help = "\
Examples:
  treadfall servers
  treadfall servers --directory directory.example.org --json")]
    Servers(Servers),
    /// Draw one picture of a match, with no display
    #[command(after_help = "\
Examples:
  treadfall screenshot duel.png --players 2 --after 12 --seed 1
  treadfall screenshot arena.png --camera=0,120,-150 --look-at=0,0,0")]
    Screenshot(Screenshot),
    /// Time whole frames of a match that autopilots play, with no display
    #[command(after_help = "\
Examples:
  treadfall bench --map foundry --bots 7 --json
  treadfall bench --players 4 --size 1920x1080 --quality medium")]
    Bench(Bench),
    /// Write a small working package to start from
    #[command(after_help = "\
Examples:
  treadfall new map my-map && treadfall play --map my-map --bots 3
  treadfall new mod race && treadfall play --mod race --mode race --bots 3")]
    New {
        kind: Template,
        /// A folder that is new or empty
        path: PathBuf,
    },
    /// Load a map, a model or a mod, and say how it was read and what is wrong with it
    #[command(after_help = "\
Examples:
  treadfall check arena.glb
  treadfall check my-map --json
  treadfall check my-mod --map glacier")]
    Check(Check),
    /// Bake a map's light into the cache, as the game otherwise does while you play
    #[command(after_help = "\
Examples:
  treadfall bake my-map
  treadfall bake arena.glb --threads 1 --no-cache --sample points.json --json")]
    Bake(Bake),
    /// Load-test a server with many connections that drive and fire
    #[command(after_help = "\
Examples:
  treadfall swarm localhost --clients 256 --seconds 30 --json")]
    Swarm(Swarm),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(treadfall completions bash)")]
    Completions(Completions),
}

#[derive(Clone, clap::ValueEnum)]
pub(crate) enum Template {
    Map,
    Mod,
}

#[derive(Args)]
pub(crate) struct Check {
    #[arg(value_name = "NAME|PATH")]
    pub(crate) package: String,
    /// For a mod: the map to try its modes on [default: desert]
    #[arg(long, value_name = "NAME|PATH")]
    pub(crate) map: Option<String>,
    /// A mod to stack first, such as one that defines a map's surfaces
    #[arg(long = "mod", value_name = "NAME|PATH")]
    pub(crate) mods: Vec<String>,
    /// Print the findings as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Bake {
    #[arg(value_name = "NAME|PATH")]
    pub(crate) map: String,
    /// A mod that defines surfaces which the map uses
    #[arg(long = "mod", value_name = "NAME|PATH")]
    pub(crate) mods: Vec<String>,
    /// For generated terrain
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
    pub(crate) threads: Option<u16>,
    /// Neither read the cache nor write it
    #[arg(long)]
    pub(crate) no_cache: bool,
    /// Print the light at each [x, y, z] in this list, for surfaces that face +X, -X, +Y, -Y, +Z and -Z
    #[arg(long, value_name = "POINTS.json")]
    pub(crate) sample: Option<PathBuf>,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Play {
    /// People at this machine
    #[arg(long, value_name = "1-4", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4))]
    pub(crate) players: u8,
    #[command(flatten)]
    pub(crate) graphics: GraphicsFlags,
    /// The kind of tank to drive, where the mode allows a choice: light, standard, heavy, or a mod's
    #[arg(long, value_name = "KIND")]
    pub(crate) tank: Option<String>,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Args)]
pub(crate) struct Servers {
    /// [default: the one in the settings, if any]
    #[arg(long, value_name = "ADDRESS")]
    pub(crate) directory: Option<String>,
    /// How long to look for
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "1.8")]
    pub(crate) seconds: Duration,
    /// Print them as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Join {
    /// An invite, or a host name or IP address, with :PORT if that is not 27876
    #[arg(value_name = "ADDRESS|INVITE")]
    pub(crate) address: String,
    #[arg(long, env = "TREADFALL_PASSWORD", hide_env_values = true)]
    pub(crate) password: Option<String>,
    /// Watch, and take no seat
    #[arg(long, conflicts_with_all = ["players", "autopilot"])]
    pub(crate) spectate: bool,
    /// People at this machine
    #[arg(long, value_name = "1-4", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4))]
    pub(crate) players: u8,
    /// What the others see you as
    #[arg(long)]
    pub(crate) name: Option<String>,
    #[command(flatten)]
    pub(crate) graphics: GraphicsFlags,
    /// The kind of tank to drive, where the mode allows a choice: light, standard, heavy, or a mod's
    #[arg(long, value_name = "KIND")]
    pub(crate) tank: Option<String>,
    /// A mod whose models, textures and materials you alone see; repeat it to stack more
    #[arg(long = "mod", value_name = "NAME|PATH")]
    pub(crate) mods: Vec<String>,
    /// Let a bot drive
    #[arg(long)]
    pub(crate) autopilot: bool,
    /// Open no window
    #[arg(long)]
    pub(crate) headless: bool,
    /// Leave after playing for this long
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub(crate) seconds: Option<Duration>,
    /// Print the session's figures as one JSON object at the end
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Screenshot {
    #[arg(value_name = "OUT.png")]
    pub(crate) path: PathBuf,
    /// Seats, each with an autopilot and a share of the picture [default: 1]
    #[arg(long, value_name = "1-4", value_parser = value_parser!(u8).range(1..=4))]
    pub(crate) players: Option<u8>,
    /// The kind of tank to drive, where the mode allows a choice: light, standard, heavy, or a mod's
    #[arg(long, value_name = "KIND")]
    pub(crate) tank: Option<String>,
    /// How much of the match to play first
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "8")]
    pub(crate) after: Duration,
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub(crate) size: UVec2,
    #[command(flatten)]
    pub(crate) graphics: GraphicsFlags,
    /// Show one part of the map alone, from its first start unless --camera, --players or --bots is given
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) view: Inspection,
    /// A free view from here, with no HUD, and no tanks unless --players or --bots is given
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub(crate) camera: Option<Vec3>,
    /// What the free view faces [default: the origin]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "camera")]
    pub(crate) look_at: Option<Vec3>,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Args)]
pub(crate) struct Bench {
    /// Seats, each with an autopilot and a share of the picture
    #[arg(long, value_name = "1-4", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4))]
    pub(crate) players: u8,
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(crate) frames: u32,
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub(crate) size: UVec2,
    #[command(flatten)]
    pub(crate) graphics: GraphicsFlags,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) game: MatchArgs,
}

#[derive(Args)]
pub(crate) struct Swarm {
    /// A host name or IP address, with :PORT if that is not 27876
    pub(crate) address: String,
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(1..=512))]
    pub(crate) clients: u16,
    /// How long to play once they are all in
    #[arg(long, value_name = "S", value_parser = seconds, default_value = "30")]
    pub(crate) seconds: Duration,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (16..=8192).contains(side))
    };
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(UVec2::from)
        .ok_or("give a width and a height from 16 to 8192, such as 1280x720")
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let numbers = text
        .split(',')
        .map(|part| part.trim().parse::<f32>().ok().filter(|x| x.abs() < 1e5));
    let numbers = numbers
        .collect::<Option<Vec<_>>>()
        .and_then(|numbers| numbers.try_into().ok());
    numbers
        .map(Vec3::from_array)
        .ok_or("give three numbers of metres, such as 0,40,-90")
}
