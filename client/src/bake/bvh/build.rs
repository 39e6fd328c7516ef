//! Sorts triangles into nested boxes, splitting wherever leaves the least surface for rays to meet.

use glam::{Vec3A, Vec4};
use rayon::prelude::*;

use super::{Bvh, LEAF, Lanes, MAX_DEPTH, Node, Packet};

const BINS: usize = 12;
/// A group with fewer triangles is not worth sharing among threads.
const PARALLEL: usize = 2048;

#[derive(Clone, Copy)]
struct Bounds([Vec3A; 2]);

impl Bounds {
    const EMPTY: Self = Self([Vec3A::MAX, Vec3A::MIN]);

    fn join(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].max(other.0[1])])
    }

    fn area(self) -> f32 {
        let size = (self.0[1] - self.0[0]).max(Vec3A::ZERO);
        size.dot(glam::Vec3Swizzles::yzx(size))
    }

    fn middle(self) -> Vec3A {
        self.0[0].midpoint(self.0[1])
    }
}

type Item = (Bounds, u32);

struct Group<'a> {
    bounds: Bounds,
    items: &'a mut [Item],
}

enum Tree<'a> {
    Leaf(&'a [Item]),
    Branch(Vec<(Bounds, Tree<'a>)>),
}

impl Bvh {
    pub(in crate::bake) fn build(triangles: &[[Vec3A; 3]]) -> Self {
        let item = |(index, &[a, b, c]): (usize, &[Vec3A; 3])| {
            let slack = 1e-4 + a.abs() * 1e-6;
            (
                Bounds([a.min(b).min(c) - slack, a.max(b).max(c) + slack]),
                index as u32,
            )
        };
        let mut items: Vec<_> = triangles.par_iter().enumerate().map(item).collect();
        let mut bvh = Self {
            nodes: Vec::new(),
            packets: Vec::new(),
            root: 0,
        };
        let mut leaves = Vec::new();
        bvh.root = bvh.lay_out(Group::of(&mut items).grow(0), &mut leaves);
        bvh.packets = leaves
            .par_iter()
            .map(|items| packet(items, triangles))
            .collect();
        bvh
    }

    fn lay_out<'a>(&mut self, tree: Tree<'a>, leaves: &mut Vec<&'a [Item]>) -> u32 {
        let children = match tree {
            Tree::Branch(children) => children,
            Tree::Leaf(items) => {
                leaves.push(items);
                return LEAF | (leaves.len() - 1) as u32;
            }
        };
        let corner = |side: usize| {
            lanes(|lane| children.get(lane).map_or(Bounds::EMPTY, |child| child.0).0[side])
        };
        let place = self.nodes.len();
        self.nodes.push(Node {
            corners: [corner(0), corner(1)],
            children: [0; 4],
        });
        for (lane, (_, child)) in children.into_iter().enumerate() {
            self.nodes[place].children[lane] = self.lay_out(child, leaves);
        }
        place as u32
    }
}

impl<'a> Group<'a> {
    fn of(items: &'a mut [Item]) -> Self {
        let bounds = items
            .iter()
            .fold(Bounds::EMPTY, |all, item| all.join(item.0));
        Self { bounds, items }
    }

    fn grow(self, depth: usize) -> Tree<'a> {
        let count = self.items.len();
        if count <= 4 {
            return Tree::Leaf(self.items);
        }
        // Even splits from here on just keep within the depth.
        let must_be_even = depth + count.ilog(4) as usize + 1 >= MAX_DEPTH;
        let weight = |group: &Self| {
            if must_be_even {
                group.items.len() as u32
            } else {
                group.bounds.area().to_bits()
            }
        };
        let mut groups = Vec::with_capacity(4);
        groups.push(self);
        while groups.len() < 4
            && let Some(widest) = (0..groups.len())
                .filter(|&index| groups[index].items.len() > 4)
                .max_by_key(|&index| weight(&groups[index]))
        {
            let halves = groups.swap_remove(widest).split(must_be_even);
            groups.extend(halves);
        }
        let child = |group: Self| (group.bounds, group.grow(depth + 1));
        Tree::Branch(if count < PARALLEL {
            groups.into_iter().map(child).collect()
        } else {
            groups.into_par_iter().map(child).collect()
        })
    }

    fn split(self, must_be_even: bool) -> [Self; 2] {
        let middles = self.items.iter().map(|item| Bounds([item.0.middle(); 2]));
        let Bounds([min, max]) = middles.fold(Bounds::EMPTY, Bounds::join);
        let axis = (max - min).max_position();
        let scale = Vec3A::AXES[axis] * (BINS as f32 / (max - min)[axis]);
        let bin = |item: &Item| ((item.0.middle() - min).dot(scale) as usize).min(BINS - 1);
        let mut bins = [(Bounds::EMPTY, 0); BINS];
        for item in self.items.iter() {
            let (bounds, count) = &mut bins[bin(item)];
            (*bounds, *count) = (bounds.join(item.0), *count + 1);
        }
        let Some((cut, bounds)) = cheapest_cut(&bins).filter(|_| !must_be_even) else {
            let half = self.items.len() / 2;
            self.items.select_nth_unstable_by(half, |a, b| {
                a.0.middle()[axis].total_cmp(&b.0.middle()[axis])
            });
            let (low, high) = self.items.split_at_mut(half);
            return [Self::of(low), Self::of(high)];
        };
        let mut below = 0;
        for index in 0..self.items.len() {
            let is_below = bin(&self.items[index]) < cut;
            self.items.swap(index, below);
            below += usize::from(is_below);
        }
        let (low, high) = self.items.split_at_mut(below);
        [
            Self {
                bounds: bounds[0],
                items: low,
            },
            Self {
                bounds: bounds[1],
                items: high,
            },
        ]
    }
}

