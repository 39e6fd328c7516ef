//! Keys are bound by their place on the keyboard, and labelled with what is printed there.

use std::collections::BTreeMap;

use glium::winit::keyboard::{KeyCode, PhysicalKey};
use glium::winit::platform::scancode::PhysicalKeyExtScancode;
use serde::{Deserialize, Serialize};

use treadfall_server::word;

/// In the settings it has the name of the key in that place on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key(pub KeyCode);

impl Key {
    /// The system's own number for each.
    pub fn all() -> impl Iterator<Item = (u32, Self)> {
        (0..0x100).chain(0xe000..0xe100).filter_map(|scancode| {
            match PhysicalKey::from_scancode(scancode) {
                PhysicalKey::Code(code) => Some((scancode, Self(code))),
                PhysicalKey::Unidentified(_) => None,
            }
        })
    }

    /// The game's own keys, which no player can bind.
    pub fn is_reserved(self) -> bool {
        matches!(
            self.0,
            KeyCode::Escape | KeyCode::F1 | KeyCode::F2 | KeyCode::F3 | KeyCode::F4 | KeyCode::F11
        )
    }
}

impl From<Key> for String {
    fn from(Key(code): Key) -> Self {
        let name = format!("{code:?}");
        let short = name.strip_prefix("Key").or(name.strip_prefix("Digit"));
        short.unwrap_or(&name).to_owned()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        word::pick(&name, Self::all().map(|(_, key)| (key.into(), key)))
    }
}

/// What the player's own layout has on each key, as far as that is known.
#[derive(Clone, Debug, Default)]
pub struct KeyLabels(BTreeMap<Key, char>);

impl KeyLabels {
    /// Keyboards for other scripts have the US letters on them too, so only Latin ones are taken.
    pub fn learn(&mut self, key: Key, printed: char) {
        if matches!(printed, '!'..='~' | '¡'..='ž') && !String::from(key).starts_with("Numpad") {
            self.0.insert(key, printed);
        }
    }

    pub fn of(&self, key: Key) -> String {
        let usual = match key.0 {
            KeyCode::Comma => Some(','),
            KeyCode::Period => Some('.'),
            KeyCode::Slash => Some('/'),
            _ => None,
        };
        match self.0.get(&key).copied().or(usual) {
            // These are too small to read.
            Some(',') => "Comma".into(),
            Some('.') => "Dot".into(),
            Some(printed) if printed.to_uppercase().count() == 1 => {
                printed.to_uppercase().collect()
            }
            Some(printed) => printed.into(),
            None => [
                ("Arrow", ""),
                ("Numpad", "Num "),
                ("ControlRight", "Right Ctrl"),
                ("ControlLeft", "Left Ctrl"),
                ("ShiftRight", "Right Shift"),
                ("ShiftLeft", "Left Shift"),
            ]
            .iter()
            .fold(String::from(key), |name, (long, short)| {
                name.replace(long, short)
            }),
        }
    }
}
