//! The state of a match, and the commands through which a mode changes it.

mod arena;
mod hazards;
mod things;
mod traps;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use treadfall_shared::arena::Start;
use treadfall_shared::protocol::{Banner, MAX_BANNER_CHARS, Notice, Welcome};
use treadfall_shared::sim::{
    CrateId, Event, PlayerId, Prop, PropId, Sim, Status, Tank, TankId, Tick, ticks,
};
use treadfall_shared::text::plain;

use super::roster::{Driver, Roster};
use super::tally::{Report, Tally};
use super::{Venue, placement};
use crate::Setup;
use crate::bot::{self, Bot, Skill};

/// Tanks arrive from this far above the ground, in metres, where there is the headroom.
const DROP_HEIGHT: f32 = 6.0;
const MAX_NOTICES_PER_TICK: usize = 2048;

/// How a new tank enters the match.
#[derive(Clone, Debug, Default)]
pub struct TankOrder {
    /// A file in `tanks/`. `None` is the standard tank.
    pub kind: Option<String>,
    /// `None` is wherever is safest.
    pub start: Option<Start>,
    /// Seconds until it can drive and fire.
    pub hold: f32,
    /// Seconds until it can be hurt.
    pub shield: f32,
}

pub struct Stage {
    pub sim: Sim,
    pub venue: Venue,
    pub(crate) roster: Roster,
    pub(crate) rng: Rng,
    pub(crate) tally: Tally,
    /// What the clients have yet to be told.
    pub(super) notices: Vec<Notice>,
    /// Each prop as it was spawned.
    props: BTreeMap<PropId, Prop>,
    plights: BTreeMap<PlayerId, traps::Plight>,
    skill: Skill,
    /// When a mode last asked for a new arena.
    planned: Option<Tick>,
    last_tank: TankId,
    last_crate: CrateId,
    last_prop: PropId,
}

impl Stage {
    pub(super) fn new(setup: &Setup) -> Result<Self> {
        let venue = Venue::build(&setup.map, &setup.definitions, setup.seed, 2)?;
        Ok(Self {
            sim: Sim::new(venue.setting.clone(), Tick::default()),
            venue,
            roster: Roster::default(),
            rng: Rng::with_seed(setup.seed).fork(),
            tally: Tally::default(),
            notices: Vec::new(),
            props: BTreeMap::new(),
            plights: BTreeMap::new(),
            skill: setup.skill,
            last_prop: PropId::default(),
            planned: None,
            last_tank: TankId::default(),
            last_crate: CrateId::default(),
        })
    }

    pub fn tank(&self, player: PlayerId) -> Result<Option<Tank>> {
        Ok(self
            .roster
            .get(player)?
            .tank
            .and_then(|id| self.sim.tank(id)))
    }

    pub fn score(&self, player: PlayerId) -> Result<i32> {
        Ok(self.roster.get(player)?.info.score)
    }

    pub fn set_score(&mut self, player: PlayerId, score: i32) -> Result<()> {
        let info = &mut self.roster.get_mut(player)?.info;
        if std::mem::replace(&mut info.score, score) == score {
            return Ok(());
        }
        let notice = Notice::Player(info.clone());
        self.notify(notice)
    }

    /// Gives `player` a fresh tank, in place of any that they have.
    pub fn spawn_tank(&mut self, player: PlayerId, order: &TankOrder) -> Result<()> {
        let (tick, definitions) = (self.sim.tick(), &self.sim.setting().definitions);
        let kind = definitions.tank_named(order.kind.as_deref().unwrap_or("standard"))?;
        let until = |seconds: f32| {
            if seconds > 0.0 {
                tick + ticks(seconds)
            } else {
                Tick::default()
            }
        };
        let status = Status {
            held_until: until(order.hold),
            shielded_until: until(order.shield),
            ..Status::fresh(player, kind, definitions)
        };
        self.place(status, order.start)
    }

    pub fn remove_tank(&mut self, player: PlayerId) -> Result<()> {
        if let Some(id) = self.roster.get_mut(player)?.tank.take() {
            self.sim.remove_tank(id);
        }
        Ok(())
    }

