//! The players of a match, people and bots alike.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use treadfall_shared::protocol::{COLOURS, Entrant, MAX_NAME_CHARS, PlayerInfo};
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
    pub(crate) wishes: Entrant,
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
    pub(super) fn add(&mut self, wishes: Entrant) -> PlayerId {
        let free = (0..=u8::MAX)
            .map(PlayerId)
            .find(|id| !self.0.contains_key(id));
        let id = free.expect("the door keeps the count within the limit");
        let info = PlayerInfo {
            id,
            name: String::new(),
            score: 0,
            colour: self.rarest_colour(),
            team: None,
            is_bot: false,
        };
        let player = Player {
            info,
            driver: Driver::Person,
            tank: None,
            input: Input::default(),
            wishes: Entrant::default(),
            goal: None,
        };
        self.0.insert(id, player);
        self.grant(id, wishes);
        id
    }

    /// Name and colour change at once. Team and tank wait for the mode.
    pub(super) fn grant(&mut self, id: PlayerId, wishes: Entrant) {
        let Some(mut player) = self.0.remove(&id) else {
            return;
        };
        player.info.name = self.unique(&plain(&wishes.name, MAX_NAME_CHARS));
        player.info.colour = wishes
            .colour
            .map_or(player.info.colour, |colour| colour % COLOURS);
        let tank = wishes.tank.map(|tank| plain(&tank, 60));
        player.wishes = Entrant {
            name: String::new(),
            tank,
            ..wishes
        };
        self.0.insert(id, player);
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

    fn rarest_colour(&self) -> u8 {
        let wearers = |&colour: &u8| {
            self.iter()
                .filter(|player| player.info.colour == colour)
                .count()
        };
        (0..COLOURS).min_by_key(wearers).unwrap_or(0)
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
