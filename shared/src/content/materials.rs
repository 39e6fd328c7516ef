//! What a map or a mod says of the materials with some name.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::kinds::Definition;
use super::manifest::{all_within, within};
use super::{Alpha, Environment, Material, Model, Texture};

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MaterialDef {
    colour: Option<Vec3>,
    opacity: Option<f32>,
    glow: Option<Vec3>,
    roughness: Option<f32>,
    metalness: Option<f32>,
    reflectivity: Option<f32>,
    flow: Option<Vec2>,
    texture: Option<String>,
    sphere_map: Option<String>,
    cube_map: Option<String>,
    pub(super) surface: Option<String>,
}

impl MaterialDef {
    pub(super) fn of_surface(surface: &str) -> Self {
        Self {
            surface: Some(surface.into()),
            ..Self::default()
        }
    }

    /// Changes one of a model's materials. `find` adds the picture with some name to the model.
    pub(super) fn apply(
        &self,
        model: &mut Model,
        index: usize,
        mut find: impl FnMut(&mut Model, &str) -> Result<Option<usize>>,
    ) -> Result<()> {
        let [texture, sphere, cube] = [&self.texture, &self.sphere_map, &self.cube_map]
            .map(|name| name.as_ref().map_or(Ok(None), |name| find(model, name)));
        let (texture, sphere, cube) = (texture?, sphere?, cube?);
        cube.map(|picture| model.check_cube(picture)).transpose()?;

        let material = &mut model.materials[index];
        let colour = self.colour.unwrap_or(material.colour.truncate());
        material.colour = colour.extend(self.opacity.unwrap_or(material.colour.w));
        if self.opacity.is_some_and(|opacity| opacity < 1.0) {
            material.alpha = Alpha::Blend;
        }
        material.emission = self.glow.unwrap_or(material.emission);
        material.roughness = self.roughness.unwrap_or(material.roughness);
        material.metalness = self.metalness.unwrap_or(material.metalness);
        material.reflectivity = self.reflectivity.or(material.reflectivity);
        material.flow = self.flow.unwrap_or(material.flow);
        material.environment = sphere
            .map(Environment::Sphere)
            .or(cube.map(Environment::Cube))
            .or(material.environment);
        let placed = |picture| Texture {
            picture,
            ..material.colour_map.unwrap_or(Texture::of(0))
        };
        material.colour_map = texture.map(placed).or(material.colour_map);
        Ok(())
    }
}

impl Definition for MaterialDef {
    const FOLDER: &str = "materials/";

    fn check(&self) -> Result<()> {
        all_within(
            "colour",
            &self.colour.unwrap_or_default().to_array(),
            0.0..=1.0,
        )?;
        all_within(
            "glow",
            &self.glow.unwrap_or_default().to_array(),
            0.0..=Material::BRIGHTEST,
        )?;
        all_within(
            "flow",
            &self.flow.unwrap_or_default().to_array(),
            -100.0..=100.0,
        )?;
        ensure!(
            self.sphere_map.is_none() || self.cube_map.is_none(),
            "give `sphere_map` or `cube_map`, not both"
        );
        let shares = [
            ("opacity", self.opacity),
            ("roughness", self.roughness),
            ("metalness", self.metalness),
            ("reflectivity", self.reflectivity),
        ];
        shares
            .into_iter()
            .try_for_each(|(key, share)| within(key, share.unwrap_or_default(), 0.0..=1.0))
    }
}
