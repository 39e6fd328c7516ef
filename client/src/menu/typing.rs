//! A line of text, typed on the keyboard or picked out letter by letter.

use glium::winit::keyboard::KeyCode;
use treadfall_shared::protocol::MAX_NAME_CHARS;
use treadfall_shared::text::plain;

use super::page::{Layout, Page, Row};
use super::{Menus, Order, Screen};
use crate::input::{Event, Key};

const ACROSS: usize = 10;
/// With the four keys that follow them, they fill their rows.
const LETTERS: &str = "1234567890abcdefghijklmnopqrstuvwxyz.:-_[]'!?/";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Field {
    /// A seat's.
    Name(usize),
    Address,
    /// One of the mode's.
    Option(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    field: Field,
    text: String,
    is_shifted: bool,
}

impl Typing {
    pub(super) fn new(field: Field, text: &str) -> Self {
        Self {
            is_shifted: text.is_empty() && matches!(field, Field::Name(_)),
            field,
            text: text.into(),
        }
    }

    pub(super) fn page(&self) -> Page {
        let key = |label: String, change: Box<dyn Fn(&mut Self)>| {
            Row::button(label, move |menus| edit(menus, &change))
        };
        let letters = LETTERS.chars().map(|letter| {
            if self.is_shifted {
                letter.to_ascii_uppercase()
            } else {
                letter
            }
        });
        let mut rows: Vec<_> = letters
            .map(|letter| {
                key(
                    letter.into(),
                    Box::new(move |typing| typing.add(&letter.to_string())),
                )
            })
            .collect();
        rows.extend([
            key("Shift".into(), Box::new(|typing| typing.is_shifted ^= true)),
            key("Space".into(), Box::new(|typing| typing.add(" "))),
            key("Erase".into(), Box::new(|typing| _ = typing.text.pop())),
            Row::button("Done", finish),
        ]);
        let title = match &self.field {
            Field::Name(seat) => format!("Player {}'s name", seat + 1),
            Field::Address => "The server's address".into(),
            Field::Option(name) => super::page::titled(name),
        };
        Page::new(Layout::Grid(ACROSS), title, rows).with_text(&self.text)
    }

    fn add(&mut self, text: &str) {
        let limit = if matches!(self.field, Field::Name(_)) {
            MAX_NAME_CHARS
        } else {
            260
        };
        let room = limit.saturating_sub(self.text.chars().count());
        self.text.extend(
            text.chars()
                .filter(|letter| !letter.is_control())
                .take(room),
        );
        self.is_shifted = false;
    }
}

/// The keyboard only types here, and leaves the letters on the screen to pads and the mouse.
pub(super) fn capture(menus: &mut Menus, event: &Event) -> bool {
    match event {
        Event::Key(Key(KeyCode::Escape), _) => return false,
        Event::Key(Key(KeyCode::Enter | KeyCode::NumpadEnter), true) => finish(menus),
        Event::Key(Key(KeyCode::Backspace), true) | Event::Repeat(Key(KeyCode::Backspace)) => {
            edit(menus, |typing| _ = typing.text.pop())
        }
        Event::Text(text) => edit(menus, |typing| typing.add(text)),
        Event::Key(..) | Event::Repeat(_) => {}
        _ => return false,
    }
    true
}

pub(super) fn finish(menus: &mut Menus) {
    let Some(Screen::Typing(Typing { field, text, .. })) = menus.screen().cloned() else {
        return;
    };
    let text = plain(&text, text.len());
    menus.close();
    match field {
        Field::Name(seat) => menus.settings.players[seat].name = text,
        Field::Option(name) => _ = menus.settings.choices.options.insert(name, text),
        Field::Address => {
            menus
                .orders
                .extend((!text.is_empty()).then(|| Order::Join(text.clone())));
            menus.address = text;
        }
    }
}

fn edit(menus: &mut Menus, change: impl Fn(&mut Typing)) {
    if let Some(Screen::Typing(typing)) = menus.stack.last_mut().map(|open| &mut open.screen) {
        change(typing);
    }
}
