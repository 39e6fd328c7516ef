//! The whole game but for its window, in virtual time, with simulated keys, pads and a mouse.

use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use glium::winit::keyboard::KeyCode;
use tempfile::TempDir;
use treadfall::app::Shell;
use treadfall::input::{Button, Event, Key, PadEvent, PadId};
use treadfall::menu::{Nudge, Page, Screen, Spot};
use treadfall::render::GraphicsFlags;
use treadfall::scene::Scene;
use treadfall::ui::Sheet;
use treadfall_server::MatchArgs;
use treadfall_shared::home::Home;
use treadfall_shared::sim::{TICK, Tank, ticks};

use super::bare_desert;

pub struct Sofa {
    pub shell: Shell,
    pub home: TempDir,
    pub size: UVec2,
}

impl Sofa {
    /// On the main menu, with an empty home.
    pub fn at_menu() -> Self {
        Self::at_home(tempfile::tempdir().unwrap())
    }

    pub fn at_home(home: TempDir) -> Self {
        let mut sofa = Self {
            shell: Shell::new(Home::at(home.path()), GraphicsFlags::default()),
            home,
            size: UVec2::new(1280, 720),
        };
        sofa.settle();
        sofa
    }

    /// As `treadfall play` starts it, on level ground, once the tanks can move.
    pub fn playing(players: usize, mode: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let is_rough = |line: &str| {
            ["hill_height", "dune_height", "foxhole_depth"]
                .into_iter()
                .find(|key| line.starts_with(key))
        };
        let flat: Vec<_> = bare_desert()
            .lines()
            .map(|line| is_rough(line).map_or(line.into(), |key| format!("{key} = 0")))
            .collect();
        std::fs::write(home.path().join("map.toml"), flat.join("\n")).unwrap();
        let mut shell = Shell::new(Home::at(home.path()), GraphicsFlags::default());
        shell.seat(players, None, None);
        let map = Some(home.path().join("map.toml").display().to_string());
        let options = vec![("points".into(), "1".into())];
        shell
            .play_now(MatchArgs {
                map,
                mode: Some(mode.into()),
                options,
                bots: Some(0),
                seed: Some(1),
                ..MatchArgs::default()
            })
            .unwrap();
        let mut sofa = Self {
            shell,
            home,
            size: UVec2::new(1280, 720),
        };
        sofa.wait(3.2);
        sofa
    }

    /// Quits, and starts again with the same home.
    pub fn restart(self) -> Self {
        self.shell.finish().unwrap();
        Self::at_home(self.home)
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) {
            self.shell.advance(TICK);
        }
    }

    /// For what other threads do. The shell's time follows the real clock meanwhile.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        loop {
            self.shell.advance(TICK);
            if is_done(self) {
                return;
            }
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "it stayed on {:?}",
                self.screen()
            );
            std::thread::sleep(TICK);
        }
    }

    /// Waits until nothing is being loaded or joined.
    pub fn settle(&mut self) {
        self.until(|sofa| {
            !sofa.shell.menus.offer.is_loading
                && !matches!(sofa.screen(), Some(Screen::Waiting(..)))
        });
    }

    pub fn send(&mut self, event: Event) {
        self.shell.handle(&event, self.shell.now());
    }

    pub fn hold(&mut self, keys: &[KeyCode], seconds: f32) {
        for &key in keys {
            self.send(Event::Key(Key(key), true));
        }
        self.wait(seconds);
        for &key in keys {
            self.send(Event::Key(Key(key), false));
        }
    }

    pub fn tap(&mut self, key: KeyCode) {
        self.hold(&[key], 0.0);
        self.wait(0.1);
    }

    pub fn pad(&mut self, pad: usize, event: PadEvent) {
        self.send(Event::Pad(PadId(pad), event));
    }

    pub fn press(&mut self, pad: usize, button: Button) {
        self.pad(pad, PadEvent::Button(button, true));
        self.pad(pad, PadEvent::Button(button, false));
        self.wait(0.1);
    }

    pub fn tilt(&mut self, pad: usize, stick: usize, x: f32, y: f32) {
        self.pad(pad, PadEvent::Stick(stick, Vec2::new(x, y)));
    }

    pub fn screen(&self) -> Option<Screen> {
        self.shell.menus.screen().cloned()
    }

    #[track_caller]
    pub fn page(&self) -> Page {
        self.shell.menus.page().expect("no menu is open")
    }

    /// The number of a row in one of the page's lists.
    #[track_caller]
    pub fn row(&self, list: usize, label: &str) -> usize {
        let found = self.page().lists[list]
            .rows
            .iter()
            .position(|row| row.label == label);
        found.unwrap_or_else(|| panic!("{:?} has no `{label}`", self.screen()))
    }

    /// Goes down to a row with the arrow keys, and presses `key` on it.
    #[track_caller]
    pub fn on(&mut self, label: &str, key: KeyCode) {
        let list = &self.page().lists[0];
        for _ in 0..(self.row(0, label) + list.rows.len() - list.focus) % list.rows.len() {
            self.tap(KeyCode::ArrowDown);
        }
        self.tap(key);
    }

    /// Goes down to each row in turn, and presses Enter on it.
    #[track_caller]
    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.on(label, KeyCode::Enter);
            self.settle();
        }
    }

    pub fn sheet(&mut self) -> Sheet {
        let notes = self.shell.notes();
        let presenter = &mut self.shell.presenter;
        let mut sheet = presenter
            .hud
            .sheet(self.size, presenter.scene.as_ref(), &notes);
        sheet.textures.clear();
        sheet
    }

    /// The pixels of the window, a few hundred each way, that have something to click.
    pub fn spots(&mut self) -> Vec<(Vec2, Spot)> {
        self.sheet();
        let pixels = (0..40_000).map(|index| {
            Vec2::new((index % 200) as f32 + 0.5, (index / 200) as f32 + 0.5) * self.size.as_vec2()
                / 200.0
        });
        pixels
            .filter_map(|pixel| Some((pixel, self.shell.presenter.hud.spot_at(pixel)?)))
            .collect()
    }

    #[track_caller]
    pub fn click_on(&mut self, wanted: impl Fn(Spot) -> bool) {
        let (pixel, _) = self
            .spots()
            .into_iter()
            .rfind(|&(_, spot)| wanted(spot))
            .expect("it is not on the screen");
        for event in [
            Event::Pointer(pixel),
            Event::Click(true),
            Event::Click(false),
        ] {
            self.send(event);
        }
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, list: usize, label: &str) {
        let spot = Spot::Row(list, self.row(list, label), Nudge::Press);
        self.click_on(|other| other == spot);
    }

    pub fn scene(&self) -> &Scene {
        self.shell.presenter.scene.as_ref().unwrap()
    }

    /// The seats that have views.
    pub fn seats(&self) -> Vec<usize> {
        self.scene().views.iter().map(|view| view.seat).collect()
    }

    #[track_caller]
    pub fn tank(&self, seat: usize) -> Tank {
        let view = self
            .scene()
            .views
            .iter()
            .find(|view| view.seat == seat)
            .unwrap();
        *self.scene().sight().tank_of(view.player).unwrap()
    }

    pub fn speed(&self, seat: usize) -> f32 {
        self.tank(seat).motion.velocity.length()
    }
}
