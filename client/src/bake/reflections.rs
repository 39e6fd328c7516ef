//! Cube maps of what is seen from a few places, each at several levels of blur.

use fastrand::Rng;
use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::patches::Patches;
use super::tracer::Tracer;
use super::volume::Trust;
use super::walls::Survey;

const MAX_REFLECTIONS: usize = 8;
/// In metres.
const SPACING: f32 = 14.0;
const EYE_HEIGHT: f32 = 2.5;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reflection {
    pub position: Vec3,
    /// Sharpest first, each half as wide as the last: six faces in OpenGL's order, row by row.
    pub levels: Vec<Vec<Vec3>>,
}

impl Reflection {
    /// Pixels along a side of the sharpest level.
    pub const SIDE: u32 = 32;

    pub(super) fn is_whole(&self) -> bool {
        let sizes = (0..=Self::SIDE.ilog2()).map(|level| 6 * (Self::SIDE as usize >> level).pow(2));
        self.levels.iter().map(Vec::len).eq(sizes)
    }

    pub(super) fn bake_all(tracer: &Tracer, patches: &Patches, surveys: &[Survey]) -> Vec<Self> {
        places(surveys)
            .into_par_iter()
            .map(|position| Self::bake(tracer, patches, position))
            .collect()
    }

    fn bake(tracer: &Tracer, patches: &Patches, position: Vec3A) -> Self {
        let look = |pixel: u32| {
            let seen = tracer.see(
                patches,
                (position, Vec3A::ZERO),
                direction(pixel, Self::SIDE),
                &mut Rng::with_seed(pixel.into()),
            );
            (seen.reflected(patches) + seen.glow).into()
        };
        let mut levels: Vec<Vec<Vec3>> = vec![
            (0..6 * Self::SIDE * Self::SIDE)
                .into_par_iter()
                .map(look)
                .collect(),
        ];
        for side in (0..Self::SIDE.ilog2()).rev().map(|power| 1 << power) {
            levels.push(blurred(halved(&levels[levels.len() - 1], side), side));
        }
        Self {
            position: position.into(),
            levels,
        }
    }

    /// Over all directions.
    pub fn mean(&self) -> Vec3 {
        self.levels.last().into_iter().flatten().sum::<Vec3>() / 6.0
    }
}

/// Cells at about a turret's height, spread evenly over the finest grids.
fn places(surveys: &[Survey]) -> Vec<Vec3A> {
    let fine = &surveys[..surveys.len().saturating_sub(1).max(1)];
    let mut spots: Vec<_> = fine
        .iter()
        .flat_map(|survey| {
            let is_apt = |&cell: &usize| {
                let around = &survey.cells[cell];
                around.trust == Trust::Full
                    && (0..3).all(|axis| survey.is_flanked(cell, axis))
                    && around
                        .above_floor
                        .is_some_and(|height| height < EYE_HEIGHT + 2.0 * survey.grid.cell.y)
            };
            (0..survey.grid.count())
                .filter(is_apt)
                .map(|cell| survey.grid.centre(cell))
        })
        .collect();
    let mut chosen = Vec::new();
    // They are cut into groups, again and again across their length, and each group gives its middle.
    let mut groups = vec![&mut spots[..]];
    while let Some(group) = (!groups.is_empty())
        .then(|| groups.remove(0))
        .filter(|group| !group.is_empty())
    {
        let (min, max) = group
            .iter()
            .fold((Vec3A::MAX, Vec3A::MIN), |(min, max), &spot| {
                (min.min(spot), max.max(spot))
            });
        let axis = (max - min).max_position();
        let half = group.len() / 2;
        if half > 0
            && (max - min)[axis] > 2.0 * SPACING
            && chosen.len() + groups.len() + 2 <= MAX_REFLECTIONS
        {
            group.select_nth_unstable_by(half, |a, b| a[axis].total_cmp(&b[axis]));
            groups.extend(<[_; 2]>::from(group.split_at_mut(half)));
        } else {
            let middle = group.iter().sum::<Vec3A>() / group.len() as f32;
            chosen.extend(
                group
                    .iter()
                    .min_by_key(|spot| spot.distance_squared(middle).to_bits()),
            );
        }
    }
    chosen
}

fn direction(pixel: u32, side: u32) -> Vec3A {
    let [s, t] = [pixel % side, pixel / side % side]
        .map(|along| (along as f32 + 0.5) / side as f32 * 2.0 - 1.0);
    let faces = [
        [1.0, -t, -s],
        [-1.0, -t, s],
        [s, 1.0, t],
        [s, -1.0, -t],
        [s, -t, 1.0],
        [-s, -t, -1.0],
    ];
    Vec3A::from(faces[(pixel / (side * side)) as usize]).normalize()
}

fn halved(pixels: &[Vec3], side: u32) -> Vec<Vec3> {
    let four = |pixel: u32| {
        [0, 1, 2 * side, 2 * side + 1]
            .map(|step| pixels[(pixel / side * 4 * side + pixel % side * 2 + step) as usize])
    };
    (0..6 * side * side)
        .map(|pixel| four(pixel).iter().sum::<Vec3>() / 4.0)
        .collect()
}

/// Spreads each pixel over its neighbours, across the cube's edges too, where it is large enough to show.
fn blurred(pixels: Vec<Vec3>, side: u32) -> Vec<Vec3> {
    if side > 8 {
        return pixels;
    }
    let directions: Vec<_> = (0..pixels.len() as u32)
        .map(|pixel| direction(pixel, side))
        .collect();
    let edge = (3.0 / side as f32).min(1.5).cos();
    let blur = |centre: &Vec3A| {
        let weighted = directions
            .iter()
            .zip(&pixels)
            .map(|(direction, pixel)| pixel.extend(1.0) * (direction.dot(*centre) - edge).max(0.0));
        let sum: glam::Vec4 = weighted.sum();
        sum.truncate() / sum.w
    };
    directions.iter().map(blur).collect()
}
