//! A line of text, typed on the keyboard or picked out letter by letter.

use glium::winit::keyboard::KeyCode;
use treadfall_shared::protocol::{MAX_NAME_CHARS, Request};
use treadfall_shared::text::plain;

use super::page::{Layout, Page, Row};
use super::{Menus, Order, Screen};
use crate::input::{Event, Key};

const ACROSS: usize = 10;
/// With the four keys that follow them, they fill their rows.
const LETTERS: &str = "1234567890abcdefghijklmnopqrstuvwxyz.:-_[]@,?/";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Field {
    /// A seat's.
    Name(usize),
    Address,
    /// One of the mode's.
    Option(String),
    Directory,
    HostPassword,
    /// For this address, and with whether the last was wrong.
    Password(String, bool),
    /// With whether it is for the team alone.
    Chat(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    field: Field,
    text: String,
    is_shifted: bool,
    /// Whether it is one line over the match, with no letters to pick.
    is_inline: bool,
}

impl Typing {
    pub(super) fn new(field: Field, text: &str) -> Self {
        Self {
            is_shifted: text.is_empty() && matches!(field, Field::Name(_)),
            field,
            text: text.into(),
            is_inline: false,
        }
    }

    pub(super) fn inline(field: Field) -> Self {
        Self {
            is_inline: true,
            ..Self::new(field, "")
        }
    }

    /// What is shown over the match, if it is typed there.
    pub fn line(&self) -> Option<String> {
        self.is_inline
            .then(|| format!("{}: {}_", self.title(), self.text))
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
        let is_secret = matches!(self.field, Field::Password(..));
        let text = if is_secret {
            "•".repeat(self.text.chars().count())
        } else {
            self.text.clone()
        };
        Page::new(Layout::Grid(ACROSS), self.title(), rows).with_text(text)
    }

    fn title(&self) -> String {
        match &self.field {
            Field::Name(seat) => format!("Player {}'s name", seat + 1),
            Field::Address => "An address, or Ctrl+V for an invite".into(),
            Field::Option(name) => super::page::titled(name),
            Field::Directory => "The directory's address".into(),
            Field::HostPassword => "A password, or nothing for none".into(),
            Field::Password(_, false) => "This server has a password".into(),
            Field::Password(_, true) => "That password was wrong".into(),
            Field::Chat(false) => "To all".into(),
            Field::Chat(true) => "To your team".into(),
        }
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
        Field::Directory => menus.settings.directory = text,
        Field::HostPassword => menus.net.password = text,
        Field::Password(address, _) => menus.orders.push(Order::Join(address, Some(text))),
        Field::Chat(is_for_team) => {
            menus
                .orders
                .push(Order::Send(Request::Say { text, is_for_team }));
            menus.show([]);
        }
        Field::Address => {
            menus
                .orders
                .extend((!text.is_empty()).then(|| Order::Join(text.clone(), None)));
            menus.address = text;
        }
    }
}

fn edit(menus: &mut Menus, change: impl Fn(&mut Typing)) {
    if let Some(Screen::Typing(typing)) = menus.stack.last_mut().map(|open| &mut open.screen) {
        change(typing);
    }
}
