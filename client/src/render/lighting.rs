//! The uniforms of `lighting.glsl`: one view's camera, the sun and sky, and the nearest lights.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Mat4, Vec3};
use glium::uniforms::{UniformValue, Uniforms};

use super::pass::both;
use super::shadows::Shadows;
use crate::scene::{Camera, Light, Scene};

/// As in `lighting.glsl`.
const MAX_LIGHTS: usize = 16;

static LIGHT_NAMES: LazyLock<Vec<[String; 3]>> = LazyLock::new(|| {
    (0..MAX_LIGHTS)
        .map(|index| {
            [
                format!("light_places[{index}]"),
                format!("light_colours[{index}]"),
                format!("light_cones[{index}]"),
            ]
        })
        .collect()
});

pub(super) struct Lighting<'a> {
    pub(super) world_to_clip: Mat4,
    pub(super) scene: &'a Scene,
    camera: &'a Camera,
    aspect: f32,
    lights: Vec<Light>,
    shadows: &'a Shadows,
}

impl<'a> Lighting<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        camera: &'a Camera,
        size: (u32, u32),
        shadows: &'a Shadows,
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
            shadows,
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
        // What the sunlit ground throws back up.
        let bounce = self.scene.earth()
            * 0.75
            * (map.sun.irradiance / PI * sun.y.max(0.0) + map.sky.radiance);
        let vectors: [(&str, Vec3); 10] = [
            ("eye", self.camera.eye),
            ("view_forward", self.camera.forward),
            ("view_right", right),
            ("view_up", up),
            ("to_sun", sun),
            ("sunlight", map.sun.irradiance / PI),
            ("skylight", map.sky.radiance),
            ("groundlight", bounce),
            ("zenith", map.sky.zenith),
            ("horizon", map.sky.horizon),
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
        for (light, [place, colour, cone]) in self.lights.iter().zip(LIGHT_NAMES.iter()) {
            set(
                place,
                UniformValue::Vec4(light.position.extend(light.reach).into()),
            );
            set(colour, UniformValue::Vec3(light.colour.into()));
            set(cone, UniformValue::Vec4(light.cone.into()));
        }
        self.shadows.visit_values(set);
    }
}
