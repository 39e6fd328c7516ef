//! Looks along the axes from every cell, to find which cells see each other, which are buried, and the
//! walls that each one's light must not pass. One ray serves a whole row of cells, up to the next wall.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::geometry::{Geometry, Side};
use super::grid::{Grid, WAYS};
use super::volume::{Trust, Wall};

/// What a cell sees in one direction.
#[derive(Clone, Copy)]
struct Sighting {
    /// In cells.
    distance: f32,
    normal: Vec3,
    side: Side,
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// A bit for each way in which nothing stands before the next cell.
    open: u8,
    pub(super) trust: Trust,
    pub(super) walls: [Wall; 4],
    /// In metres, if there is one below.
    pub(super) above_floor: Option<f32>,
}

pub(super) struct Survey {
    pub(super) grid: Grid,
    pub(super) cells: Vec<Surroundings>,
}

impl Survey {
    pub(super) fn new(geometry: &Geometry, grid: Grid) -> Self {
        let rows = [0, 1, 2, 3, 4, 5].map(|way| sweep(geometry, &grid, way));
        let sighting = |number: usize, way: usize| {
            let place = grid.place(number);
            let [along, a, b] = axes(way);
            rows[way][((place[a] + grid.cells[a] * place[b]) * grid.cells[along] + place[along])
                as usize]
        };
        let surroundings =
            |number| Surroundings::of(&[0, 1, 2, 3, 4, 5].map(|way| sighting(number, way)), &grid);
        Self {
            grid,
            cells: (0..grid.count())
                .into_par_iter()
                .map(surroundings)
                .collect(),
        }
    }

    pub(super) fn is_buried(&self, cell: usize) -> bool {
        self.cells[cell].trust == Trust::Buried
    }

    /// Whether a cell sees both of its neighbours along an axis, and neither is buried.
    pub(super) fn is_flanked(&self, cell: usize, axis: usize) -> bool {
        [2 * axis, 2 * axis + 1].into_iter().all(|way| {
            self.cells[cell].open >> way & 1 == 1
                && self
                    .grid
                    .beside(cell, way)
                    .is_some_and(|other| !self.is_buried(other))
        })
    }
}

/// The axis of a way, and the other two.
fn axes(way: usize) -> [usize; 3] {
    [0, 1, 2].map(|turn| (way / 2 + turn) % 3)
}

/// What each cell sees in one way, row by row.
fn sweep(geometry: &Geometry, grid: &Grid, way: usize) -> Vec<Option<Sighting>> {
    let [along, a, b] = axes(way);
    let strides = grid.strides();
    let length = grid.cells[along] as usize;
    let across = grid.cells[a] as usize;
    let mut sightings = vec![None; grid.count()];
    sightings
        .par_chunks_mut(length)
        .enumerate()
        .for_each(|(row, sightings)| {
            let first = row % across * strides[a] + row / across * strides[b];
            let look = |step: usize| {
                let hit = geometry.trace(grid.centre(first + step * strides[along]), WAYS[way])?;
                Some(Sighting {
                    distance: hit.distance / grid.cell[along],
                    normal: hit.normal.into(),
                    side: hit.side,
                })
            };
            let mut ahead = None;
            for (count, step) in (0..length)
                .map(|step| {
                    if way.is_multiple_of(2) {
                        step
                    } else {
                        length - 1 - step
                    }
                })
                .enumerate()
            {
                ahead = ahead.map(|seen: Sighting| Sighting {
                    distance: seen.distance - 1.0,
                    ..seen
                });
                if count == 0 || ahead.is_some_and(|seen| seen.distance <= 0.0) {
                    ahead = look(step);
                }
                sightings[step] = ahead;
            }
        });
    sightings
}

impl Surroundings {
    fn of(seen: &[Option<Sighting>; 6], grid: &Grid) -> Self {
        let count = |side| {
            seen.iter()
                .flatten()
                .filter(|seen| seen.side == side)
                .count()
        };
        let is_under_ground =
            seen[2].is_some_and(|above| above.side == Side::Back) && count(Side::Front) == 0;
        let trust = if count(Side::Back) >= 4 || is_under_ground {
            Trust::Buried
        } else if count(Side::Back) + count(Side::Reverse) > count(Side::Front) {
            Trust::Dubious
        } else {
            Trust::Full
        };
        let is_open = |way: &usize| seen[*way].is_none_or(|seen| seen.distance > 1.02);
        Self {
            open: (0..6).filter(is_open).map(|way| 1 << way).sum(),
            trust,
            walls: walls(seen, grid),
            above_floor: seen[3].map(|floor| floor.distance * grid.cell.y),
        }
    }
}

/// The nearest planes that pass within a cell's reach, leaving out those that repeat another.
fn walls(seen: &[Option<Sighting>; 6], grid: &Grid) -> [Wall; 4] {
    const FARTHEST: f32 = 3.0;
    let mut planes = std::array::from_fn::<_, 6, _>(|way| {
        let seen = seen[way].filter(|seen| seen.distance < FARTHEST)?;
        let outward = (Vec3A::from(-seen.normal) * grid.cell).normalize_or_zero();
        let distance = seen.distance * outward.dot(WAYS[way]);
        (distance < outward.abs().element_sum()).then_some((outward, distance))
    });
    planes.sort_by_key(|plane| plane.map_or(u32::MAX, |(_, distance)| distance.to_bits()));
    let is_new = |&(index, (outward, _)): &(usize, (Vec3A, f32))| {
        planes[..index]
            .iter()
            .flatten()
            .all(|nearer| nearer.0.dot(outward) < 0.97)
    };
    let mut distinct = planes.iter().flatten().copied().enumerate().filter(is_new);
    [(); 4].map(|()| {
        distinct
            .next()
            .map_or(Wall::NONE, |(_, (outward, distance))| {
                Wall::new(outward, distance)
            })
    })
}
