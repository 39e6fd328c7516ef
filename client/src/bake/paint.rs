//! What a map's materials reflect and emit, with their textures shrunk to what a bake can tell apart.

use egui::ecolor::linear_f32_from_gamma_u8;
use glam::{Vec2, Vec3, Vec3A, Vec4};
use image::imageops::thumbnail;
use rayon::prelude::*;
use treadfall_shared::content::{Alpha, Material, Model, Texture, Vertex};

/// Pixels along a side of a shrunken texture.
const SIDE: u32 = 64;
/// Nothing real reflects more, and light between such walls would never die away.
const WHITEST: f32 = 0.95;

struct Swatch {
    /// Linear RGBA.
    pixels: Vec<Vec4>,
    mean: Vec4,
}

pub(super) struct Paints(Vec<Option<Swatch>>);

/// What a point on a surface does to light.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub(super) albedo: Vec3A,
    pub(super) glow: Vec3A,
    /// The share of rays that it stops.
    pub(super) opacity: f32,
}

impl Paints {
    pub(super) fn of(model: &Model) -> Self {
        let mut is_used = vec![false; model.picture_count()];
        for texture in model
            .materials
            .iter()
            .flat_map(|material| [material.colour_map, material.emission_map])
            .flatten()
        {
            is_used[texture.picture] = true;
        }
        let swatch = |(index, is_used): (usize, bool)| {
            let picture = thumbnail(&is_used.then(|| model.picture(index).ok())??, SIDE, SIDE);
            let linear = |&image::Rgba([r, g, b, a]): &_| {
                Vec3::from([r, g, b].map(linear_f32_from_gamma_u8)).extend(f32::from(a) / 255.0)
            };
            let pixels: Vec<_> = picture.pixels().map(linear).collect();
            Some(Swatch {
                mean: pixels.iter().sum::<Vec4>() / pixels.len() as f32,
                pixels,
            })
        };
        Self(is_used.into_par_iter().enumerate().map(swatch).collect())
    }

    /// At a vertex or, with none, on average.
    pub(super) fn look(&self, material: &Material, at: Option<&Vertex>) -> Look {
        let texel = |texture: Option<Texture>| {
            let swatch = texture.and_then(|texture| self.0[texture.picture].as_ref());
            match (texture.zip(swatch), at) {
                (Some((texture, swatch)), Some(vertex)) => swatch.at(&texture, vertex),
                _ => swatch.map_or(Vec4::ONE, |swatch| swatch.mean),
            }
        };
        let tint = at.map_or(Vec4::ONE, |vertex| vertex.colour.into());
        let colour = within(material.colour * tint, 1.0) * texel(material.colour_map);
        Look {
            albedo: Vec3A::from_vec4(colour).min(Vec3A::splat(WHITEST)),
            glow: Vec3A::from_vec4(
                within(material.emission.extend(0.0), Material::BRIGHTEST)
                    * texel(material.emission_map),
            ),
            opacity: if material.alpha == Alpha::Opaque {
                1.0
            } else {
                colour.w
            },
        }
    }
}

impl Swatch {
    fn at(&self, texture: &Texture, vertex: &Vertex) -> Vec4 {
        let uv: Vec2 = texture
            .transform
            .transform_point2(vertex.uvs[texture.uv_set]);
        let [x, y] = [0, 1].map(|axis| {
            let share = match texture.wrap[axis] {
                Texture::CLAMP => uv[axis],
                Texture::MIRROR => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                _ => uv[axis].rem_euclid(1.0),
            };
            ((share * SIDE as f32) as u32).min(SIDE - 1)
        });
        self.pixels[(y * SIDE + x) as usize]
    }
}

/// From zero to `most`. What is not a number counts as zero.
fn within(value: Vec4, most: f32) -> Vec4 {
    Vec4::select(
        value.cmpgt(Vec4::ZERO),
        value.min(Vec4::splat(most)),
        Vec4::ZERO,
    )
}
