//! Baked light on the graphics card, and the uniforms of `volume.glsl`.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use glam::Mat4;
use glium::texture::{
    ClientFormat, MipmapsOption, RawImage3d, UncompressedUintFormat, UnsignedTexture3d,
};
use glium::uniforms::{
    MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, UniformValue, Uniforms,
};
use treadfall_shared::content::LightVolume;

use super::Gl;
use crate::bake::{Baked, Cell};
use crate::scene::Ambience;

/// Cells along a row of the texture, and rows in a layer. Any OpenGL 3.3 allows a texture of this size.
const ROW: usize = 64;
const ROWS: usize = 256;

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    (0..2 * LightVolume::MAX_COUNT)
        .map(|index| format!("volumes[{index}]"))
        .collect()
});

/// The cells of every volume lie end to end in one texture: the newest bake's, then those of the last.
pub(super) struct Volumes {
    cells: UnsignedTexture3d,
    uploaded: Option<Arc<Baked>>,
    layouts: Vec<Mat4>,
}

impl Volumes {
    pub(super) fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            cells: upload(gl, &[])?,
            uploaded: None,
            layouts: Vec::new(),
        })
    }

    pub(super) fn update(&mut self, gl: &Gl, ambience: &Ambience) -> Result<()> {
        let bakes = [
            (&ambience.now, 1.0 - ambience.lingering),
            (&ambience.before, 1.0),
        ];
        let volumes = || {
            bakes.iter().flat_map(|(baked, opacity)| {
                baked
                    .iter()
                    .flat_map(|baked| &baked.volumes)
                    .map(move |volume| (volume, *opacity))
            })
        };
        if self.uploaded.as_ref().map(Arc::as_ptr) != ambience.now.as_ref().map(Arc::as_ptr) {
            self.cells = upload(
                gl,
                &volumes()
                    .map(|(volume, _)| &volume.cells[..])
                    .collect::<Vec<_>>(),
            )?;
            self.uploaded.clone_from(&ambience.now);
        }
        self.layouts.clear();
        let mut first = 0;
        for (volume, opacity) in volumes() {
            let (grid, [start, end]) = (volume.grid, volume.fade);
            let rest = glam::Vec4::new(start, end, opacity, first as f32);
            self.layouts.push(Mat4::from_cols(
                grid.min.extend(0.0),
                grid.cell.recip().extend(0.0),
                grid.cells.as_vec3().extend(0.0),
                rest,
            ));
            first += grid.count();
        }
        Ok(())
    }
}

fn upload(gl: &Gl, volumes: &[&[Cell]]) -> Result<UnsignedTexture3d> {
    let mut cells = volumes.concat();
    let layers = cells.len().div_ceil(ROW * ROWS).max(1);
    cells.resize(layers * ROW * ROWS, Cell::default());
    let image = RawImage3d {
        data: cells.as_flattened().as_flattened().into(),
        width: 3 * ROW as u32,
        height: ROWS as u32,
        depth: layers as u32,
        format: ClientFormat::U32U32U32U32,
    };
    Ok(UnsignedTexture3d::with_format(
        gl,
        image,
        UncompressedUintFormat::U32U32U32U32,
        MipmapsOption::NoMipmap,
    )?)
}

impl Uniforms for Volumes {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        let unfiltered = SamplerBehavior {
            minify_filter: MinifySamplerFilter::Nearest,
            magnify_filter: MagnifySamplerFilter::Nearest,
            ..SamplerBehavior::default()
        };
        set(
            "volume_cells",
            UniformValue::UnsignedTexture3d(&self.cells, Some(unfiltered)),
        );
        set(
            "volume_count",
            UniformValue::SignedInt(self.layouts.len() as i32),
        );
        for (layout, name) in self.layouts.iter().zip(NAMES.iter()) {
            set(name, UniformValue::Mat4(layout.to_cols_array_2d()));
        }
    }
}
