//! Shows a session: keeps its scene and its HUD up to date, and draws them.

use anyhow::Result;
use glam::UVec2;
use glium::{Rect, Surface};

use super::{Baking, LightCache, cores};
use crate::render::{Pane, Renderer};
use crate::scene::{Ambience, Camera, Gaze, Scene};
use crate::session::Session;
use crate::ui::{Hud, Notes, Split};

#[derive(Default)]
pub struct Presenter {
    /// `None` until the match begins.
    pub scene: Option<Scene>,
    hud: Hud,
    light_cache: Option<LightCache>,
    baking: Option<Baking>,
}

impl Presenter {
    pub fn new(light_cache: Option<LightCache>) -> Self {
        Self {
            light_cache,
            ..Self::default()
        }
    }

    /// Keeps the scene's light coming on the spare cores, and says how far that has got.
    pub fn bake_behind(&mut self) -> Result<Option<f32>> {
        let Some(scene) = &mut self.scene else {
            return Ok(None);
        };
        let baking = match self
            .baking
            .take()
            .filter(|baking| baking.is_of(&scene.setting.arena))
        {
            Some(baking) => self.baking.insert(baking),
            None => self.baking.insert(Baking::start(
                &scene.setting,
                self.light_cache.clone(),
                (cores() - 1).max(1),
            )?),
        };
        if scene.ambience.is_steady()
            && let Some(baked) = baking.poll()
        {
            scene.ambience.fade_to(baked);
        }
        Ok(baking.progress())
    }

    /// Gives the scene its finished light, however long that takes.
    pub fn bake_now(&mut self) -> Result<()> {
        if let Some(scene) = &mut self.scene {
            scene.ambience = Ambience::of(
                Baking::start(&scene.setting, self.light_cache.clone(), cores())?.finish()?,
            );
        }
        Ok(())
    }

    /// Catches up with the session, `elapsed` seconds after the last time.
    pub fn observe(&mut self, session: &mut Session, gazes: &[Option<Gaze>], elapsed: f32) {
        let happenings = session.happenings();
        let Some(world) = session.world() else { return };
        let scene = self
            .scene
            .get_or_insert_with(|| Scene::new(world.sight().setting.clone()));
        scene.update(world, session.channel().fraction(), &happenings, elapsed);
        scene.look(gazes, elapsed);
        self.hud.update(scene, &happenings);
    }

    /// Draws every seat's view and its HUD.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        screen: &mut impl Surface,
        notes: &Notes,
    ) -> Result<()> {
        let least = if notes.card.is_some() { 1.0 } else { 0.0 };
        let views = self.scene.iter().flat_map(|scene| {
            let most = scene.setting.arena.map().mood.post.death_blur;
            scene
                .views
                .iter()
                .map(move |view| (view.camera, (most * view.daze()).max(least)))
        });
        self.draw_blurred(&views.collect::<Vec<_>>(), renderer, screen)?;
        let sheet = self
            .hud
            .sheet(screen.get_dimensions().into(), self.scene.as_ref(), notes);
        renderer.draw_sheet(screen, sheet)
    }

    /// Shares the screen among `cameras`, with no HUD.
    pub fn draw_from(
        &self,
        cameras: &[Camera],
        renderer: &mut Renderer,
        screen: &mut impl Surface,
    ) -> Result<()> {
        let sharp: Vec<_> = cameras.iter().map(|&camera| (camera, 0.0)).collect();
        self.draw_blurred(&sharp, renderer, screen)
    }

    fn draw_blurred(
        &self,
        cameras: &[(Camera, f32)],
        renderer: &mut Renderer,
        screen: &mut impl Surface,
    ) -> Result<()> {
        if self.scene.is_none() || cameras.len() != 1 {
            screen.clear_color(0.12, 0.08, 0.11, 1.0);
        }
        let Some(scene) = &self.scene else {
            return Ok(());
        };
        let size = UVec2::from(screen.get_dimensions());
        let split = Split::new(size, cameras.len());
        let UVec2 {
            x: width,
            y: height,
        } = split.view_size();
        let place = |corner: UVec2| Rect {
            left: corner.x,
            bottom: size.y.saturating_sub(corner.y + height),
            width,
            height,
        };
        let panes = cameras
            .iter()
            .zip(split.corners())
            .map(|(&(camera, blur), corner)| Pane {
                camera,
                place: place(corner),
                blur,
            });
        renderer.draw(screen, scene, &panes.collect::<Vec<_>>())
    }
}