    pub fn resupply(&mut self, player: PlayerId, health: u16, ammo: u8) -> Result<()> {
        if let Some(id) = self.roster.get(player)?.tank {
            self.sim.resupply(id, health, ammo);
        }
        Ok(())
    }

    /// Removes every tank, missile, crate and prop.
    pub fn clear(&mut self) {
        self.sim.clear();
        self.props.clear();
        self.roster.iter_mut().for_each(|player| player.tank = None);
    }

    /// Shows words to one player, or to all.
    pub fn announce(&mut self, only: Option<PlayerId>, banner: &Banner) -> Result<()> {
        only.map(|player| self.roster.get(player)).transpose()?;
        let [title, detail] =
            [&banner.title, &banner.detail].map(|text| plain(text, MAX_BANNER_CHARS));
        self.notify(Notice::Banner(
            only,
            Banner {
                title,
                detail,
                seconds: banner.seconds,
            },
        ))
    }

    pub(super) fn clear_banners(&mut self) {
        self.notices
            .retain(|notice| !matches!(notice, Notice::Banner(..)));
        self.notices.push(Notice::Banner(None, Banner::default()));
    }

    /// Runs the simulation for one tick, and returns what happened.
    pub(super) fn step(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.sim.step(&mut events);
        self.sim.settle(&mut events);
        for event in &events {
            if let &Event::Destroyed {
                player: victim,
                by: killer,
                ..
            } = event
            {
                self.remove_tank(victim).expect("every tank has a player");
                self.notices.push(Notice::Kill { victim, killer });
            }
        }
        events
    }

    fn place(&mut self, status: Status, start: Option<Start>) -> Result<()> {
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

    fn notify(&mut self, notice: Notice) -> Result<()> {
        ensure!(
            self.notices.len() < MAX_NOTICES_PER_TICK,
            "more than {MAX_NOTICES_PER_TICK} scores and banners changed in one tick"
        );
        self.notices.push(notice);
        Ok(())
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
}

/// Comings and goings, which are the match's to decide and not the mode's.
impl Stage {
    pub(super) fn add_bot(&mut self) {
        let player = self.roster.add(bot::call_sign(self.roster.iter().count()));
        self.hand_to_bot(player);
        self.introduce(player);
    }

    pub(super) fn introduce(&mut self, player: PlayerId) {
        self.notices.extend(
            self.roster
                .get(player)
                .map(|player| Notice::Player(player.info.clone())),
        );
    }

    pub(super) fn hand_to_bot(&mut self, player: PlayerId) {
        let bot = Box::new(Bot::new(self.skill, self.rng.u64(..)));
        self.hand_over(player, Driver::Bot(bot));
    }

    pub(super) fn hand_to_person(&mut self, player: PlayerId) {
        self.hand_over(player, Driver::Person);
    }

    /// A new driver counts pulls of the trigger from zero, so the tank must too.
    fn hand_over(&mut self, player: PlayerId, driver: Driver) {
        let Ok(player) = self.roster.get_mut(player) else {
            return;
        };
        (player.driver, player.input) = (driver, player.input.released());
        if let Some(tank) = player.tank.and_then(|id| self.sim.tank(id)) {
            self.sim.put_tank(tank.handed_over());
        }
    }

    pub(super) fn remove_player(&mut self, player: PlayerId) {
        if self.remove_tank(player).is_ok() {
            self.roster.remove(player);
            self.notices.push(Notice::Left(player));
        }
    }

    pub(super) fn welcome(&self, seats: &[PlayerId]) -> Welcome {
        Welcome {
            seats: seats.to_vec(),
            players: self
                .roster
                .iter()
                .map(|player| player.info.clone())
                .collect(),
        }
    }

    pub(super) fn report(&self) -> Report {
        self.tally.report(&self.sim, &self.roster)
    }
}

/// Advances `last` to the next id that is not in use. Ids wrap, so one returns only long after.
fn next_free(last: &mut u16, is_taken: impl Fn(u16) -> bool) -> u16 {
    loop {
        *last = last.wrapping_add(1);
        if !is_taken(*last) {
            return *last;
        }
    }
}
