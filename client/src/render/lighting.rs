//! The uniforms of `lighting.glsl`: one view's camera, the sun and sky, and the nearest lights.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Mat4, Vec3};
use glium::uniforms::{SamplerBehavior, UniformValue, Uniforms};

use super::pass::both;
use super::reflections::{Reflected, Reflections};
use super::shadows::Shadows;
use super::volumes::Volumes;
use crate::scene::{Camera, Light, Scene};

/// As in `lighting.glsl`.
const MAX_LIGHTS: usize = 16;

/// How much of a far thing each metre of air hides, over generated terrain.
const DESERT_HAZE: f32 = 1.0 / 1900.0;

static LIGHT_NAMES: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
    (0..MAX_LIGHTS)
        .map(|index| {
            [
                format!("light_places[{index}]"),
                format!("light_colours[{index}]"),
            ]
        })
        .collect()
});

/// What all views light themselves from.
pub(super) struct Sources<'a> {
    pub(super) shadows: &'a Shadows,
    pub(super) volumes: &'a Volumes,
    pub(super) reflections: &'a Reflections,
    pub(super) shows_light_alone: bool,
}

pub(super) struct Lighting<'a> {
    pub(super) world_to_clip: Mat4,
    pub(super) scene: &'a Scene,
    camera: &'a Camera,
    aspect: f32,
    lights: Vec<Light>,
    reflected: Reflected<'a>,
    sources: Sources<'a>,
}

impl<'a> Lighting<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        camera: &'a Camera,
        size: (u32, u32),
        sources: Sources<'a>,
    ) -> Self {
        let aspect = size.0 as f32 / size.1 as f32;
        let world_to_clip = camera.world_to_clip(aspect);
        let frustum = super::Frustum::of(world_to_clip);
        let mut lights: Vec<_> = scene
            .lights()
            .filter(|light| frustum.touches(light.position, light.reach))
            .collect();
        lights.sort_by_key(|light| light.position.distance(camera.eye) as u32);
        lights.truncate(MAX_LIGHTS);
        Self {
            world_to_clip,
            scene,
            camera,
            aspect,
            lights,
            reflected: sources.reflections.seen_from(camera.eye),
            sources,
        }
    }

    /// These uniforms, and a pass's `own`.
    pub(super) fn and<U: Uniforms>(&self, own: U) -> impl Uniforms {
        both(self, own)
    }
}

impl Uniforms for Lighting<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        let (map, [right, up]) = (self.scene.setting.arena.map(), self.camera.axes());
        let sun = map.sun.direction.normalize();
        let vectors: [(&str, Vec3); 9] = [
            ("eye", self.camera.eye),
            ("view_forward", self.camera.forward),
            ("view_right", right),
            ("view_up", up),
            ("to_sun", sun),
            ("sunlight", map.sun.irradiance / PI),
            ("skylight", map.sky.radiance),
            ("zenith", map.sky.zenith()),
            ("horizon", map.sky.horizon()),
        ];
        for (name, vector) in vectors {
            set(name, UniformValue::Vec3(vector.into()));
        }
        set(
            "world_to_clip",
            UniformValue::Mat4(self.world_to_clip.to_cols_array_2d()),
        );
        set(
            "view_extent",
            UniformValue::Vec2(Camera::half_extent(self.aspect).into()),
        );
        set("time", UniformValue::Float(self.scene.time));
        set(
            "light_count",
            UniformValue::SignedInt(self.lights.len() as i32),
        );
        for (light, [place, colour]) in self.lights.iter().zip(LIGHT_NAMES.iter()) {
            set(
                place,
                UniformValue::Vec4(light.position.extend(light.reach).into()),
            );
            set(colour, UniformValue::Vec3(light.colour.into()));
        }
        set(
            "shows_light_alone",
            UniformValue::Bool(self.sources.shows_light_alone),
        );
        set(
            "haze",
            UniformValue::Float(if map.terrain.is_some() {
                DESERT_HAZE
            } else {
                0.0
            }),
        );
        for (name, cube) in ["first_reflection", "second_reflection"]
            .into_iter()
            .zip(self.reflected.cubes)
        {
            set(
                name,
                UniformValue::Cubemap(cube, Some(SamplerBehavior::default())),
            );
        }
        set(
            "reflection_shares",
            UniformValue::Vec2(self.reflected.shares),
        );
        self.sources.volumes.visit_values(&mut set);
        self.sources.shadows.visit_values(set);
    }
}
