//! Every tank's motion this tick, encoded on first demand at each level of detail.

use std::ops::Range;

use glam::{Quat, Vec3};
use treadfall_shared::protocol::{Detail, MAX_PLAYERS, Record, Update};
use treadfall_shared::sim::{PlayerId, TICK_SECONDS, Tank, TankId, wrap};

/// What a feed needs to rank a tank, kept small because every feed reads every one.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub(super) id: TankId,
    pub(super) player: PlayerId,
    pub(super) position: Vec3,
    /// Adds up how far the tank has strayed from steady motion, in about m/s. The growth since a
    /// client's last update says how wrong that client's guess has become.
    pub(super) surprise: f32,
}

pub(super) struct Motions {
    pub(super) movers: Vec<Mover>,
    tanks: Vec<Tank>,
    /// By player: their tank a tick ago, and its surprise.
    previous: Vec<(Tank, f32)>,
    bytes: Vec<u8>,
    /// For each tank and detail, where its record is in `bytes`. Empty until it is wanted.
    encoded: Vec<[Range<usize>; 3]>,
}

impl Default for Motions {
    fn default() -> Self {
        Self {
            movers: Vec::new(),
            tanks: Vec::new(),
            previous: vec![Default::default(); MAX_PLAYERS],
            bytes: Vec::new(),
            encoded: Vec::new(),
        }
    }
}

impl Motions {
    pub(super) fn observe(&mut self, tanks: &[Tank]) {
        tanks.clone_into(&mut self.tanks);
        self.bytes.clear();
        self.encoded.clear();
        self.encoded.resize(tanks.len(), Default::default());
        self.movers.clear();
        self.movers.extend(tanks.iter().map(|tank| {
            let (before, surprise) = &mut self.previous[usize::from(tank.status.player.0)];
            *surprise = if before.id == tank.id {
                *surprise + stray(before, tank)
            } else {
                0.0
            };
            *before = *tank;
            let player = tank.status.player;
            let position = tank.motion.position;
            Mover {
                id: tank.id,
                player,
                position,
                surprise: *surprise,
            }
        }));
    }

    /// The record for the mover at `index`.
    pub(super) fn record(&mut self, index: usize, detail: Detail) -> &[u8] {
        let range = &mut self.encoded[index][detail as usize];
        if range.start == range.end {
            let start = self.bytes.len();
            Record::Update(Update::of(&self.tanks[index], detail)).encode(&mut self.bytes);
            *range = start..self.bytes.len();
        }
        &self.bytes[range.clone()]
    }
}

/// How much of one tick's change a client would not have foreseen.
fn stray(before: &Tank, now: &Tank) -> f32 {
    let steady =
        Quat::from_rotation_y(before.motion.spin.y * TICK_SECONDS) * before.motion.velocity;
    let velocity = (now.motion.velocity - steady).with_y(0.0).length();
    let turn = (now.motion.spin.y - before.motion.spin.y).abs();
    let levers = (now.input.throttle() - before.input.throttle()).abs()
        + (now.input.steer() - before.input.steer()).abs();
    let turret = wrap(now.turret.yaw - before.turret.yaw).abs();
    velocity + 2.0 * turn + levers + turret
}
