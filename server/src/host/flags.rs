//! The server's flags, which override its file.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use treadfall_shared::home::{self, Home};
use treadfall_shared::link::Fingerprint;
use treadfall_shared::protocol::MAX_PLAYERS;

use super::config::{Config, set};
use crate::MatchArgs;
use crate::command::LogFormat;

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
