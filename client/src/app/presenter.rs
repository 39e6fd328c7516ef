//! Shows a session: keeps its scene and its HUD up to date, and draws them.

use anyhow::Result;
use glam::UVec2;
use glium::{Rect, Surface};

use super::survey::Survey;
use super::{Baking, LightCache, cores};
use crate::audio::Listener;
use crate::menu::Layout;
use crate::render::{Pane, Renderer};
use crate::scene::{Ambience, Camera, Gaze, Scene, View};
use crate::session::{Happening, Session};
use crate::settings::Comfort;
use crate::ui::{Hud, Notes, Split, Stacking};

#[derive(Default)]
pub struct Presenter {
    /// `None` until the match begins.
    pub scene: Option<Scene>,
    pub comfort: Comfort,
    /// In the last frame.
    pub happenings: Vec<Happening>,
    pub hud: Hud,
    survey: Survey,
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

    pub fn forget_the_match(&mut self) {
        (self.scene, self.baking, self.survey, self.happenings) = Default::default();
        self.hud.forget_the_match();
    }

    /// Keeps the radar's picture that of the scene's arena.
    pub fn survey_behind(&mut self) {
        if let Some(floors) = self
            .scene
            .as_ref()
            .and_then(|scene| self.survey.poll(&scene.setting))
        {
            self.hud.set_floors(floors.as_ref());
        }
    }

    /// Keeps the scene's light coming on the spare cores.
    pub fn bake_behind(&mut self) -> Result<()> {
        let Some(scene) = &mut self.scene else {
            return Ok(());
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
        Ok(())
    }

    /// From 0 to 1, while a bake is under way.
    pub fn share_baked(&self) -> Option<f32> {
        self.baking.as_ref()?.progress()
    }

    /// Gives the scene its finished light and the radar its picture, however long that takes.
    pub fn bake_now(&mut self) -> Result<()> {
        if let Some(scene) = &mut self.scene {
            scene.ambience = Ambience::of(
                Baking::start(&scene.setting, self.light_cache.clone(), cores())?.finish()?,
            );
            self.hud.set_floors(Some(&Survey::now(&scene.setting)));
        }
        Ok(())
    }

    /// Catches up with the session, `elapsed` seconds after the last time.
    pub fn observe(&mut self, session: &mut Session, gazes: &[Option<Gaze>], elapsed: f32) {
        self.happenings = session.happenings();
        let Some(world) = session.world() else { return };
        let scene = self
            .scene
            .get_or_insert_with(|| Scene::new(world.sight().setting.clone()));
        scene.comfort = self.comfort;
        scene.update(
            world,
            session.channel().fraction(),
            &self.happenings,
            elapsed,
        );
        scene.look(gazes, elapsed);
        self.hud.update(scene, &self.happenings);
    }

    pub fn listeners(&self, size: UVec2, stacking: Stacking) -> Vec<Listener> {
        let views = self.scene.as_ref().map_or(&[][..], |scene| &scene.views);
        let split = Split::new(size, views.len(), stacking);
        let listener = |(index, view): (usize, &View)| Listener {
            position: view.subject,
            velocity: view.velocity,
            right: view.camera.axes()[0],
            side: split.side(index),
        };
        views.iter().enumerate().map(listener).collect()
    }

    /// Draws every seat's view and its HUD, or the first view and a menu.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        screen: &mut impl Surface,
        notes: &Notes,
    ) -> Result<()> {
        // Beside a menu, the camera turns to keep its tank in the clear.
        let (blur, turn) = match notes.page.as_ref().map(|page| page.layout) {
            Some(Layout::Title | Layout::Preview) => (Some(0.0), 0.33),
            layout => (
                (layout.is_some() || notes.card.is_some()).then_some(1.0),
                0.0,
            ),
        };
        let views = self.scene.iter().flat_map(|scene| {
            let most = scene.setting.arena.map().mood.post.death_blur;
            scene
                .views
                .iter()
                .take(if notes.page.is_some() { 1 } else { usize::MAX })
                .map(move |view| {
                    (
                        Camera {
                            forward: view.camera.forward.rotate_y(turn),
                            ..view.camera
                        },
                        blur.unwrap_or(most * view.daze()),
                    )
                })
        });
        self.draw_blurred(
            &views.collect::<Vec<_>>(),
            notes.display.two_views,
            renderer,
            screen,
        )?;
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
        self.draw_blurred(&sharp, Stacking::default(), renderer, screen)
    }

    fn draw_blurred(
        &self,
        cameras: &[(Camera, f32)],
        stacking: Stacking,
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
        let split = Split::new(size, cameras.len(), stacking);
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
