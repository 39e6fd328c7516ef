//! Finds the light at every cell of a grid, with cells sharing their rays. Every cell gets one round of
//! them, and blocks of cells that are still noisy get more.

mod beams;
mod lines;

use glam::{UVec3, Vec3A, Vec4};
use rayon::prelude::*;

use self::beams::Beams;
use self::lines::Lines;
use super::grid::Grid;
use super::patches::Patches;
use super::tracer::Tracer;
use super::volume::Cube;
use super::walls::Survey;
use super::{Effort, Progress};

/// Cells along a side of a block.
const BLOCK: u32 = 8;
/// The difference between two halves of its rays that a block may have, as a share of its light. Its
/// error is about half of that.
const LINE_TOLERANCE: f32 = 0.045;
const BEAM_TOLERANCE: f32 = 0.008;
/// A cell with this much is smoothed half as far as any is.
const NOISY: f32 = 0.03;
/// Light this faint is black on any screen.
const FAINT: f32 = 0.01;

/// The six faces. The fourth part of each is the difference between two halves of its rays.
type Tally = [Vec4; 6];

/// The sum of some rounds, for each cell.
struct Sums {
    tallies: Vec<Tally>,
    rounds: Vec<f32>,
    /// Whether it is to have the next round.
    wanted: Vec<bool>,
}

/// `weight` is this grid's share of the progress.
pub(super) fn gather(
    tracer: &Tracer,
    patches: &Patches,
    survey: &Survey,
    effort: Effort,
    progress: &Progress,
    weight: f32,
) -> Vec<Cube> {
    let lines = Lines::new(tracer, patches, survey, effort.lines);
    let beams = Beams::new(tracer, survey, effort.beams);
    let mut met = Sums::new(survey, true);
    let mut aimed = Sums::new(survey, !tracer.emitters.is_empty());
    let mut light = Vec::new();
    for round in 0..effort.most_rounds {
        let weight = weight * 0.6 * 0.4_f32.powi(round as i32)
            / if aimed.wanted.contains(&true) {
                2.0
            } else {
                1.0
            };
        met.add_round(|sums| lines.sweep(round, sums, progress, weight));
        aimed.add_round(|sums| beams.deal(round, sums, progress, weight));
        light = total(&met, &aimed);
        met.want_the_noisy(&survey.grid, &light, LINE_TOLERANCE);
        // All cells share the first round's aims, so its halves may agree by luck everywhere. Each
        // later round costs several of lines, and is harder to earn.
        aimed.want_the_noisy(
            &survey.grid,
            &light,
            BEAM_TOLERANCE * (1.0 + 1.8 * round as f32),
        );
        if !met.wanted.contains(&true) && !aimed.wanted.contains(&true) {
            break;
        }
    }
    for sums in [&mut met, &mut aimed]
        .into_iter()
        .take(if tracer.emitters.is_empty() { 1 } else { 2 })
    {
        for _ in 0..2 {
            sums.smooth(survey, &light);
        }
    }
    total(&met, &aimed)
}

fn total(met: &Sums, aimed: &Sums) -> Vec<Cube> {
    let both = |cell| {
        std::array::from_fn(|face| Vec3A::from_vec4(met.mean(cell, face) + aimed.mean(cell, face)))
    };
    (0..met.tallies.len()).into_par_iter().map(both).collect()
}

impl Sums {
    fn new(survey: &Survey, is_wanted: bool) -> Self {
        let cells = survey.grid.count();
        Self {
            tallies: vec![Tally::default(); cells],
            rounds: vec![0.0; cells],
            wanted: (0..cells)
                .map(|cell| is_wanted && !survey.is_buried(cell))
                .collect(),
        }
    }

    fn add_round(&mut self, add: impl FnOnce(&mut Self)) {
        if self.wanted.contains(&true) {
            add(self);
            for (rounds, &is_wanted) in self.rounds.iter_mut().zip(&self.wanted) {
                *rounds += f32::from(is_wanted);
            }
        }
    }

    fn mean(&self, cell: usize, face: usize) -> Vec4 {
        self.tallies[cell][face] / self.rounds[cell].max(1.0)
    }

    /// The squares of the difference between a cell's halves, and of all its `light`.
    fn noise(&self, cell: usize, light: &Cube) -> (f32, f32) {
        let level: f32 = light.iter().map(|face| face.element_sum().powi(2)).sum();
        (
            (0..6).map(|face| self.mean(cell, face).w.powi(2)).sum(),
            level + FAINT * FAINT,
        )
    }

    /// Draws each cell towards the neighbours that it sees, by as much as it is noisy.
    fn smooth(&mut self, survey: &Survey, light: &[Cube]) {
        let smoothed = |cell: usize| {
            let (noise, level) = self.noise(cell, &light[cell]);
            let pull = 6.0 / 7.0 * noise / (noise + NOISY.powi(2) * level);
            let strides = [0, 1, 2].map(|axis| {
                if survey.is_flanked(cell, axis) {
                    survey.grid.strides()[axis]
                } else {
                    0
                }
            });
            std::array::from_fn(|face| {
                let around: Vec4 = strides
                    .iter()
                    .map(|stride| self.mean(cell - stride, face) + self.mean(cell + stride, face))
                    .sum();
                self.tallies[cell][face].lerp(around / 6.0 * self.rounds[cell], pull)
            })
        };
        self.tallies = (0..light.len()).into_par_iter().map(smoothed).collect();
    }

    /// Leaves wanted only the blocks whose halves differ by more than `tolerance` of their `light`.
    fn want_the_noisy(&mut self, grid: &Grid, light: &[Cube], tolerance: f32) {
        let blocks = (grid.cells + BLOCK - 1) / BLOCK;
        let strides = UVec3::new(1, blocks.x, blocks.x * blocks.y);
        let judge = |cell: usize| {
            let (noise, level) = self.noise(cell, &light[cell]);
            (
                cell,
                (grid.place(cell) / BLOCK).dot(strides) as usize,
                noise - tolerance.powi(2) * level,
            )
        };
        let verdicts: Vec<_> = (0..light.len())
            .into_par_iter()
            .filter(|&cell| self.wanted[cell])
            .map(judge)
            .collect();
        let mut excesses = vec![0.0; blocks.element_product() as usize];
        for &(_, block, excess) in verdicts.iter() {
            excesses[block] += excess;
        }
        for &(cell, block, _) in verdicts.iter() {
            self.wanted[cell] = excesses[block] > 0.0;
        }
    }
}

/// A ray's light, with the fourth part that a [`Tally`] keeps.
fn tallied(light: Vec3A, ray: usize) -> Vec4 {
    light.extend(light.element_sum() * if ray.is_multiple_of(2) { 1.0 } else { -1.0 })
}
