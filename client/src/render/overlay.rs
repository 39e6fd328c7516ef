//! Paints egui's triangles over the finished picture.

use std::collections::HashMap;

use anyhow::Result;
use egui::epaint::{ImageData, ImageDelta, Primitive};
use egui::{ClippedPrimitive, TextureId};
use glium::index::PrimitiveType;
use glium::texture::{MipmapsOption, RawImage2d};
use glium::uniforms::{MinifySamplerFilter, SamplerWrapFunction};
use glium::{
    Blend, BlendingFunction, DrawParameters, IndexBuffer, LinearBlendingFactor, Rect, Surface,
    Texture2d, VertexBuffer, implement_vertex, uniform,
};

use super::Gl;
use super::device::{Device, Shader, shader};
use crate::ui::Sheet;

const OVERLAY: Shader = shader!("overlay");

#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 2],
    uv: [f32; 2],
    tint: [u8; 4],
}
implement_vertex!(Vertex, position normalize(false), uv normalize(false), tint normalize(true));

#[derive(Default)]
pub(super) struct Overlay {
    textures: HashMap<TextureId, Texture2d>,
}

impl Overlay {
    pub(super) fn draw(
        &mut self,
        device: &Device,
        screen: &mut impl Surface,
        mut sheet: Sheet,
    ) -> Result<()> {
        let changed = std::mem::take(&mut sheet.textures.set);
        let freed = std::mem::take(&mut sheet.textures.free);
        for (id, deltas) in changed {
            deltas
                .iter()
                .try_for_each(|delta| self.update_texture(&device.gl, id, delta))?;
        }
        for primitive in &sheet.primitives {
            self.draw_primitive(device, screen, primitive, sheet.pixels_per_point)?;
        }
        self.textures.retain(|id, _| !freed.contains(id));
        Ok(())
    }

    fn update_texture(&mut self, gl: &Gl, id: TextureId, delta: &ImageDelta) -> Result<()> {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.resolution().map(|side| side as u32);
        let pixels = RawImage2d::from_raw_rgba(image.as_raw().to_vec(), (width, height));
        match delta.pos.zip(self.textures.get(&id)) {
            Some(([x, y], texture)) => texture.write(
                Rect {
                    left: x as u32,
                    bottom: y as u32,
                    width,
                    height,
                },
                pixels,
            ),
            None => {
                _ = self.textures.insert(
                    id,
                    Texture2d::with_mipmaps(gl, pixels, MipmapsOption::NoMipmap)?,
                )
            }
        }
        Ok(())
    }

    fn draw_primitive(
        &self,
        device: &Device,
        screen: &mut impl Surface,
        clipped: &ClippedPrimitive,
        scale: f32,
    ) -> Result<()> {
        let Primitive::Mesh(mesh) = &clipped.primitive else {
            return Ok(());
        };
        let Some(texture) = self.textures.get(&mesh.texture_id) else {
            return Ok(());
        };
        let vertices = mesh.vertices.iter().map(|vertex| Vertex {
            position: (vertex.pos * scale).into(),
            uv: vertex.uv.into(),
            tint: vertex.color.to_array(),
        });
        let vertices = VertexBuffer::new(&device.gl, &vertices.collect::<Vec<_>>())?;
        let indices = IndexBuffer::new(&device.gl, PrimitiveType::TrianglesList, &mesh.indices)?;

        let (width, height) = screen.get_dimensions();
        let clip = clipped.clip_rect * scale;
        let scissor = Rect {
            left: clip.left() as u32,
            bottom: (height as f32 - clip.bottom()) as u32,
            width: clip.width().ceil() as u32,
            height: clip.height().ceil() as u32,
        };
        // egui's colours are premultiplied, and it blends them as they are displayed.
        let over = BlendingFunction::Addition {
            source: LinearBlendingFactor::One,
            destination: LinearBlendingFactor::OneMinusSourceAlpha,
        };
        let blend = Blend {
            color: over,
            alpha: over,
            ..Blend::default()
        };
        let uniforms = uniform! {
            screen_size: [width as f32, height as f32],
            atlas: texture.sampled().minify_filter(MinifySamplerFilter::Linear).wrap_function(SamplerWrapFunction::Clamp),
        };
        let parameters = DrawParameters {
            blend,
            scissor: Some(scissor),
            ..DrawParameters::default()
        };
        device.draw(
            screen,
            (&vertices, &indices, indices.len() / 3),
            &*device.program(&OVERLAY, &[])?,
            &uniforms,
            &parameters,
        )
    }
}
