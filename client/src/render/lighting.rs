//! Lights one view. The light that reaches each pixel is summed first, and then multiplies the surface
//! there, so each light costs only the pixels that it covers.

use std::f32::consts::PI;
use std::sync::LazyLock;

use anyhow::Result;
use glam::{Mat4, Vec3, Vec4};
use glium::uniforms::{UniformValue, Uniforms};
use glium::{DepthTest, Surface};

use super::Quality;
use super::device::{Shader, shader};
use super::pass::{adding, both, multiplying, tested};
use super::shadows::Shadows;
use super::spheres::{self, Sphere};
use super::targets::Targets;
use super::viewpoint::Viewpoint;
use super::volumes::Volumes;
use crate::scene::Light;

const STILL_LIGHT: Shader = shader!(
    "camera",
    "screen",
    "surfaces",
    "volume",
    "daylight",
    "still_light"
);
const REFINE: Shader = shader!(
    "camera", "screen", "surfaces", "volume", "daylight", "refine"
);
const STAIN: Shader = shader!("camera", "surfaces", "around", "stain");
const LAMP_LIGHT: Shader = shader!("camera", "surfaces", "around", "lamp", "lamp_light");
const COMPOSE: Shader = shader!("camera", "screen", "surfaces", "air", "ink", "compose");
const HALO: Shader = shader!("around", "halo");

/// The nearest this many light a view, and of those the nearest 32 light what is see-through.
const MAX_LIGHTS: usize = 96;
static LIGHT_NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| (0..32).map(|index| format!("lights[{index}]")).collect());

/// As a share of its width, and as in `stain.glsl`.
const STAIN_HEIGHT: f32 = 0.5;
/// Outlines are one pixel wider for each this many pixels of a view's diagonal.
const PIXELS_PER_WIDTH: f32 = 700.0;

pub(super) struct Lighting<'a> {
    pub(super) view: &'a Viewpoint<'a>,
    shadows: &'a Shadows,
    volumes: &'a Volumes,
    lights: Vec<Light>,
}

impl<'a> Lighting<'a> {
    pub(super) fn new(
        view: &'a Viewpoint,
        lights: &[Light],
        shadows: &'a Shadows,
        volumes: &'a Volumes,
    ) -> Self {
        let mut lights: Vec<_> = lights
            .iter()
            .copied()
            .filter(|light| view.lens.sees(light.position, light.reach))
            .collect();
        lights.sort_by_key(|light| {
            (light.position.distance(view.camera.eye) / light.reach).to_bits()
        });
        lights.truncate(MAX_LIGHTS);
        view.device.count(|load| load.lights += lights.len());
        Self {
            view,
            shadows,
            volumes,
            lights,
        }
    }

