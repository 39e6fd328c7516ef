//! Which keys each seat has. They are bound by position, and named as on a US keyboard.

use glium::winit::keyboard::KeyCode::{self, *};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Forward,
    Left,
    Back,
    Right,
    TurretLeft,
    TurretRight,
    Fire,
}

pub struct Layout {
    /// In the order of [`Action`].
    keys: [&'static [KeyCode]; 7],
    /// What the keys are called, and what they do.
    pub help: [(&'static str, &'static str); 3],
}

static ALONE: [Layout; 1] = [Layout {
    keys: [
        &[KeyW, ArrowUp],
        &[KeyA, ArrowLeft],
        &[KeyS, ArrowDown],
        &[KeyD, ArrowRight],
        &[KeyQ],
        &[KeyE],
        &[Space],
    ],
    help: [
        ("W A S D", "drive"),
        ("Mouse or Q E", "aim"),
        ("Click or Space", "fire"),
    ],
}];

static SHARED: [Layout; 4] = [
    Layout {
        keys: [
            &[KeyW],
            &[KeyA],
            &[KeyS],
            &[KeyD],
            &[KeyQ],
            &[KeyE],
            &[Space],
        ],
        help: ALONE[0].help,
    },
    Layout {
        keys: [
            &[ArrowUp],
            &[ArrowLeft],
            &[ArrowDown],
            &[ArrowRight],
            &[Comma],
            &[Period],
            &[Slash, Enter, ControlRight],
        ],
        help: [("Arrows", "drive"), ("<  >", "aim"), ("/ or Enter", "fire")],
    },
    Layout {
        keys: [
            &[KeyI],
            &[KeyJ],
            &[KeyK],
            &[KeyL],
            &[KeyU],
            &[KeyO],
            &[KeyH],
        ],
        help: [("I J K L", "drive"), ("U O", "aim"), ("H", "fire")],
    },
    Layout {
        keys: [
            &[Numpad8],
            &[Numpad4],
            &[Numpad5],
            &[Numpad6],
            &[Numpad7],
            &[Numpad9],
            &[Numpad0],
        ],
        help: [
            ("Pad 8 4 5 6", "drive"),
            ("Pad 7 9", "aim"),
            ("Pad 0", "fire"),
        ],
    },
];

impl Layout {
    /// One for each seat.
    pub fn for_players(players: usize) -> &'static [Self] {
        if players > 1 {
            &SHARED[..players.min(SHARED.len())]
        } else {
            &ALONE
        }
    }

    pub(super) fn keys(&self, action: Action) -> &'static [KeyCode] {
        self.keys[action as usize]
    }
}
