//! Packs values into bits.
//!
//! Each layout is written once, as a function of a [`Coder`] that visits every field. The coder
//! decides whether the visit writes the field, reads it, or only rounds it as sending it would.

use glam::Vec3;

use super::Malformed;

pub(super) type Coded<T = ()> = Result<T, Malformed>;

/// A number in steps of 2^-`fraction`. It is cheapest below 2^`usual`, and clamped to 2^`limit`.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) fraction: u32,
    pub(super) usual: i32,
    pub(super) limit: u32,
}

pub(super) trait Coder {
    /// Visits the low `width` bits of `value`, at most 32, and returns the field's value.
    fn bits(&mut self, value: u32, width: u32) -> Coded<u32>;

    /// An Exp-Golomb code: `order` + 1 bits below 2^`order`, and two more at each doubling.
    fn natural(&mut self, value: u32, order: u32) -> Coded<u32> {
        let shifted = u64::from(value) + (1 << order);
        let mut width = order;
        while self.flag(shifted >> (width + 1) != 0)? {
            width += 1;
            if width > 32 {
                return Err(Malformed);
            }
        }
        let low = u64::from(self.bits(shifted as u32, width)?);
        u32::try_from((1 << width | low) - (1 << order)).map_err(|_| Malformed)
    }

    fn flag(&mut self, value: bool) -> Coded<bool> {
        Ok(self.bits(value.into(), 1)? == 1)
    }

    fn signed(&mut self, value: i32, order: u32) -> Coded<i32> {
        let zigzag = self.natural(((value << 1) ^ (value >> 31)) as u32, order)?;
        Ok((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }

    /// Visits a small unsigned field in place.
    fn count<T: Copy + Into<u32> + TryFrom<u32>>(&mut self, field: &mut T, order: u32) -> Coded {
        *field = self
            .natural((*field).into(), order)?
            .try_into()
            .map_err(|_| Malformed)?;
        Ok(())
    }

    /// Visits an unsigned field of `width` bits in place.
    fn fixed<T: Copy + Into<u32> + TryFrom<u32>>(&mut self, field: &mut T, width: u32) -> Coded {
        *field = self
            .bits((*field).into(), width)?
            .try_into()
            .map_err(|_| Malformed)?;
        Ok(())
    }

    /// Visits a number in place. What comes out is finite and within the scale's limit.
    fn real(&mut self, field: &mut f32, scale: Scale) -> Coded {
        let unit = (1 << scale.fraction) as f32;
        let limit = 1 << (scale.limit + scale.fraction);
        let steps = ((*field * unit).round_ties_even() as i32).clamp(-limit, limit);
        let order = (scale.fraction as i32 + scale.usual + 1).max(0) as u32;
        *field = self.signed(steps, order)?.clamp(-limit, limit) as f32 / unit;
        Ok(())
    }

    /// Visits a vector whose height is usually `flatter` doublings smaller than its other parts.
    fn vector(&mut self, field: &mut Vec3, scale: Scale, flatter: i32) -> Coded {
        self.real(&mut field.x, scale)?;
        self.real(
            &mut field.y,
            Scale {
                usual: scale.usual - flatter,
                ..scale
            },
        )?;
        self.real(&mut field.z, scale)
    }
}

fn mask(width: u32) -> u32 {
    ((1_u64 << width) - 1) as u32
}

/// Appends to a byte buffer, lowest bit first.
pub(super) struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl Writer<'_> {
    /// Appends what `layout` visits, padded to a whole byte.
    pub(super) fn append(bytes: &mut Vec<u8>, layout: impl FnOnce(&mut Writer) -> Coded) {
        let mut writer = Writer {
            bytes,
            pending: 0,
            pending_bits: 0,
        };
        layout(&mut writer).expect("a value that we made fits its own layout");
        let rest = writer.pending_bits.div_ceil(8) as usize;
        writer.bytes.extend(&writer.pending.to_le_bytes()[..rest]);
    }
}

impl Coder for Writer<'_> {
    fn bits(&mut self, value: u32, width: u32) -> Coded<u32> {
        let value = value & mask(width);
        self.pending |= u64::from(value) << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
        Ok(value)
    }
}

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    pending: u64,
    pending_bits: u32,
}

impl<'a> Reader<'a> {
    /// Reads what `layout` visits from the front of `bytes`, and the padding after it.
    pub(super) fn take(bytes: &mut &'a [u8], layout: impl FnOnce(&mut Self) -> Coded) -> Coded {
        let mut reader = Self {
            bytes,
            pending: 0,
            pending_bits: 0,
        };
        layout(&mut reader)?;
        *bytes = reader.bytes;
        Ok(())
    }
}

impl Coder for Reader<'_> {
    fn bits(&mut self, _: u32, width: u32) -> Coded<u32> {
        while self.pending_bits < width {
            let byte = self.bytes.split_off_first().ok_or(Malformed)?;
            self.pending |= u64::from(*byte) << self.pending_bits;
            self.pending_bits += 8;
        }
        let value = self.pending as u32 & mask(width);
        self.pending >>= width;
        self.pending_bits -= width;
        Ok(value)
    }
}

/// Leaves each field as the far end would read it.
pub(super) struct Rounder;

impl Rounder {
    pub(super) fn round(layout: impl FnOnce(&mut Self) -> Coded) {
        layout(&mut Self).expect("a value that we made fits its own layout");
    }
}

impl Coder for Rounder {
    fn bits(&mut self, value: u32, width: u32) -> Coded<u32> {
        Ok(value & mask(width))
    }

    fn natural(&mut self, value: u32, _: u32) -> Coded<u32> {
        Ok(value)
    }
}
