//! The four sets of keys that let four people share a keyboard.

use std::collections::BTreeMap;

use glium::winit::keyboard::KeyCode::{self, *};
use serde::{Deserialize, Serialize};
use treadfall_shared::protocol::MAX_SEATS;

use super::Key;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyboards([BTreeMap<Action, Vec<Key>>; MAX_SEATS]);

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