    /// Those of `daylight.glsl`.
    pub(super) fn features(&self) -> [(&'static str, bool); 3] {
        let sun = &self.view.scene.setting.arena.map().sun;
        [
            ("SHADOWS", self.view.device.has_sun),
            ("SOFT_SHADOWS", self.view.device.quality > Quality::Low),
            ("CAUSTICS", sun.caustics > 0.0),
        ]
    }

    /// Those of `ink.glsl`.
    pub(super) fn line_features(&self) -> (&'static str, bool) {
        ("ROUND_LINES", self.view.device.quality > Quality::Low)
    }

    /// Fills the colour of every solid surface.
    pub(super) fn shade(&self, targets: &Targets) -> Result<()> {
        let (view, device) = (self.view, self.view.device);
        let coarse = &targets.coarse_light;
        let features = self.features();
        let mut surface = coarse.image.as_surface();
        let mut test = DepthTest::Overwrite;
        let coarse_features = if targets.fine_light.is_some() {
            &[]
        } else {
            &features[..]
        };
        device.cover(
            &mut surface,
            (&STILL_LIGHT, coarse_features),
            &both(self, targets.surfaces(coarse)),
            &tested(test),
        )?;
        if let Some(fine) = &targets.fine_light {
            surface = targets.with_depth(&device.gl, &fine.image)?;
            test = DepthTest::IfMore;
            device.cover(
                &mut surface,
                (&REFINE, &features),
                &both(self, targets.surfaces(coarse)),
                &tested(test),
            )?;
        }

        let uniforms = both(
            self,
            targets.surfaces(targets.fine_light.as_ref().unwrap_or(coarse)),
        );
        let lamps = self.lights.iter().filter_map(|light| {
            let mut sphere = Sphere::new(view, light.position, light.reach, light.colour)?;
            sphere.beam = light.beam.into();
            Some(sphere)
        });
        spheres::draw(
            &mut surface,
            view,
            lamps,
            &LAMP_LIGHT,
            &uniforms,
            &adding(test),
        )?;
        let stains = view.scene.stains().filter_map(|stain| {
            Sphere::new(
                view,
                stain.position,
                stain.radius,
                Vec3::new(stain.darkness, stain.is_soft.into(), 0.0),
            )
        });
        spheres::draw(
            &mut surface,
            view,
            stains.map(|stain| stain.squashed(view, STAIN_HEIGHT)),
            &STAIN,
            &uniforms,
            &multiplying(test),
        )?;

        let mut colour = targets.with_depth(&device.gl, &targets.colour)?;
        device.cover(
            &mut colour,
            (&COMPOSE, &[self.line_features()]),
            &uniforms,
            &tested(DepthTest::IfMore),
        )
    }

    pub(super) fn draw_halos(&self, surface: &mut impl Surface) -> Result<()> {
        let is_clear_of_camera = |light: &&Light| {
            light.halo > 0.0
                && (light.position - self.view.camera.eye).dot(self.view.camera.forward)
                    > 1.5 * light.halo
        };
        let halos = self
            .lights
            .iter()
            .filter(is_clear_of_camera)
            .filter_map(|light| {
                let mut halo =
                    Sphere::new(self.view, light.position, light.halo, light.colour * 0.3)?;
                halo.depth = self.view.depth_beyond(light.position, -0.7 * light.halo);
                Some(halo)
            });
        spheres::draw(
            surface,
            self.view,
            halos,
            &HALO,
            self.view,
            &adding(DepthTest::IfLess),
        )
    }
}

impl Uniforms for Lighting<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        let map = self.view.scene.setting.arena.map();
        let fog = map.mood.fog.filter(|_| !self.view.device.shows_light_alone);
        let colours = [
            ("sunlight", map.sun.irradiance / PI),
            ("skylight", map.sky.radiance),
            (
                "fog_colour",
                fog.and_then(|fog| fog.colour).unwrap_or(map.sky.horizon()),
            ),
        ];
        for (name, colour) in colours {
            set(name, UniformValue::Vec3(colour.into()));
        }
        set(
            "fog_start",
            UniformValue::Float(fog.map_or(0.0, |fog| fog.start)),
        );
        set(
            "fog_distance",
            UniformValue::Float(fog.map_or(1e12, |fog| fog.distance)),
        );
        set("caustics", UniformValue::Float(map.sun.caustics));
        let line_width = (self.view.size.as_vec2().length() / PIXELS_PER_WIDTH)
            .round()
            .max(1.0);
        set("line_width", UniformValue::Float(line_width));
        set(
            "light_count",
            UniformValue::SignedInt(self.lights.len().min(LIGHT_NAMES.len()) as i32),
        );
        for (light, name) in self.lights.iter().zip(LIGHT_NAMES.iter()) {
            let columns = Mat4::from_cols(
                light.position.extend(light.reach),
                light.colour.extend(0.0),
                light.beam.extend(0.0),
                Vec4::ZERO,
            );
            set(name, UniformValue::Mat4(columns.to_cols_array_2d()));
        }
        self.view.visit_values(&mut set);
        self.volumes.visit_values(&mut set);
        self.shadows.visit_values(set);
    }
}
