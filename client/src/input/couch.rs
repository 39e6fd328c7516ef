//! Who sits where: the keys or the pad that each seat has.

use treadfall_shared::protocol::MAX_SEATS;

use super::PadId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// One of the keyboard's sets of keys.
    Keys(usize),
    Pad(PadId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Seat {
    device: Device,
    /// Its pad has gone, or its keys were handed out and have not been touched. Another pad may have it.
    is_open: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Couch([Option<Seat>; MAX_SEATS]);

impl Couch {
    /// Seats that have the keyboard until a pad asks for them.
    pub fn of(players: usize) -> Self {
        Self(std::array::from_fn(|seat| {
            (seat < players).then_some(Seat {
                device: Device::Keys(seat),
                is_open: true,
            })
        }))
    }

    pub fn device(&self, seat: usize) -> Option<Device> {
        Some(self.0.get(seat).copied()??.device)
    }

    pub fn taken(&self) -> impl Iterator<Item = (usize, Device)> + use<> {
        (0..)
            .zip(self.0)
            .filter_map(|(number, seat)| Some((number, seat?.device)))
    }

    pub fn seat_of(&self, device: Device) -> Option<usize> {
        self.taken()
            .find(|&(_, other)| other == device)
            .map(|(seat, _)| seat)
    }

    /// The lowest set of keys that has a seat. The mouse goes with it.
    pub fn main_keys(&self) -> Option<Device> {
        (0..MAX_SEATS)
            .map(Device::Keys)
            .find(|&keys| self.seat_of(keys).is_some())
    }

    /// A seat whose pad has gone.
    pub fn abandoned(&self) -> Option<usize> {
        (0..MAX_SEATS).find(|&seat| self.is_abandoned(seat))
    }

    pub fn is_abandoned(&self, seat: usize) -> bool {
        matches!(
            self.0[seat],
            Some(Seat {
                device: Device::Pad(_),
                is_open: true
            })
        )
    }

    /// Gives it the seat that it has, or else an open one, or else a new one, if there is room.
    pub fn sit(&mut self, device: Device) -> Option<usize> {
        let is_open = |&seat: &usize| {
            self.0[seat].is_some_and(|seat| seat.is_open) && matches!(device, Device::Pad(_))
        };
        let seat = self
            .seat_of(device)
            .or(self.abandoned())
            .or((0..MAX_SEATS).find(is_open))
            .or(self.0.iter().position(Option::is_none))?;
        self.0[seat] = Some(Seat {
            device,
            is_open: false,
        });
        Some(seat)
    }

    pub fn stand(&mut self, seat: usize) {
        for seat in self.0.iter_mut().skip(seat).take(1) {
            *seat = None;
        }
    }

    /// Notes that a device is in somebody's hands, or that it has gone.
    pub fn set_present(&mut self, device: Device, is_present: bool) {
        let seats = self
            .0
            .iter_mut()
            .flatten()
            .filter(|seat| seat.device == device);
        for seat in seats {
            seat.is_open = !is_present;
        }
    }
}
