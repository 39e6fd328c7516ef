//! A server's settings, as its file has them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;
use treadfall_shared::content::within;
use treadfall_shared::home::Home;
use treadfall_shared::link::Fingerprint;
use treadfall_shared::protocol::MAX_PLAYERS;

use crate::bot::Skill;
use crate::command::LogFormat;
use crate::{MatchArgs, OptionValue, word};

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
    pub options: BTreeMap<String, OptionValue>,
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
    pub options: BTreeMap<String, OptionValue>,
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
            password: String::new(),
            admins: BTreeSet::new(),
            options: BTreeMap::new(),
            mods: Vec::new(),
            rotation: Vec::new(),
            bots: 0,
            fill: 0,
            skill: Skill::default(),
            seed: None,
            online: false,
            public_address: None,
            directory: None,
            listed: false,
            log_format: LogFormat::default(),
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
                .map(|(name, value)| (name, OptionValue::Words(value))),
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
        let options = usual
            .chain(&turn.options)
            .map(|(name, value)| (name.clone(), value.to_string()));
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
    pub(super) fn settle_paths(&mut self, file: &Path) {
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

    pub(super) fn check(&self) -> Result<()> {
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

pub(super) fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}
