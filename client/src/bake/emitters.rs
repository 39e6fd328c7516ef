//! Aims rays at lamps and glowing triangles, which are too small to be found by chance. They sit in a
//! tree, so that the near and bright ones among thousands are chosen most often.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3A};
use rustc_hash::FxHashMap;

use super::geometry::{Geometry, Glower, Hit};
use super::lamps::Lamp;

enum Emitter {
    Lamp(Lamp),
    Glower(Glower),
}

#[derive(Clone, Copy)]
struct Cluster {
    min: Vec3A,
    max: Vec3A,
    /// What it sends along each axis, and against each.
    intensity: [Vec3A; 2],
}

#[derive(Default)]
pub(super) struct Emitters {
    /// Each half of a run of these is a branch of the tree.
    all: Vec<Emitter>,
    /// For each branch, by where its second half begins: both halves.
    halves: Vec<[Cluster; 2]>,
    /// Where each glowing triangle is among them.
    places: FxHashMap<u32, usize>,
}

/// A point that has been chosen on an emitter, and stands for them all.
#[derive(Clone, Copy)]
pub(super) struct Spark {
    pub(super) position: Vec3,
    /// A triangle's glow or a lamp's intensity, divided by the chance of its being chosen.
    strength: Vec3,
    chance: f32,
    /// The way that a triangle faces, as long as its area. Zero for a lamp.
    front: Vec3,
}

impl Spark {
    /// The way to it from `point`, and its light on a white surface that faces it there, unless something
    /// is between. A lamp counts as no nearer than `nearest`.
    #[inline]
    pub(super) fn light_at(&self, point: Vec3A, nearest: f32) -> (Vec3A, Vec3A) {
        let offset = Vec3A::from(self.position) - point;
        let front = Vec3A::from(self.front);
        let square = offset.length_squared().max(1e-8);
        let direction = offset / square.sqrt();
        let share = match front.length_squared() {
            0.0 => 1.0 / square.max(nearest * nearest),
            area_squared => {
                (-front.dot(direction)).max(0.0) / square
                    * aimed_share_of_squares(area_squared, square)
            }
        };
        (direction, Vec3A::from(self.strength) * (share / PI))
    }

    /// Its light on a white surface that also sends out rays by chance. Each way of finding a triangle
    /// counts in proportion to how likely it was, so neither can give more than the triangle's own glow.
    pub(super) fn light_on(&self, point: Vec3A, normal: Vec3A) -> Vec3A {
        /// A wall right beside a lamp would be a speck too bright for any ray to find fairly.
        const NEAREST: f32 = 0.7;
        let (direction, light) = self.light_at(point, NEAREST);
        if self.front == Vec3::ZERO {
            return light * direction.dot(normal);
        }
        let met = chance_of_meeting(
            point - Vec3A::from(self.position),
            self.front.into(),
            normal,
        );
        Vec3A::from(self.strength) * self.chance * met / (self.chance + met)
    }
}

/// That a ray from a surface meets a small triangle, whose `front` is as long as its area.
fn chance_of_meeting(from_triangle: Vec3A, front: Vec3A, normal: Vec3A) -> f32 {
    (front.dot(from_triangle) * normal.dot(from_triangle)).abs()
        / (PI * from_triangle.length_squared().powi(2)).max(1e-20)
}

/// In mid-air, the share of a triangle's glow that aimed rays answer for. The rest is left to rays that happen to
/// meet it, which do better once it looms large.
pub(super) fn aimed_share(area: f32, distance: f32) -> f32 {
    aimed_share_of_squares(area * area, distance * distance)
}

#[inline]
fn aimed_share_of_squares(area: f32, distance: f32) -> f32 {
    1.0 / (1.0 + 0.25 * area / (distance * distance).max(1e-20))
}

