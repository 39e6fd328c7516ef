//! A server's settings: its file, and the flags that override that.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use treadfall_shared::content::within;
use treadfall_shared::home::{self, Home};
use treadfall_shared::link::Fingerprint;
use treadfall_shared::protocol::MAX_PLAYERS;

use crate::bot::Skill;
use crate::command::LogFormat;
use crate::{MatchArgs, word};

/// `server.toml` says what each key is for.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Config {
    pub name: String,
    pub bind: Option<SocketAddr>,
    pub max_players: u16,
    pub password: String,
    pub admins: BTreeSet<Fingerprint>,
    pub votes: bool,
    pub map: String,
    pub mode: String,
    pub options: BTreeMap<String, Typed>,
    pub mods: Vec<String>,
    pub rotation: Vec<Turn>,
    pub bots: u16,
    pub fill: u16,
    #[serde(with = "word")]
    pub skill: Skill,
    #[serde(skip)]
    pub seed: Option<u64>,
    pub lan: bool,
    pub online: bool,
    pub public_address: Option<String>,
    pub directory: Option<String>,
    pub listed: bool,
    #[serde(with = "word")]
    pub log_format: LogFormat,
    pub results: Option<PathBuf>,
    pub metrics: Option<SocketAddr>,
}

/// One match of a rotation.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub map: String,
    /// Without one, it has the server's mode and that mode's options.
    pub mode: Option<String>,
    #[serde(default)]
    pub options: BTreeMap<String, Typed>,
}

/// An option's value.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "an option is a number, true, false or some words in quotes"
)]
pub enum Typed {
    Switch(bool),
    Number(f64),
    Words(String),
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct Flags {
    /// Settings, which other flags override [default: server.toml in the Treadfall folder, if it is there]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// What server browsers call it
    #[arg(long)]
    name: Option<String>,
    /// Where to listen [default: port 27876 on every interface]
    #[arg(long, value_name = "IP:PORT")]
    bind: Option<SocketAddr>,
    /// The most people at once, not counting bots [default: 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_PLAYERS as i64))]
    max_players: Option<u16>,
    /// What players have to give
    #[arg(long, env = "TREADFALL_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// A key that may use `treadfall-server admin`; repeat it for more
    #[arg(long = "admin", value_name = "KEY")]
    admins: Vec<Fingerprint>,
    /// While anybody plays, bots bring the number of tanks up to this
    #[arg(long, value_name = "N")]
    fill: Option<u16>,
    /// Do not announce it on the LAN
    #[arg(long)]
    no_lan: bool,
    /// Ask the router to let players in from the internet
    #[arg(long)]
    online: bool,
    /// A directory that introduces players through routers
    #[arg(long, value_name = "ADDRESS")]
    directory: Option<String>,
    /// Have the directory list it for all to see
    #[arg(long)]
    listed: bool,
    /// [default: text]
    #[arg(long, value_enum, ignore_case = true)]
    log_format: Option<LogFormat>,
    /// Add a line of JSON to this file for each match's result
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Serve /metrics and /health on this loopback address
    #[arg(long, value_name = "IP:PORT")]
    metrics: Option<SocketAddr>,
    #[command(flatten)]
    game: MatchArgs,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            name: "Treadfall".into(),
            max_players: 32,
            votes: true,
            map: "desert".into(),
            mode: "deathmatch".into(),
            lan: true,
            bind: None,
            password: None,
            admins: Vec::new(),
            options: BTreeMap::new(),
            mods: Vec::new(),
            rotation: Vec::new(),
            bots: 0,
            fill: None,
            skill: Skill::default(),
            seed: None,
            online: false,
            public_address: None,
            directory: None,
            listed: false,
            log_format: None,
            results: None,
            metrics: None,
        }
    }
}

impl Config {
    pub const EXAMPLE: &str = include_str!("server.toml");

    /// A map or a mode that is given takes the place of any rotation.
    pub fn take_match(&mut self, args: MatchArgs) {
        if args.map.is_some() || args.mode.is_some() {
            self.rotation.clear();
        }
        if let Some(mode) = args
            .mode
            .filter(|mode| !mode.eq_ignore_ascii_case(&self.mode))
        {
            (self.mode, self.options) = (mode, BTreeMap::new());
        }
        set(&mut self.map, args.map);
        self.options.extend(
            args.options
                .into_iter()
                .map(|(name, value)| (name, Typed::Words(value))),
        );
        set(
            &mut self.mods,
            Some(args.mods).filter(|mods| !mods.is_empty()),
        );
        set(&mut self.bots, args.bots);
        set(&mut self.skill, args.skill);
        self.seed = args.seed;
    }

