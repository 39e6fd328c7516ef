//! The four sets of keys that let four people share a keyboard.

use std::collections::BTreeMap;

use glium::winit::keyboard::KeyCode::{self, *};
use serde::{Deserialize, Deserializer, Serialize};
use treadfall_shared::protocol::MAX_SEATS;

use super::Key;
use crate::settings::for_each_seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Forward,
    Left,
    Back,
    Right,
    TurretLeft,
    TurretRight,
    Fire,
    Scores,
}

impl Action {
    pub const ALL: [Self; 8] = [
        Self::Forward,
        Self::Left,
        Self::Back,
        Self::Right,
        Self::TurretLeft,
        Self::TurretRight,
        Self::Fire,
        Self::Scores,
    ];

    pub fn label(self) -> &'static str {
        [
            "Forward",
            "Left",
            "Reverse",
            "Right",
            "Turret left",
            "Turret right",
            "Fire",
            "Scores",
        ][self as usize]
    }
}

/// In the order of [`Action`].
const USUAL: [[&[KeyCode]; 8]; MAX_SEATS] = [
    [
        &[KeyW],
        &[KeyA],
        &[KeyS],
        &[KeyD],
        &[KeyQ],
        &[KeyE],
        &[Space],
        &[Tab],
    ],
    [
        &[ArrowUp],
        &[ArrowLeft],
        &[ArrowDown],
        &[ArrowRight],
        &[Comma],
        &[Period],
        &[Slash, Enter, ControlRight],
        &[ShiftRight],
    ],
    [
        &[KeyI],
        &[KeyJ],
        &[KeyK],
        &[KeyL],
        &[KeyU],
        &[KeyO],
        &[KeyH],
        &[KeyY],
    ],
    [
        &[Numpad8],
        &[Numpad4],
        &[Numpad5],
        &[Numpad6],
        &[Numpad7],
        &[Numpad9],
        &[Numpad0],
        &[NumpadAdd],
    ],
];

type KeySet = BTreeMap<Action, Vec<Key>>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Keyboards([KeySet; MAX_SEATS]);

/// What a file leaves out has its usual keys, but for those that the file gives to something else.
impl<'de> Deserialize<'de> for Keyboards {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let given: [KeySet; MAX_SEATS] = for_each_seat(input)?;
        let taken: Vec<_> = given
            .iter()
            .flat_map(KeySet::values)
            .flatten()
            .copied()
            .collect();
        let mut keyboards = Self::default();
        for (set, changes) in keyboards.0.iter_mut().zip(given) {
            for keys in set.values_mut() {
                keys.retain(|key| !taken.contains(key));
            }
            set.extend(changes);
        }
        Ok(keyboards)
    }
}

impl Default for Keyboards {
    fn default() -> Self {
        let keys = |codes: &[KeyCode]| codes.iter().copied().map(Key).collect();
        Self(USUAL.map(|set| Action::ALL.into_iter().zip(set.map(keys)).collect()))
    }
}

impl Keyboards {
    pub fn keys(&self, set: usize, action: Action) -> &[Key] {
        self.0[set].get(&action).map_or(&[], Vec::as_slice)
    }

    /// The set that has this key, and what it does there.
    pub fn find(&self, key: Key) -> Option<(usize, Action)> {
        let mut all = (0..MAX_SEATS).flat_map(|set| Action::ALL.map(|action| (set, action)));
        all.find(|&(set, action)| self.keys(set, action).contains(&key))
    }

    /// Whatever had the key gets the old one in exchange, if it would have none left.
    pub fn bind(&mut self, set: usize, action: Action, key: Key) {
        let loser = self.find(key).filter(|&other| other != (set, action));
        let old = self.0[set].insert(action, vec![key]).unwrap_or_default();
        if let Some(keys) = loser.and_then(|(set, action)| self.0[set].get_mut(&action)) {
            keys.retain(|&other| other != key);
            keys.extend(old.first().filter(|_| keys.is_empty()));
        }
    }
}
