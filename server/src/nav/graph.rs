//! Turns spans into nodes: links those that a tank can drive between, and finds the regions.

use std::collections::VecDeque;

use treadfall_shared::arena::Arena;
use treadfall_shared::content::TankDef;

use super::spans::{Grid, STEEPEST, Spans};
use super::{DIRECTIONS, NO_LINK, Nav, Node, NodeId, main_region};

/// The tangent of 12°.
const LEVEL: f32 = 0.21;

/// What linking needs to know of a node.
struct Floor {
    slope: f32,
    roof: f32,
}

pub(super) fn build(arena: &Arena, tank: &TankDef) -> Nav {
    let grid = Grid::over(arena);
    let headroom = tank.size.y + 0.2;
    let room_for = |metres: f32| (metres / grid.cell - 0.5).ceil().max(1.0) as u8;
    let tight = room_for(tank.size.x / 2.0);
    let ample = room_for(tank.size.with_y(0.0).length() / 2.0 + 0.7);
    let spans = Spans::of(arena, &grid, headroom);
    let mut nav = Nav {
        grid,
        first: Vec::new(),
        nodes: Vec::new(),
        tight,
        ample,
        main: 0,
        search: Default::default(),
    };
    let floors = find_floors(&mut nav, &spans, arena);
    link(&mut nav, &floors, tank.clearance * 0.7, headroom);
    measure_room(&mut nav);
    let regions = find_regions(&mut nav);
    nav.main = main_region::choose(&nav, arena, regions);
    nav
}

fn find_floors(nav: &mut Nav, spans: &Spans, arena: &Arena) -> Vec<Floor> {
    let mut floors = Vec::new();
    for (index, column) in nav.grid.columns().enumerate() {
        nav.first.push(nav.nodes.len() as u32);
        let mut stack = spans.in_column(index).peekable();
        while let Some(span) = stack.next() {
            let surface = arena.surface(span.surface);
            let roof = stack.peek();
            if span.slope > STEEPEST || surface.is_harmful() {
                continue;
            }
            floors.push(Floor {
                slope: span.slope,
                roof: roof.map_or(f32::MAX, |roof| roof.bottom),
            });
            nav.nodes.push(Node {
                column,
                height: span.top,
                links: [NO_LINK; 4],
                region: 0,
                room: u8::MAX,
                is_level: span.slope < LEVEL,
                is_poor: surface.grip < 0.7 || surface.drag > 0.3,
                is_dubious: span.is_top_inverted
                    || roof.is_some_and(|roof| roof.is_bottom_inverted),
            });
        }
    }
    nav.first.push(nav.nodes.len() as u32);
    floors
}

/// Neighbours are linked when their slope explains all but a low step of the rise between them.
fn link(nav: &mut Nav, floors: &[Floor], step: f32, headroom: f32) {
    for (id, floor) in floors.iter().enumerate() {
        let Node { column, height, .. } = nav.nodes[id];
        nav.nodes[id].links = DIRECTIONS.map(|direction| {
            let is_drivable = |other: &NodeId| {
                let next = &floors[other.0 as usize];
                let there = nav.node(*other).height;
                (there - height).abs() <= step + nav.grid.cell * floor.slope.max(next.slope)
                    && floor.roof.min(next.roof) - height.max(there) >= headroom
            };
            nav.in_column(column + direction)
                .find(is_drivable)
                .map_or(NO_LINK, |other| other.0)
        });
    }
}

fn measure_room(nav: &mut Nav) {
    let is_edge = |&id: &NodeId| (0..4).any(|direction| nav.diagonal(id, direction).is_none());
    let mut wave: VecDeque<_> = nav.ids().filter(is_edge).collect();
    for id in wave.iter() {
        nav.nodes[id.0 as usize].room = 0;
    }
    // Nothing asks about more room than this.
    let plenty = nav.ample + 2;
    while let Some(id) = wave.pop_front().filter(|&id| nav.node(id).room < plenty) {
        let room = nav.node(id).room + 1;
        for next in [0, 1, 2, 3]
            .map(|way| [nav.neighbour(id, way), nav.diagonal(id, way)])
            .into_iter()
            .flatten()
            .flatten()
        {
            if nav.node(next).room > room {
                nav.nodes[next.0 as usize].room = room;
                wave.push_back(next);
            }
        }
    }
}

/// Numbers the regions from 1, and returns how many there are.
fn find_regions(nav: &mut Nav) -> u32 {
    let (mut regions, mut pending) = (0, Vec::new());
    let is_unclaimed =
        |nav: &Nav, id: NodeId| nav.node(id).region == 0 && nav.node(id).room >= nav.tight;
    for seed in nav.ids() {
        if is_unclaimed(nav, seed) {
            regions += 1;
            pending.push(seed);
        }
        while let Some(id) = pending.pop() {
            if is_unclaimed(nav, id) {
                nav.nodes[id.0 as usize].region = regions;
                pending.extend(
                    (0..4)
                        .filter_map(|way| nav.neighbour(id, way))
                        .filter(|&next| is_unclaimed(nav, next)),
                );
            }
        }
    }
    regions
}
