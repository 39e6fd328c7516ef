//! The `treadfall` command.

mod cli;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use serde::Serialize;
use treadfall::app::{self, Autopilot, Browser, LightCache, Online, Remote, Shell, hello};
use treadfall::render::{GraphicsFlags, Inspection, Quality};
use treadfall::scene::Camera;
use treadfall::settings::Settings;
use treadfall_server::command::LogFormat;
use treadfall_server::{MatchArgs, Setup, check, command};
use treadfall_shared::content::{Looks, Mods, Package, Watch};
use treadfall_shared::home::Home;
use treadfall_shared::link::Address;
use treadfall_shared::protocol::Hello;

use self::cli::{Cli, Command};

fn main() -> ExitCode {
    let Some(chosen) = Cli::parse().command else {
        return command::run(LogFormat::Text, || {
            app::open_window(Shell::new(Home::locate()?, GraphicsFlags::default()))
        });
    };
    command::run(LogFormat::Text, || match chosen {
        Command::Play(args) => play(&args),
        Command::Join(args) => join(&args),
        Command::Servers(args) => servers(&args),
        Command::Screenshot(args) => screenshot(&args),
        Command::New { kind, path } => new(&kind, &path),
        Command::Completions(args) => args.print::<Cli>(),
        Command::Bench(args) => bench(&args),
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
    let mut shell = Shell::new(Home::locate()?, args.graphics);
    shell.seat(args.players.into(), None, args.tank.clone());
    shell.play_now(args.game.clone())?;
    app::open_window(shell)
}

fn join(args: &cli::Join) -> Result<()> {
    let players = args.players.into();
    let home = Home::locate()?;
    let mut shell = (!args.headless).then(|| Shell::new(home.clone(), args.graphics));
    let hello = match &mut shell {
        Some(shell) => {
            shell.seat(players, args.name.clone(), args.tank.clone());
            shell.menus.net.is_watching = args.spectate;
            shell.hello()
        }
        None => hello(
            if args.spectate { 0 } else { players },
            args.name.as_deref(),
            args.tank.clone(),
        ),
    };
    let remote = Remote::new(
        Hello {
            password: args.password.clone(),
            ..hello
        },
        &home,
    )?;
    if !args.mods.is_empty() {
        remote.lock().0.wear(Looks::cosmetic(&Mods::load(
            &args.mods,
            Some(&home),
            &mut Watch::default(),
        )?)?);
    }
    let online = Online {
        remote: remote.clone(),
        server: args.address.clone(),
        home,
        length: args.seconds,
    };
    let autopilot = args.autopilot.then(|| Autopilot::new(fastrand::u64(..)));
    match shell {
        Some(mut shell) => {
            shell.join_now(online, autopilot);
            app::open_window(shell)
        }
        None => online.run_headless(autopilot),
    }
    .map_err(|error| {
        match error.root_cause().to_string() == treadfall_shared::protocol::PASSWORD_NEEDED {
            true => anyhow::anyhow!("{error:#}; give it with --password"),
            false => error,
        }
    })?;
    if args.json || args.headless {
        command::print(&remote.lock().0.report(), args.json)?;
    }
    Ok(())
}

fn new(kind: &cli::Template, path: &Path) -> Result<()> {
    let flags = match kind {
        cli::Template::Map => app::new_map(path).map(|()| format!("--map {}", path.display())),
        cli::Template::Mod => {
            app::new_mod(path).map(|mode| format!("--mod {} --mode {mode}", path.display()))
        }
    }?;
    Ok(writeln!(
        std::io::stdout(),
        "Try it with: treadfall play {flags} --bots 3"
    )?)
}

fn servers(args: &cli::Servers) -> Result<()> {
    let saved = || anyhow::Ok(Settings::load(&Home::locate()?)?.directory);
    let directory = args.directory.clone().map_or_else(saved, Ok)?;
    let browser = Browser::start(true, Some(directory).filter(|name| !name.is_empty()));
    std::thread::sleep(args.seconds);
    let (servers, trouble) = browser.findings();
    if let Some(trouble) = trouble {
        tracing::warn!("{trouble}");
    }
    if args.json {
        return command::print(&serde_json::json!({ "servers": servers }), true);
    }
    let line = |app::Found {
                    card,
                    address,
                    ping_ms,
                }: &app::Found| {
        let ping = ping_ms.map_or("no ping".into(), |ping| format!("{ping} ms"));
        let lock = if card.has_password {
            ", with a password"
        } else {
            ""
        };
        format!(
            "{}: {} on {}, {} of {} players, {ping}{lock}\n  {address}",
            card.name, card.mode, card.map, card.players, card.max_players
        )
    };
    let lines: Vec<_> = servers.iter().map(line).collect();
    Ok(writeln!(
        std::io::stdout(),
        "{}",
        if lines.is_empty() {
            "no servers were found".into()
        } else {
            lines.join("\n")
        }
    )?)
}

fn load(map: Option<&String>, mods: Vec<String>) -> Result<Setup> {
    MatchArgs {
        map: map.cloned(),
        mods,
        seed: Some(0),
        ..MatchArgs::default()
    }
    .closed(0)
}

fn light_cache() -> Option<LightCache> {
    Home::locate().ok().as_ref().map(LightCache::new)
}

fn bake(args: &cli::Bake) -> Result<()> {
    let setting = load(Some(&args.map), args.mods.clone())?
        .content
        .setting(args.seed);
    let cache = light_cache().filter(|_| !args.no_cache);
    let threads = args.threads.map_or_else(app::cores, usize::from);
    command::print(
        &app::bake_and_sample(&setting, cache, threads, args.sample.as_deref())?,
        args.json,
    )
}

fn check(args: &cli::Check) -> Result<()> {
    if Package::is_mod(&args.package, Home::locate().ok().as_ref()) {
        let mods = args.mods.iter().chain([&args.package]).cloned().collect();
        return report(
            &check::check_mod(&load(args.map.as_ref(), mods)?)?,
            args.json,
        );
    }
    let content = load(Some(&args.package), args.mods.clone())?.content;
    report(&check::check(&content.map, &content.definitions), args.json)
}

fn report(findings: &(impl Serialize + Display), json: bool) -> Result<()> {
    if json {
        command::print(findings, true)
    } else {
        Ok(writeln!(std::io::stdout(), "{findings}")?)
    }
}

fn bench(args: &cli::Bench) -> Result<()> {
    let bench = app::Bench {
        players: args.players.into(),
        frames: args.frames as usize,
        size: args.size,
        graphics: args.graphics.over(Quality::default().into()),
        light_cache: light_cache(),
    };
    command::print(&bench.run(args.game.closed(bench.players)?)?, args.json)
}

fn screenshot(args: &cli::Screenshot) -> Result<()> {
    let camera = args.camera.map(|eye| {
        let forward = (args.look_at.unwrap_or_default() - eye).try_normalize();
        forward
            .map(|forward| Camera::new(eye, forward))
            .context("--camera and --look-at are the same point")
    });
    let is_of_map = args.camera.is_some() || args.view != Inspection::Normal;
    let picture = app::Screenshot {
        players: args.players.unwrap_or(1).into(),
        tank: args.tank.clone(),
        after: args.after,
        size: args.size,
        graphics: args.graphics.over(Quality::default().into()),
        view: args.view,
        light_cache: light_cache(),
        camera: camera.transpose()?,
        hides_figures: is_of_map && args.players.is_none() && args.game.bots.is_none(),
    };
    picture.save(args.game.closed(picture.players)?, &args.path)
}
