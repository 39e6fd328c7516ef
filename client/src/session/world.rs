//! All that a client knows of its match: who is in it, what the server said, and the present.

use std::collections::BTreeMap;

use treadfall_shared::protocol::{
    Banner, Chat, Element, MAX_BANNER_CHARS, MAX_CHAT_CHARS, MAX_ELEMENTS, MAX_NAME_CHARS, Notice,
    PlayerInfo, Poll, Record, Seats, Snapshot, Welcome,
};
use treadfall_shared::sim::{Missile, PlayerId, Prop, Setting, Sight, Tick};
use treadfall_shared::text::plain;

use super::channel::{Channel, Inputs};
use super::happenings::{Happening, Happenings};
use super::prediction::Prediction;
use super::replica::Replica;

pub struct World {
    /// Those that can be voted for, and the vote that is open.
    pub maps: Vec<String>,
    pub poll: Option<Poll>,
    players: BTreeMap<PlayerId, PlayerInfo>,
    elements: BTreeMap<String, Element>,
    replica: Replica,
    prediction: Prediction,
    /// Whether the replica has changed since the prediction was made from it.
    is_stale: bool,
}

impl World {
    pub(super) fn new(
        Welcome {
            seats,
            players,
            elements,
            maps,
        }: Welcome,
        setting: Setting,
    ) -> Self {
        Self {
            maps: maps.iter().take(256).map(|map| plain(map, 200)).collect(),
            poll: None,
            prediction: Prediction::new(setting, seats),
            players: players
                .into_iter()
                .map(|player| (player.id, tidy(player)))
                .collect(),

            elements: elements
                .into_iter()
                .take(MAX_ELEMENTS)
                .map(|(name, element)| (name, element.tidied()))
                .collect(),
            replica: Replica::default(),
            is_stale: true,
        }
    }

    /// The player in each of this client's seats.
    pub fn seats(&self) -> &Seats {
        &self.prediction.seats
    }

    pub fn players(&self) -> &BTreeMap<PlayerId, PlayerInfo> {
        &self.players
    }

