//! Real pads, through gilrs.

use std::collections::BTreeMap;
use std::time::Duration;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Filter, Gilrs, GilrsBuilder};
use glam::Vec2;

use crate::input::{Button, Event, PadEvent, PadId};

const RUMBLE_MS: u32 = 180;

pub(super) struct Gamepads {
    gilrs: Option<Gilrs>,
    /// An effect stops when it is dropped.
    rumbles: BTreeMap<PadId, Effect>,
}

impl Gamepads {
    pub(super) fn open() -> Self {
        // Its usual filters have a dead zone of their own, which players could not set.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_axis_to_btn(0.35, 0.25)
            .build();
        Self {
            gilrs: gilrs
                .inspect_err(|error| tracing::info!("no gamepads: {error}"))
                .ok(),
            rumbles: BTreeMap::new(),
        }
    }

    /// What has happened since the last call, and how long ago.
    pub(super) fn poll(&mut self) -> Vec<(Event, Duration)> {
        let mut events = Vec::new();
        let Some(gilrs) = &mut self.gilrs else {
            return events;
        };
        while let Some(event) = gilrs
            .next_event()
            .filter_ev(&gilrs::ev::filter::axis_dpad_to_button, gilrs)
        {
            let pad = gilrs.gamepad(event.id);
            let stick = |stick, x, y| {
                Some(PadEvent::Stick(
                    stick,
                    Vec2::new(pad.value(x), pad.value(y)),
                ))
            };
            let translated = match event.event {
                EventType::Connected => Some(PadEvent::Connected),
                EventType::Disconnected => Some(PadEvent::Disconnected),
                EventType::ButtonPressed(pressed, _) => {
                    button(pressed).map(|button| PadEvent::Button(button, true))
                }
                EventType::ButtonReleased(released, _) => {
                    button(released).map(|button| PadEvent::Button(button, false))
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    stick(0, Axis::LeftStickX, Axis::LeftStickY)
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    stick(1, Axis::RightStickX, Axis::RightStickY)
                }
                _ => None,
            };
            let age = event.time.elapsed().unwrap_or_default();
            events.extend(
                translated.map(|translated| (Event::Pad(PadId(event.id.into()), translated), age)),
            );
            // A pad's cross may be a pair of axes, and the buttons made from those have to be noted by hand.
            gilrs.update(&event);
        }
        events
    }

    /// Does nothing to a pad that has no motors.
    pub(super) fn rumble(&mut self, pad: PadId, force: f32) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some((id, _)) = gilrs
            .gamepads()
            .find(|(id, found)| usize::from(*id) == pad.0 && found.is_ff_supported())
        else {
            return;
        };
        let length = Ticks::from_ms(RUMBLE_MS);
        let magnitude = (force * f32::from(u16::MAX)) as u16;
        let mut builder = EffectBuilder::new();
        for kind in [
            BaseEffectType::Strong { magnitude },
            BaseEffectType::Weak { magnitude },
        ] {
            builder.add_effect(BaseEffect {
                kind,
                scheduling: Replay {
                    play_for: length,
                    ..Replay::default()
                },
                ..BaseEffect::default()
            });
        }
        let effect = builder
            .repeat(Repeat::For(length))
            .gamepads(&[id])
            .finish(gilrs);
        self.rumbles.extend(
            effect
                .ok()
                .filter(|effect| effect.play().is_ok())
                .map(|effect| (pad, effect)),
        );
    }
}

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Raw;

    Some(match button {
        Raw::South => Button::A,
        Raw::East => Button::B,
        Raw::West => Button::X,
        Raw::North => Button::Y,
        Raw::LeftTrigger => Button::Lb,
        Raw::RightTrigger => Button::Rb,
        Raw::LeftTrigger2 => Button::Lt,
        Raw::RightTrigger2 => Button::Rt,
        Raw::LeftThumb => Button::Ls,
        Raw::RightThumb => Button::Rs,
        Raw::Select => Button::Select,
        Raw::Start => Button::Start,
        Raw::DPadUp => Button::Up,
        Raw::DPadDown => Button::Down,
        Raw::DPadLeft => Button::Left,
        Raw::DPadRight => Button::Right,
        _ => return None,
    })
}
