//! The datagram from client to server: acknowledgements, and the last few ticks' inputs.

use bytes::Bytes;

use super::bits::{Coded, Coder, Reader, Writer};
use super::state::{code_aim, code_levers, code_tick};
use super::{MAX_SEATS, Malformed, SNAPSHOT_INTERVAL};
use crate::sim::{Input, Tick};

/// Which of the latest snapshots a client has taken in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Acks {
    pub newest: Tick,
    /// Bit N is the snapshot N before the newest, so bit 0 is set once there has been one.
    pub mask: u16,
}

impl Acks {
    /// Adds a snapshot that is newer than all the others.
    pub fn add(&mut self, tick: Tick) {
        let gap = tick.since(self.newest) / SNAPSHOT_INTERVAL;
        *self = Self {
            newest: tick,
            mask: self.mask.checked_shl(gap).unwrap_or(0) | 1,
        };
    }

    /// Whether the snapshot for `tick` has been overtaken without arriving.
    pub fn skipped(self, tick: Tick) -> bool {
        let age = self.newest.since(tick) / SNAPSHOT_INTERVAL;
        self.mask
            .checked_shr(age)
            .is_some_and(|mask| age > 0 && mask & 1 == 0)
    }

    /// Whether any snapshot is in both sets.
    pub fn overlaps(self, other: Self) -> bool {
        let (older, newer) = if self.newest < other.newest {
            (self, other)
        } else {
            (other, self)
        };
        let gap = newer.newest.since(older.newest) / SNAPSHOT_INTERVAL;
        older.mask.checked_shl(gap).unwrap_or(0) & newer.mask != 0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputPacket {
    /// The client's clock in milliseconds, which wraps, for the server to echo.
    pub stamp: u16,
    pub acks: Acks,
    /// The tick of each seat's first input.
    pub newest: Tick,
    /// For each seat, its inputs from the newest back. Empty until the client knows the time.
    pub seats: Vec<Vec<Input>>,
}

impl InputPacket {
    pub const MAX_REPEATS: usize = 15;

    pub fn encode(mut self) -> Bytes {
        let mut bytes = Vec::with_capacity(64);
        Writer::append(&mut bytes, |writer| self.code(writer));
        bytes.into()
    }

    pub fn decode(mut bytes: &[u8]) -> Result<Self, Malformed> {
        let mut packet = Self::default();
        Reader::take(&mut bytes, |reader| packet.code(reader))?;
        if bytes.is_empty() {
            Ok(packet)
        } else {
            Err(Malformed)
        }
    }

    fn code(&mut self, coder: &mut impl Coder) -> Coded {
        coder.fixed(&mut self.stamp, 16)?;
        code_tick(coder, &mut self.acks.newest)?;
        coder.fixed(&mut self.acks.mask, 16)?;
        let lead = coder.signed(self.newest.0.wrapping_sub(self.acks.newest.0) as i32, 4)?;
        self.newest = Tick(self.acks.newest.0.wrapping_add_signed(lead));
        code_length(coder, &mut self.seats, MAX_SEATS)?;
        self.seats
            .iter_mut()
            .try_for_each(|inputs| code_inputs(coder, inputs))
    }
}

fn code_length<T: Default>(coder: &mut impl Coder, items: &mut Vec<T>, limit: usize) -> Coded {
    let length = coder.natural(items.len() as u32, 1)? as usize;
    if length > limit {
        return Err(Malformed);
    }
    items.resize_with(length, T::default);
    Ok(())
}

/// Each input is sent as its changes from the one after it.
fn code_inputs(coder: &mut impl Coder, inputs: &mut Vec<Input>) -> Coded {
    code_length(coder, inputs, InputPacket::MAX_REPEATS)?;
    let mut base = Input::default();
    for (index, slot) in inputs.iter_mut().enumerate() {
        let mut input = base;
        if coder.flag((slot.throttle, slot.steer) != (base.throttle, base.steer))? {
            input.throttle = slot.throttle;
            input.steer = slot.steer;
            code_levers(coder, &mut input)?;
        }
        if coder.flag((slot.yaw, slot.pitch) != (base.yaw, base.pitch))? {
            (input.yaw, input.pitch) = (slot.yaw, slot.pitch);
            code_aim(coder, &mut input, &base, if index == 0 { 12 } else { 4 })?;
        }
        if coder.flag(slot.pulls != base.pulls)? {
            input.pulls = slot.pulls;
            coder.fixed(&mut input.pulls, Input::PULLS_BITS)?;
        }
        (*slot, base) = (input, input);
    }
    Ok(())
}
