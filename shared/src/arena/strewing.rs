//! Strews a map's rocks, ruins and the like over generated terrain.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use super::{Heightmap, Ring};
use crate::content::{Map, TerrainDef};

/// A tank can drive between any two solid things, and between one and the cliff.
const LANE: f32 = 9.0;
const TRIES: usize = 12;
/// A vast arena is more sparsely strewn.
const MAX_COPIES: f32 = 1500.0;
const MAX_TRIANGLES: f32 = 500_000.0;

/// For each copy of an object: its number, and what moves it there from where it was modelled.
pub(super) fn strew(
    map: &Map,
    def: &TerrainDef,
    ground: &Heightmap,
    ring: &Ring,
    seed: u64,
) -> Vec<(usize, Mat4)> {
    let hectares = PI * ring.radius.powi(2) / 10_000.0 * share_within_limits(map, ring);
    let mut rng = Rng::with_seed(!seed);
    let mut copies = Vec::new();
    let mut taken: Vec<_> = ring
        .foxholes
        .iter()
        .map(|start| (start.position.xz(), def.foxhole_radius))
        .collect();
    for scatter in &map.scatters {
        let first = rng.usize(..scatter.kits.len());
        let count = (scatter.per_hectare * hectares).round() as usize;
        for kit in scatter.kits.iter().cycle().skip(first).take(count) {
            let scale = scatter.scale[0].lerp(scatter.scale[1], rng.f32());
            let radius = kit.radius * scale;
            let room = radius + if kit.is_solid { LANE } else { 0.0 };
            let is_free = |spot: &Vec2| {
                taken
                    .iter()
                    .all(|(other, size)| spot.distance(*other) > room + size)
            };
            let anywhere =
                |_| Vec2::from_angle(rng.f32() * TAU) * (ring.radius - room) * rng.f32().sqrt();
            let Some(spot) = (0..TRIES)
                .map(anywhere)
                .find(is_free)
                .filter(|_| room < ring.radius)
            else {
                continue;
            };
            taken.push((spot, radius));
            // It is sunk until no edge of it floats.
            let around =
                (0..8).map(|step| spot + Vec2::from_angle(step as f32 * TAU / 8.0) * 0.6 * radius);
            let height = around
                .map(|point| ground.height_at(point))
                .fold(ground.height_at(spot), f32::min);
            let turn = Quat::from_rotation_y(rng.f32() * TAU);
            let place = Mat4::from_scale_rotation_translation(
                Vec3::splat(scale),
                turn,
                Vec3::new(spot.x, height, spot.y),
            ) * Mat4::from_translation(-kit.origin);
            copies.extend(kit.objects.iter().map(|&object| (object, place)));
        }
    }
    copies
}

fn share_within_limits(map: &Map, ring: &Ring) -> f32 {
    let loads = map.scatters.iter().map(|scatter| {
        let heaviest = scatter
            .kits
            .iter()
            .map(|kit| kit.triangles.max(kit.objects.len()))
            .max()
            .unwrap_or_default();
        scatter.per_hectare * Vec2::new(1.0 / MAX_COPIES, heaviest as f32 / MAX_TRIANGLES)
    });
    (10_000.0 / (PI * ring.radius.powi(2) * loads.sum::<Vec2>().max_element())).min(1.0)
}
