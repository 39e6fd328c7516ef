//! Loads matches in the background and starts them: the backdrop, a local match, a hosted one, or another's.

use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use tracing::Dispatch;
use treadfall_server::{MatchArgs, Mode, Setup};
use treadfall_shared::content::Definitions;
use treadfall_shared::protocol::Hello;

use super::{Game, Hosting, Role, Shell};
use crate::app::{Autopilot, Local, Online, Remote, hello};
use crate::input::Couch;
use crate::menu::Screen;

const BACKDROP_BOTS: u16 = 4;
const HOSTED_PLAYERS: usize = 32;

enum Aim {
    Preview,
    Play(Box<MatchArgs>),
    Host,
}

pub(super) struct Loading {
    aim: Aim,
    thread: JoinHandle<Result<(Setup, Vec<Mode>)>>,
}

/// The backdrop's comings and goings are no news.
pub(super) fn unlogged<T>(work: impl FnOnce() -> T) -> T {
    static SILENCE: LazyLock<Dispatch> =
        LazyLock::new(|| Dispatch::new(tracing::subscriber::NoSubscriber::new()));
    tracing::dispatcher::with_default(&SILENCE, work)
}

impl Shell {
    /// Puts `players` at the keyboard, until pads take their seats. A name or a tank that is given
    /// stands in for those in the settings.
    pub fn seat(&mut self, players: usize, name: Option<String>, tank: Option<String>) {
        self.menus.couch = Couch::of(players);
        self.stand_ins.name = name;
        self.stand_ins.tank = tank;
        self.offer_tanks(&Definitions::base().into());
    }

    pub fn hello(&self) -> Hello {
        let first = self.menus.couch.taken().next().map_or(0, |(seat, _)| seat);
        let watcher = self
            .stand_ins
            .name
            .clone()
            .unwrap_or(self.menus.settings.players[first].name_in(first));
        Hello {
            entrants: self.entrants(),
            watcher,
            ..Hello::default()
        }
    }

    pub fn play_now(&mut self, args: MatchArgs) -> Result<()> {
        self.start_local(args.closed(self.menus.couch.taken().count())?, args)
    }

    /// The program ends with this match, unless the player leaves it for the menus.
    pub fn join_now(&mut self, online: Online, autopilot: Option<Autopilot>) {
        self.menus.enter_match();
        self.begin(Game::online(online, autopilot), Role::Errand);
    }

    pub(super) fn chosen(&self) -> MatchArgs {
        let choices = self.menus.settings.choices.clone();
        MatchArgs {
            map: Some(choices.map),
            mode: Some(choices.mode),
            options: choices.options.into_iter().collect(),
            mods: choices.mods,
            bots: Some(choices.bots),
            skill: Some(choices.skill),
            seed: None,
            home: Some(self.home.clone()),
        }
    }

    pub(super) fn load_to_play(&mut self, args: MatchArgs) {
        let args = MatchArgs {
            home: Some(self.home.clone()),
            ..args
        };
        let players = self.menus.couch.taken().count();
        self.load(Aim::Play(Box::new(args.clone())), move || {
            Ok((args.closed(players)?, Vec::new()))
        });
    }

    pub(super) fn load_to_host(&mut self) {
        let args = self.chosen();
        self.load(Aim::Host, move || {
            Ok((args.open(HOSTED_PLAYERS)?, Vec::new()))
        });
    }

    pub(super) fn join_from_menu(&mut self, address: String, password: Option<String>) {
        // Any other kind of tank may be one that the server lacks.
        self.offer_tanks(&Definitions::base().into());
        match self.online(address, password) {
            Ok(online) => self.begin(Game::online(online, None), Role::Guest),
            Err(error) => self.fail("Not connected", error),
        }
    }

    pub(super) fn cancel(&mut self) {
        self.loading = None;
        match self.role {
            Role::Errand => self.quit(),
            Role::Guest | Role::Host(_) => {
                _ = self.end_game();
                self.menus.return_to_front();
            }
            Role::Backdrop | Role::Local(_) => {}
        }
    }

    pub(super) fn keep_loading(&mut self) {
        if let Some(Loading { aim, thread }) =
            self.loading.take_if(|loading| loading.thread.is_finished())
        {
            let loaded = thread
                .join()
                .unwrap_or_else(|_| Err(anyhow!("loading the map failed")));
            self.menus.set_waiting(None);
            let outcome = match aim {
                Aim::Preview => {
                    self.menus.offer.failure = loaded
                        .and_then(|(setup, modes)| self.start_backdrop(setup, modes))
                        .err()
                        .map(|error| format!("{error:#}"));
                    Ok(())
                }
                Aim::Play(args) => loaded.and_then(|(setup, _)| self.start_local(setup, *args)),
                Aim::Host => loaded.and_then(|(setup, _)| self.start_hosting(setup)),
            };
            if let Err(error) = outcome {
                tracing::warn!("{error:#}");
                self.menus
                    .complain("Cannot start the match", &format!("{error:#}"));
            }
        }
        let choices = &self.menus.settings.choices;
        let wanted = Some((choices.map.clone(), choices.mods.clone()));
        if self.loading.is_none() && !self.is_in_match() && self.previewed != wanted {
            let args = MatchArgs {
                mode: None,
                options: Vec::new(),
                bots: Some(BACKDROP_BOTS),
                ..self.chosen()
            };
            self.load(Aim::Preview, move || {
                let setup = args.closed(1)?;
                treadfall_server::modes(&setup).map(|modes| (setup, modes))
            });
            self.previewed = wanted;
        }
        self.menus.offer.is_loading = self.loading.is_some();
    }

