//! Draws tanks, missiles and crates: every copy of one part of one model in a single call.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use glam::Mat4;
use glium::uniforms::Uniforms;
use glium::{Program, Surface, VertexBuffer, implement_vertex, uniform};
use treadfall_shared::content::Looks;

use super::lighting::Lighting;
use super::meshes::ModelMesh;
use super::pass::{Frustum, both, instances, lit_program, program, sources};
use super::{Gl, Quality};
use crate::scene::{Figure, Scene};

#[derive(Clone, Copy)]
struct Instance {
    to_world: [[f32; 4]; 4],
    paint: [f32; 3],
    flash: f32,
    /// Above zero, and different for each part on the screen, so that outlines fall between them.
    part: f32,
}
implement_vertex!(Instance, to_world, paint, flash, part);

pub(super) struct Figures {
    lit: Program,
    depth_only: Program,
    library: Library,
}

/// The models, each loaded when it is first drawn.
struct Library {
    looks: Arc<Looks>,
    models: BTreeMap<String, ModelMesh>,
}

impl Figures {
    pub(super) fn new(gl: &Gl, quality: Quality) -> Result<Self> {
        Ok(Self {
            lit: lit_program(gl, quality, sources!("material", "figure"))?,
            depth_only: program(gl, sources!("figure_depth"))?,
            library: Library {
                looks: Arc::default(),
                models: BTreeMap::new(),
            },
        })
    }

    pub(super) fn draw(
        &mut self,
        gl: &Gl,
        surface: &mut impl Surface,
        scene: &Scene,
        frustum: &Frustum,
        lighting: &Lighting,
    ) -> Result<()> {
        self.library
            .draw(gl, surface, scene, frustum, &self.lit, lighting)
    }

    pub(super) fn draw_depth(
        &mut self,
        gl: &Gl,
        surface: &mut impl Surface,
        scene: &Scene,
        world_to_clip: Mat4,
    ) -> Result<()> {
        let uniforms = uniform! { world_to_clip: world_to_clip.to_cols_array_2d() };
        self.library.draw(
            gl,
            surface,
            scene,
            &Frustum::of(world_to_clip),
            &self.depth_only,
            &uniforms,
        )
    }
}

impl Library {
    fn draw(
        &mut self,
        gl: &Gl,
        surface: &mut impl Surface,
        scene: &Scene,
        frustum: &Frustum,
        program: &Program,
        uniforms: &impl Uniforms,
    ) -> Result<()> {
        let looks = &scene.setting.arena.map().looks;
        if !Arc::ptr_eq(&self.looks, looks) {
            (self.looks, self.models) = (Arc::clone(looks), BTreeMap::new());
        }
        for figure in &scene.figures {
            if !self.models.contains_key(&figure.model) {
                self.models.insert(
                    figure.model.clone(),
                    ModelMesh::load(gl, &self.looks, &figure.model)?,
                );
            }
        }
        let mut parts_drawn = 0.0;
        for (path, model) in &self.models {
            let is_seen = |figure: &&Figure| {
                let radius = model.radius
                    * (figure.transform * model.fitted(figure.length))
                        .matrix3
                        .to_cols_array()
                        .map(f32::abs)
                        .into_iter()
                        .fold(0.0, f32::max)
                    * 1.8
                    + figure.rig.map_or(0.0, |rig| rig.turret_lift);
                figure.model == *path
                    && frustum.touches(figure.transform.translation.into(), radius)
            };
            let seen: Vec<_> = scene.figures.iter().filter(is_seen).collect();
            for part in model.parts.iter().filter(|_| !seen.is_empty()) {
                let copies = seen.iter().map(|figure| {
                    let pose = figure
                        .rig
                        .map(|rig| model.pose(part, &rig))
                        .unwrap_or_default();
                    let to_world =
                        Mat4::from(figure.transform * model.fitted(figure.length) * pose)
                            .to_cols_array_2d();
                    parts_drawn += 1.0;
                    Instance {
                        to_world,
                        paint: figure.paint.into(),
                        flash: figure.flash,
                        part: parts_drawn,
                    }
                });
                let copies = VertexBuffer::new(gl, &copies.collect::<Vec<_>>())?;
                surface.draw(
                    (&part.vertices, instances(&copies)?),
                    &part.indices,
                    program,
                    &both(uniforms, model.texture(part)),
                    &part.parameters(),
                )?;
            }
        }
        Ok(())
    }
}
