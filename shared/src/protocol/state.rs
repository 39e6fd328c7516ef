//! The layouts of tanks, missiles and crates, and so how finely the simulation rounds them.

use glam::{Quat, Vec3};

use super::Malformed;
use super::bits::{Coded, Coder, Rounder, Scale};
use crate::sim::{
    Crate, Descent, Input, Missile, MissileId, Motion, Prop, Status, Tank, TankId, Team, Tick,
    Turret,
};

/// How much of a tank's state an update carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Everything, as finely as the server itself keeps it.
    #[default]
    Exact,
    /// Enough to simulate it.
    Near,
    /// Enough to draw it, and to guess where it goes next.
    Far,
}

impl Detail {
    /// Bits after the point for position, attitude, velocity, spin and a turret's angles.
    fn fractions(self) -> [u32; 5] {
        match self {
            Self::Exact => [12, 14, 10, 11, 12],
            Self::Near => [6, 8, 4, 5, 6],
            Self::Far => [3, 6, 2, 3, 4],
        }
    }
}

/// The parts of a tank that change every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Update {
    pub id: TankId,
    pub detail: Detail,
    pub motion: Motion,
    turret: Turret,
    input: Input,
    upset: u8,
}

impl Update {
    pub fn of(tank: &Tank, detail: Detail) -> Self {
        let &Tank {
            id,
            motion,
            turret,
            input,
            upset,
            ..
        } = tank;
        Self {
            id,
            detail,
            motion,
            turret,
            input,
            upset,
        }
    }

    /// The whole tank, given the part of it that travels separately.
    pub fn with(&self, status: Status) -> Tank {
        let &Self {
            id,
            detail,
            motion,
            turret,
            input,
            upset,
        } = self;
        let mut tank = Tank {
            id,
            status,
            motion,
            turret,
            input,
            upset,
        };
        if detail != Detail::Exact {
            tank.input = input.aimed(tank.barrel());
        }
        tank
    }

    pub(super) fn code(&mut self, coder: &mut impl Coder) -> Coded {
        let angle = self.detail.fractions()[4];
        let Self {
            id,
            motion,
            turret,
            input,
            ..
        } = self;
        coder.fixed(&mut id.0, 16)?;
        code_motion(coder, motion, self.detail)?;
        coder.real(
            &mut turret.yaw,
            Scale {
                fraction: angle,
                usual: 1,
                limit: 2,
            },
        )?;
        coder.real(
            &mut turret.pitch,
            Scale {
                fraction: angle,
                usual: -3,
                limit: 1,
            },
        )?;
        if self.detail == Detail::Far {
            return Ok(());
        }
        code_levers(coder, input)?;
        coder.count(&mut self.upset, 0)?;
        if self.detail == Detail::Exact {
            code_aim(coder, input, &Input::default(), 12)?;
            coder.fixed(&mut input.pulls, Input::PULLS_BITS)?;
            coder.fixed(&mut turret.pulls, Input::PULLS_BITS)?;
            coder.count(&mut turret.reload, 2)?;
            coder.count(&mut turret.fired, 3)?;
        }
        Ok(())
    }
}

/// Rounds a tank as an exact update would, so that its owner resumes from what the server has.
pub(crate) fn quantise(tank: &mut Tank) {
    let mut update = Update::of(tank, Detail::Exact);
    Rounder::round(|coder| update.code(coder));
    *tank = update.with(tank.status);
}

pub(crate) fn quantise_missile(missile: &mut Missile) {
    Rounder::round(|coder| code_missile(coder, missile));
}

pub(crate) fn quantise_crate(supply: &mut Crate) {
    Rounder::round(|coder| code_crate(coder, supply));
}

pub(crate) fn quantise_prop(prop: &mut Prop) {
    Rounder::round(|coder| code_prop(coder, prop));
}

pub(super) fn code_prop(coder: &mut impl Coder, prop: &mut Prop) -> Coded {
    coder.fixed(&mut prop.id.0, 16)?;
    coder.count(&mut prop.kind.0, 0)?;
    prop.is_guttered = coder.flag(prop.is_guttered)?;
    code_motion(coder, &mut prop.motion, Detail::Exact)
}

fn code_motion(coder: &mut impl Coder, motion: &mut Motion, detail: Detail) -> Coded {
    let [position, attitude, velocity, spin, _] = detail.fractions();
    code_position(coder, &mut motion.position, position)?;
    code_attitude(coder, &mut motion.attitude, attitude)?;
    coder.vector(
        &mut motion.velocity,
        Scale {
            fraction: velocity,
            usual: 3,
            limit: 7,
        },
        2,
    )?;
    coder.vector(
        &mut motion.spin,
        Scale {
            fraction: spin,
            usual: -2,
            limit: 5,
        },
        -1,
    )
}

