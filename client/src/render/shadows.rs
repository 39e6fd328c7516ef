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

use super::Gl;
use super::device::{Device, Shader, shader};
use super::figures::Figures;
use super::ground::Ground;
use super::scenery::Scenery;
use super::viewpoint::{Lens, Viewpoint};
use crate::scene::Scene;

pub(super) const DEPTH: Shader = shader!("depth");

const GROUND_SIDE: u32 = 2048;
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

    /// Aims the map at a sphere and clears it. It moves by whole texels, so edges do not crawl. What
    /// is drawn may be off by `slack` texels.
    fn begin(
        &mut self,
        gl: &Gl,
        scene: &Scene,
        centre: Vec3,
        radius: f32,
        slack: f32,
    ) -> Result<(SimpleFrameBuffer<'_>, Lens)> {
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
        Ok((
            surface,
            Lens::new(self.world_to_clip, centre, [slack * self.texel, 0.0]),
        ))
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
    pub(super) fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            ground: ShadowMap::new(gl, GROUND_SIDE)?,
            figures: ShadowMap::new(gl, 1)?,
        })
    }

    pub(super) fn cast_ground(
        &mut self,
        device: &Device,
        scene: &Scene,
        ground: Option<&Ground>,
        scenery: &Scenery,
    ) -> Result<()> {
        let arena = &scene.setting.arena;
        let bounds = scene.setting.arena.playable();
        let radius = arena
            .ring()
            .map_or(0.56 * bounds.size().length() + 1.0, |ring| {
                ring.radius + 55.0
            });
        let (mut surface, lens) =
            self.ground
                .begin(&device.gl, scene, bounds.centre(), radius, 0.5)?;
        scenery.draw_depth(device, &mut surface, &lens)?;
        ground.map_or(Ok(()), |ground| {
            ground.draw_depth(device, &mut surface, &lens)
        })
    }

    pub(super) fn cast_figures(&mut self, view: &Viewpoint, figures: &Figures) -> Result<()> {
        let (device, camera) = (view.device, view.camera);
        let side = ((device.quality.shadow_texels() * view.size.as_vec2().length()) as u32)
            .clamp(512, 4096);
        if self.figures.depth.width() != side {
            self.figures = ShadowMap::new(&device.gl, side)?;
        }
        let centre = camera.eye + camera.forward * FIGURE_REACH * 0.6;
        let (mut surface, lens) =
            self.figures
                .begin(&device.gl, view.scene, centre, FIGURE_REACH, 1.5)?;
        figures.draw_depth(device, &mut surface, &lens)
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