    pub(super) fn first_turn(&self) -> Turn {
        self.rotation.first().cloned().unwrap_or(Turn {
            map: self.map.clone(),
            mode: None,
            options: BTreeMap::new(),
        })
    }

    pub(super) fn match_for(&self, turn: &Turn, home: &Home) -> MatchArgs {
        let mode = turn
            .mode
            .clone()
            .unwrap_or(self.mode.clone())
            .to_lowercase();
        let usual = self
            .options
            .iter()
            .filter(|_| mode.eq_ignore_ascii_case(&self.mode));
        let options = usual.chain(&turn.options).map(|(name, value)| match value {
            Typed::Switch(is_on) => (name.clone(), is_on.to_string()),
            Typed::Number(number) => (name.clone(), number.to_string()),
            Typed::Words(words) => (name.clone(), words.clone()),
        });
        MatchArgs {
            map: Some(turn.map.clone()),
            options: options.collect(),
            mode: Some(mode),
            mods: self.mods.clone(),
            bots: Some(self.bots),
            skill: Some(self.skill),
            seed: None,
            home: Some(home.clone()),
        }
    }

    /// Paths in a file start from where that file is.
    fn settle_paths(&mut self, file: &Path) {
        let maps = self
            .rotation
            .iter_mut()
            .map(|turn| &mut turn.map)
            .chain([&mut self.map]);
        for wanted in maps
            .chain(&mut self.mods)
            .filter(|wanted| wanted.contains(['/', '\\', '.']))
        {
            *wanted = file
                .with_file_name("")
                .join(wanted.replace('\\', "/"))
                .to_string_lossy()
                .into_owned();
        }
        self.results = self
            .results
            .take()
            .map(|path| file.with_file_name("").join(path));
    }

    fn check(&self) -> Result<()> {
        within("max_players", self.max_players, 1..=MAX_PLAYERS as u16)?;
        within("bots", self.bots, 0..=MAX_PLAYERS as u16)?;
        within("fill", self.fill, 0..=64)?;
        ensure!(!self.name.trim().is_empty(), "`name` is empty");
        ensure!(
            self.password.len() <= 260,
            "`password` is longer than 260 bytes"
        );
        ensure!(
            self.metrics
                .is_none_or(|address| address.ip().is_loopback()),
            "`metrics` must be a loopback address, such as 127.0.0.1:9876"
        );
        ensure!(
            !self.listed || self.directory.is_some(),
            "`listed` needs a `directory` to be listed in"
        );
        Ok(())
    }
}

impl Flags {
    /// Reads the file afresh, and lays the flags over it.
    pub fn config(&self, home: &Home) -> Result<Config> {
        let path = self.config.clone().unwrap_or(home.path("server.toml"));
        let read: Option<Config> = home::read(&path)?;
        ensure!(
            read.is_some() || self.config.is_none(),
            "{} is not there; `treadfall-server config` prints one to start from",
            path.display()
        );
        let blame = read.as_ref().map_or("the flags".into(), |_| {
            format!("{}, or the flags", path.display())
        });
        let mut config = read.unwrap_or_default();
        let flags = self.clone();
        config.settle_paths(&path);
        config.take_match(flags.game);
        set(&mut config.name, flags.name);
        set(&mut config.max_players, flags.max_players);
        set(&mut config.password, flags.password);
        set(&mut config.fill, flags.fill);
        set(&mut config.log_format, flags.log_format);
        config.admins.extend(flags.admins);
        (config.bind, config.metrics) =
            (flags.bind.or(config.bind), flags.metrics.or(config.metrics));
        (config.directory, config.results) = (
            flags.directory.or(config.directory),
            flags.results.or(config.results),
        );
        config.lan &= !flags.no_lan;
        config.online |= flags.online;
        config.listed |= flags.listed;
        config.check().context(blame)?;
        Ok(config)
    }
}

fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}
