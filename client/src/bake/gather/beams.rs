//! The light that reaches cells straight from lamps and glowing surfaces.
//!
//! Finding whether an emitter is in sight is what costs, so that is shared. A few hundred aims are dealt
//! into 27 hands, and any block of 3×3×3 cells holds each hand once. A cell takes the sparks that the
//! block around it can see, and works out their light from its own place. Where a wall hides a
//! neighbour, the cell plays the missing hands itself.

use fastrand::Rng;
use glam::{UVec3, Vec3, Vec3A};
use rayon::prelude::*;

use super::{Sums, Tally, tallied};

use crate::bake::tracer::Tracer;
use crate::bake::walls::Survey;
use crate::bake::{Progress, spread};

const HANDS: u32 = 27;
/// How much a hand's number changes with a step along each axis.
const HAND_STRIDES: [u32; 3] = [1, 3, 9];
/// The cells whose sparks are in memory at once, and the hands between two looks at the progress.
const SLAB: usize = 80_000;
const BATCH: usize = 1 << 14;

pub(super) struct Beams<'a> {
    tracer: &'a Tracer<'a>,
    survey: &'a Survey,
    aims: u32,
    /// For each cell, whether it uses its neighbours along each axis.
    shares: Vec<[bool; 3]>,
}

impl<'a> Beams<'a> {
    pub(super) fn new(tracer: &'a Tracer, survey: &'a Survey, per_hand: u32) -> Self {
        let shares = (0..survey.grid.count())
            .into_par_iter()
            .map(|cell| [0, 1, 2].map(|axis| survey.is_flanked(cell, axis)));
        Self {
            tracer,
            survey,
            aims: per_hand * HANDS,
            shares: shares.collect(),
        }
    }

    pub(super) fn deal(&self, round: u32, sums: &mut Sums, progress: &Progress, weight: f32) {
        let mut rng = Rng::with_seed(round.into());
        let shift = Vec3::new(rng.f32(), rng.f32(), rng.f32());
        let deck: Vec<_> = (0..self.aims)
            .map(|index| spread::in_cube(index, self.aims, shift))
            .collect();
        let slabs = sums.wanted.len().div_ceil(SLAB);
        let size = sums.wanted.len().div_ceil(slabs);
        for (index, (tallies, wanted)) in sums
            .tallies
            .chunks_mut(size)
            .zip(sums.wanted.chunks(size))
            .enumerate()
        {
            if wanted.contains(&true) {
                let mut asking = vec![false; sums.wanted.len()];
                asking[index * size..][..wanted.len()].copy_from_slice(wanted);
                self.play(
                    &deck,
                    &asking,
                    (index * size, tallies),
                    progress,
                    weight / slabs as f32,
                );
            }
        }
    }

    /// Adds to the `tallies` of the `wanted` cells, which are all among those from `start` on.
    fn play(
        &self,
        deck: &[Vec3],
        wanted: &[bool],
        (start, tallies): (usize, &mut [Tally]),
        progress: &Progress,
        weight: f32,
    ) {
        let grid = &self.survey.grid;
        let held = self.hands_held(wanted);
        let mut firsts = Vec::new();
        let mut hands = Vec::new();
        for (cell, &held) in (0_u32..).zip(&held) {
            firsts.push(hands.len());
            let span = held.trailing_zeros()..u32::BITS - held.leading_zeros();
            hands.extend(
                span.filter(|hand| held >> hand & 1 == 1)
                    .map(|hand| (cell, hand)),
            );
        }
        let per_hand = deck.len() / HANDS as usize;
        let mut sparks = Vec::new();
        for batch in hands.chunks(BATCH) {
            if progress.is_cancelled() {
                return;
            }
            let play = |card: usize| {
                let (cell, hand) = batch[card / per_hand];
                self.tracer.spark(
                    grid.centre(cell as usize),
                    Vec3A::ZERO,
                    deck[hand as usize + card % per_hand * HANDS as usize],
                )
            };
            sparks.par_extend((0..batch.len() * per_hand).into_par_iter().map(play));
            progress.advance(weight * batch.len() as f32 / hands.len() as f32);
        }
        (start..start + tallies.len())
            .into_par_iter()
            .zip(tallies)
            .filter(|&(cell, _)| wanted[cell])
            .for_each(|(cell, tally)| {
                let place = grid.place(cell);
                let centre = grid.centre(cell);
                let nearest = 0.7 * grid.typical_cell();
                let mut sum = Tally::default();
                for (x, along_x) in self.holders(cell, place, 0) {
                    for (y, along_y) in self.holders(along_x, place, 1) {
                        for (z, holder) in self.holders(along_y, place, 2) {
                            let hand = x + y + z;
                            let first = (firsts[holder]
                                + (held[holder] & ((1 << hand) - 1)).count_ones() as usize)
                                * per_hand;
                            for (card, spark) in (hand as usize..).zip(&sparks[first..][..per_hand])
                            {
                                if let Some((direction, light)) =
                                    spark.map(|spark| spark.light_at(centre, nearest))
                                {
                                    let along = direction.max(Vec3A::ZERO);
                                    let against = (-direction).max(Vec3A::ZERO);
                                    let light = tallied(light, card);
                                    sum.iter_mut()
                                        .zip([
                                            along.x, against.x, along.y, against.y, along.z,
                                            against.z,
                                        ])
                                        .for_each(|(face, weight)| *face += light * weight);
                                }
                            }
                        }
                    }
                }
                for (face, sum) in tally.iter_mut().zip(sum) {
                    *face += sum / deck.len() as f32;
                }
            });
    }

    /// Along one axis: each part of a hand's number, and the cell to go to for it.
    #[inline]
    fn holders(&self, cell: usize, place: UVec3, axis: usize) -> [(u32, usize); 3] {
        let stride = if self.shares[cell][axis] {
            self.survey.grid.strides()[axis]
        } else {
            0
        };
        let part = |step: u32| (place[axis] + step) % 3 * HAND_STRIDES[axis];
        [
            (part(2), cell - stride),
            (part(0), cell),
            (part(1), cell + stride),
        ]
    }

    /// For each cell, a bit for each hand that [`Self::holders`] will come to it for.
    fn hands_held(&self, wanted: &[bool]) -> Vec<u32> {
        let grid = &self.survey.grid;
        (0..3).fold(
            wanted.iter().map(|&is_wanted| is_wanted.into()).collect(),
            |asked: Vec<u32>, axis| {
                let held = |cell: usize| {
                    let beside = [2 * axis, 2 * axis + 1]
                        .into_iter()
                        .filter_map(|way| grid.beside(cell, way));
                    let askers = beside
                        .filter(|&other| self.shares[other][axis])
                        .fold(asked[cell], |all, other| all | asked[other]);
                    let unshared = if self.shares[cell][axis] {
                        0
                    } else {
                        asked[cell]
                    };
                    let part = |hands: u32, step: u32| {
                        hands << ((grid.place(cell)[axis] + step) % 3 * HAND_STRIDES[axis])
                    };
                    part(askers, 0) | part(unshared, 1) | part(unshared, 2)
                };
                (0..grid.count()).into_par_iter().map(held).collect()
            },
        )
    }
}
