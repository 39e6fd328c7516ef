//! Draws a scene with OpenGL 3.3, into a window or an image.
//!
//! Each view is drawn alone in linear light, and only then placed on the screen, so that nothing
//! bleeds between split-screen views.

mod coat;
mod detail;
mod device;
mod figures;
mod finish;
mod ground;
mod lighting;
mod meshes;
mod offscreen;
mod options;
mod overlay;
mod pass;
mod pictures;
mod puffs;
mod reflections;
mod scenery;
mod shadows;
mod sky;
mod soil;
mod spheres;
mod targets;
mod tracks;
mod viewpoint;
mod volumes;

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};
use glium::backend::Context;
use glium::uniforms::SamplerWrapFunction;
use glium::{Rect, Surface, Texture2d};
use treadfall_shared::arena::Arena;
use treadfall_shared::content::Post;

pub use device::Workload;
pub use offscreen::Offscreen;
pub use options::{Graphics, GraphicsFlags, Inspection, Quality};

use self::device::Device;
use self::figures::Figures;
use self::ground::Ground;
use self::lighting::Lighting;
use self::overlay::Overlay;
use self::reflections::Reflections;
use self::scenery::Scenery;
use self::shadows::Shadows;
use self::targets::Targets;
use self::viewpoint::Viewpoint;
use self::volumes::Volumes;
use crate::scene::{Camera, Light, Puff, Scene};
use crate::ui::Sheet;

/// The OpenGL context, which must be current on this thread.
pub type Gl = Rc<Context>;

/// One camera's part of the screen.
pub struct Pane {
    pub camera: Camera,
    pub place: Rect,
    /// From 0 to 1.
    pub blur: f32,
}

pub struct Renderer {
    pub inspection: Inspection,
    render_scale: f32,
    device: Device,
    /// What the ground and the scenery were last built for.
    built: Option<(Arc<Arena>, bool)>,
    ground: Option<Ground>,
    scenery: Scenery,
    figures: Figures,
    grain: Texture2d,
    shadows: Shadows,
    volumes: Volumes,
    reflections: Reflections,
    targets: Option<Targets>,
    overlay: Overlay,
}

impl Renderer {
    pub fn new(gl: &Gl, graphics: Graphics) -> Result<Self> {
        Ok(Self {
            inspection: Inspection::Normal,
            render_scale: graphics.render_scale,
            device: Device::new(gl, graphics.quality),
            built: None,
            ground: None,
            scenery: Scenery::default(),
            figures: Figures::default(),
            grain: soil::grain(gl)?,
            shadows: Shadows::new(gl)?,
            volumes: Volumes::new(gl)?,
            reflections: Reflections::new(gl)?,
            targets: None,
            overlay: Overlay::default(),
        })
    }

    pub fn set_graphics(&mut self, graphics: Graphics) {
        self.render_scale = graphics.render_scale;
        if std::mem::replace(&mut self.device.quality, graphics.quality) != graphics.quality {
            (self.built, self.targets) = (None, None);
        }
    }

    /// The panes are all one size.
    pub fn draw(&mut self, screen: &mut impl Surface, scene: &Scene, panes: &[Pane]) -> Result<()> {
        self.device.shows_light_alone =
            matches!(self.inspection, Inspection::Light | Inspection::Probes);
        self.device.has_sun = scene.setting.arena.map().sun.irradiance != Vec3::ZERO;
        self.build_if_changed(scene)?;
        self.device.workload.take();
        self.volumes.update(&self.device.gl, &scene.ambience)?;
        self.reflections.update(&self.device.gl, &scene.ambience)?;
        self.figures.pose(&self.device.gl, scene)?;
        let puffs = scene.puffs(&panes.iter().map(|pane| pane.camera.eye).collect::<Vec<_>>());
        let lights: Vec<_> = scene.lights().collect();
        panes
            .iter()
            .try_for_each(|pane| self.draw_pane(screen, scene, pane, &puffs, &lights))
    }

    /// Draws the HUD over whatever is on `screen`.
    pub fn draw_sheet(&mut self, screen: &mut impl Surface, sheet: Sheet) -> Result<()> {
        self.overlay.draw(&self.device, screen, sheet)
    }

    pub fn workload(&self) -> Workload {
        self.device.workload.get()
    }

    fn build_if_changed(&mut self, scene: &Scene) -> Result<()> {
        let gl = &self.device.gl;
        let arena = &scene.setting.arena;
        let shows_collision = self.inspection == Inspection::Collision;
        let old = self.built.replace((Arc::clone(arena), shows_collision));
        if old.is_some_and(|(old, showed_collision)| {
            Arc::ptr_eq(&old, arena) && showed_collision == shows_collision
        }) {
            return Ok(());
        }
        self.scenery = if shows_collision {
            Scenery::of_collision(gl, arena)?
        } else {
            Scenery::of(gl, arena)?
        };
        self.ground = arena
            .terrain()
            .map(|terrain| Ground::of(gl, arena, terrain))
            .transpose()?;
        if self.device.has_sun {
            self.shadows
                .cast_ground(&self.device, scene, self.ground.as_ref(), &self.scenery)?;
        }
        Ok(())
    }

    fn draw_pane(
        &mut self,
        screen: &mut impl Surface,
        scene: &Scene,
        pane: &Pane,
        puffs: &[Puff],
        lights: &[Light],
    ) -> Result<()> {
        let (device, gl) = (&self.device, &self.device.gl);
        let size = (UVec2::new(pane.place.width, pane.place.height).as_vec2() * self.render_scale)
            .as_uvec2()
            .max(UVec2::ONE);
        let targets = match self.targets.take().filter(|targets| targets.size() == size) {
            Some(targets) => self.targets.insert(targets),
            None => self.targets.insert(Targets::new(gl, size, device.quality)?),
        };
        let view = Viewpoint::new(
            device,
            scene,
            pane.camera,
            size,
            self.reflections.seen_from(pane.camera.eye),
        );
        let grain = pass::blended(&self.grain).wrap_function(SamplerWrapFunction::Repeat);
        if device.has_sun {
            self.shadows.cast_figures(&view, &self.figures)?;
        }

        let mut solids = targets.begin(gl)?;
        self.figures.draw(&mut solids, &view)?;
        puffs::draw(&mut solids, &view, puffs)?;
        self.scenery.draw_opaque(&mut solids, &view)?;
        self.ground
            .iter()
            .try_for_each(|ground| ground.draw(&mut solids, &view, grain))?;
        tracks::draw(&mut targets.with_depth(gl, &targets.albedo)?, &view)?;

        let lighting = Lighting::new(&view, lights, &self.shadows, &self.volumes);
        lighting.shade(targets)?;
        let mut colour = targets.with_depth(gl, &targets.colour)?;
        sky::draw(&mut colour, &lighting, targets, grain)?;
        if self.inspection == Inspection::Probes {
            puffs::draw_probes(&mut colour, &view, &lighting)?;
        }
        self.scenery
            .draw_see_through(&mut colour, &view, &lighting.features(), &lighting)?;
        lighting.draw_halos(&mut colour)?;

        let post = if self.inspection == Inspection::Normal {
            scene.setting.arena.map().mood.post
        } else {
            Post {
                glow_weight: 0.0,
                ..Post::default()
            }
        };
        finish::draw(device, screen, targets, &post, pane.blur, pane.place)
    }
}
