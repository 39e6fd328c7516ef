//! Draws tanks, missiles and crates. They are posed once for all views, and every copy of one part at one
//! level of detail is a single call.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Mat4, Vec3};
use glium::uniforms::Uniforms;
use glium::{DrawParameters, Program, Surface, VertexBuffer, implement_vertex, uniform};
use treadfall_shared::content::Looks;

use super::coat::Coat;
use super::device::{Device, Shader, shader};
use super::meshes::{ModelMesh, PartMesh};
use super::pass::{both, instances, sided, solid};
use super::shadows::DEPTH;
use super::viewpoint::{Lens, Viewpoint};
use super::{Gl, detail};
use crate::scene::Scene;

const FIGURE: Shader = shader!("camera", "material", "solid", "figure");

#[derive(Clone, Copy)]
struct Instance {
    to_world: [[f32; 4]; 4],
    paint: [f32; 3],
    flash: f32,
    /// Differs between neighbours, so that outlines fall between them. See `ink.glsl`.
    part: f32,
}
implement_vertex!(Instance, to_world, paint, flash, part);

struct Posed {
    model: usize,
    centre: Vec3,
    scale: f32,
    /// One for each of the model's parts.
    instances: Vec<Instance>,
}

/// The copies of one part that share a level of detail.
struct Troop<'a> {
    model: &'a ModelMesh,
    part: &'a PartMesh,
    level: Range<usize>,
    copies: Range<usize>,
}

#[derive(Default)]
pub(super) struct Figures {
    looks: Arc<Looks>,
    /// Each is loaded when it is first drawn.
    models: Vec<ModelMesh>,
    numbers: BTreeMap<String, usize>,
    posed: Vec<Posed>,
}

impl Figures {
    pub(super) fn pose(&mut self, gl: &Gl, scene: &Scene) -> Result<()> {
        let looks = &scene.setting.arena.map().looks;
        if !Arc::ptr_eq(&self.looks, looks) {
            *self = Self {
                looks: Arc::clone(looks),
                ..Self::default()
            };
        }
        self.posed.clear();
        let mut parts = (128..=255_u8).cycle();
        for figure in &scene.figures {
            if !self.numbers.contains_key(&figure.model) {
                self.models.push(ModelMesh::load(gl, looks, &figure.model)?);
                self.numbers
                    .insert(figure.model.clone(), self.models.len() - 1);
            }
            let number = self.numbers[&figure.model];
            let model = &self.models[number];
            let place = figure.transform * model.fitted(figure.length);
            let instances = model
                .parts
                .iter()
                .zip(&mut parts)
                .map(|(part, number)| Instance {
                    to_world: Mat4::from(
                        figure
                            .rig
                            .map_or(place, |rig| place * model.pose(part, &rig)),
                    )
                    .to_cols_array_2d(),
                    paint: figure.paint.into(),
                    flash: figure.flash,
                    part: number.into(),
                });
            let axes = [place.x_axis, place.y_axis, place.z_axis];
            self.posed.push(Posed {
                model: number,
                centre: Vec3::from(place.translation)
                    + Vec3::Y * figure.rig.map_or(0.0, |rig| rig.turret_lift / 2.0),
                scale: axes
                    .map(|axis| axis.length())
                    .into_iter()
                    .fold(1e-6, f32::max),
                instances: instances.collect(),
            });
        }
        Ok(())
    }

    pub(super) fn draw(&self, surface: &mut impl Surface, view: &Viewpoint) -> Result<()> {
        let (troops, copies) = self.muster(view.device, &view.lens)?;
        for troop in troops {
            let coat = Coat::new(&troop.part.material, &troop.model.pictures, view);
            let program = view
                .device
                .program(&FIGURE, &coat.features(troop.part.has_facets))?;
            let parameters = sided(solid(), troop.part.material.is_double_sided);
            troop.draw(
                view.device,
                surface,
                &copies,
                &program,
                &both(view, coat),
                &parameters,
            )?;
        }
        Ok(())
    }

    pub(super) fn draw_depth(
        &self,
        device: &Device,
        surface: &mut impl Surface,
        lens: &Lens,
    ) -> Result<()> {
        let (troops, copies) = self.muster(device, lens)?;
        let program = device.program(&DEPTH, &[("INSTANCED", true)])?;
        let uniforms = uniform! { world_to_clip: lens.world_to_clip.to_cols_array_2d() };
        troops.into_iter().try_for_each(|troop| {
            troop.draw(
                device,
                surface,
                &copies,
                &program,
                &uniforms,
                &sided(solid(), troop.part.material.is_double_sided),
            )
        })
    }

    fn muster(
        &self,
        device: &Device,
        lens: &Lens,
    ) -> Result<(Vec<Troop<'_>>, VertexBuffer<Instance>)> {
        /// A turret may be this far off its hull.
        const LEEWAY: f32 = 2.5;
        let mut seen = Vec::new();
        for posed in &self.posed {
            let model = &self.models[posed.model];
            if let Some(slack) = lens.slack_at(posed.centre, model.radius * posed.scale + LEEWAY) {
                let levels = model
                    .parts
                    .iter()
                    .map(|part| part.chunk.level(slack / posed.scale));
                seen.extend(levels.enumerate().zip(&posed.instances).map(
                    |((part, level), instance)| {
                        ((posed.model, part, level.start, level.end), instance)
                    },
                ));
            }
        }
        seen.retain(|((.., start, end), _)| start < end);
        seen.sort_by_key(|&(key, _)| key);
        let mut done = 0;
        let troops = seen.chunk_by(|a, b| a.0 == b.0).map(|alike| {
            let (model, part, start, end) = alike[0].0;
            done += alike.len();
            Troop {
                model: &self.models[model],
                part: &self.models[model].parts[part],
                level: start..end,
                copies: done - alike.len()..done,
            }
        });
        let copies: Vec<_> = seen.iter().map(|&(_, &instance)| instance).collect();
        Ok((troops.collect(), VertexBuffer::new(&device.gl, &copies)?))
    }
}

impl Troop<'_> {
    fn draw(
        &self,
        device: &Device,
        surface: &mut impl Surface,
        copies: &VertexBuffer<Instance>,
        program: &Program,
        uniforms: &impl Uniforms,
        parameters: &DrawParameters,
    ) -> Result<()> {
        let own = copies
            .slice(self.copies.clone())
            .context("a troop lies outside its buffer")?;
        let indices = detail::slice(&self.part.indices, self.level.clone())?;
        let mesh = (
            (&self.part.vertices, instances(&own)?),
            indices,
            self.level.len() / 3 * self.copies.len(),
        );
        device.draw(surface, mesh, program, uniforms, parameters)
    }
}
