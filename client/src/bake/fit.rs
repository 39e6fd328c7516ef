//! Chooses the grids for a map that names none: coarse over all of it, finer where tanks drive, and
//! finest where they drive indoors.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use treadfall_shared::arena::{Arena, Bounds};

use super::grid::Grid;

/// The most cells for each sort of grid, and the smallest that they are worth making, in metres.
const WHOLE: (f32, f32) = (12_000.0, 2.0);
const DRIVEN: (f32, f32) = (40_000.0, 1.0);
const INDOORS: (f32, f32) = (48_000.0, 0.7);
/// Metres above a floor that tanks, blasts and cameras reach.
const HEADROOM: f32 = 9.0;
/// Roofed floors in touching squares of this side are one interior.
const TILE: f32 = 12.0;
const MAX_INTERIORS: usize = 5;

/// Finest first. `floors` are places that tanks can reach.
pub(super) fn grids(arena: &Arena, floors: &[Vec3]) -> Vec<Grid> {
    let around =
        |points: &[Vec3]| Bounds::around(points.iter().copied()).map(|bounds| padded(bounds, 6.0));
    let driven = around(floors);
    let whole = padded(arena.playable(), 0.9);
    let is_all_driven = driven.is_none_or(|driven| volume(whole) < 2.0 * volume(driven));
    let mut grids = match driven.filter(|_| !is_all_driven) {
        Some(driven) => [sized(&[driven], DRIVEN), sized(&[whole], WHOLE)].concat(),
        None => sized(&[whole], (DRIVEN.0 + WHOLE.0, DRIVEN.1)),
    };
    let rooms: Vec<_> = interiors(arena, floors)
        .iter()
        .filter_map(|room| around(room))
        .collect();
    let outdoor_cell = grids[0].typical_cell();
    grids.extend(
        sized(&rooms, INDOORS)
            .into_iter()
            .filter(|grid| grid.typical_cell() < 0.8 * outdoor_cell),
    );
    grids
}

/// The odd margin below keeps cells off floors and walls, which tend to lie on round numbers.
fn padded(bounds: Bounds, aside: f32) -> Bounds {
    Bounds {
        min: bounds.min - Vec3::new(aside + 0.13, 0.11, aside + 0.13),
        max: bounds.max + Vec3::new(aside, HEADROOM, aside),
    }
}

fn volume(bounds: Bounds) -> f32 {
    bounds.size().element_product()
}

/// Grids with one size of cell, which have about `most` cells between them.
fn sized(boxes: &[Bounds], (most, smallest): (f32, f32)) -> Vec<Grid> {
    let side = (boxes.iter().copied().map(volume).sum::<f32>() / most)
        .cbrt()
        .max(smallest);
    boxes
        .iter()
        .map(|&bounds| Grid::with_cells_of(bounds, side))
        .collect()
}

/// The largest groups of floors that have a roof over them.
fn interiors(arena: &Arena, floors: &[Vec3]) -> Vec<Vec<Vec3>> {
    const HIGHEST_ROOF: f32 = 30.0;
    let mut tiles = BTreeMap::<[i32; 2], Vec<Vec3>>::new();
    for &floor in floors
        .iter()
        .filter(|&&floor| arena.headroom(floor, HIGHEST_ROOF) < HIGHEST_ROOF)
    {
        tiles
            .entry((floor.xz() / TILE).floor().as_ivec2().into())
            .or_default()
            .push(floor);
    }
    let mut rooms = Vec::new();
    while let Some(&first) = tiles.keys().next() {
        let (mut room, mut pending) = (Vec::new(), vec![first]);
        while let Some([x, z]) = pending.pop() {
            if let Some(floors) = tiles.remove(&[x, z]) {
                room.extend(floors);
                pending.extend([[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]);
            }
        }
        rooms.push(room);
    }
    rooms.sort_by_key(|room| std::cmp::Reverse(room.len()));
    rooms.truncate(MAX_INTERIORS);
    rooms
}
