//! The whole game but for its window, pads and speakers: the menus, and the match behind them.
//! Events and the time go in, and what to show, play and rumble comes out.

mod controls;
mod ending;
mod keeping;
mod launch;
mod library;
mod online;
mod output;
mod talk;
mod watching;

use std::time::Duration;

use anyhow::Result;
use glam::Vec2;
use treadfall_server::MatchArgs;
use treadfall_shared::home::Home;
use treadfall_shared::protocol::{Banner, Entrant, Entrants};

use self::keeping::StandIns;
use self::launch::Loading;
use self::online::Ties;
use super::game::Game;
use super::hosting::Hosting;
use super::{LightCache, Presenter};
use crate::audio::Conductor;
use crate::input::{Steps, Twins};
use crate::menu::{Menus, Order, Purpose, Screen, Spot};
use crate::render::GraphicsFlags;
use crate::session::Happening;
use crate::settings::Settings;

/// The results come up this many seconds after a local match is won.
const CELEBRATION: f32 = 2.0;

/// What the match on the screen is.
#[derive(Default)]
enum Role {
    /// Bots, behind the menus.
    #[default]
    Backdrop,
    /// With what it was made from, for a rematch.
    Local(Box<MatchArgs>),
    Host(Hosting),
    Guest,
    /// Joined from the command line, so that the program ends when it does.
    Errand,
}

pub struct Shell {
    pub menus: Menus,
    pub presenter: Presenter,
    pub conductor: Conductor,
    pub ties: Ties,
    home: Home,
    game: Option<Game>,
    role: Role,
    loading: Option<Loading>,
    /// The map and mods that the backdrop was last loaded for.
    previewed: Option<(String, Vec<String>)>,
    /// Whether the match has been on the screen.
    has_begun: bool,
    is_start_news: bool,
    /// A finished match's result, with the seconds until it is shown.
    result: Option<(Banner, f32)>,
    saved: Settings,
    has_failed_to_save: bool,
    stand_ins: StandIns,
    ending: Option<Result<()>>,
    now: Duration,
    twins: Twins,
    steps: Steps,
    pointer: Vec2,
    /// What the mouse's button went down on, while it is down.
    grabbed: Option<Spot>,
    has_focus: Option<bool>,
    shows_figures: bool,
    /// The recent mean.
    frame_time: Duration,
}

impl Shell {
    /// On the main menu.
    pub fn new(home: Home, flags: GraphicsFlags) -> Self {
        let settings = Settings::load(&home);
        let mut menus = Menus::default();
        menus.open(Screen::Main);
        let has_failed_to_save = settings.is_err();
        match settings {
            Ok(settings) => menus.settings = settings,
            Err(error) => {
                tracing::warn!("{error:#}");
                let words = "The usual settings stand in. The file is kept as it is, and nothing is saved until you mend or remove it.";
                menus.complain(
                    "Your settings cannot be read",
                    &format!("{error:#}\n\n{words}"),
                );
            }
        }
        let mut shell = Self {
            presenter: Presenter::new(Some(LightCache::new(&home))),
            saved: Settings::default(),
            menus,
            conductor: Conductor::default(),
            home,
            game: None,
            role: Role::default(),
            loading: None,
            previewed: None,
            has_begun: false,
            result: None,
            has_failed_to_save,
            ending: None,
            stand_ins: StandIns {
                graphics: flags,
                ..StandIns::default()
            },
            is_start_news: false,
            ties: Ties::default(),
            now: Duration::ZERO,
            twins: Twins::default(),
            steps: Steps::default(),
            pointer: Vec2::ZERO,
            grabbed: None,
            has_focus: None,
            shows_figures: false,
            frame_time: Duration::ZERO,
        };
        shell.take_stock();
        shell.saved = shell.menus.settings.clone();
        shell
    }

