//! What a mode wants a bot to do, besides fight.

use glam::Vec3;
use treadfall_shared::sim::{Prop, PropId, Setting};

use crate::bot::{Errand, Push};

#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Get within this many metres of a place, and keep moving there.
    Hold(Vec3, f32),
    /// Ram and shoot a prop towards a place.
    Push(PropId, Vec3),
}

impl Goal {
    /// The same, as things stand in this tick. `None` if its prop is gone.
    pub(in crate::game) fn errand(self, props: &[Prop], setting: &Setting) -> Option<Errand> {
        Some(match self {
            Self::Hold(place, radius) => Errand::Hold(place, radius),
            Self::Push(id, towards) => {
                let prop = props.iter().find(|prop| prop.id == id)?;
                Errand::Push(Push {
                    centre: prop.motion.position,
                    velocity: prop.motion.velocity,
                    radius: setting.definitions.prop(prop.kind).radius,
                    towards,
                })
            }
        })
    }
}
