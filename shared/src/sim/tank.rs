//! All there is to a tank. Nothing else affects its next tick, so a copy of it replays exactly.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Input, Team, Tick, Turret};
use crate::arena::Start;
use crate::content::{Definitions, TankDef, TankKind, WeaponKind};

/// Someone in the match, human or bot, who keeps a name and a score from one tank to the next.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u8);

/// One life of one tank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TankId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tank {
    pub id: TankId,
    pub status: Status,
    pub motion: Motion,
    pub turret: Turret,
    /// The input of the last tick, which stays in force until there is another.
    pub input: Input,
    /// For how many ticks it has been off its wheels.
    pub upset: u8,
}

/// The part of a tank that changes only now and then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub player: PlayerId,
    pub team: Option<Team>,
    pub kind: TankKind,
    pub weapon: WeaponKind,
    pub health: u16,
    pub ammo: u8,
    /// It cannot drive or fire before this tick.
    pub held_until: Tick,
    /// It takes no damage before this tick, unless it fires.
    pub shielded_until: Tick,
    /// When it will be returned to safe ground, if it stays out of bounds.
    pub rescue_at: Option<Tick>,
}

impl Status {
    /// Full health and the starting ammunition.
    pub fn fresh(player: PlayerId, kind: TankKind, definitions: &Definitions) -> Self {
        let def = definitions.tank(kind);
        let mut status = Self {
            player,
            kind,
            health: def.health,
            ..Self::default()
        };
        status.arm(
            definitions.weapon_named(&def.weapon).unwrap_or_default(),
            definitions,
        );
        status
    }

    /// Swaps the weapon for another, with its starting ammunition.
    pub fn arm(&mut self, weapon: WeaponKind, definitions: &Definitions) {
        (self.weapon, self.ammo) = (weapon, definitions.weapon(weapon).starting_ammo);
    }

    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.player != other.player && (self.team.is_none() || self.team != other.team)
    }

    pub(super) fn resupply(&mut self, health: u16, ammo: u8, definitions: &Definitions) {
        self.health = self
            .health
            .saturating_add(health)
            .min(definitions.tank(self.kind).health);
        self.ammo = self
            .ammo
            .saturating_add(ammo)
            .min(definitions.weapon(self.weapon).max_ammo);
    }
}

/// The hull's place and speed, at its centre of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    /// Rounded for the network, and so not quite of unit length: use [`Motion::rotation`].
    pub attitude: Quat,
    pub velocity: Vec3,
    /// Angular velocity, in radians a second.
    pub spin: Vec3,
}

impl Motion {
    pub fn rotation(&self) -> Quat {
        Quat::from_vec4(glam::Vec4::from(self.attitude).normalize_or(glam::Vec4::W))
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::Z
    }

    pub fn up(&self) -> Vec3 {
        self.rotation() * Vec3::Y
    }

    /// Radians about +Y, from +Z.
    pub fn heading(&self) -> f32 {
        let forward = self.forward();
        forward.x.atan2(forward.z)
    }

    /// Where the point that is `height` up the tank's axis is in the world.
    pub fn at_height(&self, height: f32, def: &TankDef) -> Vec3 {
        self.position + self.up() * (height - def.balance_height)
    }

    /// Applies an impulse, in newton-seconds, at `arm` from the centre of mass.
    pub(super) fn push(&mut self, impulse: Vec3, arm: Vec3, def: &TankDef) {
        let rotation = self.rotation();
        self.velocity += impulse / def.mass;
        self.spin += rotation * (rotation.inverse() * arm.cross(impulse) / def.inertia());
    }
}

impl Tank {
    /// A tank at rest, `height` above `start`. Its driver's last `input` is taken as already seen.
    pub fn dropped(id: TankId, status: Status, start: Start, height: f32, input: Input) -> Self {
        let attitude = Quat::from_rotation_y(start.heading);
        let position = start.position + Vec3::Y * height;
        Self {
            id,
            status,
            motion: Motion {
                position,
                attitude,
                ..Motion::default()
            },
            turret: Turret {
                pulls: input.pulls,
                ..Turret::default()
            },
            input: input.idle().aimed(attitude * Vec3::Z),
            upset: 0,
        }
    }

    /// This tank, ready for a driver who starts from [`Input::released`].
    pub fn handed_over(self) -> Self {
        Self {
            input: self.input.released(),
            turret: Turret {
                pulls: 0,
                ..self.turret
            },
            ..self
        }
    }

    pub fn is_held(&self, tick: Tick) -> bool {
        tick < self.status.held_until
    }

    pub fn is_shielded(&self, tick: Tick) -> bool {
        tick < self.status.shielded_until
    }

    pub fn is_ready_to_fire(&self, tick: Tick) -> bool {
        self.turret.reload == 0 && self.status.ammo > 0 && !self.is_held(tick)
    }

    /// The barrel's hinge, which missiles start from: the muzzle itself may be inside a wall.
    pub fn hinge(&self, def: &TankDef) -> Vec3 {
        self.motion.at_height(def.turret.height, def)
    }

    /// The direction in the world that the barrel points in.
    pub fn barrel(&self) -> Vec3 {
        self.motion.rotation() * super::ballistics::direction(self.turret.yaw, self.turret.pitch)
    }

    /// The middle of the box that missiles hit.
    pub fn middle(&self, def: &TankDef) -> Vec3 {
        self.motion.at_height(def.size.y / 2.0, def)
    }

    /// The point of that box that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec3, def: &TankDef) -> Vec3 {
        let middle = self.middle(def);
        let rotation = self.motion.rotation();
        let local = rotation.inverse() * (point - middle);
        middle + rotation * local.clamp(-def.size / 2.0, def.size / 2.0)
    }
}

impl TankDef {
    /// The moments of a solid box of the tank's size.
    pub(super) fn inertia(&self) -> Vec3 {
        let squares = self.size * self.size;
        (Vec3::splat(squares.element_sum()) - squares) * self.mass / 12.0
    }
}
