//! The moments that a player should see or hear, each reported once however often it is replayed.

use std::collections::{BTreeMap, VecDeque};

use glam::{Quat, Vec3};
use treadfall_shared::protocol::{Banner, Chat, Ending};
use treadfall_shared::sim::{
    Crate, Event, Missile, MissileId, PlayerId, PropId, Tank, TankId, Tick, ticks,
};

/// A blast within this many metres of where it was predicted is the same blast.
const SAME_PLACE: f32 = 5.0;
/// No record of a missile is repeated after this long.
const MEMORY: u32 = ticks(20.0);
/// If nobody is watching, the oldest happenings past this many are forgotten.
const BACKLOG: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Launch(Missile),
    /// With the tank that fired.
    Blast(Vec3, TankId),
    /// The server confirms that this tank's missile struck another.
    Hit(TankId),
    Destroyed(Tank),
    CrateGone(Crate),
    /// A snapshot has moved a tank: these take it back to where it was.
    Corrected {
        tank: TankId,
        shift: Vec3,
        turn: Quat,
    },
    PropCorrected(PropId, Vec3),
    Kill {
        victim: PlayerId,
        killer: PlayerId,
    },
    Banner(Option<PlayerId>, Banner),
    /// The mode has set off the effect with this name, at this size.
    Effect(String, Vec3, f32),
    /// The mode has played the sound with this name, at a place or for everyone alike.
    Sound(String, Option<Vec3>),
    /// The server will not give this seat, for this reason.
    NoSeat(usize, String),
    Chat(Chat),
}

#[derive(Default)]
struct Shown {
    since: Tick,
    launch: bool,
    blast: Option<Vec3>,
    ending: bool,
}

#[derive(Default)]
pub(super) struct Happenings {
    queue: VecDeque<Happening>,
    missiles: BTreeMap<MissileId, Shown>,
}

impl Happenings {
    pub(super) fn push(&mut self, happening: Happening) {
        if self.queue.len() == BACKLOG {
            self.queue.pop_front();
        }
        self.queue.push_back(happening);
    }

    pub(super) fn take(&mut self) -> Vec<Happening> {
        self.queue.drain(..).collect()
    }

    /// Takes in what a predicted or replayed tick reported.
    pub(super) fn predicted(&mut self, events: &[Event], tick: Tick) {
        for event in events {
            match *event {
                Event::Launched(missile) => self.launch(missile, tick),
                // Replays disagree about where a missile ends, so only the first guess is shown.
                Event::Exploded(blast)
                    if !blast.is_collected
                        && self.shown(blast.missile.id, tick).blast.is_none() =>
                {
                    self.blast(blast.missile.id, blast.position, tick);
                }
                _ => {}
            }
        }
    }

    pub(super) fn launch(&mut self, missile: Missile, tick: Tick) {
        if !std::mem::replace(&mut self.shown(missile.id, tick).launch, true) {
            self.push(Happening::Launch(missile));
        }
    }

    /// Takes in the server's word on a missile, and says whether this is the first time.
    pub(super) fn ending(&mut self, ending: Ending, tick: Tick) -> bool {
        let is_new = !std::mem::replace(&mut self.shown(ending.id, tick).ending, true);
        if is_new && !ending.is_silent {
            self.blast(ending.id, ending.position, tick);
            if ending.struck_tank {
                self.push(Happening::Hit(ending.id.tank));
            }
        }
        is_new
    }

    pub(super) fn forget_before(&mut self, tick: Tick) {
        self.missiles
            .retain(|_, shown| tick.since(shown.since) < MEMORY);
    }

    fn blast(&mut self, id: MissileId, position: Vec3, tick: Tick) {
        let shown = self.shown(id, tick).blast.replace(position);
        if shown.is_none_or(|shown| shown.distance(position) > SAME_PLACE) {
            self.push(Happening::Blast(position, id.tank));
        }
    }

    fn shown(&mut self, id: MissileId, tick: Tick) -> &mut Shown {
        self.missiles.entry(id).or_insert(Shown {
            since: tick,
            ..Shown::default()
        })
    }
}
