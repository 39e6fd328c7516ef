//! Finds paths, by A* with an eager estimate: they are a little longer, and far quicker to find.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Nav, NodeId};

const EAGERNESS: f32 = 1.7;
/// After this many nodes, the way to the nearest point so far will do.
const MAX_VISITS: usize = 60_000;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that this belongs to, so that nothing needs clearing between searches.
    search: u32,
    from: u32,
    cost: f32,
    is_done: bool,
}

#[derive(Default)]
pub(super) struct Search {
    visits: Vec<Visit>,
    count: u32,
}

impl Search {
    pub(super) fn path(&mut self, nav: &Nav, from: NodeId, to: NodeId) -> Vec<NodeId> {
        self.visits.resize(nav.nodes.len(), Visit::default());
        self.count += 1;
        let (search, goal) = (self.count, nav.position(to));
        let estimate = |id| nav.position(id).distance(goal) / nav.grid.cell;
        self.visits[from.0 as usize] = Visit {
            search,
            from: from.0,
            cost: 0.0,
            is_done: false,
        };
        // Positive numbers are in the same order as their bits.
        let mut open = BinaryHeap::from([Reverse((0, from))]);
        let (mut nearest, mut visited) = ((f32::MAX, from), 0);
        while let Some(Reverse((_, id))) = open
            .pop()
            .filter(|_| nearest.1 != to && visited < MAX_VISITS)
        {
            if std::mem::replace(&mut self.visits[id.0 as usize].is_done, true) {
                continue;
            }
            visited += 1;
            if estimate(id) < nearest.0 {
                nearest = (estimate(id), id);
            }
            let steps = (0..4).flat_map(|way| {
                [
                    (nav.neighbour(id, way), 1.0),
                    (nav.diagonal(id, way), std::f32::consts::SQRT_2),
                ]
            });
            for (next, length) in steps.filter_map(|(next, length)| Some((next?, length))) {
                let cost = self.visits[id.0 as usize].cost + length * toll(nav, next);
                let visit = &mut self.visits[next.0 as usize];
                if nav.region(next) != 0
                    && (visit.search != search || (cost < visit.cost && !visit.is_done))
                {
                    *visit = Visit {
                        search,
                        from: id.0,
                        cost,
                        is_done: false,
                    };
                    open.push(Reverse((
                        (cost + EAGERNESS * estimate(next)).to_bits(),
                        next,
                    )));
                }
            }
        }
        let back = std::iter::successors(Some(nearest.1), |id| {
            Some(NodeId(self.visits[id.0 as usize].from))
        });
        let mut path: Vec<_> = back.take_while(|&id| id != from).collect();
        path.reverse();
        path
    }
}

/// Paths keep to the middle of the way, and off poor surfaces.
fn toll(nav: &Nav, id: NodeId) -> f32 {
    let node = nav.node(id);
    let squeeze = f32::from(nav.ample.saturating_sub(node.room));
    1.0 + 2.0 * squeeze * squeeze + 2.0 * f32::from(node.is_poor)
}
