//! Where a tank can drive, worked out from the collision geometry and the tank's own size.
//!
//! The map is cut into square columns. Each floor with room for a tank above it is a node, so a
//! bridge and the road beneath it are two nodes of one column.

mod graph;
mod main_region;
mod places;
mod search;
mod spans;

use std::f32::consts::TAU;
use std::sync::{Mutex, PoisonError};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::{Setting, Tank, ballistics};

pub use places::Places;

use self::search::Search;
use self::spans::Grid;

/// Along X, along Z, and back along each.
const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const NO_LINK: u32 = u32::MAX;

/// A place on a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

struct Node {
    column: IVec2,
    height: f32,
    /// Its neighbour in each of the directions, where a tank can drive from one to the other.
    links: [u32; 4],
    /// Nodes that a tank can drive between share a region. Zero is for those too near an edge.
    region: u32,
    /// Columns from here to the nearest wall, drop or harmful surface.
    room: u8,
    is_level: bool,
    /// Whether its surface is slick or slow.
    is_poor: bool,
    /// Whether it is probably inside something solid.
    is_dubious: bool,
}

pub struct Nav {
    grid: Grid,
    /// Where each column's nodes begin, and then where the last one's end.
    first: Vec<u32>,
    nodes: Vec<Node>,
    /// The `room` that a tank needs to fit, and to turn on the spot with some to spare.
    tight: u8,
    ample: u8,
    /// The region that the match is played in.
    main: u32,
    search: Mutex<Search>,
}

impl Nav {
    /// For the standard tank.
    pub fn build(setting: &Setting) -> Self {
        let definitions = &setting.definitions;
        graph::build(
            &setting.arena,
            definitions.tank(definitions.tank_named("standard").unwrap_or_default()),
        )
    }

    /// Square metres of the region that the match is played in.
    pub fn area(&self) -> f32 {
        self.main_nodes().count() as f32 * self.grid.cell.powi(2)
    }

    /// A few thousand places that are spread over that region.
    pub fn floors(&self) -> Vec<Vec3> {
        let step = (self.main_nodes().count() / 4096) | 1;
        self.main_nodes()
            .step_by(step)
            .map(|id| self.position(id))
            .collect()
    }

    /// The side of a column in metres, and the middle of each floor in the region that the match is played in.
    pub fn plan(&self) -> (f32, Vec<Vec3>) {
        (
            self.grid.cell,
            self.main_nodes().map(|id| self.position(id)).collect(),
        )
    }

    /// Whether a tank at `point` could drive to where the match is played.
    pub fn is_reachable(&self, point: Vec3) -> bool {
        self.nearest(point, 2.0, Some(self.main)).is_some()
    }

    /// The node that a tank is on, or beside.
    pub(crate) fn locate(&self, tank: &Tank) -> Option<NodeId> {
        self.nearest(tank.motion.position - Vec3::Y * 0.6, 4.0, None)
    }

