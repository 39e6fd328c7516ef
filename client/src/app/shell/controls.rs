//! Sends each key, click and button to the menus or to the tanks.

use std::mem::discriminant;
use std::time::Duration;

use glium::winit::keyboard::KeyCode;

use super::{Role, Shell};
use crate::input::{Device, Event, Key, PadEvent, Step};
use crate::menu::{Nudge, Screen, Spot};

impl Shell {
    /// Takes in something that happened at `time`, on the clock that [`Shell::advance`] moves.
    pub fn handle(&mut self, event: &Event, time: Duration) {
        let is_own = match *event {
            Event::Pad(pad, event @ (PadEvent::Connected | PadEvent::Disconnected)) => {
                self.twins.admit(time, pad, event)
            }
            // Pads are heard whichever window has the keyboard.
            Event::Pad(pad, event) => {
                self.has_focus != Some(false) && self.twins.admit(time, pad, event)
            }
            Event::Motion(_) => self.has_focus != Some(false),
            _ => true,
        };
        if is_own {
            self.take(event);
        }
    }

    pub(super) fn run_delayed_input(&mut self, elapsed: f32) {
        for (pad, event) in self.twins.overdue(self.now) {
            self.take(&Event::Pad(pad, event));
        }
        if self.menus.screen().is_none() {
            self.steps.stop_repeats();
        }
        for (device, step) in self.steps.repeats(elapsed) {
            self.menus.step(device, step);
        }
    }

    pub(super) fn arrange_hands(&self) {
        if let Some(game) = &self.game {
            game.hands(|hands| {
                hands.arrange(
                    self.menus.couch,
                    &self.menus.settings,
                    self.menus.screen().is_some(),
                )
            });
        }
    }

    fn take(&mut self, event: &Event) {
        if let Some(game) = &self.game {
            _ = game.hands(|hands| hands.handle(event));
        }
        let step = self
            .steps
            .read(event, &self.menus.settings.keyboards, &self.menus.couch);
        let shown = self.menus.screen().map(discriminant);
        self.watch_devices(event);
        match (event, step) {
            (Event::Key(Key(KeyCode::F3), true), _) => self.shows_figures ^= true,
            (Event::Key(Key(KeyCode::F11), true), _) => {
                self.menus.settings.display.fullscreen ^= true
            }
            (&Event::Key(key, true), _)
                if self.menus.screen().is_none() && self.take_talk_key(key) => {}
            _ if self.menus.screen().is_none() => self.take_in_play(event, step),
            _ if self.menus.capture(event) => {}
            (_, Some((device, step))) => self.menus.step(device, step),
            _ => self.point(event),
        }
        if self.menus.screen().map(discriminant) != shown {
            self.presenter.hud.forget_spots();
        }
        self.arrange_hands();
    }

    /// A local match waits for a player whose pad or window has gone.
    fn watch_devices(&mut self, event: &Event) {
        let is_lost = match *event {
            Event::Focus(has_focus) => {
                self.has_focus.replace(has_focus) == Some(true) && !has_focus
            }
            Event::Pad(pad, event @ (PadEvent::Connected | PadEvent::Disconnected)) => {
                self.menus
                    .couch
                    .set_present(Device::Pad(pad), event == PadEvent::Connected);
                event == PadEvent::Disconnected
                    && self.menus.couch.seat_of(Device::Pad(pad)).is_some()
            }
            // A pad may come back as another.
            Event::Pad(pad, PadEvent::Button(_, true))
                if self.menus.couch.abandoned().is_some() =>
            {
                self.menus.couch.sit(Device::Pad(pad));
                false
            }
            _ => false,
        };
        if is_lost && matches!(self.role, Role::Local(_)) && self.menus.screen().is_none() {
            self.menus.open(Screen::Pause);
        }
    }

    fn take_in_play(&mut self, event: &Event, step: Option<(Device, Step)>) {
        let couch = &mut self.menus.couch;
        match step {
            Some((pad @ Device::Pad(_), Step::Accept | Step::Menu))
                if couch.seat_of(pad).is_none() =>
            {
                let chime = if couch.sit(pad).is_some() {
                    "menu-join"
                } else {
                    "menu-error"
                };
                self.menus.chimes.push(chime);
            }
            Some((device @ Device::Keys(_), Step::Back) | (device, Step::Menu)) => {
                self.menus.device = Some(device);
                self.menus.open(Screen::Pause);
            }
            Some((keys @ Device::Keys(_), _)) => couch.set_present(keys, true),
            _ if *event == Event::Click(true) => couch
                .main_keys()
                .into_iter()
                .for_each(|keys| couch.set_present(keys, true)),
            _ => {}
        }
    }

    fn point(&mut self, event: &Event) {
        if let Event::Pointer(pixel) = *event {
            self.pointer = pixel;
        }
        match (
            event,
            self.presenter.hud.spot_at(self.pointer),
            self.grabbed,
        ) {
            (Event::Click(false), ..) => self.grabbed = None,
            (&Event::Wheel(notches), ..) => self.menus.scroll(-notches as i32),
            (Event::Click(true), Some(spot), _) => {
                self.grabbed = Some(spot);
                self.menus.click(spot);
            }
            (
                Event::Pointer(_),
                Some(spot @ Spot::Row(_, row, Nudge::To(_))),
                Some(Spot::Row(_, grabbed, Nudge::To(_))),
            ) if row == grabbed => self.menus.click(spot),
            (Event::Pointer(_), Some(spot), _) => self.menus.hover(spot),
            _ => {}
        }
    }
}
