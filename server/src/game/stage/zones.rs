//! Places that a mode watches for tanks, and items that tanks can carry.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use glam::{Vec3, Vec3Swizzles};
use treadfall_shared::protocol::{Anchor, Element, Shape};
use treadfall_shared::sim::{PlayerId, Tank, Team};

use super::{Stage, next_free};
use crate::script::Cue;

const MAX_ZONES: usize = 256;
const MAX_ITEMS: usize = 64;
/// Ticks between looks at who is where.
const GLANCE: u32 = 3;
/// A tank is in a zone up to this far above or below it, and touches an item from this near.
const HEIGHT: f32 = 4.0;
const REACH: f32 = 3.5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ZoneId(pub(crate) u16);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ItemId(pub(crate) u16);

struct Zone {
    centre: Vec3,
    radius: f32,
    inside: BTreeSet<PlayerId>,
}

impl Zone {
    /// Returns who has come in, and then who has left.
    fn update(&mut self, tanks: &[Tank]) -> [Vec<PlayerId>; 2] {
        let is_inside = |tank: &&Tank| {
            let offset = tank.motion.position - self.centre;
            offset.xz().length_squared() < self.radius * self.radius
                && offset.y.abs() < HEIGHT.max(self.radius / 2.0)
        };
        let now = tanks
            .iter()
            .filter(is_inside)
            .map(|tank| tank.status.player)
            .collect();
        let before = std::mem::replace(&mut self.inside, now);
        [
            self.inside.difference(&before),
            before.difference(&self.inside),
        ]
        .map(|players| players.copied().collect())
    }
}

struct Item {
    /// Where it lies, or where its carrier last was.
    reach: Zone,
    carrier: Option<PlayerId>,
    model: String,
    team: Option<Team>,
}

#[derive(Default)]
pub(super) struct Zones {
    zones: BTreeMap<ZoneId, Zone>,
    items: BTreeMap<ItemId, Item>,
    last_zone: u16,
    last_item: u16,
}

impl Stage {
    pub(crate) fn add_zone(&mut self, centre: Vec3, radius: f32) -> Result<ZoneId> {
        let Zones {
            zones, last_zone, ..
        } = &mut self.zones;
        ensure!(
            zones.len() < MAX_ZONES,
            "there are already {MAX_ZONES} zones"
        );
        let id = ZoneId(next_free(last_zone, |id| zones.contains_key(&ZoneId(id))));
        zones.insert(
            id,
            Zone {
                centre,
                radius,
                inside: BTreeSet::new(),
            },
        );
        Ok(id)
    }

    pub(crate) fn remove_zone(&mut self, id: ZoneId) {
        self.zones.zones.remove(&id);
    }

    pub(crate) fn in_zone(&self, id: ZoneId) -> impl Iterator<Item = PlayerId> {
        let inside = self
            .zones
            .zones
            .get(&id)
            .into_iter()
            .flat_map(|zone| &zone.inside)
            .copied();
        inside.filter(|&player| self.has_tank(player))
    }

    pub(crate) fn spawn_item(
        &mut self,
        model: &str,
        floor: Vec3,
        team: Option<Team>,
    ) -> Result<ItemId> {
        let model = self.venue.map().looks.find_model(model)?.to_owned();
        let Zones {
            items, last_item, ..
        } = &mut self.zones;
        ensure!(
            items.len() < MAX_ITEMS,
            "there are already {MAX_ITEMS} items"
        );
        let id = ItemId(next_free(last_item, |id| items.contains_key(&ItemId(id))));
        items.insert(
            id,
            Item {
                reach: Zone {
                    centre: floor,
                    radius: REACH,
                    inside: BTreeSet::new(),
                },
                carrier: None,
                model,
                team,
            },
        );
        self.move_item(id, Anchor::Point(floor))?;
        Ok(id)
    }

    /// Where it is, and who carries it.
    pub(crate) fn item(&self, id: ItemId) -> Option<(Vec3, Option<PlayerId>)> {
        self.zones
            .items
            .get(&id)
            .map(|item| (item.reach.centre, item.carrier))
    }

    /// Puts an item down at a point, or on a player's tank.
    pub(crate) fn move_item(&mut self, id: ItemId, to: Anchor) -> Result<()> {
        let (centre, carrier) = match to {
            Anchor::Tank(player) => (
                self.tank(player)?
                    .context("that player has no tank")?
                    .motion
                    .position,
                Some(player),
            ),
            Anchor::Point(point) => (point, None),
            Anchor::Prop(_) => anyhow::bail!("a prop cannot carry an item"),
        };
        let item = self
            .zones
            .items
            .get_mut(&id)
            .with_context(|| format!("there is no item {}", id.0))?;
        (item.reach.centre, item.carrier) = (centre, carrier);
        item.reach.inside.clear();
        let element = Element {
            only: None,
            team: item.team,
            shape: Shape::Model(to, item.model.clone()),
        };
        self.board.put(format!("item {}", id.0), Some(element));
        Ok(())
    }

    pub(crate) fn remove_item(&mut self, id: ItemId) {
        self.zones.items.remove(&id);
        self.board.put(format!("item {}", id.0), None);
    }

    /// Leaves what a player carried on the nearest ground that tanks can reach.
    pub(super) fn drop_items(&mut self, player: PlayerId) {
        let carried = self
            .zones
            .items
            .iter()
            .filter(|(_, item)| item.carrier == Some(player));
        for (id, position) in carried
            .map(|(&id, item)| (id, item.reach.centre))
            .collect::<Vec<_>>()
        {
            let floor = self.venue.setting.arena.ground(position);
            let floor = if self.venue.nav.is_reachable(floor) {
                floor
            } else {
                self.refuge(position).position
            };
            self.move_item(id, Anchor::Point(floor))
                .expect("the item is there");
        }
    }

    pub(super) fn clear_zones(&mut self) {
        self.zones.zones.clear();
        while let Some(&id) = self.zones.items.keys().next() {
            self.remove_item(id);
        }
    }

    /// Who has entered or left a zone, or come within reach of an item, since the last look.
    pub(in crate::game) fn watch_zones(&mut self) -> Vec<Cue> {
        let Zones { zones, items, .. } = &mut self.zones;
        let mut cues = Vec::new();
        if !self.sim.tick().0.is_multiple_of(GLANCE) || zones.len() + items.len() == 0 {
            return cues;
        }
        let tanks = self.sim.tanks();
        for (&id, zone) in zones {
            for (players, is_inside) in zone.update(&tanks).into_iter().zip([true, false]) {
                cues.extend(
                    players
                        .into_iter()
                        .map(|player| Cue::Zone(id, player, is_inside)),
                );
            }
        }
        for (&id, item) in items {
            if let Some(carrier) = tanks
                .iter()
                .find(|tank| Some(tank.status.player) == item.carrier)
            {
                item.reach.centre = carrier.motion.position;
            } else {
                let [arrivals, _] = item.reach.update(&tanks);
                cues.extend(arrivals.into_iter().map(|player| Cue::Touch(id, player)));
            }
        }
        cues
    }

    pub(crate) fn has_tank(&self, player: PlayerId) -> bool {
        self.roster
            .get(player)
            .is_ok_and(|player| player.tank.is_some())
    }
}
