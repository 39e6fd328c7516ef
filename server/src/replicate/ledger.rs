//! The world as records, each encoded once however many connections it goes to.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use treadfall_shared::protocol::{Ending, Record};
use treadfall_shared::sim::{
    CrateId, Event, Missile, MissileId, PlayerId, Prop, PropId, Sight, TankId, Tick,
};

use super::motion::Motions;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Tank(TankId),
    Missile(MissileId),
    Crate(CrateId),
    Prop(PropId),
}

/// The latest news of one subject, which is repeated until a client acknowledges it.
pub(crate) struct Fact {
    pub(super) subject: Subject,
    pub(super) bytes: Vec<u8>,
    /// Where it happened.
    pub(super) position: Vec3,
    pub(super) owner: Option<PlayerId>,
    pub(super) since: Tick,
    /// Set when there is newer news of the same subject.
    pub(super) is_outdated: Cell<bool>,
}

/// Something that exists, and what has last been said of it.
struct Entry {
    record: Record,
    fact: Rc<Fact>,
    position: Vec3,
    seen: Tick,
}

/// An entry is dropped only to make way for newer news, or for a farewell.
impl Drop for Entry {
    fn drop(&mut self) {
        self.fact.is_outdated.set(true);
    }
}

#[derive(Default)]
pub(crate) struct Ledger {
    tick: Tick,
    entries: BTreeMap<Subject, Entry>,
    pub(super) motions: Motions,
}

impl Ledger {
    pub(crate) fn tick(&self) -> Tick {
        self.tick
    }

    /// All that a newcomer has to learn.
    pub(super) fn facts(&self) -> impl Iterator<Item = &Rc<Fact>> {
        self.entries.values().map(|entry| &entry.fact)
    }

    /// Takes in the world after a tick, and returns what is new in it.
    pub(crate) fn observe(
        &mut self,
        sight: &Sight,
        missiles: &[Missile],
        props: &[Prop],
        events: &[Event],
    ) -> Vec<Rc<Fact>> {
        self.tick = sight.tick;
        self.motions.observe(sight.tanks);
        let mut news = Vec::new();
        for tank in sight.tanks {
            let record = Record::Status(tank.id, tank.status);
            let owner = Some(tank.status.player);
            news.extend(self.note(Subject::Tank(tank.id), record, tank.motion.position, owner));
        }
        for &missile in missiles {
            let position = missile.position(sight.tick, 0.0, &sight.setting.definitions);
            let subject = Subject::Missile(missile.id);
            let owner = Some(missile.player);
            news.extend(self.note(subject, Record::Launch(missile), position, owner));
        }
        for &supply in sight.crates {
            news.extend(self.note(
                Subject::Crate(supply.id),
                Record::Crate(supply),
                supply.origin,
                None,
            ));
        }
        for &prop in props {
            news.extend(self.note(
                Subject::Prop(prop.id),
                Record::Prop(prop),
                prop.motion.position,
                None,
            ));
        }
        news.extend(events.iter().filter_map(|event| self.note_blast(event)));

        for (subject, entry) in self
            .entries
            .extract_if(.., |_, entry| entry.seen != sight.tick)
        {
            let record = farewell(subject, entry.position, events);
            news.push(Fact::new(
                subject,
                record,
                entry.position,
                entry.fact.owner,
                sight.tick,
            ));
        }
        news
    }

    /// Marks `subject` as existing, and returns a fact if `record` is not what was last said of it.
    fn note(
        &mut self,
        subject: Subject,
        record: Record,
        position: Vec3,
        owner: Option<PlayerId>,
    ) -> Option<Rc<Fact>> {
        if let Some(entry) = self
            .entries
            .get_mut(&subject)
            .filter(|entry| entry.record == record)
        {
            (entry.position, entry.seen) = (position, self.tick);
            return None;
        }
        let fact = Fact::new(subject, record, position, owner, self.tick);
        self.entries.insert(
            subject,
            Entry {
                record,
                fact: Rc::clone(&fact),
                position,
                seen: self.tick,
            },
        );
        Some(fact)
    }

    fn note_blast(&mut self, event: &Event) -> Option<Rc<Fact>> {
        let Event::Exploded(blast) = event else {
            return None;
        };
        let (id, position) = (blast.missile.id, blast.position);
        self.entries.remove(&Subject::Missile(id));
        let record = Record::Ending(Ending {
            id,
            position,
            struck_tank: blast.struck.is_some(),
            is_silent: blast.is_collected,
        });
        Some(Fact::new(
            Subject::Missile(id),
            record,
            position,
            Some(blast.missile.player),
            self.tick,
        ))
    }
}

/// The record for something that has stopped existing.
fn farewell(subject: Subject, position: Vec3, events: &[Event]) -> Record {
    match subject {
        Subject::Tank(id) => {
            let is_its_end =
                |event: &Event| matches!(*event, Event::Destroyed { tank, .. } if tank == id);
            Record::TankGone {
                id,
                destroyed: events.iter().any(is_its_end),
            }
        }
        Subject::Missile(id) => Record::Ending(Ending {
            id,
            position,
            struck_tank: false,
            is_silent: true,
        }),
        Subject::Crate(id) => Record::CrateGone(id),
        Subject::Prop(id) => Record::PropGone(id),
    }
}

impl Fact {
    fn new(
        subject: Subject,
        record: Record,
        position: Vec3,
        owner: Option<PlayerId>,
        since: Tick,
    ) -> Rc<Self> {
        let mut bytes = Vec::with_capacity(24);
        record.encode(&mut bytes);
        Rc::new(Self {
            subject,
            bytes,
            position,
            owner,
            since,
            is_outdated: Cell::default(),
        })
    }
}
