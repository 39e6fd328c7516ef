//! Missiles as they are drawn: each with its flame, its light and its trail of smoke.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use treadfall_shared::sim::{Missile, MissileId};

use super::effects::{Cause, Effects};
use super::sounds::{Noise, Source};
use super::{Figure, Moment, easing};

/// Metres between the puffs of a trail.
const TRAIL_SPACING: f32 = 0.55;
/// News of another's missile comes late. It is drawn from the muzzle, and makes up at most this many
/// seconds on the way.
const LONGEST_CATCH_UP: f32 = 0.5;

/// In seconds of flight.
struct Flight {
    /// How far the picture is behind the truth.
    lag: f32,
    /// How far the trail reaches.
    trailed: f32,
}

#[derive(Default)]
pub(super) struct Missiles(BTreeMap<MissileId, Flight>);

impl Missiles {
    pub(super) fn update(
        &mut self,
        moment: &Moment,
        missiles: &[Missile],
        figures: &mut Vec<Figure>,
        effects: &mut Effects,
    ) {
        let definitions = &moment.sight.setting.definitions;
        let mut last = std::mem::take(&mut self.0);
        for missile in missiles {
            let weapon = definitions.weapon(missile.weapon);
            let at = |seconds| missile.position(missile.launched, seconds, definitions);
            let age = moment.sight.tick.seconds_after(missile.launched) + moment.offset;
            let shooter = moment.sight.tank(missile.id.tank).map(|tank| tank.status);
            let in_barrel = shooter.map_or(0.0, |status| {
                definitions.tank(status.kind).turret.barrel_length
            }) / weapon.speed;
            let mut flight = last.remove(&missile.id).unwrap_or_else(|| {
                let lag = (age - moment.elapsed - in_barrel).clamp(0.0, LONGEST_CATCH_UP);
                Flight {
                    lag,
                    trailed: in_barrel.max(age - lag - LONGEST_CATCH_UP),
                }
            });
            flight.lag *= 1.0 - easing(moment.elapsed, 0.12);
            let flown = age - flight.lag;
            while flight.trailed < flown - 1.5 / weapon.speed {
                effects.set_off(
                    "trail",
                    Cause {
                        age: flown - flight.trailed,
                        ..Cause::at(at(flight.trailed))
                    },
                );
                flight.trailed += TRAIL_SPACING / weapon.speed;
            }
            if flown > in_barrel {
                let heading = (at(flown + 0.01) - at(flown)).normalize_or(Vec3::Z);
                let transform = Affine3A::from_rotation_translation(
                    Quat::from_rotation_arc(Vec3::Z, heading) * Quat::from_rotation_z(flown * 9.0),
                    at(flown),
                );
                figures.push(Figure::new(
                    &weapon.model,
                    transform,
                    moment
                        .paints
                        .of(missile.player, shooter.and_then(|status| status.team)),
                ));
                effects.shine("missile", Cause::at(at(flown) - heading * 1.5));
                effects.sounds.play(
                    "missile",
                    Noise::of(
                        Source::Missile(missile.id),
                        at(flown),
                        heading * weapon.speed,
                    ),
                );
            }
            self.0.insert(missile.id, flight);
        }
    }
}
