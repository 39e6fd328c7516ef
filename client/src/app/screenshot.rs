//! Pictures of a match, taken with no display.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::UVec2;
use image::{ImageFormat, RgbImage};
use treadfall_server::Setup;

use super::rehearsal::Rehearsal;
use super::{LightCache, Local, Presenter};
use crate::render::{Graphics, Inspection, Offscreen, Renderer};
use crate::scene::{Camera, Scene};
use crate::ui::Notes;

pub struct Screenshot {
    /// Seats, which autopilots drive.
    pub players: usize,
    pub tank: Option<String>,
    pub after: Duration,
    pub size: UVec2,
    pub graphics: Graphics,
    /// A free view with no HUD, in place of the seats' own.
    pub camera: Option<Camera>,
    pub hides_figures: bool,
    pub view: Inspection,
    pub light_cache: Option<LightCache>,
}

impl Screenshot {
    pub fn take(&self, setup: Setup) -> Result<RgbImage> {
        let canvas = Offscreen::new(self.size.x, self.size.y)?;
        let mut presenter = Presenter::new(self.light_cache.clone());
        if self.hides_figures {
            presenter.scene = Some(Scene::new(setup.content.setting(setup.seed)));
        } else {
            Rehearsal::play(
                setup,
                self.players,
                self.tank.clone(),
                self.after.max(Local::SETTLING),
                &mut presenter,
            )?;
        }
        let renderer = &mut Renderer::new(&canvas.gl, self.graphics)?;
        let screen = &mut canvas.surface()?;
        renderer.inspection = self.view;
        presenter.bake_now()?;
        match self.camera {
            Some(camera) => presenter.draw_from(&[camera], renderer, screen)?,
            None => presenter.draw(renderer, screen, &Notes::default())?,
        }
        canvas.read()
    }

    /// Takes the picture, and replaces the PNG file at `path` with it in one step.
    pub fn save(&self, setup: Setup, path: &Path) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        self.take(setup)?.write_to(&mut png, ImageFormat::Png)?;
        treadfall_shared::disk::replace(path, png.get_ref())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
