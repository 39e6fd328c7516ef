//! A map's own lamps, at a strength that suits the map.
//!
//! Exporters write strength in watts or in candela, which differ fifty-fold and are not labelled. So
//! lamps keep only their ratios, and the typical one lights what is around it well.

use std::f32::consts::PI;

use glam::{Vec2, Vec3A};
use treadfall_shared::content::{self, LampKind, Map};

use super::geometry::Geometry;
use super::spread;

/// The light on a surface that faces a typical lamp, at the usual distance of what is around that lamp.
const USUAL_LIGHT: f32 = 0.5;
const LOOKS: u32 = 32;
/// No lamp is more than this many times as strong as the typical one.
const STRONGEST: f32 = 100.0;

#[derive(Clone, Copy)]
pub(super) struct Lamp {
    pub(super) position: Vec3A,
    pub(super) intensity: Vec3A,
    direction: Vec3A,
    /// The cosine of the angle from its axis to the edge of its beam.
    edge: f32,
    range: f32,
}

impl Lamp {
    /// The share of its intensity that goes along `direction`, and is not cut off by `distance`.
    pub(super) fn share(&self, direction: Vec3A, distance: f32) -> f32 {
        let beam =
            (direction.dot(self.direction) - self.edge) / (0.3 * (1.0 - self.edge)).max(1e-4);
        beam.clamp(0.0, 1.0) * (1.0 - (distance / self.range).powi(4)).max(0.0)
    }
}

pub(super) fn of(map: &Map, geometry: &Geometry) -> Vec<Lamp> {
    let is_lit = |lamp: &&content::Lamp| lamp.kind != LampKind::Sun && lamp.intensity > 0.0;
    let lamps: Vec<_> = map.model.lamps.iter().filter(is_lit).collect();
    let some = || lamps.iter().step_by(lamps.len() / 64 + 1);
    let typical = median(some().map(|lamp| lamp.intensity)).unwrap_or(1.0);
    let room = |lamp: &&content::Lamp| {
        let ways = (0..LOOKS)
            .map(|look| spread::on_sphere(spread::lattice(look, LOOKS, Vec2::splat(0.5))));
        // The nearest things are its own fitting, and the wall that it hangs on.
        let mut distances: Vec<_> = ways
            .filter_map(|way| Some(geometry.trace(lamp.position.into(), way)?.distance))
            .collect();
        distances.sort_by(f32::total_cmp);
        distances.get(distances.len() * 2 / 3).copied()
    };
    let distance = median(some().filter_map(room))
        .unwrap_or(8.0)
        .clamp(2.0, 30.0);
    let lamp = |lamp: &&content::Lamp| Lamp {
        position: lamp.position.into(),
        intensity: Vec3A::from(lamp.colour)
            * (lamp.intensity / typical).min(STRONGEST)
            * USUAL_LIGHT
            * PI
            * distance
            * distance,
        direction: lamp.direction.into(),
        edge: if let LampKind::Spot(angle) = lamp.kind {
            angle.clamp(0.01, PI).cos()
        } else {
            -3.0
        },
        range: lamp.range.unwrap_or(f32::MAX),
    };
    lamps.iter().map(lamp).collect()
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