    /// The end of a straight dash back to where the match is: off a roof or a ledge, or out of a harmful place.
    pub(crate) fn way_back(&self, tank: &Tank, arena: &Arena) -> Option<Vec3> {
        const TURNS: [i8; 12] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6];
        let position = tank.motion.position + Vec3::Y * 0.4;
        let ways = TURNS.map(|turn| {
            ballistics::direction(tank.motion.heading() + f32::from(turn) * TAU / 12.0, 0.0)
        });
        let ends = [7.0, 14.0, 28.0]
            .into_iter()
            .flat_map(|reach| ways.map(|way| position + way * reach));
        ends.filter(|&end| self.is_reachable(arena.ground(end)))
            .find(|&end| arena.roll(position, end, 0.8).distance(end) < 0.5)
    }

    pub(crate) fn position(&self, id: NodeId) -> Vec3 {
        let node = self.node(id);
        let flat = self.grid.centre(node.column);
        Vec3::new(flat.x, node.height, flat.y)
    }

    pub(crate) fn region(&self, id: NodeId) -> u32 {
        self.node(id).region
    }

    pub(crate) fn is_main(&self, id: NodeId) -> bool {
        self.region(id) == self.main
    }

    /// Whether a tank here has too little room to turn freely.
    pub(crate) fn is_cramped(&self, id: NodeId) -> bool {
        self.node(id).room < self.ample
    }

    /// The nearest node that a tank fits on, within `reach` metres and on about the same level.
    pub(crate) fn nearest(&self, point: Vec3, reach: f32, region: Option<u32>) -> Option<NodeId> {
        let centre = self.grid.column_at(point.xz());
        (0..=(reach / self.grid.cell).ceil() as i32).find_map(|ring| {
            let side = |(index, step): (usize, i32)| {
                centre + DIRECTIONS[index] * ring + DIRECTIONS[(index + 1) % 4] * step
            };
            let columns = (0..if ring == 0 { 1 } else { 4 })
                .flat_map(|index| (1 - ring.max(1)..=ring).map(move |step| (index, step)))
                .map(side);
            let slack = 2.0 + 0.5 * ring as f32 * self.grid.cell;
            let is_fit = |&id: &NodeId| {
                let node = self.node(id);
                node.region != 0
                    && region.is_none_or(|region| node.region == region)
                    && (node.height - point.y).abs() < slack
            };
            columns
                .flat_map(|column| self.in_column(column))
                .filter(is_fit)
                .min_by_key(|&id| (self.position(id).distance_squared(point) * 16.0) as u32)
        })
    }

    /// Whether a tank can drive straight from one node to another, with room to spare between them.
    pub(crate) fn is_straight(&self, from: NodeId, to: NodeId) -> bool {
        let (start, end) = (self.node(from), self.node(to));
        let offset = end.column - start.column;
        let steps = offset.abs().element_sum();
        let mut last = from;
        for (step, id) in (1..=steps).zip(self.walk(from, offset.as_vec2())) {
            let wanted =
                (i32::from(start.room) + step / 4).min(i32::from(end.room) + (steps - step) / 4);
            let node = self.node(id);
            if i32::from(node.room) < wanted.min(self.ample.into())
                || (node.is_poor && !start.is_poor && !end.is_poor)
            {
                return false;
            }
            last = id;
        }
        last == to
    }

    /// How many metres a tank can go from a node in `direction`, up to `most`.
    pub(crate) fn free_run(&self, from: NodeId, direction: Vec3, most: f32) -> f32 {
        let direction = direction.xz().normalize_or(Vec2::X);
        let per_step = self.grid.cell / direction.abs().element_sum();
        let steps = self
            .walk(from, direction)
            .take((most / per_step).ceil() as usize);
        steps
            .take_while(|&id| self.node(id).room >= self.tight)
            .count() as f32
            * per_step
    }

    /// The cheapest way between two nodes, or nearly so, without the first.
    pub(crate) fn path(&self, from: NodeId, to: NodeId) -> Vec<NodeId> {
        let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        search.path(self, from, to)
    }

    /// The nodes along a straight line, for as long as they are linked.
    fn walk(&self, from: NodeId, direction: Vec2) -> impl Iterator<Item = NodeId> {
        let ways = [
            if direction.x < 0.0 { 2 } else { 0 },
            if direction.y < 0.0 { 3 } else { 1 },
        ];
        let slope = direction.abs();
        let mut taken = Vec2::splat(0.5);
        let mut here = from;
        std::iter::from_fn(move || {
            let axis = usize::from(taken.x * slope.y >= taken.y * slope.x);
            taken[axis] += 1.0;
            here = self.neighbour(here, ways[axis])?;
            Some(here)
        })
    }

    fn neighbour(&self, id: NodeId, direction: usize) -> Option<NodeId> {
        Some(self.node(id).links[direction])
            .filter(|&link| link != NO_LINK)
            .map(NodeId)
    }

    /// The node that is one step in `direction`, and then one in the next direction round.
    fn diagonal(&self, id: NodeId, direction: usize) -> Option<NodeId> {
        self.neighbour(self.neighbour(id, direction)?, (direction + 1) % 4)
    }

    fn in_column(&self, column: IVec2) -> impl Iterator<Item = NodeId> + use<> {
        self.grid
            .index(column)
            .map_or(0..0, |index| self.first[index]..self.first[index + 1])
            .map(NodeId)
    }

    fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    fn main_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.ids().filter(|&id| self.main != 0 && self.is_main(id))
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
