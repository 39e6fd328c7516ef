//! Draws a scene with OpenGL 3.3, into a window or an image.
//!
//! Each view is drawn alone in linear light, and only then placed on the screen, so that nothing
//! bleeds between split-screen views.

mod figures;
mod finish;
mod ground;
mod ink;
mod lighting;
mod meshes;
mod offscreen;
mod overlay;
mod pass;
mod pictures;
mod puffs;
mod reflections;
mod scenery;
mod shadows;
mod sky;
mod soil;
mod targets;
mod volumes;

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glium::backend::Context;
use glium::{Rect, Surface};
use treadfall_shared::arena::Arena;

pub use offscreen::Offscreen;

use self::figures::Figures;
use self::finish::Finish;
use self::ground::Ground;
use self::ink::Ink;
use self::lighting::{Lighting, Sources};
use self::overlay::Overlay;
use self::pass::Frustum;
use self::puffs::Puffs;
use self::reflections::Reflections;
use self::scenery::Scenery;
use self::shadows::Shadows;
use self::sky::Sky;
use self::targets::Targets;
use self::volumes::Volumes;
use crate::scene::{Camera, Scene};
use crate::ui::Sheet;

/// The OpenGL context, which must be current on this thread.
pub type Gl = Rc<Context>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Quality {
    /// Coarse shadows, no smoothing of edges, and light may seep through thin walls
    Low,
    Medium,
    /// The finest shadows
    #[default]
    High,
}

impl Quality {
    /// For the start of a shader.
    fn definitions(self) -> &'static str {
        if self == Self::Low {
            "#define LOW_QUALITY\n"
        } else {
            ""
        }
    }
}

/// What a mapper can look at in place of the game's own picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Inspection {
    #[default]
    Normal,
    /// What collides, coloured by surface
    Collision,
    /// The light alone, on neutral grey
    Light,
    /// The same, with a ball for each baked cell
    Probes,
}

impl Inspection {
    pub fn next(self) -> Self {
        let all = <Self as clap::ValueEnum>::value_variants();
        all[(self as usize + 1) % all.len()]
    }
}

pub struct Renderer {
    pub inspection: Inspection,
    gl: Gl,
    /// What the ground and the scenery were last built for.
    built: Option<(Arc<Arena>, bool)>,
    scenery: Scenery,
    targets: Option<Targets>,
    ground: Ground,
    figures: Figures,
    puffs: Puffs,
    shadows: Shadows,
    volumes: Volumes,
    reflections: Reflections,
    sky: Sky,
    ink: Ink,
    finish: Finish,
    overlay: Overlay,
}

impl Renderer {
    pub fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        Ok(Self {
            inspection: Inspection::Normal,
            gl: Rc::clone(gl),
            built: None,
            scenery: Scenery::new(gl, quality)?,
            targets: None,
            ground: Ground::new(gl, quality)?,
            figures: Figures::new(gl, quality)?,
            puffs: Puffs::new(gl, quality)?,
            shadows: Shadows::new(gl, quality)?,
            volumes: Volumes::new(gl)?,
            reflections: Reflections::new(gl)?,
            sky: Sky::new(gl, quality)?,
            ink: Ink::new(gl)?,
            finish: Finish::new(gl, quality)?,
            overlay: Overlay::new(gl)?,
        })
    }

    /// Draws what each camera sees into its rectangle of `screen`. The rectangles are all one size.
    pub fn draw(
        &mut self,
        screen: &mut impl Surface,
        scene: &Scene,
        views: &[(Camera, Rect)],
    ) -> Result<()> {
        self.build_if_changed(scene)?;
        self.volumes.update(&self.gl, &scene.ambience)?;
        self.reflections.update(&self.gl, &scene.ambience)?;
        self.puffs.upload(&self.gl, scene)?;
        views
            .iter()
            .try_for_each(|(camera, place)| self.draw_view(screen, scene, camera, *place))
    }

    /// Draws the HUD over whatever is on `screen`.
    pub fn draw_sheet(&mut self, screen: &mut impl Surface, sheet: Sheet) -> Result<()> {
        self.overlay.draw(&self.gl, screen, sheet)
    }

    fn build_if_changed(&mut self, scene: &Scene) -> Result<()> {
        let (arena, shows_collision) = (
            &scene.setting.arena,
            self.inspection == Inspection::Collision,
        );
        let old = self.built.replace((Arc::clone(arena), shows_collision));
        let old = old
            .filter(|&(_, showed_collision)| showed_collision == shows_collision)
            .map(|(old, _)| old);
        if old.as_ref().is_some_and(|old| Arc::ptr_eq(old, arena)) {
            return Ok(());
        }
        if shows_collision {
            self.scenery.build_collision(&self.gl, arena.map())?;
        } else if !old.is_some_and(|old| Arc::ptr_eq(old.map(), arena.map())) {
            self.scenery.build(&self.gl, arena.map())?;
        }
        self.ground.build(&self.gl, arena)?;
        self.shadows
            .cast_ground(&self.gl, scene, &self.ground, &self.scenery)
    }

    fn draw_view(
        &mut self,
        screen: &mut impl Surface,
        scene: &Scene,
        camera: &Camera,
        place: Rect,
    ) -> Result<()> {
        let size = (place.width.max(1), place.height.max(1));
        let targets = match self.targets.take().filter(|targets| targets.size() == size) {
            Some(targets) => self.targets.insert(targets),
            None => self.targets.insert(Targets::new(&self.gl, size)?),
        };
        self.shadows
            .cast_figures(&self.gl, scene, camera, &mut self.figures)?;
        let sources = Sources {
            shadows: &self.shadows,
            volumes: &self.volumes,
            reflections: &self.reflections,
            shows_light_alone: matches!(self.inspection, Inspection::Light | Inspection::Probes),
        };
        let lighting = Lighting::new(scene, camera, size, sources);
        let frustum = Frustum::of(lighting.world_to_clip);

        let mut solids = targets.for_solids(&self.gl)?;
        solids.clear_color_and_depth((0.0, 0.0, 0.0, 0.0), 1.0);
        self.figures
            .draw(&self.gl, &mut solids, scene, &frustum, &lighting)?;
        self.scenery.draw_opaque(&mut solids, &lighting)?;
        self.ground.draw(&mut solids, &frustum, &lighting)?;
        self.puffs.draw_puffs(&mut solids, &lighting)?;

        if self.inspection == Inspection::Probes {
            self.puffs.draw_probes(
                &self.gl,
                &mut solids,
                &lighting,
                camera.eye + camera.forward * 6.0,
            )?;
        }

        let mut colour = targets.for_colour(&self.gl)?;
        self.sky.draw(&mut colour, &lighting, self.ground.grain())?;
        self.ink.draw(&mut colour, targets)?;
        self.scenery.draw_see_through(&mut colour, &lighting)?;
        self.puffs.draw_glows(&mut colour, &lighting)?;
        self.finish.draw(screen, targets, place)
    }
}
