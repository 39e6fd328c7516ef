//! What a mode shows its players: banners, and elements that last until they are hidden.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;

use anyhow::{Result, ensure};
use glam::Vec3;
use treadfall_shared::protocol::{Banner, Element, MAX_BANNER_CHARS, Notice};
use treadfall_shared::sim::PlayerId;
use treadfall_shared::text::plain;

use super::Stage;

/// Of the mode's own. Items and the teams' scores are besides these.
const MAX_SHOWN: usize = 384;
/// Changes go out this many at a time, once in this many ticks, so that no script can flood a link.
const CHANGES_AT_ONCE: usize = 12;
const INTERVAL: u32 = 4;
const EFFECTS_AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) struct Board {
    elements: BTreeMap<String, Element>,
    /// The names of those that the clients have yet to hear of, oldest first.
    changed: VecDeque<String>,
    lasting: Option<Banner>,
}

impl Board {
    pub(super) fn put(&mut self, name: String, element: Option<Element>) {
        if self.elements.get(&name) != element.as_ref() {
            self.elements.remove(&name);
            self.elements
                .extend(element.map(|element| (name.clone(), element)));
            if !self.changed.contains(&name) {
                self.changed.push_back(name);
            }
        }
    }

    pub(super) fn all(&self) -> Vec<(String, Element)> {
        self.elements.clone().into_iter().collect()
    }
}

impl Stage {
    /// Shows words to one player, or to all.
    pub fn announce(&mut self, only: Option<PlayerId>, banner: &Banner) -> Result<()> {
        only.map(|player| self.roster.get(player)).transpose()?;
        let [title, detail] =
            [&banner.title, &banner.detail].map(|text| plain(text, MAX_BANNER_CHARS));
        let banner = Banner {
            title,
            detail,
            ..*banner
        };
        if only.is_none() && banner.seconds.is_none() {
            self.board.lasting = Some(banner.clone());
        }
        if banner.is_result {
            self.result = Some(banner.clone());
        }
        self.notify(Notice::Banner(only, banner))
    }

    /// Sets off an effect on every screen. Past a few in one tick, it does nothing.
    pub(crate) fn set_off(&mut self, name: &str, position: Vec3, size: f32) -> Result<()> {
        self.venue.map().effect(name)?;
        ensure!(
            (0.1..=10.0).contains(&size),
            "the size must be from 0.1 to 10"
        );
        self.post_passing(Notice::Effect(name.to_owned(), position, size));
        Ok(())
    }

    /// Plays a sound at a place, or for everyone alike. Past a few in one tick, it does nothing.
    pub(crate) fn play_sound(&mut self, name: &str, position: Option<Vec3>) -> Result<()> {
        self.venue.map().sound(name)?;
        self.post_passing(Notice::Sound(name.to_owned(), position));
        Ok(())
    }

    fn post_passing(&mut self, notice: Notice) {
        let is_alike = |other: &&Notice| discriminant(*other) == discriminant(&notice);
        if self.notices.iter().filter(is_alike).count() < EFFECTS_AT_ONCE {
            self.notices.push(notice);
        }
    }

    /// Shows, changes or hides the element that the mode calls `name`.
    pub(crate) fn show(&mut self, name: &str, element: Option<Element>) -> Result<()> {
        let name = format!("shown {}", plain(name, 60));
        let board = &mut self.board;
        let has_room = board.elements.len() < MAX_SHOWN && board.changed.len() < 2 * MAX_SHOWN;
        ensure!(
            has_room || element.is_none() || board.elements.contains_key(&name),
            "more than {MAX_SHOWN} elements are shown"
        );
        board.put(name, element.map(Element::tidied));
        Ok(())
    }

    /// For someone who joins after it was announced.
    pub(in crate::game) fn lasting_banner(&self) -> Option<Notice> {
        self.board
            .lasting
            .clone()
            .filter(|banner| *banner != Banner::default())
            .map(|banner| Notice::Banner(None, banner))
    }

    pub(in crate::game) fn post_elements(&mut self) {
        let Board {
            elements, changed, ..
        } = &mut self.board;
        if self.sim.tick().0.is_multiple_of(INTERVAL) {
            let names = changed.drain(..changed.len().min(CHANGES_AT_ONCE));
            self.notices.extend(
                names.map(|name| Notice::Element(name.clone(), elements.get(&name).cloned())),
            );
        }
    }

    pub(super) fn clear_board(&mut self) {
        for (name, _) in self.board.all() {
            self.board.put(name, None);
        }
        self.board.lasting = None;
        self.notices.push(Notice::Banner(None, Banner::default()));
    }
}
