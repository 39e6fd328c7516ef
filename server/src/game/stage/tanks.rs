//! Commands for tanks.

use anyhow::{Context, Result};
use glam::Vec3;
use treadfall_shared::arena::Start;
use treadfall_shared::sim::{PlayerId, Status, Tank, TankId, Tick, ticks};

use super::{Stage, next_free};
use crate::game::placement;

/// Tanks arrive from this far above the ground, in metres, where there is the headroom.
const DROP_HEIGHT: f32 = 6.0;

/// How a new tank enters the match.
#[derive(Clone, Debug, Default)]
pub struct TankOrder {
    /// A file in `tanks/`. `None` is the player's own choice, or else the standard tank.
    pub kind: Option<String>,
    /// `None` is wherever is safest.
    pub start: Option<Start>,
    pub ammo: Option<u8>,
    /// Seconds until it can drive and fire.
    pub hold: f32,
    /// Seconds until it can be hurt.
    pub shield: f32,
}

impl Stage {
    pub fn tank(&self, player: PlayerId) -> Result<Option<Tank>> {
        Ok(self
            .roster
            .get(player)?
            .tank
            .and_then(|id| self.sim.tank(id)))
    }

    /// Gives `player` a fresh tank, in place of any that they have.
    pub fn spawn_tank(&mut self, player: PlayerId, order: &TankOrder) -> Result<()> {
        let owner = self.roster.get(player)?;
        let definitions = &self.venue.setting.definitions;
        let wish = owner
            .wishes
            .tank
            .as_deref()
            .filter(|wish| definitions.tank_named(wish).is_ok());
        let kind = definitions.tank_named(order.kind.as_deref().or(wish).unwrap_or("standard"))?;
        let fresh = Status::fresh(player, kind, definitions);
        let status = Status {
            team: owner.info.team,
            ammo: order.ammo.map_or(fresh.ammo, |ammo| {
                ammo.min(definitions.weapon(fresh.weapon).max_ammo)
            }),
            held_until: self.until(order.hold),
            shielded_until: self.until(order.shield),
            ..fresh
        };
        self.place(status, order.start)
    }

    pub fn remove_tank(&mut self, player: PlayerId) -> Result<()> {
        if let Some(id) = self.roster.get_mut(player)?.tank.take() {
            self.sim.remove_tank(id);
            self.drop_items(player);
        }
        Ok(())
    }

    pub fn resupply(&mut self, player: PlayerId, health: u16, ammo: u8) -> Result<()> {
        if let Some(id) = self.roster.get(player)?.tank {
            self.sim.resupply(id, health, ammo);
        }
        Ok(())
    }

    pub(crate) fn set_weapon(&mut self, player: PlayerId, name: &str) -> Result<()> {
        let definitions = self.venue.setting.definitions.clone();
        let weapon = definitions.weapon_named(name)?;
        self.change_status(player, |status| status.arm(weapon, &definitions))
    }

    pub(crate) fn hold(&mut self, player: PlayerId, seconds: f32) -> Result<()> {
        let until = self.until(seconds);
        self.change_status(player, |status| status.held_until = until)
    }

    /// The start with this number, counting from 1.
    pub fn start(&self, number: usize) -> Result<Start> {
        let starts = &self.venue.places.starts;
        let start = number
            .checked_sub(1)
            .and_then(|index| starts.get(index))
            .copied();
        start.with_context(|| {
            format!(
                "there is no start {number}; this arena has {}",
                starts.len()
            )
        })
    }

    /// The free, safe ground that is nearest to `point`.
    pub(crate) fn refuge(&self, point: Vec3) -> Start {
        placement::nearest_refuge(point, &self.sim, &self.venue.places)
    }

    pub(super) fn change_status(
        &mut self,
        player: PlayerId,
        change: impl FnOnce(&mut Status),
    ) -> Result<()> {
        if let Some(mut tank) = self.tank(player)? {
            change(&mut tank.status);
            self.sim.put_tank(tank);
        }
        Ok(())
    }

    pub(super) fn place(&mut self, status: Status, start: Option<Start>) -> Result<()> {
        self.remove_tank(status.player)?;
        let start = start
            .unwrap_or_else(|| placement::safest(&self.sim, &self.venue.places, &mut self.rng));
        let id = TankId(next_free(&mut self.last_tank.0, |id| {
            self.sim.tank(TankId(id)).is_some()
        }));
        let def = self.venue.setting.definitions.tank(status.kind);
        let room = self.venue.setting.arena.clear_height(
            start.position,
            def.size.z / 2.0,
            DROP_HEIGHT + def.size.y,
        );
        let height = (room - def.size.y).max(def.balance_height + 0.1);
        let player = self.roster.get_mut(status.player)?;
        let tank = Tank::dropped(id, status, start, height, player.input);
        (player.tank, player.input) = (Some(id), tank.input);
        self.sim.put_tank(tank);
        Ok(())
    }

    fn until(&self, seconds: f32) -> Tick {
        if seconds > 0.0 {
            self.sim.tick() + ticks(seconds)
        } else {
            Tick::default()
        }
    }
}
