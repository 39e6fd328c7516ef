//! Generates the round arena: hills, dunes, foxholes and the cliff around them.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{FloatExt, Vec2, Vec3};
use noise::{NoiseFn, Perlin};

use super::diamond_square::Hills;
use super::{Heightmap, Ring, Start};
use crate::content::TerrainDef;

/// From the edge of the floor to beyond the top of the cliff, in metres.
pub(super) const CLIFF_DEPTH: f32 = 30.0;
/// Level ground behind the cliff, so that its top has a silhouette.
const PLATEAU: f32 = 10.0;
/// How far a foxhole shapes the ground, in foxhole radii.
const FOXHOLE_REACH: f32 = 2.2;

pub(super) fn generate(def: &TerrainDef, seed: u64, tanks: usize) -> (Heightmap, Ring) {
    let tanks = tanks.max(2);
    let radius = (def.radius.powi(2) + (tanks - 2) as f32 * def.area_per_tank / PI).sqrt();
    let cells = (2.0 * (radius + CLIFF_DEPTH + PLATEAU) / def.cell_size).ceil() as usize;

    let mut rng = Rng::with_seed(seed);
    let hills = Hills::generate(cells, def.roughness, &mut rng);
    let wind = Vec2::from_angle(rng.f32() * TAU);
    let land = Land {
        def,
        radius,
        wind,
        noise: Perlin::new(rng.u32(..)),
    };
    let open = Heightmap::from_fn([cells; 2], def.cell_size, |index, point| {
        hills.height(index) * def.hill_height + land.dunes(point)
    });

    let spots = foxhole_spots(def, radius, tanks, &mut rng);
    let mut dug = vec![None; (cells + 1) * (cells + 1)];
    for &spot in &spots {
        dig(def, &open, spot, |[x, z], height| {
            dug[x * (cells + 1) + z] = Some(height)
        });
    }
    let heightmap = Heightmap::from_fn([cells; 2], def.cell_size, |[x, z], point| {
        dug[x * (cells + 1) + z].unwrap_or(open.sample(x, z).y) + land.cliff(point)
    });
    let start = |spot: &Vec2| Vec3::new(spot.x, heightmap.height_at(*spot), spot.y);
    let foxholes = spots
        .iter()
        .map(|spot| Start::facing(start(spot), Vec3::ZERO))
        .collect();
    (heightmap, Ring { radius, foxholes })
}

struct Land<'a> {
    def: &'a TerrainDef,
    radius: f32,
    wind: Vec2,
    noise: Perlin,
}

impl Land<'_> {
    /// About -1 to 1, with features `size` metres across. Each `layer` is unlike the others.
    fn noise(&self, point: Vec2, size: f32, layer: f32) -> f32 {
        self.noise
            .get((point / size + layer * 31.7).as_dvec2().to_array()) as f32
    }

    /// Wandering ridges across the wind, with a long windward side and a short lee.
    fn dunes(&self, point: Vec2) -> f32 {
        let spacing = self.def.dune_spacing;
        let wander = 0.55 * self.noise(point, spacing * 1.7, 1.0);
        let phase = (point.dot(self.wind) / spacing + wander) * TAU;
        let ridge = 0.5 + 0.5 * (phase - 0.45 * phase.cos()).sin();
        let strength = (0.7 + 0.7 * self.noise(point, spacing * 1.3, 2.0)).clamp(0.0, 1.0);
        self.def.dune_height * ridge * strength
    }

    /// Scree, a sheer face, a ledge, and buttes above it.
    fn cliff(&self, point: Vec2) -> f32 {
        let beyond = point.length() - self.radius;
        if beyond <= 0.0 {
            return 0.0;
        }
        // Buttresses and bays follow the direction alone, so the face never forms a ramp.
        let foot = point.normalize() * self.radius;
        let bay = 3.0 + 3.0 * self.noise(foot, 26.0, 3.0) + 1.4 * self.noise(foot, 9.0, 4.0);
        let ledge = bay + 11.0 + 4.0 * self.noise(foot, 17.0, 5.0);
        let butte = smoothstep(-0.15, 0.1, self.noise(point, 42.0, 6.0));
        let scree = 0.08 * smoothstep(0.0, 8.0, beyond);
        let face = 0.62 * smoothstep(bay, bay + 6.0, beyond);
        let crown = (0.12 + 0.5 * butte) * smoothstep(ledge, ledge + 5.0, beyond);
        self.def.cliff_height * (scree + face + crown)
    }
}

/// Rings of foxholes from the outside in, as far as they fit. Each is followed by its opposite.
fn foxhole_spots(def: &TerrainDef, radius: f32, wanted: usize, rng: &mut Rng) -> Vec<Vec2> {
    let reach = def.foxhole_radius * FOXHOLE_REACH;
    let mut ring = (radius - reach).max(radius / 2.0);
    let mut spots = Vec::new();
    loop {
        let fitting = (PI * ring / (2.1 * reach)) as usize;
        let pairs = fitting.clamp(1, (wanted - spots.len()).div_ceil(2));
        let turn = rng.f32() * TAU;
        for pair in 0..pairs {
            let spot = Vec2::from_angle(turn + PI * pair as f32 / pairs as f32) * ring;
            spots.extend([spot, -spot]);
        }
        ring -= 2.1 * reach;
        if spots.len() >= wanted || ring < 1.1 * reach {
            return spots;
        }
    }
}

/// Reports the new height of each sample around a foxhole. Its lip is level all the way round, so
/// a line between two tanks that are lower than their lips always meets the higher one's lip.
fn dig(def: &TerrainDef, open: &Heightmap, spot: Vec2, mut set: impl FnMut([usize; 2], f32)) {
    let lip = def.foxhole_radius;
    let reach = def.foxhole_radius * FOXHOLE_REACH;
    let around = (0..8).map(|n| spot + Vec2::from_angle(n as f32 * TAU / 8.0) * reach * 0.8);
    let level = around.map(|point| open.height_at(point)).sum::<f32>() / 8.0;
    let index = |along: f32| (along / def.cell_size + open.cells()[0] as f32 / 2.0) as usize;
    let span =
        |centre: f32| index(centre - reach)..=(index(centre + reach) + 1).min(open.cells()[0]);
    for (x, z) in span(spot.x).flat_map(|x| span(spot.y).map(move |z| (x, z))) {
        let sample = open.sample(x, z);
        let distance = spot.distance(Vec2::new(sample.x, sample.z));
        if distance < reach {
            let bowl = level + def.foxhole_depth * (smoothstep(0.27 * lip, lip, distance) - 0.7);
            set(
                [x, z],
                bowl.lerp(sample.y, smoothstep(lip, reach, distance)),
            );
        }
    }
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
