//! The light that reaches cells from every direction.
//!
//! Light does not change along a line through the air. So for each direction the grid is threaded with
//! parallel lines, one through each cell, and one ray serves all the cells up to the next surface.

use fastrand::Rng;
use glam::{Vec2, Vec3A};
use rayon::prelude::*;

use super::{Sums, tallied};
use crate::bake::emitters::aimed_share;
use crate::bake::grid::WAYS;
use crate::bake::patches::Patches;
use crate::bake::tracer::Tracer;
use crate::bake::volume::{Wall, pack_light, unpack_light};
use crate::bake::walls::Survey;
use crate::bake::{Progress, spread};

/// Directions that are swept before their light is added up.
const BATCH: usize = 64;

pub(super) struct Lines<'a> {
    tracer: &'a Tracer<'a>,
    patches: &'a Patches,
    survey: &'a Survey,
    directions: u32,
    /// Whether each cell has a wall within half a cell of its centre.
    is_hemmed: Vec<bool>,
}

/// A ray, as the cells along it use it.
#[derive(Clone, Copy, Default)]
struct Thread {
    /// How far along its line the surface is, in metres.
    end: f32,
    light: u32,
    /// The surface's own glow, and its triangle's area. Each cell takes a different share of that.
    glow: u32,
    area: f32,
}

/// Where the lines of one direction cross one slice of the grid.
struct Slice {
    direction: Vec3A,
    /// From the cells' centres, in cells.
    offset: Vec3A,
    /// How far along the lines it is, in metres.
    along: f32,
}

impl<'a> Lines<'a> {
    pub(super) fn new(
        tracer: &'a Tracer,
        patches: &'a Patches,
        survey: &'a Survey,
        directions: u32,
    ) -> Self {
        let is_hemmed = survey
            .cells
            .iter()
            .map(|around| around.walls.into_iter().any(Wall::is_close))
            .collect();
        Self {
            tracer,
            patches,
            survey,
            directions,
            is_hemmed,
        }
    }

    pub(super) fn sweep(&self, round: u32, sums: &mut Sums, progress: &Progress, weight: f32) {
        let mut rng = Rng::with_seed(round.into());
        let shift = Vec2::new(rng.f32(), rng.f32());
        let directions: Vec<_> = (0..self.directions)
            .map(|index| spread::on_sphere(spread::lattice(index, self.directions, shift)))
            .collect();
        // With these, light that is the same from every side comes out exactly.
        let totals = WAYS.map(|way| {
            directions
                .iter()
                .map(|direction| direction.dot(way).max(0.0))
                .sum::<f32>()
        });
        for batch in directions
            .chunks(BATCH)
            .take_while(|_| !progress.is_cancelled())
        {
            let seed = rng.u64(..);
            let sweep = |(index, &direction): (usize, &Vec3A)| {
                let faces = [0, 1, 2].map(|axis| 2 * axis + usize::from(direction[axis] < 0.0));
                let lights = self.thread_all(
                    direction,
                    &sums.wanted,
                    &mut Rng::with_seed(seed ^ index as u64),
                );
                (
                    faces.map(|face| (face, direction.dot(WAYS[face]) / totals[face])),
                    lights,
                )
            };
            let swept: Vec<_> = batch.par_iter().enumerate().map(sweep).collect();
            sums.tallies
                .par_iter_mut()
                .enumerate()
                .filter(|&(cell, _)| sums.wanted[cell])
                .for_each(|(cell, tally)| {
                    for (ray, (faces, lights)) in swept.iter().enumerate() {
                        let light = tallied(unpack_light(lights[cell]), ray);
                        for &(face, weight) in faces.iter() {
                            tally[face] += light * weight;
                        }
                    }
                });
            progress.advance(weight * batch.len() as f32 / directions.len() as f32);
        }
    }

    /// The packed radiance from one direction, at each wanted cell.
    fn thread_all(&self, direction: Vec3A, wanted: &[bool], rng: &mut Rng) -> Vec<u32> {
        let grid = &self.survey.grid;
        let strides = self.survey.grid.strides();
        let main = (direction / grid.cell).abs().max_position();
        let [a, b] = [[1, 2], [0, 2], [0, 1]][main];
        let [width, height] = [a, b].map(|axis| grid.cells[axis] as usize);
        let pace = grid.cell[main] / direction[main].abs();
        let start = Vec3A::AXES[a] * rng.f32() + Vec3A::AXES[b] * rng.f32();
        let mut threads = vec![Thread::default(); width * height];
        let mut lights = vec![0; grid.count()];
        let mut last = start.round();
        for step in 0..grid.cells[main] {
            let along = pace * step as f32;
            let moved = (start + direction / grid.cell * along) * (1.0 - Vec3A::AXES[main]);
            let shift = moved.round() - std::mem::replace(&mut last, moved.round());
            slide(&mut threads, width, [shift[a], shift[b]]);
            let slice = Slice {
                direction,
                offset: moved - last,
                along,
            };
            let first = strides[main]
                * if direction[main] > 0.0 {
                    step
                } else {
                    grid.cells[main] - 1 - step
                } as usize;
            for (row, threads) in threads.chunks_mut(width).enumerate() {
                for (column, thread) in threads.iter_mut().enumerate() {
                    let cell = first + column * strides[a] + row * strides[b];
                    if wanted[cell] {
                        let is_simple =
                            thread.end > along && thread.glow == 0 && !self.is_hemmed[cell];
                        lights[cell] = if is_simple {
                            thread.light
                        } else {
                            self.light_at(cell, &slice, thread, rng)
                        };
                    }
                }
            }
        }
        lights
    }

    #[inline(never)]
    fn light_at(&self, cell: usize, slice: &Slice, thread: &mut Thread, rng: &mut Rng) -> u32 {
        let grid = &self.survey.grid;
        let mut cast = |offset: Vec3A| {
            let seen = self.tracer.see(
                self.patches,
                (grid.centre(cell) + offset * grid.cell, Vec3A::ZERO),
                slice.direction,
                rng,
            );
            Thread {
                end: slice.along + seen.distance,
                light: pack_light(seen.reflected(self.patches)),
                glow: pack_light(seen.glow),
                area: seen.area,
            }
        };
        // A line that passes behind a wall is no use to this cell.
        if self.is_hemmed[cell]
            && self.survey.cells[cell]
                .walls
                .iter()
                .any(|wall| wall.gap(slice.offset) < Wall::MARGIN)
        {
            return cast(Vec3A::ZERO).light_from(slice.along);
        }
        if thread.end <= slice.along {
            *thread = cast(slice.offset);
        }
        thread.light_from(slice.along)
    }
}

/// Moves a slice's lines by a column and a row, or not at all. Those that come in at the edge are new.
fn slide(threads: &mut [Thread], width: usize, [columns, rows]: [f32; 2]) {
    fn shift(run: &mut [Thread], by: usize, way: f32) {
        let kept = run.len() - by;
        if way > 0.0 {
            run.copy_within(..kept, by);
            run[..by].fill(Thread::default());
        } else if way < 0.0 {
            run.copy_within(by.., 0);
            run[kept..].fill(Thread::default());
        }
    }
    shift(threads, width, rows);
    for row in threads.chunks_mut(width) {
        shift(row, 1, columns);
    }
}

impl Thread {
    fn light_from(&self, along: f32) -> u32 {
        if self.glow == 0 {
            return self.light;
        }
        pack_light(
            unpack_light(self.light)
                + unpack_light(self.glow) * (1.0 - aimed_share(self.area, self.end - along)),
        )
    }
}