pub(super) fn code_position(coder: &mut impl Coder, position: &mut Vec3, fraction: u32) -> Coded {
    coder.vector(
        position,
        Scale {
            fraction,
            usual: 7,
            limit: 12,
        },
        5,
    )
}

/// All four parts are sent. Rebuilding one from the others would not round the same way twice.
fn code_attitude(coder: &mut impl Coder, attitude: &mut Quat, fraction: u32) -> Coded {
    let mut parts = attitude.to_array();
    for (part, usual) in parts.iter_mut().zip([-4, 0, -4, 0]) {
        coder.real(
            part,
            Scale {
                fraction,
                usual,
                limit: 0,
            },
        )?;
    }
    *attitude = Quat::from_array(parts);
    Ok(())
}

pub(super) fn code_levers(coder: &mut impl Coder, input: &mut Input) -> Coded {
    for lever in [&mut input.throttle, &mut input.steer] {
        let raised = coder.bits((*lever + Input::FULL) as u32, 5)? as i8;
        *lever = (raised - Input::FULL).min(Input::FULL);
    }
    Ok(())
}

/// The aim, as a change from that of `base` which is usually under 2^`order` steps.
pub(super) fn code_aim(
    coder: &mut impl Coder,
    input: &mut Input,
    base: &Input,
    order: u32,
) -> Coded {
    let mut angle = |steps: i16, base: i16, order: u32, limit: i32| -> Coded<i16> {
        let change = coder.signed(i32::from(steps) - i32::from(base), order)?;
        Ok(change.saturating_add(base.into()).clamp(-limit, limit) as i16)
    };
    input.yaw = angle(input.yaw, base.yaw, order + 1, Input::TURN / 2)?;
    input.pitch = angle(input.pitch, base.pitch, order * 2 / 3, Input::TURN / 4)?;
    Ok(())
}

pub(super) fn code_status(coder: &mut impl Coder, status: &mut Status) -> Coded {
    coder.fixed(&mut status.player.0, 8)?;
    coder.count(&mut status.kind.0, 0)?;
    coder.count(&mut status.weapon.0, 0)?;
    if coder.flag(status.team.is_some())? {
        status.team =
            Some(Team::ALL[coder.bits(status.team.map_or(0, |team| team as u32), 2)? as usize]);
    }
    coder.count(&mut status.health, 6)?;
    coder.count(&mut status.ammo, 2)?;
    if coder.flag(status.rescue_at.is_some())? {
        code_tick(coder, status.rescue_at.get_or_insert_default())?;
    }
    for until in [&mut status.held_until, &mut status.shielded_until] {
        if coder.flag(*until != Tick::default())? {
            code_tick(coder, until)?;
        }
    }
    Ok(())
}

pub(super) fn code_tick(coder: &mut impl Coder, tick: &mut Tick) -> Coded {
    coder.count(&mut tick.0, 18)
}

pub(super) fn code_missile_id(coder: &mut impl Coder, id: &mut MissileId) -> Coded {
    coder.fixed(&mut id.tank.0, 16)?;
    coder.count(&mut id.shot, 3)
}

pub(super) fn code_missile(coder: &mut impl Coder, missile: &mut Missile) -> Coded {
    code_missile_id(coder, &mut missile.id)?;
    coder.fixed(&mut missile.player.0, 8)?;
    coder.count(&mut missile.weapon.0, 0)?;
    code_tick(coder, &mut missile.launched)?;
    code_position(coder, &mut missile.origin, 5)?;
    coder.vector(
        &mut missile.velocity,
        Scale {
            fraction: 5,
            usual: 6,
            limit: 8,
        },
        3,
    )
}

pub(super) fn code_crate(coder: &mut impl Coder, supply: &mut Crate) -> Coded {
    const DESCENTS: [Descent; 3] = [Descent::Drifting, Descent::Falling, Descent::Landed];
    coder.fixed(&mut supply.id.0, 16)?;
    coder.count(&mut supply.kind.0, 1)?;
    supply.descent = *DESCENTS
        .get(coder.bits(supply.descent as u32, 2)? as usize)
        .ok_or(Malformed)?;
    code_tick(coder, &mut supply.since)?;
    code_position(coder, &mut supply.origin, 5)?;
    if supply.descent != Descent::Landed {
        coder.vector(
            &mut supply.velocity,
            Scale {
                fraction: 5,
                usual: 0,
                limit: 6,
            },
            -2,
        )?;
    }
    Ok(())
}