/// The first bin above the best cut that has triangles on both sides, and the box on each side.
fn cheapest_cut(bins: &[(Bounds, u32); BINS]) -> Option<(usize, [Bounds; 2])> {
    let join = |a: (Bounds, u32), b: (Bounds, u32)| (a.0.join(b.0), a.1 + b.1);
    let (mut up_to, mut from) = (*bins, *bins);
    for index in 1..BINS {
        up_to[index] = join(up_to[index], up_to[index - 1]);
        from[BINS - 1 - index] = join(from[BINS - 1 - index], from[BINS - index]);
    }
    let cost = |(bounds, count): (Bounds, u32)| bounds.area() * count.div_ceil(4) as f32;
    let cuts = (1..BINS).filter(|&cut| up_to[cut - 1].1 > 0 && from[cut].1 > 0);
    let cut = cuts.min_by_key(|&cut| (cost(up_to[cut - 1]) + cost(from[cut])).to_bits())?;
    Some((cut, [up_to[cut - 1].0, from[cut].0]))
}

/// Spare lanes get a triangle with no area, which no ray crosses.
fn packet(items: &[Item], triangles: &[[Vec3A; 3]]) -> Packet {
    let corners: [_; 4] = std::array::from_fn(|lane| {
        items
            .get(lane)
            .map_or([Vec3A::ZERO; 3], |item| triangles[item.1 as usize])
    });
    Packet {
        corner: lanes(|lane| corners[lane][0]),
        edges: [1, 2].map(|to| lanes(|lane| corners[lane][to] - corners[lane][0])),
        triangles: std::array::from_fn(|lane| items.get(lane).map_or(0, |item| item.1)),
    }
}

fn lanes(vector: impl Fn(usize) -> Vec3A) -> Lanes {
    let vectors = [0, 1, 2, 3].map(vector);
    [0, 1, 2].map(|axis| Vec4::from(vectors.map(|vector| vector[axis])))
}
