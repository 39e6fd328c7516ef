//! The state of a match, and the commands through which a mode changes it.

mod arena;
mod board;
mod goals;
mod hazards;
mod seats;
mod tanks;
mod teams;
mod things;
mod traps;
mod zones;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fastrand::Rng;
use treadfall_shared::protocol::{Banner, Notice};
use treadfall_shared::sim::{CrateId, Event, PlayerId, Prop, PropId, Sim, TankId, Team, Tick};

pub(crate) use self::goals::Goal;
pub use self::tanks::TankOrder;
pub(crate) use self::zones::{ItemId, ZoneId};

use self::board::Board;
use self::zones::Zones;
use super::Venue;
use super::roster::Roster;
use super::tally::Tally;
use crate::Setup;
use crate::bot::Skill;

const MAX_NOTICES_PER_TICK: usize = 2048;

pub struct Stage {
    pub sim: Sim,
    pub venue: Venue,
    pub(crate) roster: Roster,
    pub(crate) rng: Rng,
    pub(crate) tally: Tally,
    /// Whether a blast hurts its owner's team too.
    pub(crate) has_friendly_fire: bool,
    /// What the clients have yet to be told.
    pub(super) notices: Vec<Notice>,
    board: Board,
    zones: Zones,
    pub(super) team_scores: BTreeMap<Team, i32>,
    /// Announced in this tick.
    pub(super) result: Option<Banner>,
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
        let venue = Venue::of(&setup.content, setup.seed, 2)?;
        Ok(Self {
            sim: Sim::new(venue.setting.clone(), Tick::default()),
            rng: Rng::with_seed(setup.seed).fork(),
            skill: setup.skill,
            result: None,
            venue,
            roster: Roster::default(),
            tally: Tally::default(),
            has_friendly_fire: false,
            notices: Vec::new(),
            board: Board::default(),
            zones: Zones::default(),
            team_scores: BTreeMap::new(),
            props: BTreeMap::new(),
            plights: BTreeMap::new(),
            planned: None,
            last_tank: TankId::default(),
            last_crate: CrateId::default(),
            last_prop: PropId::default(),
        })
    }

    /// Removes every tank, missile, crate, prop, item and zone.
    pub fn clear(&mut self) {
        self.sim.clear();
        self.props.clear();
        self.clear_zones();
        for player in self.roster.iter_mut() {
            (player.tank, player.goal) = (None, None);
        }
    }

    /// Leaves nothing of a mode, for another to start from.
    pub(super) fn forget_the_mode(&mut self) {
        self.clear();
        self.notices
            .retain(|notice| !matches!(notice, Notice::Banner(..) | Notice::Player(_)));
        self.clear_board();
        self.team_scores.clear();
        self.has_friendly_fire = false;
        for player in self.roster.iter_mut() {
            (player.info.score, player.info.team) = (0, None);
            self.notices.push(Notice::Player(player.info.clone()));
        }
    }

    /// Runs the simulation for one tick, and returns what happened.
    pub(super) fn step(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        let team = |player| self.roster.get(player).ok()?.info.team;
        let spares = |by, victim| {
            !self.has_friendly_fire
                && by != victim
                && team(by).is_some()
                && team(by) == team(victim)
        };
        self.sim.step(&mut events);
        self.sim.settle(&mut events, &spares);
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

    fn notify(&mut self, notice: Notice) -> Result<()> {
        ensure!(
            self.notices.len() < MAX_NOTICES_PER_TICK,
            "more than {MAX_NOTICES_PER_TICK} scores and banners changed in one tick"
        );
        self.notices.push(notice);
        Ok(())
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
