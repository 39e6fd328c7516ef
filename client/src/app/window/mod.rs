//! The game's window and its loop, which join the shell to the screen, the pads and the speakers.

mod events;
mod gamepads;
mod layout;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::Vec2;
use glium::winit::application::ApplicationHandler;
use glium::winit::event::{DeviceEvent, DeviceId, WindowEvent};
use glium::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use glium::winit::keyboard::KeyCode;
use glium::winit::window::WindowId;
use treadfall_server::command;

use self::events::Translator;
use self::gamepads::Gamepads;
use self::screen::Screen;
use super::Shell;
use crate::audio::Speakers;
use crate::input::{Event, Key};

/// The shortest frame where the display sets no pace of its own: in play, and in the menus.
const SHORTEST_FRAMES: [Duration; 2] = [Duration::from_millis(3), Duration::from_millis(15)];
/// A hidden window may get no frames. Its shell is moved on this often all the same.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Shows `shell` in a window, until either ends.
pub fn open_window(mut shell: Shell) -> Result<()> {
    shell.ties.searches_lan = true;
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on; check DISPLAY or WAYLAND_DISPLAY, \
             or use `treadfall screenshot` or `treadfall join --headless`, which need none"
        )
    })?;

    let gamepads = Gamepads::open();
    let speakers = Speakers::start();
    let stop = command::stop_flag()?;
    let last_frame = Instant::now();
    let mut app = App {
        shell,
        screen: None,
        translator: Translator::default(),
        gamepads,
        speakers,
        stop,
        last_frame,
        failure: None,
    };
    events.run_app(&mut app)?;
    let ending = app.shell.finish();
    app.failure.map_or(ending, Err)
}

struct App {
    shell: Shell,
    screen: Option<Screen>,
    translator: Translator,
    gamepads: Gamepads,
    speakers: Speakers,
    stop: Arc<AtomicBool>,
    last_frame: Instant,
    failure: Option<anyhow::Error>,
}

impl App {
    fn advance(&mut self) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        for (event, age) in self.gamepads.poll() {
            self.shell
                .handle(&event, (self.shell.now() + elapsed).saturating_sub(age));
        }
        self.shell.advance(elapsed);
        if let Some(line) = self.speakers.poll() {
            self.shell.conductor.connect(line);
        }
        self.shell.sound(
            self.screen.as_ref().map(Screen::size).unwrap_or_default(),
            elapsed,
        );
        for (pad, force) in self.shell.rumbles() {
            self.gamepads.rumble(pad, force);
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.advance();
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        screen.draw(&mut self.shell)?;
        if self.shell.take_start() {
            tracing::info!("match started");
        }

        Ok(())
    }

    fn handle(&mut self, event: &Event) {
        if *event == Event::Key(Key(KeyCode::F4), true) {
            self.screen.iter_mut().for_each(Screen::inspect_next);
        }
        if *event == Event::Focus(true) {
            layout::read(&mut self.shell.menus.labels);
        }
        self.shell.handle(event, self.shell.now());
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
            layout::read(&mut self.shell.menus.labels);
            let opened =
                Screen::open(events, self.shell.menus.settings.display.vsync).map(|screen| {
                    self.screen = Some(screen);
                    self.last_frame = Instant::now();
                });
            self.exit_on_failure(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(size) => {
                if let Some(screen) = &self.screen {
                    screen.resize(size);
                }
                self.shell.presenter.hud.forget_spots();
            }
            WindowEvent::DroppedFile(path) => self.shell.install(&path),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let outcome = self.frame();
                self.exit_on_failure(events, outcome);
            }
            other => self
                .translator
                .translate(other, &mut self.shell.menus.labels)
                .iter()
                .for_each(|event| self.handle(event)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.handle(&Event::Motion(Vec2::new(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        let is_in_menu = self.shell.menus.screen().is_some();
        let due = self.last_frame + SHORTEST_FRAMES[usize::from(is_in_menu)];
        if self.shell.has_ended() || self.stop.load(Ordering::Relaxed) {
            events.exit();
        } else if now >= due
            && self
                .screen
                .as_mut()
                .is_some_and(|screen| screen.request_frame() > LONGEST_WAIT)
        {
            self.advance();
        }
        events.set_control_flow(ControlFlow::WaitUntil(if now >= due {
            now + LONGEST_WAIT
        } else {
            due
        }));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go while the display that it belongs to is still open.
        self.screen = None;
    }
}
