//! Finds the triangles that a ray meets. Every step tests four boxes or four triangles at once.

mod build;

use glam::{Vec2, Vec3A, Vec4};

/// Marks a child as a packet of triangles, not a node.
const LEAF: u32 = 1 << 31;
const MAX_DEPTH: usize = 21;
/// A ray gives up after this many steps, so that no heap of triangles can stall a bake.
const MAX_STEPS: u32 = 2048;
/// Triangles overlap by this share of their size, so that no ray slips between two.
const OVERLAP: f32 = 2e-5;
/// A back face counts as this many metres farther, so that a sheet made of two faces shows its front.
const BACK_SETBACK: f32 = 1e-3;

/// Four vectors, as their X, their Y and their Z.
type Lanes = [Vec4; 3];

#[derive(Clone, Copy)]
struct Node {
    /// The low corners of its children's boxes, and the high ones.
    corners: [Lanes; 2],
    children: [u32; 4],
}

struct Packet {
    corner: Lanes,
    edges: [Lanes; 2],
    triangles: [u32; 4],
}

pub(super) struct Bvh {
    nodes: Vec<Node>,
    packets: Vec<Packet>,
    root: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) triangle: u32,
    pub(super) distance: f32,
    /// The weights of the triangle's second and third corners.
    pub(super) place: Vec2,
    /// Towards its front, and as long as twice its area.
    pub(super) normal: Vec3A,
}

impl Bvh {
    /// The nearest crossing within `reach` that `is_solid` or, with `ANY`, the first that is found.
    #[inline]
    pub(super) fn cast<const ANY: bool>(
        &self,
        origin: Vec3A,
        direction: Vec3A,
        mut reach: f32,
        is_solid: impl Fn(u32, Vec2) -> bool,
    ) -> Option<Crossing> {
        let ray = Ray::new(origin, direction);
        let mut stack = [(0, 0.0); 3 * MAX_DEPTH + 1];
        let mut height = 0;
        let (mut next, mut nearest) = (self.root, None);
        'steps: for _ in 0..MAX_STEPS {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let (mut lanes, entries) = ray.enter(node, reach);
                if let Some(lane) = take_lane(&mut lanes) {
                    let mut first = (node.children[lane], entries[lane]);
                    while let Some(lane) = take_lane(&mut lanes) {
                        let other = (node.children[lane], entries[lane]);
                        (first, stack[height]) = if other.1 < first.1 {
                            (other, first)
                        } else {
                            (first, other)
                        };
                        height += 1;
                    }
                    next = first.0;
                    continue;
                }
            } else {
                let packet = &self.packets[(next ^ LEAF) as usize];
                let (mut lanes, [distances, ranks, u, v]) = ray.cross(packet, reach);
                while let Some(lane) = take_lane(&mut lanes) {
                    let place = Vec2::new(u[lane], v[lane]);
                    if ranks[lane] < reach && is_solid(packet.triangles[lane], place) {
                        nearest = Some((packet, lane, distances[lane], place));
                        reach = ranks[lane];
                        if ANY {
                            break 'steps;
                        }
                    }
                }
            }
            let Some(top) = stack[..height]
                .iter()
                .rposition(|&(_, entry)| entry < reach)
            else {
                break;
            };
            (next, height) = (stack[top].0, top);
        }
        nearest.map(|(packet, lane, distance, place)| {
            let edge = |edge: &Lanes| Vec3A::new(edge[0][lane], edge[1][lane], edge[2][lane]);
            let normal = edge(&packet.edges[0]).cross(edge(&packet.edges[1]));
            Crossing {
                triangle: packet.triangles[lane],
                distance,
                place,
                normal,
            }
        })
    }
}

#[inline]
fn take_lane(lanes: &mut u32) -> Option<usize> {
    let lane = (*lanes != 0).then(|| lanes.trailing_zeros() as usize & 3)?;
    *lanes &= *lanes - 1;
    Some(lane)
}

struct Ray {
    origin: Lanes,
    direction: Lanes,
    inverse: Lanes,
    /// On each axis, which of a box's corners it reaches first.
    first: [usize; 3],
}

