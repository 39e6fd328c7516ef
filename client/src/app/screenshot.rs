//! Pictures of a match, taken with no display.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::{UVec2, Vec3};
use image::{ImageFormat, RgbImage};
use treadfall_server::Setup;
use treadfall_server::nav::{Nav, Places};
use treadfall_shared::sim::Setting;

use super::rehearsal::Rehearsal;
use super::{LightCache, Local, Presenter};
use crate::render::{Graphics, Inspection, Offscreen, Renderer};
use crate::scene::{Camera, Gaze, Scene};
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
    /// The map alone, from `camera` or else from its first start.
    pub hides_figures: bool,
    pub view: Inspection,
    pub light_cache: Option<LightCache>,
}

impl Screenshot {
    pub fn take(&self, setup: Setup) -> Result<RgbImage> {
        let canvas = Offscreen::new(self.size.x, self.size.y)?;
        let mut presenter = Presenter::new(self.light_cache.clone());
        let mut camera = self.camera;
        if self.hides_figures {
            let setting = setup.content.setting(setup.seed);
            camera = Some(camera.map_or_else(|| at_first_start(&setting), Ok)?);
            presenter.scene = Some(Scene::new(setting));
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
        match camera {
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

/// What the driver of a tank there would see.
fn at_first_start(setting: &Setting) -> Result<Camera> {
    let places = Places::find(&setting.arena, &Nav::build(setting), 2)
        .context("the map has no floor with room for two tanks; choose a view with --camera")?;
    let start = places.starts[0];
    Ok(Camera::chase(
        start.position + Vec3::Y,
        Gaze::along(start.heading),
        &setting.arena,
    ))
}