impl Emitters {
    pub(super) fn new(geometry: &Geometry, lamps: Vec<Lamp>) -> Self {
        let all = geometry
            .glowers()
            .map(Emitter::Glower)
            .chain(lamps.into_iter().map(Emitter::Lamp));
        let mut all: Vec<_> = all
            .map(|emitter| (Cluster::of(&emitter), emitter))
            .collect();
        let mut halves: Vec<_> = all.iter().map(|&(cluster, _)| [cluster; 2]).collect();
        if !all.is_empty() {
            arrange(&mut all, &mut halves);
        }
        let place = |(index, (_, emitter)): (usize, &(_, Emitter))| match emitter {
            Emitter::Glower(glower) => Some((glower.triangle, index)),
            Emitter::Lamp(_) => None,
        };
        Self {
            places: all.iter().enumerate().filter_map(place).collect(),
            all: all.into_iter().map(|(_, emitter)| emitter).collect(),
            halves,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Chooses by `dice`, each from 0 to 1. `normal` is zero in mid-air.
    pub(super) fn aim(
        &self,
        geometry: &Geometry,
        point: Vec3A,
        normal: Vec3A,
        dice: Vec3,
    ) -> Option<Spark> {
        let mut die = dice.x;
        let (index, chance) = self.descend(point, normal, |_, share| {
            let is_low = die < share;
            die = if is_low {
                die / share
            } else {
                ((die - share) / (1.0 - share)).min(0.999_999)
            };
            is_low
        })?;
        let spark = match self.all.get(index)? {
            Emitter::Lamp(lamp) => {
                let (direction, distance) = (point - lamp.position).normalize_and_length();
                Spark {
                    position: lamp.position.into(),
                    strength: (lamp.intensity * lamp.share(direction, distance)).into(),
                    front: Vec3::ZERO,
                    chance: 1.0,
                }
            }
            Emitter::Glower(glower) => {
                spark_on(glower, geometry, point, Vec2::new(dice.y, dice.z))?
            }
        };
        let strength = spark.strength / chance;
        (strength.is_finite() && strength.max_element() > 0.0).then_some(Spark {
            strength,
            chance,
            ..spark
        })
    }

    /// The share of a triangle's glow that [`Spark::light_on`] leaves to a ray that has met it.
    pub(super) fn unaimed_share(&self, point: Vec3A, normal: Vec3A, hit: &Hit) -> f32 {
        let aimed = self
            .places
            .get(&hit.triangle)
            .and_then(|&index| self.descend(point, normal, |middle, _| index < middle));
        let met = chance_of_meeting(point - hit.point, hit.normal * hit.area, normal);
        aimed.map_or(1.0, |(_, chance)| met / (met + chance).max(1e-30))
    }

    /// Goes down to one emitter, and gives the chance of that way. `is_low` is told where the second half
    /// of each branch begins, and the first half's share.
    #[inline]
    fn descend(
        &self,
        point: Vec3A,
        normal: Vec3A,
        mut is_low: impl FnMut(usize, f32) -> bool,
    ) -> Option<(usize, f32)> {
        let mut first = 0;
        let mut count = self.all.len();
        let mut chance = 1.0;
        while count > 1 {
            let half = count / 2;
            let [low, high] = self.halves[first + half]
                .each_ref()
                .map(|cluster| cluster.worth(point, normal));
            let share = (low + high > 0.0).then(|| low / (low + high))?;
            (first, count, chance) = if is_low(first + half, share) {
                (first, half, chance * share)
            } else {
                (first + half, count - half, chance * (1.0 - share))
            };
        }
        Some((first, chance))
    }
}

/// `None` if the triangle shows `point` only its dark side.
fn spark_on(glower: &Glower, geometry: &Geometry, point: Vec3A, dice: Vec2) -> Option<Spark> {
    let place = Vec2::new(1.0 - dice.y, dice.y) * dice.x.sqrt();
    let [a, b, c] = glower.corners;
    let front = (b - a).cross(c - a) / 2.0;
    let side = front.dot(point - a);
    (side > 0.0 || (side < 0.0 && glower.is_double_sided)).then(|| {
        let look = geometry.look(glower.triangle, place);
        Spark {
            position: (a + (b - a) * place.x + (c - a) * place.y).into(),
            strength: (look.glow * look.opacity).into(),
            front: (front * side.signum()).into(),
            chance: 1.0,
        }
    })
}

/// Sorts `all` into halves within halves, and returns the whole as a cluster.
fn arrange(all: &mut [(Cluster, Emitter)], halves: &mut [[Cluster; 2]]) -> Cluster {
    let whole = all[1..]
        .iter()
        .fold(all[0].0, |whole, (cluster, _)| whole.join(cluster));
    let half = all.len() / 2;
    let axis = (whole.max - whole.min).max_position();
    if half > 0 {
        let middle = |cluster: &Cluster| cluster.min[axis] + cluster.max[axis];
        all.select_nth_unstable_by(half, |a, b| middle(&a.0).total_cmp(&middle(&b.0)));
        let (low, high) = all.split_at_mut(half);
        let (low_halves, high_halves) = halves.split_at_mut(half);
        halves[half] = [arrange(low, low_halves), arrange(high, high_halves)];
    }
    whole
}

impl Cluster {
    fn of(emitter: &Emitter) -> Self {
        match *emitter {
            Emitter::Lamp(lamp) => Self {
                min: lamp.position,
                max: lamp.position,
                intensity: [Vec3A::splat(0.7 * lamp.intensity.element_sum()); 2],
            },
            Emitter::Glower(Glower {
                corners: [a, b, c],
                mean_glow,
                is_double_sided,
                ..
            }) => {
                let front = (b - a).cross(c - a) * mean_glow.element_sum() / 2.0;
                let intensity = if is_double_sided {
                    [front.abs(); 2]
                } else {
                    [front, -front].map(|way| way.max(Vec3A::ZERO))
                };
                Self {
                    min: a.min(b).min(c),
                    max: a.max(b).max(c),
                    intensity,
                }
            }
        }
    }

    fn join(self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            intensity: [0, 1].map(|way| self.intensity[way] + other.intensity[way]),
        }
    }

    /// A guess at its light on `point`, which is zero only if none can arrive.
    #[inline]
    fn worth(&self, point: Vec3A, normal: Vec3A) -> f32 {
        let along = point - self.min;
        let against = self.max - point;
        if Vec3A::select(normal.cmpgt(Vec3A::ZERO), against, -along).dot(normal) < 0.0 {
            return 0.0;
        }
        let square =
            ((along - against).length_squared() + 0.25 * (along + against).length_squared()) / 4.0
                + 1e-4;
        let sent = self.intensity[0] * along.max(Vec3A::ZERO)
            + self.intensity[1] * against.max(Vec3A::ZERO);
        sent.element_sum() / (square * square.sqrt())
    }
}
