//! A material as one view draws it: the features and the uniforms of `material.glsl`.

use glam::{Mat3, Vec2, Vec3};
use glium::Texture2d;
use glium::texture::Cubemap;
use glium::uniforms::{
    MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, SamplerWrapFunction, UniformValue,
    Uniforms,
};
use treadfall_shared::content::{Alpha, Environment, Material, Texture};

use super::Quality;
use super::pictures::Pictures;
use super::viewpoint::Viewpoint;

/// The names of each texture's uniforms.
const MAPS: [[&str; 3]; 3] = [
    ["colour_map", "colour_placing", "colour_set"],
    ["normal_map", "normal_placing", "normal_set"],
    ["emission_map", "emission_placing", "emission_set"],
];

pub(super) struct Coat<'a> {
    material: &'a Material,
    maps: [Option<(Texture, &'a Texture2d)>; 3],
    sphere: Option<&'a Texture2d>,
    /// With their shares.
    cubes: Vec<(&'a Cubemap, f32)>,
    slide: Vec2,
    minify_filter: MinifySamplerFilter,
}

impl<'a> Coat<'a> {
    /// With nothing to reflect, as for a shadow.
    pub(super) fn dull(material: &'a Material, pictures: &'a Pictures) -> Self {
        let maps = [
            material.colour_map,
            material.normal_map,
            material.emission_map,
        ]
        .map(|texture| Some((texture?, pictures.flat.get(&texture?.picture)?)));
        Self {
            material,
            maps,
            sphere: None,
            cubes: Vec::new(),
            slide: Vec2::ZERO,
            minify_filter: MinifySamplerFilter::LinearMipmapNearest,
        }
    }

    pub(super) fn new(
        material: &'a Material,
        pictures: &'a Pictures,
        view: &Viewpoint<'a>,
    ) -> Self {
        let mut coat = Self::dull(material, pictures);
        let quality = view.device.quality;
        coat.slide = material.flow * view.scene.time;
        if quality == Quality::High {
            coat.minify_filter = MinifySamplerFilter::LinearMipmapLinear;
        }
        coat.maps[1].take_if(|_| quality == Quality::Low);
        match material.environment {
            _ if material.reflectivity() < if quality == Quality::Low { 0.12 } else { 0.01 } => {}
            Some(Environment::Sphere(picture)) => coat.sphere = pictures.flat.get(&picture),
            Some(Environment::Cube(picture)) => coat
                .cubes
                .extend(pictures.cubes.get(&picture).map(|cube| (cube, 1.0))),
            None => coat
                .cubes
                .extend(view.reflected.cubes.into_iter().zip(view.reflected.shares)),
        }
        coat
    }

    /// `has_facets` is for a mesh that lacks some normals.
    pub(super) fn features(&self, has_facets: bool) -> Vec<(&'static str, bool)> {
        vec![
            ("COLOUR_MAP", self.maps[0].is_some()),
            ("NORMAL_MAP", self.maps[1].is_some()),
            ("EMISSION_MAP", self.maps[2].is_some()),
            ("REFLECTS", self.sphere.is_some() || !self.cubes.is_empty()),
            ("FACETS", has_facets),
            ("DOUBLE_SIDED", self.material.is_double_sided),
            ("GLOWS", self.material.emission != Vec3::ZERO),
            ("SPHERE_MAP", self.sphere.is_some()),
            ("SECOND_CUBE", self.cubes.len() > 1),
            ("CUT_OUT", matches!(self.material.alpha, Alpha::Mask(_))),
        ]
    }

    fn sampler(&self, texture: Texture) -> Option<SamplerBehavior> {
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Texture::CLAMP => SamplerWrapFunction::Clamp,
            Texture::MIRROR => SamplerWrapFunction::Mirror,
            _ => SamplerWrapFunction::Repeat,
        });
        let magnify_filter = if texture.is_pixelated {
            MagnifySamplerFilter::Nearest
        } else {
            MagnifySamplerFilter::Linear
        };
        Some(SamplerBehavior {
            wrap_function: (across, down, down),
            magnify_filter,
            minify_filter: self.minify_filter,
            ..SamplerBehavior::default()
        })
    }
}

impl Uniforms for Coat<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        for ([map, placing, uv_set], found) in MAPS.into_iter().zip(self.maps) {
            if let Some((texture, picture)) = found {
                set(map, UniformValue::Texture2d(picture, self.sampler(texture)));
                set(
                    placing,
                    UniformValue::Mat3(Mat3::from(texture.transform).to_cols_array_2d()),
                );
                set(uv_set, UniformValue::Bool(texture.uv_set == 1));
            }
        }
        let reflecting = Some(SamplerBehavior {
            minify_filter: MinifySamplerFilter::LinearMipmapNearest,
            ..SamplerBehavior::default()
        });
        if let Some(sphere) = self.sphere {
            set("sphere_map", UniformValue::Texture2d(sphere, reflecting));
        }
        for (name, (cube, _)) in ["first_cube", "second_cube"].into_iter().zip(&self.cubes) {
            set(name, UniformValue::Cubemap(cube, reflecting));
        }
        set(
            "cube_shares",
            UniformValue::Vec2([0, 1].map(|rank| self.cubes.get(rank).map_or(0.0, |cube| cube.1))),
        );
        set("slide", UniformValue::Vec2(self.slide.into()));
        set(
            "normal_strength",
            UniformValue::Float(self.material.normal_strength),
        );
        if let Alpha::Mask(cutoff) = self.material.alpha {
            set("cutoff", UniformValue::Float(cutoff));
        }
    }
}

/// Its roughness, its metalness and its reflectivity.
pub(super) fn gloss(material: &Material) -> [f32; 3] {
    [
        material.roughness,
        material.metalness,
        material.reflectivity(),
    ]
}

pub(super) fn emission(material: &Material) -> [f32; 3] {
    material.emission.to_array().map(|part| {
        if part > 0.0 {
            part.min(Material::BRIGHTEST)
        } else {
            0.0
        }
    })
}