    /// Says what is being waited for, and enters the match once it is there.
    pub(super) fn keep_waiting(&mut self) {
        let download = self
            .game
            .as_mut()
            .and_then(|game| game.session(|session| session.download()));
        let server = self
            .game
            .as_ref()
            .and_then(Game::server)
            .filter(|_| self.presenter.scene.is_none());
        let waiting = match (&self.loading, download, server) {
            (
                Some(Loading {
                    aim: Aim::Play(_) | Aim::Host,
                    ..
                }),
                ..,
            ) => Some(Screen::Waiting(
                "Loading".into(),
                "The match is about to begin".into(),
                None,
            )),
            (_, Some(progress), _) => Some(Screen::Waiting(
                "Downloading the map".into(),
                progress.to_string(),
                Some(progress.done as f32 / progress.total.max(1) as f32),
            )),
            (.., Some(server)) => Some(Screen::Waiting(
                "Connecting".into(),
                server.rsplit('@').next().unwrap_or_default().into(),
                None,
            )),
            _ => None,
        };
        if self.is_in_match()
            && self.presenter.scene.is_some()
            && !std::mem::replace(&mut self.has_begun, true)
        {
            self.arrive();
        }
        self.menus.set_waiting(waiting);
    }

    fn arrive(&mut self) {
        self.menus.enter_match();
        let server = self.game.as_ref().and_then(Game::server).map(str::to_owned);
        self.is_start_news = server.is_none();
        self.menus.server = match (&self.role, server) {
            (Role::Host(_), _) => Some(String::new()),
            (_, Some(server)) => {
                self.menus.settings.remember_server(&server);
                Some(format!(
                    "You are on {}",
                    server.rsplit('@').next().unwrap_or_default()
                ))
            }
            (_, None) => None,
        };
        if let Some(definitions) = self
            .presenter
            .scene
            .as_ref()
            .map(|scene| scene.setting.definitions.clone())
        {
            self.offer_tanks(&definitions);
        }
    }

    fn load(
        &mut self,
        aim: Aim,
        work: impl FnOnce() -> Result<(Setup, Vec<Mode>)> + Send + 'static,
    ) {
        if self.loading.is_some() {
            self.previewed = None;
        }
        let thread = thread::spawn(|| work().inspect(|(setup, _)| setup.content.warm_up()));
        self.loading = Some(Loading { aim, thread });
    }

    fn start_backdrop(&mut self, setup: Setup, modes: Vec<Mode>) -> Result<()> {
        let choices = &mut self.menus.settings.choices;
        if !modes.iter().any(|mode| mode.name == choices.mode) {
            choices.mode = setup.mode.clone();
            choices.options = Default::default();
        }
        self.menus.offer.modes = modes;
        self.offer_tanks(&setup.content.definitions);
        let mut autopilot = Autopilot::new(setup.seed);
        autopilot.ground = setup.content.fixed_ground().cloned();
        self.game = Some(unlogged(|| {
            Game::local(Local::start(setup, hello(1, None, None))?, Some(autopilot))
        })?);
        self.presenter.forget_the_match();
        Ok(())
    }

    fn start_local(&mut self, setup: Setup, args: MatchArgs) -> Result<()> {
        self.menus.net.is_watching = false;
        self.offer_tanks(&setup.content.definitions);
        let game = Game::local(Local::start(setup, self.hello())?, None)?;
        self.begin(game, Role::Local(Box::new(args)));
        self.menus.enter_match();
        Ok(())
    }

    fn start_hosting(&mut self, setup: Setup) -> Result<()> {
        self.menus.net.is_watching = false;
        self.offer_tanks(&setup.content.definitions);
        let map = setup.content.map.clone();
        let hosting = Hosting::start(setup, self.hosting_config()?, self.home.clone())?;
        let online = self.online(
            hosting.own_address().to_string(),
            Some(self.menus.net.password.clone()),
        )?;
        online.remote.lock().0.lend(&map);
        self.begin(Game::online(online, None), Role::Host(hosting));
        Ok(())
    }

    fn online(&self, server: String, password: Option<String>) -> Result<Online> {
        Ok(Online {
            remote: Remote::new(
                Hello {
                    password,
                    ..self.hello()
                },
                &self.home,
            )?,
            server,
            home: self.home.clone(),
            length: None,
        })
    }

    fn begin(&mut self, game: Game, role: Role) {
        _ = self.end_game();
        self.game = Some(game);
        self.role = role;
        self.loading = None;
    }

    fn offer_tanks(&mut self, definitions: &Arc<Definitions>) {
        self.menus.offer.definitions = Some(Arc::clone(definitions));
    }
}
