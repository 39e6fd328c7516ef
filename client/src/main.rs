//! The `treadfall` command.

mod cli;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use treadfall::app::{
    self, Address, Autopilot, Game, LightCache, Local, Online, Remote, seat_names,
};
use treadfall::scene::Camera;
use treadfall_server::{MatchArgs, Setup, command};

use treadfall_shared::content::Mods;
use treadfall_shared::home::Home;
use treadfall_shared::sim::{Controls, Setting, Sight, Tank};

use self::cli::{Cli, Command};

fn main() -> ExitCode {
    let chosen = Cli::parse()
        .command
        .unwrap_or_else(|| Command::Play(cli::Play::default()));
    command::run(|| match chosen {
        Command::Play(args) => play(&args),
        Command::Join(args) => join(&args),
        Command::Screenshot(args) => screenshot(&args),
        Command::New {
            kind: cli::Template::Map,
            path,
        } => app::new_map(&path),
        Command::Check(args) => check(&args),
        Command::Bake(args) => bake(&args),
        Command::Swarm(args) => {
            let server = Address::resolve(&args.address)?;
            command::print(
                &app::swarm(&server, args.clients.into(), args.seconds)?,
                args.json,
            )
        }
    })
}

fn play(args: &cli::Play) -> Result<()> {
    let players = args.players.into();
    let setup = args.game.closed(players)?;
    let mods = setup.mods.clone();
    let game = Game::local(Local::start(setup, seat_names(players, None))?, players);
    app::open_window(game, mods, args.quality)
}

fn join(args: &cli::Join) -> Result<()> {
    let players = args.players.into();
    let home = Home::locate()?;
    let remote = Remote::new(seat_names(players, args.name.as_deref()), &home)?;
    let server = Address::resolve(&args.address)?;
    let online = Online {
        remote: remote.clone(),
        server,
        home,
        length: args.seconds,
    };
    match args.autopilot.then(|| Autopilot::new(fastrand::u64(..))) {
        Some(mut autopilot) if args.headless => online.run(&mut autopilot),
        None if args.headless => online.run(&mut |_, _: &Tank, _: &Sight| Controls::default()),
        autopilot => app::open_window(
            Game::online(online, players, autopilot),
            Mods::base(),
            args.quality,
        ),
    }?;
    if args.json || args.headless {
        command::print(&remote.lock().0.report(), args.json)?;
    }
    Ok(())
}

fn load(map: &str, mods: &[String]) -> Result<Setup> {
    MatchArgs {
        map: Some(map.into()),
        mods: mods.into(),
        ..MatchArgs::default()
    }
    .closed(0)
}

fn light_cache() -> Option<LightCache> {
    Home::locate().ok().as_ref().map(LightCache::new)
}

fn bake(args: &cli::Bake) -> Result<()> {
    let Setup {
        map, definitions, ..
    } = load(&args.map, &args.mods)?;
    let setting = Setting::new(&map, &definitions, args.seed, 2);
    let (cache, threads) = (
        light_cache().filter(|_| !args.no_cache),
        args.threads.map_or_else(app::cores, usize::from),
    );
    command::print(
        &app::bake_and_sample(&setting, cache, threads, args.sample.as_deref())?,
        args.json,
    )
}

fn check(args: &cli::Check) -> Result<()> {
    let Setup {
        map, definitions, ..
    } = load(&args.map, &args.mods)?;
    let findings = treadfall_server::check::check(&map, &definitions);
    if args.json {
        command::print(&findings, true)
    } else {
        Ok(writeln!(std::io::stdout(), "{findings}")?)
    }
}

fn screenshot(args: &cli::Screenshot) -> Result<()> {
    let camera = args.camera.map(|eye| {
        let forward = (args.look_at.unwrap_or_default() - eye).try_normalize();
        forward
            .map(|forward| Camera { eye, forward })
            .context("--camera and --look-at are the same point")
    });
    let picture = app::Screenshot {
        players: args.players.unwrap_or(1).into(),
        after: args.after,
        size: args.size,
        quality: args.quality,
        view: args.view,
        light_cache: light_cache(),
        camera: camera.transpose()?,
        hides_figures: args.camera.is_some() && args.players.is_none() && args.game.bots.is_none(),
    };
    picture.save(args.game.closed(picture.players)?, &args.path)
}
