//! What the simulation reports to whoever runs it.

use glam::Vec3;

use super::{Missile, PlayerId, TankId};
use crate::content::CrateKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Launched(Missile),
    Exploded(Blast),
    Damaged {
        player: PlayerId,
        by: PlayerId,
        amount: u16,
    },
    Destroyed {
        tank: TankId,
        player: PlayerId,
        by: PlayerId,
    },
    PickedUp {
        player: PlayerId,
        kind: CrateKind,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    pub missile: Missile,
    pub position: Vec3,
    /// The tank that the missile flew into, if any.
    pub struck: Option<TankId>,
}
