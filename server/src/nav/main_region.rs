//! Chooses the region that a match is played in.

use std::f32::consts::TAU;

use glam::Vec3;
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::ballistics;

use super::{Nav, NodeId, Places};

/// One node in this many is looked at. It is prime, so that they do not line up.
const SAMPLING: usize = 53;

/// The region with the most marked starts or, with none, the most worth.
pub(super) fn choose(nav: &Nav, arena: &Arena, regions: u32) -> u32 {
    if regions <= 1 {
        return regions;
    }
    let mut merits = vec![(0, 0.0); regions as usize + 1];
    let foxholes = arena.ring().into_iter().flat_map(|ring| &ring.foxholes);
    let spawns = arena
        .map()
        .markers
        .iter()
        .filter(|marker| marker.is("spawn"));
    let starts = spawns
        .map(|marker| Places::floor_of(marker, arena))
        .chain(foxholes.map(|start| start.position));
    for id in starts.filter_map(|point| nav.nearest(point, 2.0, None)) {
        merits[nav.region(id) as usize].0 += 1;
    }
    let most = merits.iter().map(|merit| merit.0).max();
    let is_tied: Vec<_> = merits.iter().map(|merit| Some(merit.0) == most).collect();
    let needs_worth = is_tied.iter().filter(|&&is_tied| is_tied).count() > 1;
    let sampled = nav
        .ids()
        .filter(|&id| nav.region(id) != 0)
        .step_by(SAMPLING);
    for id in sampled.filter(|&id| needs_worth && is_tied[nav.region(id) as usize]) {
        merits[nav.region(id) as usize].1 += worth(id, nav, arena);
    }
    let rank = |&region: &u32| {
        let (starts, worth): (u32, f32) = merits[region as usize];
        (starts, worth.to_bits())
    };
    (1..=regions).max_by_key(rank).unwrap_or(0)
}

/// Arenas have walls around them, where roofs have a clear horizon and rooms beneath. The insides of
/// solids are no place to play.
fn worth(id: NodeId, nav: &Nav, arena: &Arena) -> f32 {
    const LOOKS: u8 = 4;
    let node = nav.node(id);
    let eye = nav.position(id) + Vec3::Y;
    if node.is_dubious {
        return 0.005;
    }
    let is_roof = nav
        .in_column(node.column)
        .any(|other| other < id && !nav.node(other).is_dubious);
    let ways = (0..LOOKS)
        .map(|look| ballistics::direction(TAU * (f32::from(look) + 0.3) / f32::from(LOOKS), 0.3));
    let walls = ways.filter(|&way| {
        arena
            .ray(eye, way, 200.0)
            .is_some_and(|hit| !hit.is_from_behind)
    });
    (walls.count() as f32 / f32::from(LOOKS)).powi(3) + if is_roof { 0.01 } else { 0.15 }
}