impl Ray {
    #[inline]
    fn new(origin: Vec3A, direction: Vec3A) -> Self {
        let splat = |v: Vec3A| [Vec4::splat(v.x), Vec4::splat(v.y), Vec4::splat(v.z)];
        let inverse = direction
            .recip()
            .clamp(Vec3A::splat(-1e18), Vec3A::splat(1e18));
        let signs = inverse.is_negative_bitmask() as usize;
        Self {
            origin: splat(origin),
            direction: splat(direction),
            inverse: splat(inverse),
            first: [signs & 1, signs >> 1 & 1, signs >> 2 & 1],
        }
    }

    /// A bit for each box that it enters, and how far off each is.
    #[inline]
    fn enter(&self, node: &Node, reach: f32) -> (u32, [f32; 4]) {
        let slab = |axis: usize, side: usize| {
            (node.corners[self.first[axis] ^ side][axis] - self.origin[axis]) * self.inverse[axis]
        };
        let entry = slab(0, 0).max(slab(1, 0)).max(slab(2, 0).max(Vec4::ZERO));
        let exit = slab(0, 1)
            .min(slab(1, 1))
            .min(slab(2, 1).min(Vec4::splat(reach)));
        (entry.cmple(exit).bitmask(), entry.into())
    }

    /// A bit for each triangle that it crosses, by Möller and Trumbore's test, and then the distances,
    /// the distances with back faces set back, and the places.
    #[inline]
    fn cross(&self, packet: &Packet, reach: f32) -> (u32, [[f32; 4]; 4]) {
        let corner = &packet.corner;
        let [first, second] = &packet.edges;
        let offset = [
            self.origin[0] - corner[0],
            self.origin[1] - corner[1],
            self.origin[2] - corner[2],
        ];
        let p = cross(&self.direction, second);
        let q = cross(&offset, first);
        let scale = dot(first, &p).recip();
        let u = dot(&offset, &p) * scale;
        let v = dot(&self.direction, &q) * scale;
        let distance = dot(second, &q) * scale;
        let rank = distance
            + Vec4::select(
                scale.cmplt(Vec4::ZERO),
                Vec4::splat(BACK_SETBACK),
                Vec4::ZERO,
            );
        let is_inside =
            u.min(v).cmpge(Vec4::splat(-OVERLAP)) & (u + v).cmple(Vec4::splat(1.0 + OVERLAP));
        let is_ahead = distance.cmpgt(Vec4::ZERO) & rank.cmplt(Vec4::splat(reach));
        (
            (is_inside & is_ahead).bitmask(),
            [distance.into(), rank.into(), u.into(), v.into()],
        )
    }
}

#[inline]
fn dot(a: &Lanes, b: &Lanes) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
fn cross(a: &Lanes, b: &Lanes) -> Lanes {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_meets_the_triangle_that_trying_each_in_turn_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = |size: f32| (Vec3A::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * size;
        let triangles: Vec<_> = (0..500).map(|_| point(40.0)).collect();
        let triangles: Vec<_> = triangles
            .into_iter()
            .map(|middle| [(); 3].map(|()| middle + point(9.0)))
            .collect();
        let all = Bvh::build(&triangles);
        let singles = triangles.chunks(1).map(Bvh::build).collect::<Vec<_>>();
        let mut crossings = 0;
        for _ in 0..500 {
            let origin = point(40.0);
            let direction = point(1.0).normalize();
            let cast = |bvh: &Bvh| bvh.cast::<false>(origin, direction, 30.0, |_, _| true);
            let nearest = singles
                .iter()
                .filter_map(|bvh| Some(cast(bvh)?.distance))
                .reduce(f32::min);
            assert_eq!(cast(&all).map(|crossing| crossing.distance), nearest);
            assert_eq!(
                all.cast::<true>(origin, direction, 30.0, |_, _| true)
                    .is_some(),
                nearest.is_some()
            );
            if let Some(Crossing {
                triangle,
                distance,
                place,
                ..
            }) = cast(&all)
            {
                let [a, b, c] = triangles[triangle as usize];
                assert!(
                    (a + (b - a) * place.x + (c - a) * place.y)
                        .distance(origin + direction * distance)
                        < 0.01
                );
                crossings += 1;
            }
        }
        assert!(crossings > 100);
    }
}
