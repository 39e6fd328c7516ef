//! A map's own lamps, as lights.

use treadfall_shared::content::{LampKind, Map};

use super::Light;

const MAX_LAMPS: usize = 1024;
/// How far a lamp of the map's usual strength reaches, in metres.
const USUAL_REACH: f32 = 26.0;

/// Exporters write strength in watts or in candela, which differ fifty-fold and are not labelled. So
/// each lamp is judged only against the others.
pub(super) fn of(map: &Map) -> Vec<Light> {
    let lamps = || {
        map.model
            .lamps
            .iter()
            .filter(|lamp| lamp.kind != LampKind::Sun && lamp.intensity > 0.0)
            .take(MAX_LAMPS)
    };
    let mut strengths: Vec<_> = lamps().map(|lamp| lamp.intensity).collect();
    strengths.sort_by(f32::total_cmp);
    let lights = lamps().map(|lamp| {
        let size = (lamp.intensity / strengths[strengths.len() / 2])
            .sqrt()
            .clamp(0.2, 4.0);
        let light = Light::all_round(
            lamp.position,
            lamp.range.unwrap_or(USUAL_REACH * size),
            lamp.colour * 1.6 * size.sqrt(),
        );
        let LampKind::Spot(angle) = lamp.kind else {
            return light;
        };
        Light {
            cone: lamp.direction.extend(angle.cos()),
            ..light
        }
    });
    lights.collect()
}
