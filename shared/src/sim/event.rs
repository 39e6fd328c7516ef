//! What the simulation reports to whoever runs it.

use glam::Vec3;

use super::{CrateId, Missile, PlayerId, PropId, TankId};
use crate::content::{CrateKind, Surface};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Launched(Missile),
    Exploded(Blast),
    Crossed {
        thing: Thing,
        surface: Surface,
        is_entering: bool,
    },
    /// It has left the world.
    Strayed(Thing),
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
    /// The surface that it flew into, or else the default.
    pub surface: Surface,
    /// Whether that surface took it in, and so there is no blast at all.
    pub is_collected: bool,
}

/// Something that can be on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Tank(PlayerId),
    Prop(PropId),
    Crate(CrateId),
    /// With whose it was.
    Missile(PlayerId),
}
