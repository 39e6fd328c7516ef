//! A model's textures on the graphics card.

use anyhow::Result;
use glium::texture::{RawImage2d, Texture2d};
use glium::uniforms::{MagnifySamplerFilter, SamplerBehavior, SamplerWrapFunction, UniformValue};
use treadfall_shared::content::{Model, Texture};
use treadfall_shared::text::plain;

use super::Gl;

pub(super) struct Pictures {
    /// `None` for one that cannot be decoded.
    loaded: Vec<Option<Texture2d>>,
    white: Texture2d,
}

impl Pictures {
    pub(super) fn none(gl: &Gl) -> Result<Self> {
        Ok(Self {
            loaded: Vec::new(),
            white: Texture2d::new(gl, RawImage2d::from_raw_rgba(vec![u8::MAX; 4], (1, 1)))?,
        })
    }

    pub(super) fn of(gl: &Gl, model: &Model) -> Result<Self> {
        let load = |index| -> Result<_> {
            let picture = model.picture(index)?;
            let size = picture.dimensions();
            Ok(Texture2d::new(
                gl,
                RawImage2d::from_raw_rgba(picture.into_raw(), size),
            )?)
        };
        let warn = |error: &anyhow::Error| {
            tracing::warn!(
                "{}; a plain colour is used",
                plain(&format!("{error:#}"), 400)
            )
        };
        let loaded = (0..model.picture_count()).map(|index| load(index).inspect_err(warn).ok());
        Ok(Self {
            loaded: loaded.collect(),
            ..Self::none(gl)?
        })
    }

    pub(super) fn has(&self, texture: Texture) -> bool {
        self.get(texture).is_some()
    }

    /// Plain white stands in for no texture.
    pub(super) fn sampler(&self, texture: Option<Texture>) -> UniformValue<'_> {
        let Some((texture, picture)) =
            texture.and_then(|texture| Some((texture, self.get(texture)?)))
        else {
            return UniformValue::Texture2d(&self.white, None);
        };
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
        UniformValue::Texture2d(
            picture,
            Some(SamplerBehavior {
                wrap_function: (across, down, down),
                magnify_filter,
                ..SamplerBehavior::default()
            }),
        )
    }

    fn get(&self, texture: Texture) -> Option<&Texture2d> {
        self.loaded.get(texture.picture)?.as_ref()
    }
}
