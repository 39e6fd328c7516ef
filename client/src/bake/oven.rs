//! The steps of one bake, which is run twice: roughly, and then in full.

use glam::{UVec3, Vec3A};
use rayon::prelude::*;

use super::gather::gather;
use super::patches::Patches;
use super::tracer::Tracer;
use super::volume::Cube;
use super::walls::Survey;
use super::{Baked, Grid, Progress, Reflection, Volume};

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Cells are this many times as wide as the finished ones.
    coarseness: u32,
    /// The places on surfaces that each cell finds, and the rays that leave each place.
    pub(super) seeds_per_cell: usize,
    pub(super) rays_per_seed: u32,
    pub(super) fewest_patch_rays: u32,
    /// In each round: the directions of lines, and the beams that a cell aims.
    pub(super) lines: u32,
    pub(super) beams: u32,
    pub(super) most_rounds: u32,
    /// Of the whole bake's progress.
    pub(super) share: f32,
}

impl Effort {
    pub(super) const ROUGH: Self = Self {
        coarseness: 4,
        seeds_per_cell: 4,
        rays_per_seed: 2,
        fewest_patch_rays: 12,
        lines: 96,
        beams: 2,
        most_rounds: 1,
        share: 0.03,
    };
    pub(super) const FULL: Self = Self {
        coarseness: 1,
        seeds_per_cell: 2,
        rays_per_seed: 2,
        fewest_patch_rays: 16,
        lines: 320,
        beams: 14,
        most_rounds: 9,
        share: 0.97,
    };
}

pub(super) struct Oven<'a> {
    pub(super) tracer: Tracer<'a>,
    /// Finest first.
    pub(super) grids: Vec<Grid>,
    pub(super) progress: &'a Progress,
    /// Is added to every cell.
    pub(super) fill: Vec3A,
}

impl Oven<'_> {
    pub(super) fn bake(&self, effort: Effort) -> Baked {
        let survey = |grid: &Grid| {
            let cells = (grid.cells / effort.coarseness).max(grid.cells.min(UVec3::splat(3)));
            Survey::new(&self.tracer.geometry, Grid::new(grid.bounds(), cells))
        };
        let surveys: Vec<_> = self.grids.iter().map(survey).collect();
        let patches = Patches::bake(&self.tracer, &surveys, effort, self.progress);
        let cells: usize = surveys.iter().map(|survey| survey.grid.count()).sum();
        let volume = |(index, survey): (usize, &Survey)| {
            let weight = 0.85 * effort.share * survey.grid.count() as f32 / cells as f32;
            let mut cubes = gather(
                &self.tracer,
                &patches,
                survey,
                effort,
                self.progress,
                weight,
            );
            seep_into_buried(survey, &mut cubes);
            for face in cubes.as_flattened_mut().iter_mut() {
                *face += self.fill;
            }
            Volume::pack(survey, &cubes, self.fade(index))
        };
        let is_finished = effort.coarseness == 1;
        let reflections = || {
            if is_finished {
                Reflection::bake_all(&self.tracer, &patches, &surveys)
            } else {
                Vec::new()
            }
        };
        let (volumes, reflections) = rayon::join(
            || surveys.iter().enumerate().map(volume).collect(),
            reflections,
        );
        Baked {
            volumes,
            reflections,
            is_finished,
            sky: self.tracer.sky,
        }
    }

    /// Walls often stand just outside a volume, and should have its light if there is no other's.
    fn fade(&self, index: usize) -> [f32; 2] {
        let middle = self.grids[index].bounds().centre();
        let is_nested = self.grids[index + 1..]
            .iter()
            .any(|outer| outer.bounds().contains(middle));
        if is_nested { [0.0, 1.5] } else { [3.0, 7.0] }
    }
}

/// Gives buried cells the light of those beside them, a few cells deep.
fn seep_into_buried(survey: &Survey, cubes: &mut [Cube]) {
    let mut is_known: Vec<_> = (0..cubes.len())
        .map(|cell| !survey.is_buried(cell))
        .collect();
    for _ in 0..3 {
        let source = |cell: usize| {
            (0..6)
                .filter_map(|way| survey.grid.beside(cell, (way + 2) % 6))
                .find(|&other| is_known[other])
        };
        let unknown = (0..cubes.len())
            .into_par_iter()
            .filter(|&cell| !is_known[cell]);
        for (cell, source) in unknown
            .filter_map(|cell| Some((cell, source(cell)?)))
            .collect::<Vec<_>>()
        {
            (cubes[cell], is_known[cell]) = (cubes[source], true);
        }
    }
}
