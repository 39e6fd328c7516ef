//! What a screen shows, as data. It is built afresh whenever it is drawn or acted on.

use clap::ValueEnum;
use glam::Vec3;

use super::Menus;
use crate::settings::{Dial, Settings};
use treadfall_server::word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The game's name over one list.
    Title,
    /// One list at the left, with the match in clear view beside it.
    Preview,
    /// The same, with the scores beside it.
    Scores,
    /// One list in the middle.
    Sheet,
    /// A list for each seat.
    Cards,
    /// Words, then a few rows.
    Dialog,
    /// Words, then rows that are keys, this many across.
    Grid(usize),
}

pub struct Page {
    pub layout: Layout,
    pub title: String,
    /// A dialog's words, or a caption.
    pub text: String,
    /// From 0 to 1.
    pub progress: Option<f32>,
    pub lists: Vec<List>,
    pub can_go_back: bool,
}

#[derive(Default)]
pub struct List {
    pub heading: String,
    pub note: String,
    pub colour: Option<Vec3>,
    pub rows: Vec<Row>,
    /// What is drawn as bars under the rows, each from 0 to 1.
    pub ratings: Vec<(&'static str, f32)>,
    pub focus: usize,
}

type Act = dyn Fn(&mut Menus, Nudge);

pub struct Row {
    pub label: String,
    pub value: Value,
    /// Shown while it has the focus.
    pub hint: String,
    pub(super) act: Box<Act>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    /// Changed on another screen.
    Words(String),
    /// Changed by stepping left and right. It may have a colour to show.
    Choice(String, Option<Vec3>),
    /// With how far along it is, from 0 to 1.
    Slider(String, f32),
}

/// What is done to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nudge {
    Press,
    By(i32),
    /// From 0 to 1 along a slider.
    To(f32),
}

/// What the pointer is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// A list, one of its rows, and what a click there does.
    Row(usize, usize, Nudge),
    /// An arrow that shows this row of the first list.
    More(usize),
    Back,
}

impl Page {
    pub(super) fn new(layout: Layout, title: impl Into<String>, rows: Vec<Row>) -> Self {
        Self {
            layout,
            title: title.into(),
            text: String::new(),
            progress: None,
            can_go_back: true,
            lists: vec![List {
                rows,
                ..List::default()
            }],
        }
    }

    pub(super) fn with_text(self, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..self
        }
    }
}

impl Row {
    pub(super) fn button(label: impl Into<String>, press: impl Fn(&mut Menus) + 'static) -> Self {
        let act = move |menus: &mut Menus, nudge| {
            if nudge == Nudge::Press {
                menus.chime("menu-accept");
                press(menus);
            }
        };
        Self {
            label: label.into(),
            value: Value::None,
            hint: String::new(),
            act: Box::new(act),
        }
    }

    /// `step` is given -1 or 1.
    pub(super) fn choice(
        label: impl Into<String>,
        shown: impl Into<String>,
        step: impl Fn(&mut Menus, i32) + 'static,
    ) -> Self {
        let act = move |menus: &mut Menus, nudge| {
            menus.chime("menu-move");
            step(menus, if let Nudge::By(way) = nudge { way } else { 1 });
        };
        Self {
            label: label.into(),
            value: Value::Choice(shown.into(), None),
            hint: String::new(),
            act: Box::new(act),
        }
    }

    pub(super) fn switch(
        label: &str,
        menus: &Menus,
        field: impl Fn(&mut Settings) -> &mut bool + 'static,
    ) -> Self {
        let shown = on_or_off(*field(&mut menus.settings.clone()));
        Self::choice(label, shown, move |menus, _| {
            *field(&mut menus.settings) ^= true
        })
    }

    pub(super) fn one_of<T: ValueEnum + PartialEq + 'static>(
        label: &str,
        menus: &Menus,
        field: fn(&mut Settings) -> &mut T,
    ) -> Self {
        let value = field(&mut menus.settings.clone()).clone();
        let help = value
            .to_possible_value()
            .and_then(|word| Some(word.get_help()?.to_string()));
        let step = move |menus: &mut Menus, way| {
            cycle(field(&mut menus.settings), T::value_variants(), way)
        };
        Self::choice(label, titled(&word::of(&value)), step).with_hint(help.unwrap_or_default())
    }

    pub(super) fn slider<T>(
        dial: &'static Dial<T>,
        menus: &Menus,
        owner: impl Fn(&mut Settings) -> &mut T + 'static,
    ) -> Self {
        let value = *(dial.value)(owner(&mut menus.settings.clone()));
        let [low, high] = dial.range;
        let act = move |menus: &mut Menus, nudge| {
            let wanted = match nudge {
                Nudge::Press => return,
                Nudge::By(way) => value + way as f32 * dial.step,
                Nudge::To(share) => low + (high - low) * share,
            };
            let new = ((wanted / dial.step).round() * dial.step).clamp(low, high);
            if std::mem::replace((dial.value)(owner(&mut menus.settings)), new) != new {
                menus.chime("menu-move");
            }
        };
        let shown = Value::Slider(
            format!("{value:.0}{}", dial.unit),
            (value - low) / (high - low),
        );
        Self {
            label: dial.label.into(),
            value: shown,
            hint: String::new(),
            act: Box::new(act),
        }
    }

    pub(super) fn showing(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(super) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }
}

/// Moves `value` one way round `all`.
pub(super) fn cycle<T: Clone + PartialEq>(value: &mut T, all: &[T], way: i32) {
    let next = all
        .iter()
        .position(|other| other == value)
        .map_or(0, |index| (index as i32 + way).rem_euclid(all.len() as i32));
    if let Some(next) = all.get(next as usize) {
        value.clone_from(next);
    }
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

/// `capture-the-flag` as `Capture the flag`.
pub(super) fn titled(name: &str) -> String {
    sentence(&name.replace(['-', '_'], " "))
}

pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
