//! The game's window: its events, and the loop that draws it.

mod screen;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::Vec2;
use glium::winit::application::ApplicationHandler;
use glium::winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, WindowEvent};
use glium::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use glium::winit::keyboard::{KeyCode, PhysicalKey};
use glium::winit::window::WindowId;

use treadfall_shared::home::Home;

use self::screen::Screen;
use super::{Game, LightCache, Presenter};
use crate::input::{Hands, Layout};
use crate::render::Graphics;
use crate::ui::Notes;

/// The keys are shown for this many seconds at the start, and while paused.
const HELP_SECONDS: f32 = 12.0;
/// The shortest frame where the display sets no pace of its own, and while paused.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
const PAUSED_FRAME: Duration = Duration::from_millis(50);

/// Plays `game` in a window, until either ends.
pub fn open_window(game: Game, graphics: Graphics) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on; check DISPLAY or WAYLAND_DISPLAY, \
             or use `treadfall screenshot` or `treadfall join --headless`, which need none"
        )
    })?;
    let presenter = Presenter::new(Home::locate().ok().as_ref().map(LightCache::new));
    let (screen, frame_time, is_paused, shows_figures, failure) = Default::default();
    let last_frame = Instant::now();
    let mut app = App {
        game,
        graphics,
        screen,
        presenter,
        last_frame,
        frame_time,
        has_started: false,
        is_paused,
        shows_figures,
        failure,
    };
    events.run_app(&mut app)?;
    let ending = app.game.finish();
    app.failure.map_or(ending, Err)
}

struct App {
    game: Game,
    graphics: Graphics,
    screen: Option<Screen>,
    presenter: Presenter,
    last_frame: Instant,
    /// The recent mean.
    frame_time: Duration,
    /// Whether a local match has been on the screen.
    has_started: bool,
    is_paused: bool,
    shows_figures: bool,
    failure: Option<anyhow::Error>,
}

impl App {
    fn frame(&mut self) -> Result<()> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.frame_time = (self.frame_time * 7 + elapsed) / 8;
        let is_frozen = self.is_paused && self.game.can_pause();
        self.game.advance(
            if is_frozen { Duration::ZERO } else { elapsed },
            &mut self.presenter,
        )?;
        let notes = Notes {
            baking: self.presenter.bake_behind()?,
            ..self.notes()
        };
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        screen.draw(&mut self.presenter, &notes)?;
        if self.game.can_pause() && !std::mem::replace(&mut self.has_started, true) {
            tracing::info!("match started");
        }
        Ok(())
    }

    fn notes(&self) -> Notes {
        let is_early = self
            .presenter
            .scene
            .as_ref()
            .is_some_and(|scene| scene.time < HELP_SECONDS);
        let title = if self.game.can_pause() {
            "Paused"
        } else {
            "The match goes on"
        };
        let pause = self
            .is_paused
            .then(|| (title.into(), "Esc or a click to play, Q to quit".into()));
        let download = self.game.download();
        let downloading = download.map(|progress| {
            (
                "Downloading the map".into(),
                format!("{progress}; Esc cancels"),
            )
        });
        let mut figures = Vec::new();
        if self.shows_figures {
            figures = self.game.figures();
            figures.push((
                "frame",
                format!("{:.1} ms", self.frame_time.as_secs_f32() * 1000.0),
            ));
        }
        Notes {
            keys: if is_early || self.is_paused {
                Layout::for_players(self.game.players)
            } else {
                &[]
            },
            has_crosshair: self
                .game
                .hands(|hands| hands.gazes()[0].is_some())
                .unwrap_or(false),
            card: pause.or(downloading).or_else(|| self.game.trouble()),
            progress: download.map(|progress| progress.done as f32 / progress.total.max(1) as f32),
            figures,
            baking: None,
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.game.hands(Hands::release);
        if let Some(screen) = &self.screen {
            screen.hold_pointer(!is_paused);
        }
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else {
            return;
        };
        let is_fresh_press = event.state.is_pressed() && !event.repeat;
        match key {
            KeyCode::Escape if is_fresh_press && self.game.download().is_some() => events.exit(),
            KeyCode::F4 if is_fresh_press => self.screen.iter_mut().for_each(Screen::inspect_next),
            KeyCode::Escape if is_fresh_press => self.set_paused(!self.is_paused),
            KeyCode::F3 if is_fresh_press => self.shows_figures ^= true,
            KeyCode::F11 if is_fresh_press => {
                self.screen.iter().for_each(Screen::toggle_fullscreen)
            }
            KeyCode::KeyQ if is_fresh_press && self.is_paused => events.exit(),
            _ if self.is_paused => {}
            _ => {
                _ = self
                    .game
                    .hands(|hands| hands.key(key, event.state.is_pressed()))
            }
        }
    }

    fn exit_on_failure(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = Screen::open(events, self.graphics).map(|screen| {
                (self.screen, self.last_frame) = (Some(screen), Instant::now());
                self.set_paused(false);
                self.game.start();
            });
            self.exit_on_failure(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(size) => self.screen.iter().for_each(|screen| screen.resize(size)),
            WindowEvent::Focused(has_focus) => {
                self.game.hands(Hands::release);
                self.screen
                    .iter_mut()
                    .for_each(|screen| screen.set_focus(has_focus, self.is_paused));
            }
            WindowEvent::KeyboardInput { event, .. } => self.key(events, &event),
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => match self.is_paused {
                true if state.is_pressed() => self.set_paused(false),
                _ => _ = self.game.hands(|hands| hands.button(state.is_pressed())),
            },
            WindowEvent::RedrawRequested if !events.exiting() => {
                let outcome = self.frame();
                self.exit_on_failure(events, outcome);
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && !self.is_paused
            && self.screen.as_ref().is_some_and(Screen::has_focus)
        {
            self.game
                .hands(|hands| hands.mouse(Vec2::new(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        let due = self.last_frame
            + if self.is_paused {
                PAUSED_FRAME
            } else {
                SHORTEST_FRAME
            };
        if self.game.has_ended() {
            events.exit();
        } else if now >= due {
            self.screen.iter().for_each(Screen::request_frame);
        }
        // A hidden window may get no frames, and must still notice the end of its match.
        events.set_control_flow(ControlFlow::WaitUntil(if now >= due {
            now + PAUSED_FRAME
        } else {
            due
        }));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go while the display that it belongs to is still open.
        self.screen = None;
    }
}
