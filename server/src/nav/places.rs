//! Where tanks start and crates come down: as the map marks them, or else on open ground.

use std::f32::consts::PI;

use glam::Vec3;
use treadfall_shared::arena::{Arena, Start};
use treadfall_shared::content::Marker;

use super::{Nav, NodeId};

/// Open ground is sampled at about this many places.
const MAX_SPOTS: usize = 2048;
/// On a vast map, tanks come in within this many square metres, and this many more for each.
const THEATRE: [f32; 2] = [25_000.0, 3200.0];
/// No two found starts are nearer than this, in metres.
const SPACING: f32 = 6.0;

pub struct Places {
    /// The two that are farthest apart come first.
    pub starts: Vec<Start>,
    /// How many of the starts the map itself marks.
    pub(crate) marked: usize,
    /// Safe, open, level ground that connects, nearest to the middle of the action first.
    pub(crate) spots: Vec<Vec3>,
    /// How many of the spots are near enough to the action for a tank to come in at.
    pub(crate) central: usize,
    pub(crate) centre: Vec3,
    pub(crate) drops: Vec<Vec3>,
}

impl Places {
    /// With starts for at least `tanks`, if there is room. `None` if a tank can drive nowhere.
    pub fn find(arena: &Arena, nav: &Nav, tanks: usize) -> Option<Self> {
        let mut spots = open_spots(nav);
        let centre = spots.iter().sum::<Vec3>() / spots.len() as f32;
        spots.sort_by(|a, b| {
            a.distance_squared(centre)
                .total_cmp(&b.distance_squared(centre))
        });
        let nearest = spots.first()?.distance_squared(centre);
        let reach = nearest + (THEATRE[0] + THEATRE[1] * tanks as f32) / PI;
        let central = spots.partition_point(|spot| spot.distance_squared(centre) <= reach);

        let usable = |word| {
            arena
                .map()
                .markers
                .iter()
                .filter(move |marker| marker.is(word) && Self::fault(marker, arena).is_none())
        };
        let marks: Vec<_> = usable("spawn")
            .map(|marker| Start {
                position: Self::floor_of(marker, arena),
                heading: marker.heading,
            })
            .collect();
        let mut starts = Vec::new();
        spread(&mut starts, marks, usize::MAX, 0.0);
        let marked = starts.len();
        starts.extend(
            arena
                .ring()
                .iter()
                .filter(|_| marked == 0)
                .flat_map(|ring| &ring.foxholes),
        );
        let found = spots[..central]
            .iter()
            .map(|&spot| Start::facing(spot, centre));
        spread(&mut starts, found.collect(), tanks.max(2), SPACING);
        let drops = usable("drop")
            .map(|marker| Self::floor_of(marker, arena))
            .collect();
        (starts.len() >= 2).then_some(Self {
            starts,
            marked,
            spots,
            central,
            centre,
            drops,
        })
    }

    /// Mappers put empties on the floor, a little into it, or well above it.
    pub fn floor_of(marker: &Marker, arena: &Arena) -> Vec3 {
        arena.ground(marker.position + Vec3::Y * 0.7)
    }

    /// Why a marked start or drop cannot be used at all.
    pub fn fault(marker: &Marker, arena: &Arena) -> Option<&'static str> {
        let floor = Self::floor_of(marker, arena);
        let under = arena.ray(floor + Vec3::Y * 0.5, Vec3::NEG_Y, 1.0);
        let half_size = if marker.is("spawn") {
            Vec3::new(1.2, 0.3, 1.8)
        } else {
            Vec3::splat(0.3)
        };
        let tilt = glam::Quat::from_rotation_arc(Vec3::Y, under.map_or(Vec3::Y, |hit| hit.normal));
        let is_cut = arena
            .touch(
                floor + Vec3::Y * 1.4,
                tilt * glam::Quat::from_rotation_y(marker.heading),
                half_size,
            )
            .is_some();
        if is_cut
            || floor.y > marker.position.y + 1.5
            || is_inside_solid(floor + Vec3::Y * 0.5, arena)
        {
            Some("is buried")
        } else if under.is_none() {
            Some("has no floor under it")
        } else {
            under
                .filter(|hit| arena.surface(hit.surface).is_harmful())
                .map(|_| "is on a harmful surface")
        }
    }
}

/// Whether the back of a face is what `point` sees, upwards and on every side, and all of them near.
fn is_inside_solid(point: Vec3, arena: &Arena) -> bool {
    const LARGEST_SOLID: f32 = 12.0;
    let sees_back = |way| {
        arena
            .ray(point, way, LARGEST_SOLID)
            .is_some_and(|hit| hit.is_from_behind)
    };
    sees_back(Vec3::Y)
        && [Vec3::X, Vec3::Z]
            .into_iter()
            .any(|way| sees_back(way) && sees_back(-way))
}

/// The best ground that the map has enough of, thinned out evenly.
fn open_spots(nav: &Nav) -> Vec<Vec3> {
    let standards = [
        (nav.ample + 2, true),
        (nav.ample, true),
        (nav.ample, false),
        (nav.tight, false),
    ];
    let meeting = |(room, must_be_level): (u8, bool)| -> Vec<NodeId> {
        let meets = |&id: &NodeId| {
            nav.node(id).room >= room
                && (!must_be_level || (nav.node(id).is_level && !nav.node(id).is_poor))
        };
        nav.main_nodes().filter(meets).collect()
    };
    let enough = (nav.main_nodes().count() / 8).max(1);
    let nodes = standards
        .into_iter()
        .map(meeting)
        .find(|nodes| nodes.len() >= enough)
        .unwrap_or_default();
    nodes
        .iter()
        .step_by((nodes.len() / MAX_SPOTS) | 1)
        .map(|&id| nav.position(id))
        .collect()
}

/// Adds `candidates` to `chosen` until it has `wanted`, always the one farthest from those before.
fn spread(chosen: &mut Vec<Start>, candidates: Vec<Start>, wanted: usize, spacing: f32) {
    let farthest_from = |start: &Start| {
        let gap = |other: &&Start| other.position.distance_squared(start.position).to_bits();
        candidates.iter().max_by_key(gap)
    };
    if chosen.is_empty() {
        chosen.extend(
            candidates
                .first()
                .and_then(farthest_from)
                .and_then(farthest_from),
        );
    }
    let mut gaps = vec![f32::MAX; candidates.len()];
    let mut counted = 0;
    while chosen.len() < wanted.min(treadfall_shared::protocol::MAX_PLAYERS) {
        for start in &chosen[std::mem::replace(&mut counted, chosen.len())..] {
            for (gap, other) in gaps.iter_mut().zip(&candidates) {
                *gap = gap.min(other.position.distance(start.position));
            }
        }
        let best = gaps
            .iter()
            .zip(&candidates)
            .max_by(|a, b| a.0.total_cmp(b.0));
        let Some((_, &next)) = best.filter(|&(&gap, _)| gap > spacing) else {
            return;
        };
        chosen.push(next);
    }
}
