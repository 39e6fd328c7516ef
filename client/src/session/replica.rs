//! The last that the server has said about each thing. Nothing here is a guess.

use std::collections::BTreeMap;

use treadfall_shared::content::Definitions;
use treadfall_shared::protocol::{MAX_PLAYERS, Record, Snapshot, Update};
use treadfall_shared::sim::{
    Crate, CrateId, MAX_PROPS, Missile, MissileId, Prop, PropId, Status, Tank, TankId, Tick,
};

/// Several times what a full match has. Past these, a server's records are ignored.
const MAX_TANKS: usize = 4 * MAX_PLAYERS;
const MAX_OTHERS: usize = 8192;

/// A tank's two halves, which travel separately.
struct Known {
    status: Option<Status>,
    update: Option<Update>,
    /// The tick of the update or, until there is one, of the first news.
    tick: Tick,
}

#[derive(Default)]
pub(super) struct Replica {
    /// Of the newest snapshot.
    pub(super) tick: Tick,
    tanks: BTreeMap<TankId, Known>,
    pub(super) missiles: BTreeMap<MissileId, Missile>,
    pub(super) crates: BTreeMap<CrateId, Crate>,
    /// Each as it was at the tick beside it.
    pub(super) props: BTreeMap<PropId, (Prop, Tick)>,
}

impl Replica {
    /// Applies a snapshot, which must be newer than the last.
    pub(super) fn apply(&mut self, snapshot: &Snapshot, definitions: &Definitions) {
        self.tick = snapshot.header.tick;
        for &record in &snapshot.records {
            self.apply_record(record);
        }
        self.missiles
            .retain(|_, missile| self.tick <= missile.last_tick(definitions));
    }

    /// Each tank that is fully known, as it was at the tick beside it, in the order of their ids.
    pub(super) fn tanks(&self) -> impl Iterator<Item = (Tank, Tick)> {
        self.tanks
            .values()
            .filter_map(|known| Some((known.update?.with(known.status?), known.tick)))
    }

    pub(super) fn has_tank(&self, id: TankId) -> bool {
        self.tanks.contains_key(&id)
    }

    /// Ticks since the update of the tank that has waited longest for one.
    pub(super) fn oldest_update(&self) -> u32 {
        self.tanks
            .values()
            .map(|known| self.tick.since(known.tick))
            .max()
            .unwrap_or(0)
    }

    fn apply_record(&mut self, record: Record) {
        let tick = self.tick;
        let has_room = self.missiles.len() + self.crates.len() < MAX_OTHERS;
        match record {
            Record::Update(update) => self.change(update.id, |known| {
                (known.update, known.tick) = (Some(update), tick)
            }),
            Record::Status(id, status) => self.change(id, |known| known.status = Some(status)),
            Record::TankGone { id, .. } => _ = self.tanks.remove(&id),
            Record::Launch(missile) if has_room => _ = self.missiles.insert(missile.id, missile),
            Record::Ending(ending) => _ = self.missiles.remove(&ending.id),
            Record::Crate(supply) if has_room => _ = self.crates.insert(supply.id, supply),
            Record::CrateGone(id) => _ = self.crates.remove(&id),
            Record::Prop(prop) if self.props.len() < 2 * MAX_PROPS => {
                _ = self.props.insert(prop.id, (prop, tick))
            }
            Record::PropGone(id) => _ = self.props.remove(&id),
            Record::Launch(_) | Record::Crate(_) | Record::Prop(_) => {}
        }
    }

    fn change(&mut self, id: TankId, change: impl FnOnce(&mut Known)) {
        if self.tanks.len() < MAX_TANKS || self.tanks.contains_key(&id) {
            change(self.tanks.entry(id).or_insert(Known {
                status: None,
                update: None,
                tick: self.tick,
            }));
        }
    }
}
