//! What the shell has for the screen, the speakers and the pads.

use std::time::Duration;

use anyhow::Result;
use glam::UVec2;
use glium::Surface;

use super::Shell;
use crate::input::{Device, PadId};
use crate::render::Renderer;
use crate::scene::Source;
use crate::ui::{Notes, SeatNotes};

/// How loud the backdrop's fighting is, beside a match's.
const BACKDROP_LOUDNESS: f32 = 0.55;

impl Shell {
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Whether the mouse aims, and so is not to be seen.
    pub fn wants_pointer(&self) -> bool {
        self.menus.screen().is_none() && self.has_focus != Some(false)
    }

    /// True once for each local match, when it is first on the screen.
    pub fn take_start(&mut self) -> bool {
        std::mem::take(&mut self.is_start_news)
    }

    /// Draws the frame, and keeps the light and the radar's picture coming.
    pub fn draw(&mut self, renderer: &mut Renderer, screen: &mut impl Surface) -> Result<()> {
        let baking = self.presenter.share_baked().filter(|_| self.is_in_match());
        let notes = Notes {
            baking,
            ..self.notes()
        };
        renderer.set_graphics(
            self.stand_ins
                .graphics
                .over(self.menus.settings.display.graphics()),
        );
        self.presenter.draw(renderer, screen, &notes)?;
        // These begin after an arena's first frame, which has work for every core.
        self.presenter.bake_behind()?;
        if self.is_in_match() {
            self.presenter.survey_behind();
        }
        Ok(())
    }

    /// What to write over the picture.
    pub fn notes(&mut self) -> Notes {
        let held = self
            .game
            .as_ref()
            .and_then(|game| game.hands(|hands| (hands.gazes(), hands.want_scores())));
        let seat = |seat: usize| {
            held.map_or_else(SeatNotes::default, |(gazes, scores)| SeatNotes {
                help: self.menus.help(seat),
                has_crosshair: gazes[seat].is_some(),
                wants_scores: scores[seat],
            })
        };
        let troubled = self
            .game
            .as_ref()
            .filter(|game| game.is_troubled() && self.menus.screen().is_none());
        Notes {
            display: self.menus.settings.display,
            seats: std::array::from_fn(seat),
            page: self.menus.page().filter(|_| self.typed_line().is_none()),
            talk: self.talk(),
            is_watching: self.menus.net.is_watching,
            device: self.menus.device,
            card: troubled.and_then(|game| Some(("Reconnecting".into(), game.server()?.into()))),
            baking: None,
            figures: self.figures(),
        }
    }

    /// Plays the frame's sounds, for a window of `size` pixels.
    pub fn sound(&mut self, size: UVec2, elapsed: Duration) {
        let mut sounds = Vec::new();
        if let Some(scene) = &self.presenter.scene {
            self.conductor.stock(scene.setting.arena.map());
            sounds.extend(
                scene
                    .sounds()
                    .iter()
                    .filter(|(_, noise)| {
                        !self.is_paused() || noise.source == Some(Source::Ambience)
                    })
                    .cloned(),
            );
        }
        for name in self.menus.chimes.drain(..) {
            self.conductor.chime(name);
        }
        let settings = &self.menus.settings;
        let mut volumes = self.menus.settings.volume;
        volumes.effects *= if self.is_in_match() {
            1.0
        } else {
            BACKDROP_LOUDNESS
        };
        let listeners = self.presenter.listeners(size, settings.display.two_views);
        self.conductor
            .play(&sounds, &listeners, &volumes, elapsed.as_secs_f32());
    }

    /// The pads to shake this frame, and how hard from 0 to 1.
    pub fn rumbles(&self) -> Vec<(PadId, f32)> {
        let views = self
            .presenter
            .scene
            .iter()
            .flat_map(|scene| &scene.views)
            .filter(|_| self.menus.screen().is_none());
        let shaken =
            views.filter(|view| view.rumble > 0.0 && self.menus.settings.players[view.seat].rumble);
        let pads = shaken.filter_map(|view| match self.menus.couch.device(view.seat)? {
            Device::Pad(pad) => Some((pad, view.rumble)),
            Device::Keys(_) => None,
        });
        pads.collect()
    }

    fn figures(&mut self) -> Vec<(&'static str, String)> {
        let Some(game) = self.game.as_mut().filter(|_| self.shows_figures) else {
            return Vec::new();
        };
        let mut figures = game.figures();
        figures.push((
            "frame",
            format!("{:.1} ms", self.frame_time.as_secs_f32() * 1000.0),
        ));
        figures
    }
}