    /// What the mode shows, in the order of its names for them.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.elements.values()
    }

    /// The predicted present.
    pub fn sight(&self) -> Sight<'_> {
        self.prediction.sight()
    }

    pub fn missiles(&self) -> Vec<Missile> {
        self.prediction.missiles()
    }

    pub fn props(&self) -> Vec<Prop> {
        self.prediction.props()
    }

    pub(super) fn oldest_update(&self) -> u32 {
        self.replica.oldest_update()
    }

    pub(super) fn move_to(&mut self, setting: Setting) {
        self.prediction = Prediction::new(setting, *self.seats());
        self.is_stale = true;
    }

    pub(super) fn take_news(&mut self, notice: Notice, happenings: &mut Happenings) {
        match notice {
            Notice::Arena(_) | Notice::Chunk { .. } | Notice::Welcome(_) => {}
            Notice::Player(player) => _ = self.players.insert(player.id, tidy(player)),
            Notice::Element(name, element) => {
                self.elements.remove(&name);
                let has_room = self.elements.len() < MAX_ELEMENTS && name.len() < 1000;
                self.elements.extend(
                    element
                        .filter(|_| has_room)
                        .map(|element| (name, element.tidied())),
                );
            }
            Notice::Effect(name, position, size) => {
                if position.is_finite() && size.is_finite() {
                    happenings.push(Happening::Effect(
                        plain(&name, 200),
                        position,
                        size.clamp(0.1, 10.0),
                    ));
                }
            }
            Notice::Sound(name, position) => {
                if position.is_none_or(|position| position.is_finite()) {
                    happenings.push(Happening::Sound(plain(&name, 200), position));
                }
            }
            Notice::Chat(chat) => {
                let speaker = chat
                    .speaker
                    .map(|(key, name)| (key, plain(&name, 3 * MAX_NAME_CHARS)));
                happenings.push(Happening::Chat(Chat {
                    speaker,
                    text: plain(&chat.text, MAX_CHAT_CHARS),
                    ..chat
                }));
            }
            Notice::Poll(poll) => {
                self.poll = poll.map(|poll| Poll {
                    question: plain(&poll.question, 80),
                    ..poll
                })
            }
            Notice::Seats(seats) => (self.prediction.seats, self.is_stale) = (seats, true),
            Notice::NoSeat(seat, reason) => happenings.push(Happening::NoSeat(
                seat.into(),
                plain(&reason, MAX_BANNER_CHARS),
            )),
            Notice::Left(player) => _ = self.players.remove(&player),
            Notice::Kill { victim, killer } => happenings.push(Happening::Kill { victim, killer }),
            Notice::Banner(only, banner) => {
                let [title, detail] =
                    [&banner.title, &banner.detail].map(|text| plain(text, MAX_BANNER_CHARS));
                happenings.push(Happening::Banner(
                    only,
                    Banner {
                        title,
                        detail,
                        ..banner
                    },
                ));
            }
        }
    }

    /// Applies a snapshot, and returns how many of this client's own shots it saw to their end.
    pub(super) fn take_snapshot(
        &mut self,
        snapshot: &Snapshot,
        happenings: &mut Happenings,
    ) -> u32 {
        let tick = snapshot.header.tick;
        let sight = self.prediction.sight();
        let mut own_shots = 0;
        for record in &snapshot.records {
            match *record {
                Record::Launch(missile) => happenings.launch(missile, tick),
                Record::Ending(ending) => {
                    let shooter = self
                        .replica
                        .missiles
                        .get(&ending.id)
                        .map(|missile| missile.player);
                    let shooter =
                        shooter.or(sight.tank(ending.id.tank).map(|tank| tank.status.player));
                    let is_own = shooter.is_some_and(|player| self.seats().contains(&Some(player)));
                    own_shots += u32::from(happenings.ending(ending, tick) && is_own);
                }
                Record::TankGone {
                    id,
                    destroyed: true,
                } if self.replica.has_tank(id) => {
                    sight
                        .tank(id)
                        .inspect(|&&tank| happenings.push(Happening::Destroyed(tank)));
                }
                Record::CrateGone(id) => {
                    self.replica
                        .crates
                        .get(&id)
                        .inspect(|&&gone| happenings.push(Happening::CrateGone(gone)));
                }
                _ => {}
            }
        }
        happenings.forget_before(tick);
        self.replica.apply(snapshot, &sight.setting.definitions);
        self.is_stale = true;
        own_shots
    }

    /// Makes the present `tick`, as well as the latest snapshot and the inputs since can tell it.
    pub(super) fn catch_up(&mut self, tick: Tick, channel: &Channel, happenings: &mut Happenings) {
        if !std::mem::take(&mut self.is_stale) && self.sight().tick == tick {
            return;
        }
        let before = self.sight().tanks.to_vec();
        let mut events = Vec::new();
        let props = self.props();
        self.prediction
            .reconcile(&self.replica, channel, tick, &mut events);
        for new in self.props() {
            if let Some(old) = props
                .iter()
                .find(|old| old.id == new.id && old.motion != new.motion)
            {
                happenings.push(Happening::PropCorrected(
                    new.id,
                    old.motion.position - new.motion.position,
                ));
            }
        }
        happenings.predicted(&events, tick);
        let sight = self.sight();
        for (old, new) in before
            .iter()
            .filter_map(|old| Some((old.motion, sight.tank(old.id)?)))
        {
            if old != new.motion {
                let shift = old.position - new.motion.position;
                let turn = old.rotation() * new.motion.rotation().inverse();
                happenings.push(Happening::Corrected {
                    tank: new.id,
                    shift,
                    turn,
                });
            }
        }
    }

    pub(super) fn step(&mut self, inputs: &Inputs, happenings: &mut Happenings) {
        let mut events = Vec::new();
        self.prediction.step(inputs, &mut events);
        happenings.predicted(&events, self.sight().tick);
    }
}

fn tidy(player: PlayerInfo) -> PlayerInfo {
    PlayerInfo {
        name: plain(&player.name, MAX_NAME_CHARS),
        ..player
    }
}
