//! Commands for crates and props.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use glam::Vec3;
use treadfall_shared::content::{CrateKind, PropKind};
use treadfall_shared::sim::{Crate, CrateId, MAX_PROPS, Motion, Prop, PropId};

use super::{Stage, next_free};
use crate::game::placement;

const MAX_CRATES: usize = 1024;

impl Stage {
    /// Sends a crate down by parachute, unless the arena is full of them.
    pub fn drop_crate(&mut self, kind: CrateKind, target: Option<Vec3>) {
        let crates = self.sim.crates();
        if crates.len() < MAX_CRATES {
            let id = CrateId(next_free(&mut self.last_crate.0, |id| {
                crates.iter().any(|supply| supply.id.0 == id)
            }));
            let target =
                target.unwrap_or_else(|| placement::drop_point(&self.venue.places, &mut self.rng));
            let bearing = self.rng.f32() * TAU;
            self.sim.add_crate(Crate::dropped(
                id,
                kind,
                target,
                bearing,
                self.sim.tick(),
                self.sim.setting(),
            ));
        }
    }

    /// Puts a prop down with its underside at `floor`, which is also where it is reset to.
    pub fn spawn_prop(&mut self, kind: PropKind, floor: Vec3) -> Result<PropId> {
        ensure!(
            self.props.len() < MAX_PROPS,
            "there are already {MAX_PROPS} props"
        );
        let position = floor + Vec3::Y * self.sim.setting().definitions.prop(kind).half_size().y;
        ensure!(
            self.sim.setting().arena.contains(position),
            "{floor} is outside the world"
        );
        let id = PropId(next_free(&mut self.last_prop.0, |id| {
            self.props.contains_key(&PropId(id))
        }));
        self.props.insert(
            id,
            Prop {
                id,
                kind,
                motion: Motion {
                    position,
                    ..Motion::default()
                },
                is_guttered: false,
            },
        );
        self.reset_prop(id);
        Ok(id)
    }

    pub fn prop(&self, id: PropId) -> Option<Prop> {
        self.sim.props().into_iter().find(|prop| prop.id == id)
    }

    pub fn remove_prop(&mut self, id: PropId) {
        self.props.remove(&id);
        self.sim.retain_props(|other| other != id);
    }

    /// Puts a prop back as it was spawned.
    pub fn reset_prop(&mut self, id: PropId) {
        if let Some(&fresh) = self.props.get(&id) {
            self.sim.retain_props(|other| other != id);
            self.sim.put_prop(fresh);
        }
    }

    pub(super) fn change_prop(&mut self, id: PropId, change: impl FnOnce(&mut Prop)) {
        if let Some(mut prop) = self.prop(id) {
            change(&mut prop);
            self.sim.put_prop(prop);
        }
    }
}
