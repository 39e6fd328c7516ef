//! The sun's shadows, in two maps. The ground's is drawn once for each arena. The figures' is drawn
//! for each view, over the stretch in front of its camera.

use anyhow::Result;
use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec3};
use glium::Surface;
use glium::framebuffer::SimpleFrameBuffer;
use glium::texture::{DepthFormat, DepthTexture2d, MipmapsOption};
use glium::uniforms::{
    DepthTextureComparison, MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior,
    SamplerWrapFunction, UniformValue, Uniforms,
};

use super::figures::Figures;
use super::ground::Ground;
use super::scenery::Scenery;
use super::{Gl, Quality};
use crate::scene::{Camera, Scene};

/// Half the width of the figures' map, in metres.
const FIGURE_REACH: f32 = 52.0;
/// Metres towards the sun and away from it, beyond a map's width, within which things cast shadows.
const HEADROOM: f32 = 80.0;

struct ShadowMap {
    depth: DepthTexture2d,
    world_to_clip: Mat4,
    /// In metres.
    texel: f32,
}

impl ShadowMap {
    fn new(gl: &Gl, side: u32) -> Result<Self> {
        let depth = DepthTexture2d::empty_with_format(
            gl,
            DepthFormat::F32,
            MipmapsOption::NoMipmap,
            side,
            side,
        )?;
        Ok(Self {
            depth,
            world_to_clip: Mat4::IDENTITY,
            texel: 1.0,
        })
    }

    /// Aims the map at a sphere and clears it. It moves by whole texels, so edges do not crawl.
    fn begin(
        &mut self,
        gl: &Gl,
        scene: &Scene,
        centre: Vec3,
        radius: f32,
    ) -> Result<(SimpleFrameBuffer<'_>, Mat4)> {
        let sun = scene.setting.arena.map().sun.direction.normalize();
        let to_light = view::look_to_mat4(Vec3::ZERO, -sun, sun.any_orthonormal_vector());
        self.texel = 2.0 * radius / self.depth.width() as f32;
        let middle = (to_light.transform_point3(centre) / self.texel).round() * self.texel;
        let reach = Vec3::new(radius, radius, radius + HEADROOM);
        let (min, max) = (middle - reach, middle + reach);
        self.world_to_clip =
            proj::opengl::orthographic(min.x, max.x, min.y, max.y, -max.z, -min.z) * to_light;
        let mut surface = SimpleFrameBuffer::depth_only(gl, &self.depth)?;
        surface.clear_depth(1.0);
        Ok((surface, self.world_to_clip))
    }

    fn visit<'a>(
        &'a self,
        [map, matrix, texel]: [&str; 3],
        set: &mut impl FnMut(&str, UniformValue<'a>),
    ) {
        let clamp = SamplerWrapFunction::Clamp;
        let sampler = SamplerBehavior {
            wrap_function: (clamp, clamp, clamp),
            minify_filter: MinifySamplerFilter::Linear,
            magnify_filter: MagnifySamplerFilter::Linear,
            depth_texture_comparison: Some(DepthTextureComparison::LessOrEqual),
            ..SamplerBehavior::default()
        };
        let clip_to_texture =
            Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
        set(
            map,
            UniformValue::DepthTexture2d(&self.depth, Some(sampler)),
        );
        set(
            matrix,
            UniformValue::Mat4((clip_to_texture * self.world_to_clip).to_cols_array_2d()),
        );
        set(texel, UniformValue::Float(self.texel));
    }
}

pub(super) struct Shadows {
    ground: ShadowMap,
    figures: ShadowMap,
}

impl Shadows {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        let side = match quality {
            Quality::Low => 1024,
            Quality::Medium => 1536,
            Quality::High => 2048,
        };
        Ok(Self {
            ground: ShadowMap::new(gl, 2048)?,
            figures: ShadowMap::new(gl, side)?,
        })
    }

    pub(super) fn cast_ground(
        &mut self,
        gl: &Gl,
        scene: &Scene,
        ground: &Ground,
        scenery: &Scenery,
    ) -> Result<()> {
        let (arena, bounds) = (&scene.setting.arena, scene.setting.arena.playable());
        let radius = arena
            .ring()
            .map_or(0.56 * bounds.size().length() + 1.0, |ring| {
                ring.radius + 55.0
            });
        let (mut surface, world_to_clip) = self.ground.begin(gl, scene, bounds.centre(), radius)?;
        scenery.draw_depth(&mut surface, world_to_clip)?;
        ground.draw_depth(&mut surface, world_to_clip)
    }

    pub(super) fn cast_figures(
        &mut self,
        gl: &Gl,
        scene: &Scene,
        camera: &Camera,
        figures: &mut Figures,
    ) -> Result<()> {
        let centre = camera.eye + camera.forward * FIGURE_REACH * 0.6;
        let (mut surface, world_to_clip) = self.figures.begin(gl, scene, centre, FIGURE_REACH)?;
        figures.draw_depth(gl, &mut surface, scene, world_to_clip)
    }
}

impl Uniforms for Shadows {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        self.ground.visit(
            ["ground_shadows", "to_ground_shadows", "ground_texel"],
            &mut set,
        );
        self.figures.visit(
            ["figure_shadows", "to_figure_shadows", "figure_texel"],
            &mut set,
        );
    }
}
