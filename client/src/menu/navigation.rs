//! Moves the focus through a page and works its rows, by steps or with the mouse.

use super::{Layout, List, Menus, Nudge, Open, Page, Screen, Spot, lobby, typing};
use crate::input::{Device, Step};

/// Results ignore presses for this many seconds, since somebody is still firing.
const GRACE: f32 = 1.0;

impl Menus {
    pub fn step(&mut self, device: Device, step: Step) {
        let Some(page) = self.page().filter(|_| !self.is_deaf()) else {
            return;
        };
        self.device = Some(device);
        let list = match self.screen() {
            Some(&Screen::Lobby(purpose)) => lobby::route(self, purpose, device, step),
            _ => Some(0),
        };
        let Some((list, List { rows, focus, .. })) = list.map(|list| (list, &page.lists[list]))
        else {
            return;
        };
        let across = if let Layout::Grid(across) = page.layout {
            across as i32
        } else {
            1
        };
        let moved = |by: i32| (*focus as i32 + by).rem_euclid(rows.len().max(1) as i32) as usize;
        match step {
            Step::Up => self.focus(list, moved(-across)),
            Step::Down => self.focus(list, moved(across)),
            Step::Left if across > 1 => self.focus(list, moved(-1)),
            Step::Right if across > 1 => self.focus(list, moved(1)),
            Step::Left => self.nudge(&page, list, *focus, Nudge::By(-1)),
            Step::Right => self.nudge(&page, list, *focus, Nudge::By(1)),
            Step::Menu if self.screen() == Some(&Screen::Pause) => self.back(),
            Step::Menu if across > 1 => typing::finish(self),
            Step::Accept | Step::Menu => self.nudge(&page, list, *focus, Nudge::Press),
            Step::Back => self.back(),
        }
    }

    pub fn hover(&mut self, spot: Spot) {
        if let Spot::Row(list, row, _) = spot {
            self.focus(list, row);
        }
    }

    pub fn click(&mut self, spot: Spot) {
        let Some(page) = self.page().filter(|_| !self.is_deaf()) else {
            return;
        };
        self.device = None;
        self.hover(spot);
        match spot {
            Spot::Row(list, row, nudge) => self.nudge(&page, list, row, nudge),
            Spot::More(row) => self.focus(0, row),
            Spot::Back => self.back(),
        }
    }

    /// Moves the focus of a long list, which takes the view with it.
    pub fn scroll(&mut self, rows: i32) {
        if let Some(list) = self
            .page()
            .filter(|page| page.layout != Layout::Cards)
            .and_then(|mut page| page.lists.pop())
        {
            self.focus(
                0,
                list.focus
                    .saturating_add_signed(rows as isize)
                    .min(list.rows.len().saturating_sub(1)),
            );
        }
    }

    fn is_deaf(&self) -> bool {
        matches!(self.stack.last(), Some(Open { screen: Screen::Results(..), age, .. }) if *age < GRACE)
    }

    pub(super) fn focus(&mut self, list: usize, row: usize) {
        let focus = self
            .stack
            .last_mut()
            .and_then(|open| open.focus.get_mut(list));
        if focus.is_some_and(|focus| std::mem::replace(focus, row) != row) {
            self.chime("menu-move");
        }
    }

    fn nudge(&mut self, page: &Page, list: usize, row: usize, nudge: Nudge) {
        if let Some(row) = page.lists.get(list).and_then(|list| list.rows.get(row)) {
            (row.act)(self, nudge);
        }
    }
}
