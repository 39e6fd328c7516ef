//! Waits for a key or a button to bind, and tells players what theirs are.

use super::Menus;
use super::page::{Layout, Page, Row};
use crate::input::{Action, Device, Event, PadAction, PadEvent};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    /// In one of the keyboard's sets.
    Key(usize, Action),
    /// For a seat.
    Button(usize, PadAction),
}

impl Binding {
    pub(super) fn page(&self) -> Page {
        let (title, text) = match self {
            Self::Key(_, action) => (action.label(), "Press a key, or Esc to keep the old one"),
            Self::Button(_, action) => (
                action.label(),
                "Press a button on a pad, or Start to keep the old one",
            ),
        };
        Page::new(
            Layout::Dialog,
            title,
            vec![Row::button("Cancel", Menus::close)],
        )
        .with_text(text)
    }

    pub(super) fn capture(self, menus: &mut Menus, event: &Event) -> bool {
        match (self, event) {
            (Self::Key(set, action), &Event::Key(key, true)) if !key.is_reserved() => {
                menus.settings.keyboards.bind(set, action, key)
            }
            (Self::Button(seat, action), &Event::Pad(_, PadEvent::Button(button, true)))
                if !button.is_reserved() =>
            {
                menus.settings.players[seat].buttons.bind(action, button);
            }
            _ => return false,
        }
        menus.chime("menu-accept");
        menus.close();
        true
    }
}

impl Menus {
    /// What a seat's controls are called, and what each does.
    pub fn help(&self, seat: usize) -> Vec<(String, &'static str)> {
        let profile = &self.settings.players[seat];
        let controls = match self.couch.device(seat) {
            None => return Vec::new(),
            Some(device @ Device::Keys(set)) => {
                let [mouse, click] = if self.couch.main_keys() == Some(device) {
                    ["Mouse or ", "Click or "]
                } else {
                    [""; 2]
                };
                let [left, right, fire, scores] = [
                    Action::TurretLeft,
                    Action::TurretRight,
                    Action::Fire,
                    Action::Scores,
                ]
                .map(|action| self.key(set, action));
                [
                    self.drive_keys(set),
                    format!("{mouse}{left} {right}"),
                    format!("{click}{fire}"),
                    scores,
                    "Esc".into(),
                ]
            }
            Some(Device::Pad(_)) => {
                let [drive, aim] = [true, false].map(|drives| {
                    if drives == profile.swap_sticks {
                        "Right stick"
                    } else {
                        "Left stick"
                    }
                    .into()
                });
                let [fire, fire_too, _, scores] =
                    PadAction::ALL.map(|action| profile.buttons.of(action).label());
                [
                    drive,
                    aim,
                    format!("{fire} or {fire_too}"),
                    scores,
                    "Start".into(),
                ]
            }
        };
        controls
            .into_iter()
            .zip(["drive", "aim", "fire", "scores", "pause"])
            .collect()
    }

    pub(super) fn key(&self, set: usize, action: Action) -> String {
        self.settings
            .keyboards
            .keys(set, action)
            .first()
            .map_or("no key".into(), |&key| self.labels.of(key))
    }

    pub(super) fn drive_keys(&self, set: usize) -> String {
        let keys = [Action::Forward, Action::Left, Action::Back, Action::Right]
            .map(|action| self.key(set, action));
        keys.join(" ")
            .replace("Up Left Down Right", "Arrows")
            .replace(" Num", "")
    }
}