    /// Moves on to `elapsed` after the last frame.
    pub fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.frame_time = (self.frame_time * 7 + elapsed) / 8;
        self.menus.advance(elapsed.as_secs_f32());
        self.run_delayed_input(elapsed.as_secs_f32());
        self.obey();
        self.keep_loading();
        if let Err(error) = self.play(elapsed) {
            self.fail("The match has stopped", error);
        }
        self.keep_waiting();
        self.keep_browsing();
        self.save_settings();
    }

    pub fn quit(&mut self) {
        self.ending.get_or_insert(Ok(()));
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// Leaves any match, and says how the program ends.
    pub fn finish(mut self) -> Result<()> {
        self.menus.show([]);
        self.save_settings();
        let is_errand = matches!(self.role, Role::Errand);
        let left = self
            .end_game()
            .or_else(|error| if is_errand { Err(error) } else { Ok(()) });
        self.ending.unwrap_or(Ok(())).and(left)
    }

    fn is_in_match(&self) -> bool {
        !matches!(self.role, Role::Backdrop)
    }

    fn is_paused(&self) -> bool {
        matches!(self.role, Role::Local(_)) && self.menus.screen().is_some()
    }

    fn entrants(&self) -> Entrants {
        let Menus {
            couch,
            settings,
            offer,
            ..
        } = &self.menus;
        let StandIns { name, tank, .. } = &self.stand_ins;
        std::array::from_fn(|seat| {
            let own = couch
                .device(seat)
                .filter(|_| !self.menus.net.is_watching)
                .map(|_| settings.players[seat].entrant(seat, &offer.tanks()))?;
            Some(Entrant {
                name: name.clone().unwrap_or(own.name),
                tank: tank.clone().or(own.tank),
                ..own
            })
        })
    }

    fn obey(&mut self) {
        for order in std::mem::take(&mut self.menus.orders) {
            match order {
                Order::Quit => self.quit(),
                Order::Leave => {
                    _ = self.end_game();
                    (
                        self.stand_ins.name,
                        self.stand_ins.tank,
                        self.menus.net.is_watching,
                    ) = Default::default();
                }
                Order::Cancel => self.cancel(),
                Order::QuickPlay => self.load_to_play(MatchArgs::default()),
                Order::Play => self.load_to_play(self.chosen()),
                Order::Host => self.load_to_host(),
                Order::Join(address, password) => self.join_from_menu(address, password),
                Order::Trust(change) => self.trust(&change),
                Order::Send(request) => self.send(&request),
                Order::Copy(invite) => self.copy(invite),
                Order::Rematch => {
                    if let Role::Local(args) = &self.role {
                        self.load_to_play(MatchArgs::clone(args));
                    }
                }
            }
        }
    }

    fn play(&mut self, elapsed: Duration) -> Result<()> {
        self.arrange_hands();
        let elapsed = if self.is_paused() {
            Duration::ZERO
        } else {
            elapsed
        };
        let Some(game) = &mut self.game else {
            return Ok(());
        };
        self.presenter.comfort = self.menus.settings.comfort;
        if matches!(self.role, Role::Backdrop) {
            return launch::unlogged(|| game.advance(elapsed, &mut self.presenter));
        }
        game.advance(elapsed, &mut self.presenter)?;
        if game.has_ended() {
            self.see_ending();
            return Ok(());
        }
        self.follow_news(elapsed.as_secs_f32());
        self.follow_talk();
        self.spectate(elapsed);
        self.share_seats();
        Ok(())
    }

    /// Tells the server who is on the couch, but not of each twiddle in the lobby.
    fn share_seats(&mut self) {
        let entrants = self.entrants();
        let is_settled = !matches!(
            self.menus.screen(),
            Some(Screen::Lobby(Purpose::Resume) | Screen::Typing(_))
        );
        if let Some(game) = self.game.as_mut().filter(|_| is_settled) {
            game.session(|session| session.ask_for(entrants));
        }
    }

    fn follow_news(&mut self, elapsed: f32) {
        for happening in &self.presenter.happenings {
            match happening {
                Happening::Banner(_, banner)
                    if banner.is_result && matches!(self.role, Role::Local(_)) =>
                {
                    let wait = banner
                        .seconds
                        .map_or(CELEBRATION, |seconds| CELEBRATION.min(seconds / 2.0));
                    self.result = Some((banner.clone(), wait));
                }
                Happening::NoSeat(seat, reason) => {
                    self.menus.couch.stand(*seat);
                    self.menus.complain("There is no seat", reason);
                }
                _ => {}
            }
        }
        if let Some((_, wait)) = &mut self.result {
            *wait -= elapsed;
        }
        if let Some((banner, _)) = self.result.take_if(|(_, wait)| *wait < 0.0) {
            self.menus
                .open(Screen::Results(banner.title, banner.detail));
        }
    }
}
