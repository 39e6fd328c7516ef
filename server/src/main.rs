//! The `treadfall-server` command.

use std::io::Write;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand};
use treadfall_server::command::{self, Completions, LogFormat};
use treadfall_server::host::{self, Agones, Config, Dedicated, Flags};
use treadfall_server::{Match, MatchArgs, directory};
use treadfall_shared::home::Home;
use treadfall_shared::link::{Address, Identity};

/// Hosts a Treadfall match. Type `help` while it runs, for its console's commands.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  treadfall-server                              A deathmatch for the LAN, on UDP port 27876
  treadfall-server --online --password tulip    The same for friends, through your router
  treadfall-server --fill 8 --bind [::]:4000    Eight tanks whenever anybody plays, on another port
  treadfall-server config > server.toml && treadfall-server --config server.toml"
)]
struct Cli {
    /// Stop after listening for this long
    #[arg(long, value_name = "S", value_parser = command::seconds)]
    seconds: Option<Duration>,
    /// Print the match's figures as one JSON object at the end
    #[arg(long, global = true)]
    json: bool,
    /// Report to Agones's sidecar, and stop when the players have gone
    #[arg(long)]
    agones: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play bots against each other as fast as possible, with no network
    #[command(after_help = "\
Examples:
  treadfall-server simulate --mode duel --seconds 600 --seed 1 --json
  treadfall-server simulate --bots 256 --seconds 60")]
    Simulate {
        /// How much game time to play
        #[arg(long, value_name = "S", value_parser = command::seconds, default_value = "60")]
        seconds: Duration,
        #[command(flatten)]
        game: MatchArgs,
    },
    /// Send one of the console's commands to a server that has authorised your key
    #[command(after_help = format!("Commands:\n{}\n\nExamples:
  treadfall-server admin status
  treadfall-server admin --server tanks.example.org map glacier tankball", host::help()))]
    Admin {
        #[arg(long, value_name = "ADDRESS|INVITE", default_value = "localhost")]
        server: String,
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<String>,
    },
    /// Print the key that you are known by, as a player and as an admin
    #[command(after_help = "Example:\n  treadfall-server --admin $(treadfall-server key)")]
    Key,
    /// Print a server.toml that explains every setting
    #[command(after_help = "Example:\n  treadfall-server config > server.toml")]
    Config,
    /// List the servers that ask for it, and introduce players to them through routers
    #[command(after_help = "\
Examples:
  treadfall-server directory
  treadfall-server --directory directory.example.org --listed    On each server")]
    Directory {
        /// Where to listen [default: port 27877 on every interface]
        #[arg(long, value_name = "IP:PORT")]
        bind: Option<SocketAddr>,
    },
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(treadfall-server completions bash)")]
    Completions(Completions),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let Some(chosen) = &cli.command else {
        let read = Home::locate().and_then(|home| Ok((cli.flags.config(&home)?, home)));
        let format = read
            .as_ref()
            .map(|(config, _)| config.log_format)
            .unwrap_or_default();
        return command::run(format, || {
            read.and_then(|(config, home)| serve(&cli, config, home))
        });
    };
    let say = |text: &str| Ok(writeln!(std::io::stdout(), "{}", text.trim_end())?);
    command::run(LogFormat::Text, || match chosen {
        Command::Simulate { seconds, game } => command::print(
            &host::simulate(Match::new(game.closed(0)?)?, *seconds),
            cli.json,
        ),
        Command::Admin { server, command } => say(&host::administer(
            &Address::resolve(server)?,
            &Home::locate()?,
            &command.join(" "),
        )?),
        Command::Key => say(&Identity::of_player(&Home::locate()?)?
            .fingerprint()?
            .to_string()),
        Command::Completions(args) => args.print::<Cli>(),
        Command::Config => say(Config::EXAMPLE),
        Command::Directory { bind } => directory::run(*bind, &*command::stop_flag()?),
    })
}

fn serve(cli: &Cli, config: Config, home: Home) -> Result<()> {
    let metrics = config.metrics;
    let mut server = Dedicated::open(config, cli.flags.clone(), home)?;
    server.stop = command::stop_flag()?;
    server.console = Some(host::read_console());
    metrics
        .map(|address| server.pulse.clone().serve(address))
        .transpose()?;
    let agones = cli
        .agones
        .then(|| Agones::start(server.pulse.clone(), server.stop.clone()))
        .transpose()?;
    let summary = server.run(cli.seconds, drop);
    agones.into_iter().for_each(Agones::shut_down);
    if cli.json {
        command::print(&summary, true)
    } else {
        Ok(())
    }
}
