//! Turns the window system's events into the game's own.

use glam::Vec2;
use glium::winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use glium::winit::keyboard::{ModifiersState, PhysicalKey};
use glium::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::input::{Event, Key, KeyLabels};

/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PIXELS: f32 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// What is left over of a notch.
    scrolled: f32,
}

impl Translator {
    pub(super) fn translate(&mut self, event: WindowEvent, labels: &mut KeyLabels) -> Vec<Event> {
        let event = match event {
            // Keys that were down as the window got the keyboard are not presses.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => return self.key(&event, labels),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::Focused(has_focus) => Some(Event::Focus(has_focus)),
            WindowEvent::CursorMoved { position, .. } => Some(Event::Pointer(Vec2::new(
                position.x as f32,
                position.y as f32,
            ))),
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => Some(Event::Click(state.is_pressed())),
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = self.scrolled
                    + match delta {
                        MouseScrollDelta::LineDelta(_, notches) => notches,
                        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH_PIXELS,
                    };
                self.scrolled = notches.fract();
                Some(Event::Wheel(notches.trunc()))
            }
            _ => None,
        };
        event.into_iter().collect()
    }

    fn key(&self, event: &KeyEvent, labels: &mut KeyLabels) -> Vec<Event> {
        let PhysicalKey::Code(code) = event.physical_key else {
            return Vec::new();
        };
        let key = Key(code);
        let is_down = event.state.is_pressed();
        let printed = event
            .key_without_modifiers()
            .to_text()
            .and_then(|text| text.chars().next());
        if let Some(printed) = printed {
            labels.learn(key, printed);
        }
        let is_command = self
            .modifiers
            .intersects(ModifiersState::CONTROL | ModifiersState::SUPER)
            && !self.modifiers.alt_key();
        let text = match (is_down, is_command) {
            (true, true) if printed == Some('v') => arboard::Clipboard::new()
                .and_then(|mut clipboard| clipboard.get_text())
                .ok(),
            (true, false) => event.text.as_ref().map(ToString::to_string),
            _ => None,
        };
        let press = if event.repeat {
            Event::Repeat(key)
        } else {
            Event::Key(key, is_down)
        };
        text.map(Event::Text).into_iter().chain([press]).collect()
    }
}
