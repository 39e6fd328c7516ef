//! Draws tanks, missiles and crates: every copy of one part of one model in a single call.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::Mat4;
use glium::uniforms::Uniforms;
use glium::{Program, Surface, VertexBuffer, implement_vertex, uniform};
use treadfall_shared::content::Mods;

use super::lighting::Lighting;
use super::meshes::ModelMesh;
use super::pass::{Frustum, instances, lit_program, program, solid, sources};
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
    mods: Mods,
    models: BTreeMap<String, ModelMesh>,
}

impl Figures {
    pub(super) fn new(gl: &Gl, quality: Quality, mods: Mods) -> Result<Self> {
        Ok(Self {
            lit: lit_program(gl, quality, sources!("figure"))?,
            depth_only: program(gl, sources!("figure_depth"))?,
            library: Library {
                mods,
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
        for figure in &scene.figures {
            if !self.models.contains_key(&figure.model) {
                self.models.insert(
                    figure.model.clone(),
                    ModelMesh::load(gl, &self.mods, &figure.model)?,
                );
            }
        }
        let mut parts_drawn = 0.0;
        for (path, model) in &self.models {
            let is_seen = |figure: &&Figure| {
                let radius = model.radius * figure.transform.z_axis.length()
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
                    let to_world = Mat4::from(figure.transform * pose).to_cols_array_2d();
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
                    uniforms,
                    &solid(),
                )?;
            }
        }
        Ok(())
    }
}
