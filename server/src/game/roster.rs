//! The players of a match, people and bots alike.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use treadfall_shared::protocol::{MAX_NAME_CHARS, PlayerInfo};
use treadfall_shared::sim::{Input, PlayerId, TankId};
use treadfall_shared::text::plain;

use super::Goal;
use crate::bot::Bot;

pub(crate) enum Driver {
    Person,
    Bot(Box<Bot>),
}

pub(crate) struct Player {
    pub(crate) info: PlayerInfo,
    pub(crate) driver: Driver,
    pub(crate) tank: Option<TankId>,
    pub(crate) input: Input,
    /// The kind of tank that they asked for.
    pub(crate) wish: Option<String>,
    /// What the mode wants of them, whenever a bot drives.
    pub(crate) goal: Option<Goal>,
}

impl Player {
    pub(crate) fn is_bot(&self) -> bool {
        matches!(self.driver, Driver::Bot(_))
    }
}

#[derive(Default)]
pub(crate) struct Roster(BTreeMap<PlayerId, Player>);

impl Roster {
    /// Adds a person, under a name that is safe to show and that nobody else has.
    pub(super) fn add(&mut self, name: &str, wish: Option<String>) -> PlayerId {
        let free = (0..=u8::MAX)
            .map(PlayerId)
            .find(|id| !self.0.contains_key(id));
        let id = free.expect("the door keeps the count within the limit");
        let info = PlayerInfo {
            id,
            name: self.unique(&plain(name, MAX_NAME_CHARS)),
            score: 0,
            team: None,
        };
        let player = Player {
            info,
            driver: Driver::Person,
            tank: None,
            input: Input::default(),
            wish,
            goal: None,
        };
        self.0.insert(id, player);
        id
    }

    pub(super) fn remove(&mut self, id: PlayerId) {
        self.0.remove(&id);
    }

    pub(crate) fn get(&self, id: PlayerId) -> Result<&Player> {
        self.0.get(&id).with_context(|| absent(id))
    }

    pub(crate) fn get_mut(&mut self, id: PlayerId) -> Result<&mut Player> {
        self.0.get_mut(&id).with_context(|| absent(id))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Player> {
        self.0.values()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.0.values_mut()
    }

    pub(super) fn name(&self, id: PlayerId) -> &str {
        self.0
            .get(&id)
            .map_or("a player who has left", |player| &player.info.name)
    }

    pub(super) fn input(&self, id: PlayerId) -> Input {
        self.0
            .get(&id)
            .map(|player| player.input)
            .unwrap_or_default()
    }

    pub(super) fn set_input(&mut self, id: PlayerId, input: Input) {
        self.0.entry(id).and_modify(|player| player.input = input);
    }

    fn unique(&self, wanted: &str) -> String {
        let wanted = if wanted.is_empty() { "Player" } else { wanted };
        let stem = plain(wanted, MAX_NAME_CHARS - " 256".len());
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let is_free = |name: &String| self.iter().all(|player| player.info.name != *name);
        [wanted.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }
}

fn absent(id: PlayerId) -> String {
    format!("there is no player {}", id.0)
}
