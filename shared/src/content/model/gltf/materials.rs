//! A glTF file's materials and textures.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use glam::{Affine2, Vec2, Vec3, Vec4};

use super::data::{Data, embedded, unescaped};
use super::follow;
use super::schema::{self, Root, TextureUse};
use crate::content::File;
use crate::content::model::{Alpha, Material, Model, Texture};
use crate::text::plain;

const NEAREST: u32 = 9728;

/// Adds the file's materials in their order, and then one for meshes that have none.
pub(super) fn read(model: &mut Model, root: &Root, data: &mut Data) -> Result<()> {
    let mut reader = Reader {
        model,
        root,
        data,
        pictures: BTreeMap::new(),
    };
    for listed in &root.materials {
        let name = plain(&listed.name, 200);
        let material = reader
            .material(listed)
            .with_context(|| format!("in the material `{name}`"))?;
        reader.model.materials.push(Material { name, ..material });
    }
    model.materials.push(Material::default());
    Ok(())
}

struct Reader<'a, 'b> {
    model: &'a mut Model,
    root: &'a Root,
    data: &'a mut Data<'b>,
    /// What became of each of the file's images.
    pictures: BTreeMap<usize, Option<usize>>,
}

impl Reader<'_, '_> {
    fn material(&mut self, listed: &schema::Material) -> Result<Material> {
        let pbr = listed
            .extensions
            .older_pbr
            .as_ref()
            .unwrap_or(&listed.pbr_metallic_roughness);
        let colour_map = self.texture(pbr.base_color_texture.as_ref())?;
        let is_lost = pbr.base_color_texture.is_some() && colour_map.is_none();
        let tint = if is_lost {
            Material::default().colour
        } else {
            Vec4::ONE
        };
        Ok(Material {
            name: String::new(),
            colour: pbr.base_color_factor.map_or(Vec4::ONE, Vec4::from) * tint,
            colour_map,
            normal_map: self.texture(listed.normal_texture.as_ref())?,
            normal_strength: listed
                .normal_texture
                .as_ref()
                .and_then(|used| used.scale)
                .unwrap_or(1.0),
            roughness: pbr.roughness_factor.unwrap_or(1.0).clamp(0.0, 1.0),
            // Where a texture says which parts are metal, most are not.
            metalness: pbr.metallic_factor.unwrap_or(1.0).clamp(0.0, 1.0)
                * f32::from(pbr.metallic_roughness_texture.is_none()),
            emission: Vec3::from(listed.emissive_factor)
                * listed.extensions.emission.emissive_strength.unwrap_or(1.0),
            emission_map: self.texture(listed.emissive_texture.as_ref())?,
            alpha: match listed.alpha_mode.as_str() {
                "MASK" => Alpha::Mask(listed.alpha_cutoff.unwrap_or(0.5)),
                "BLEND" => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            is_double_sided: listed.double_sided,
            extras: listed.extras.clone(),
            ..Material::default()
        })
    }

    fn texture(&mut self, used: Option<&TextureUse>) -> Result<Option<Texture>> {
        let Some(used) = used else { return Ok(None) };
        let texture = follow(&self.root.textures, used.index, "texture")?;
        let source = texture.extensions.webp.source.or(texture.source);
        let Some(picture) = source
            .map(|index| self.picture(index))
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        let sampler = texture
            .sampler
            .map(|index| follow(&self.root.samplers, index, "sampler"))
            .transpose()?;
        let moved = &used.extensions.transform;
        let scale = moved.scale.map_or(Vec2::ONE, Vec2::from);
        Ok(Some(Texture {
            picture,
            uv_set: moved.tex_coord.unwrap_or(used.tex_coord).min(1),
            // V runs down the picture, so its anticlockwise is our clockwise.
            transform: Affine2::from_scale_angle_translation(
                scale,
                -moved.rotation,
                moved.offset.into(),
            ),
            wrap: sampler
                .map_or([None; 2], |sampler| [sampler.wrap_s, sampler.wrap_t])
                .map(|wrap| wrap.unwrap_or(Texture::REPEAT)),
            is_pixelated: sampler.is_some_and(|sampler| sampler.mag_filter == NEAREST),
        }))
    }

    fn picture(&mut self, index: usize) -> Result<Option<usize>> {
        if let Some(&known) = self.pictures.get(&index) {
            return Ok(known);
        }
        let image = follow(&self.root.images, index, "image")?;
        let uri = image.uri.as_deref().unwrap_or_default();
        let picture = match image
            .buffer_view
            .map(|view| self.data.view(view))
            .or_else(|| embedded(uri))
        {
            Some(bytes) => self.model.add_picture(
                &image.name,
                File {
                    label: format!("number {index}"),
                    bytes: bytes?,
                },
            )?,
            None => self
                .model
                .find_picture(self.data.package, self.data.path, &unescaped(uri))?,
        };
        self.pictures.insert(index, picture);
        Ok(picture)
    }
}
