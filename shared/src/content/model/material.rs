//! How a model's surfaces look.

use glam::{Affine2, FloatExt, Vec2, Vec3, Vec4};
use serde_json::Value;

#[derive(Clone)]
pub struct Material {
    pub name: String,
    /// Linear RGBA.
    pub colour: Vec4,
    pub colour_map: Option<Texture>,
    pub normal_map: Option<Texture>,
    pub normal_strength: f32,
    /// Both from 0 to 1.
    pub roughness: f32,
    pub metalness: f32,
    /// Where a map or a mod has set it. See [`Material::reflectivity`].
    pub reflectivity: Option<f32>,
    /// What it reflects, in place of its real surroundings.
    pub environment: Option<Environment>,
    pub emission: Vec3,
    pub emission_map: Option<Texture>,
    /// How far its textures slide each second, in their own widths.
    pub flow: Vec2,
    pub alpha: Alpha,
    pub is_double_sided: bool,
    pub extras: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Alpha {
    #[default]
    Opaque,
    /// Cut away where alpha is below this.
    Mask(f32),
    Blend,
}

/// One of the model's pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    /// A mirrored ball, as the camera would see it.
    Sphere(usize),
    /// Six square faces in a row: +X, -X, +Y, -Y, +Z and -Z.
    Cube(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Texture {
    /// For [`super::Model::picture`].
    pub picture: usize,
    pub uv_set: usize,
    pub transform: Affine2,
    /// Along each axis, as glTF numbers OpenGL's modes.
    pub wrap: [u32; 2],
    pub is_pixelated: bool,
}

impl Material {
    /// More emission than this counts as this.
    pub const BRIGHTEST: f32 = 2000.0;

    pub fn plain(name: &str, colour: Vec4) -> Self {
        Self {
            name: name.into(),
            colour,
            ..Self::default()
        }
    }

    /// The share of its colour that is a reflection, seen head on.
    pub fn reflectivity(&self) -> f32 {
        let polish = 1.0 - self.roughness;
        let own = polish * (0.2 * polish).lerp(0.8, self.metalness);
        self.reflectivity
            .or(self.environment.map(|_| 0.5))
            .unwrap_or(own)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: Vec4::new(0.62, 0.6, 0.56, 1.0),
            colour_map: None,
            normal_map: None,
            normal_strength: 1.0,
            roughness: 1.0,
            metalness: 0.0,
            reflectivity: None,
            environment: None,
            emission: Vec3::ZERO,
            emission_map: None,
            flow: Vec2::ZERO,
            alpha: Alpha::Opaque,
            is_double_sided: false,
            extras: Value::Null,
        }
    }
}

impl Texture {
    pub const REPEAT: u32 = 10497;
    pub const CLAMP: u32 = 33071;
    pub const MIRROR: u32 = 33648;

    pub fn of(picture: usize) -> Self {
        Self {
            picture,
            uv_set: 0,
            transform: Affine2::IDENTITY,
            wrap: [Self::REPEAT; 2],
            is_pixelated: false,
        }
    }
}
