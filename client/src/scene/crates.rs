//! Crates as they are drawn: swaying under parachutes, which collapse once their work is done.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use treadfall_shared::sim::{Crate, CrateId, Descent, Tank};

use super::effects::{Cause, Effects};
use super::sounds::{Noise, Source};
use super::{Figure, Moment, easing};

const COLLAPSE_SECONDS: f32 = 1.6;
/// A crate that goes within this many metres of a tank has been taken.
const TAKING_RANGE: f32 = 7.0;

struct Look {
    descent: Descent,
    lean: Quat,
    /// From 0, a full canopy, to 1, none.
    collapse: f32,
}

#[derive(Default)]
pub(super) struct Crates {
    known: Vec<Crate>,
    looks: BTreeMap<CrateId, Look>,
}

impl Crates {
    pub(super) fn known(&self) -> &[Crate] {
        &self.known
    }

    pub(super) fn burst(supply: &Crate, moment: &Moment, effects: &mut Effects) {
        let def = moment.sight.setting.definitions.supply(supply.kind);
        let position = supply.position(moment.sight.tick, 0.0, moment.sight.setting);
        effects.set_off(
            "splinters",
            Cause::at(position + Vec3::Y * def.size / 2.0).tinted(def.colour),
        );
        let is_taker =
            |tank: &Tank| tank.motion.position.distance(position) < TAKING_RANGE + def.size;
        if moment.sight.tanks.iter().any(is_taker) {
            effects.sounds.play("pickup", Noise::at(position));
        }
    }

    pub(super) fn update(
        &mut self,
        moment: &Moment,
        dust: Vec3,
        figures: &mut Vec<Figure>,
        effects: &mut Effects,
    ) {
        let sight = moment.sight;
        let mut last = std::mem::take(&mut self.looks);
        sight.crates.clone_into(&mut self.known);
        for supply in sight.crates {
            let def = sight.setting.definitions.supply(supply.kind);
            let position = supply.position(sight.tick, moment.offset, sight.setting);
            let collapse = if supply.descent == Descent::Drifting {
                0.0
            } else {
                1.0
            };
            let mut look = last.remove(&supply.id).unwrap_or(Look {
                descent: supply.descent,
                lean: Quat::IDENTITY,
                collapse,
            });
            if std::mem::replace(&mut look.descent, supply.descent) != Descent::Landed
                && supply.descent == Descent::Landed
            {
                effects.set_off("thud", Cause::at(position).tinted(dust));
            }
            look.advance(supply, position, moment);

            // It swings from the canopy, not from its own base.
            let hook = Vec3::Y * def.canopy().0 * (1.0 - look.collapse);
            let transform = Affine3A::from_rotation_translation(look.lean, position + hook)
                * Affine3A::from_translation(-hook)
                * Affine3A::from_rotation_y(f32::from(supply.id.0))
                * Affine3A::from_scale(Vec3::splat(def.size));
            figures.push(Figure::new(&def.model, transform, def.colour));
            effects.shade(position, 1.2 * def.size);
            effects.shine(
                "crate",
                Cause::at(position + Vec3::Y * 1.6 * def.size).tinted(def.colour),
            );
            if look.collapse < 1.0 {
                let flutter = Noise::of(Source::Parachute(supply.id), position + hook, Vec3::ZERO);
                effects
                    .sounds
                    .play("parachute", flutter.as_loud_as(1.0 - look.collapse));
                figures.push(Figure::new(
                    &def.parachute,
                    transform * crumple(look.collapse),
                    def.colour,
                ));
            }
            self.looks.insert(supply.id, look);
        }
    }
}

impl Look {
    fn advance(&mut self, supply: &Crate, position: Vec3, moment: &Moment) {
        let phase = moment.time * 1.3 + f32::from(supply.id.0);
        let lean = match supply.descent {
            Descent::Drifting => {
                Quat::from_scaled_axis(Vec3::new(phase.sin(), 0.0, (phase * 0.77).cos()) * 0.13)
            }
            Descent::Falling => Quat::IDENTITY,
            Descent::Landed => {
                let ground = moment
                    .sight
                    .setting
                    .arena
                    .ray(position + Vec3::Y, Vec3::NEG_Y, 2.0);
                Quat::from_rotation_arc(Vec3::Y, ground.map_or(Vec3::Y, |hit| hit.normal))
            }
        };
        self.lean = self.lean.lerp(lean, easing(moment.elapsed, 0.15));
        if supply.descent != Descent::Drifting {
            let haste = if supply.descent == Descent::Falling {
                3.0
            } else {
                1.0
            };
            self.collapse = (self.collapse + haste * moment.elapsed / COLLAPSE_SECONDS).min(1.0);
        }
    }
}

/// A parachute keels over, goes flat and shrivels away.
fn crumple(collapse: f32) -> Affine3A {
    let fall = (collapse * 1.4).min(1.0).powi(2);
    let left = ((1.0 - collapse) * 5.0).min(1.0);
    Affine3A::from_rotation_z(1.45 * fall)
        * Affine3A::from_scale(
            Vec3::new(1.0 - 0.9 * fall, 1.0 - 0.25 * fall, 1.0 - 0.3 * fall) * left.max(0.01),
        )
}
