//! The records that snapshots are made of. Each is a whole number of bytes and stands alone, so the
//! server encodes it once for every connection.

use glam::Vec3;

use super::Malformed;
use super::bits::{Coded, Coder, Reader, Writer};
use super::state::{self, Detail, Update};
use crate::sim::{Crate, CrateId, Missile, MissileId, Prop, PropId, Status, TankId};

/// Where a missile exploded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ending {
    pub id: MissileId,
    pub position: Vec3,
    pub struck_tank: bool,
    /// Whether it just went, with no blast.
    pub is_silent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record {
    /// Soon out of date, so it is never sent again. Every other record is, until acknowledged.
    Update(Update),
    Status(TankId, Status),
    TankGone {
        id: TankId,
        destroyed: bool,
    },
    Launch(Missile),
    Ending(Ending),
    Crate(Crate),
    CrateGone(CrateId),
    Prop(Prop),
    PropGone(PropId),
}

impl Record {
    pub fn encode(mut self, bytes: &mut Vec<u8>) {
        Writer::append(bytes, |writer| self.code(writer));
    }

    pub(super) fn decode(bytes: &mut &[u8]) -> Coded<Self> {
        let mut record = Self::CrateGone(CrateId::default());
        Reader::take(bytes, |reader| record.code(reader))?;
        Ok(record)
    }

    fn code(&mut self, coder: &mut impl Coder) -> Coded {
        let tag = coder.natural(self.tag(), 1)?;
        if tag != self.tag() {
            *self = Self::blank(tag)?;
        }
        match self {
            Self::Update(update) => update.code(coder),
            Self::Status(id, status) => {
                coder.fixed(&mut id.0, 16)?;
                state::code_status(coder, status)
            }
            Self::TankGone { id, destroyed } => {
                *destroyed = coder.flag(*destroyed)?;
                coder.fixed(&mut id.0, 16)
            }
            Self::Launch(missile) => state::code_missile(coder, missile),
            Self::Ending(ending) => {
                ending.struck_tank = coder.flag(ending.struck_tank)?;
                ending.is_silent = coder.flag(ending.is_silent)?;
                state::code_missile_id(coder, &mut ending.id)?;
                state::code_position(coder, &mut ending.position, 3)
            }
            Self::Crate(supply) => state::code_crate(coder, supply),
            Self::Prop(prop) => state::code_prop(coder, prop),
            Self::CrateGone(CrateId(id)) | Self::PropGone(PropId(id)) => coder.fixed(id, 16),
        }
    }

    /// The commonest records have the smallest tags, which take the fewest bits.
    fn tag(&self) -> u32 {
        match self {
            Self::Update(Update {
                detail: Detail::Far,
                ..
            }) => 0,
            Self::Update(Update {
                detail: Detail::Near,
                ..
            }) => 1,
            Self::Update(Update {
                detail: Detail::Exact,
                ..
            }) => 2,
            Self::Status(..) => 3,
            Self::Launch(_) => 4,
            Self::Ending(_) => 5,
            Self::TankGone { .. } => 6,
            Self::Crate(_) => 7,
            Self::CrateGone(_) => 8,
            Self::Prop(_) => 9,
            Self::PropGone(_) => 10,
        }
    }

    fn blank(tag: u32) -> Coded<Self> {
        let update = |detail| Self::Update(Update::of(&Default::default(), detail));
        Ok(match tag {
            0 => update(Detail::Far),
            1 => update(Detail::Near),
            2 => update(Detail::Exact),
            3 => Self::Status(TankId::default(), Status::default()),
            4 => Self::Launch(Missile::default()),
            5 => Self::Ending(Ending::default()),
            6 => Self::TankGone {
                id: TankId::default(),
                destroyed: false,
            },
            7 => Self::Crate(Crate::default()),
            8 => Self::CrateGone(CrateId::default()),
            9 => Self::Prop(Prop::default()),
            10 => Self::PropGone(PropId::default()),
            _ => return Err(Malformed),
        })
    }
}
