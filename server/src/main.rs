//! The `treadfall-server` command.

use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, Subcommand, value_parser};
use treadfall_server::{Match, MatchArgs, command, host};
use treadfall_shared::home::Home;
use treadfall_shared::link::Identity;
use treadfall_shared::protocol::MAX_PLAYERS;

/// Hosts a Treadfall match.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  treadfall-server                            A deathmatch on UDP port 27876
  treadfall-server --mode duel                A duel; further players queue for the winner
  treadfall-server --bots 6 --bind [::]:4000  Six bots besides the players, on another port"
)]
struct Cli {
    /// Where to listen [default: port 27876 on every interface]
    #[arg(long, value_name = "IP:PORT")]
    bind: Option<SocketAddr>,
    /// The most people at once, not counting bots
    #[arg(long, value_name = "N", default_value_t = 32)]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_PLAYERS as i64))]
    max_players: u16,
    /// Stop after listening for this long
    #[arg(long, value_name = "S", value_parser = command::seconds)]
    seconds: Option<Duration>,
    /// Print the match's figures as one JSON object at the end
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    game: MatchArgs,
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
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    command::run(|| match &cli.command {
        Some(Command::Simulate { seconds, game }) => command::print(
            &host::simulate(Match::new(game.closed(0)?)?, *seconds),
            cli.json,
        ),
        None => serve(&cli),
    })
}

fn serve(cli: &Cli) -> Result<()> {
    let setup = cli.game.open(cli.max_players.into())?;
    let server = host::Dedicated::listen(setup, cli.bind, &Identity::lasting(&Home::locate()?)?)?;
    let summary = server.stop_on(command::stop_flag()?).run(cli.seconds);
    if cli.json {
        command::print(&summary, true)
    } else {
        Ok(())
    }
}
