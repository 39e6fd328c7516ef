//! The settings that are numbers. The menus' sliders and the check of the file both come from here.

use anyhow::Result;
use treadfall_shared::content::within;

use super::{Comfort, Display, Profile, Volumes};
use crate::scene::Camera;

pub struct Dial<T> {
    pub key: &'static str,
    pub label: &'static str,
    pub range: [f32; 2],
    pub step: f32,
    pub unit: &'static str,
    pub value: fn(&mut T) -> &mut f32,
}

impl<T> Dial<T> {
    pub(super) fn check_all(dials: &[Self], owner: &mut T) -> Result<()> {
        dials.iter().try_for_each(|dial| {
            within(
                dial.key,
                *(dial.value)(owner),
                dial.range[0]..=dial.range[1],
            )
        })
    }
}

macro_rules! dial {
    ($field:ident, $label:literal, $range:expr, $step:literal, $unit:literal) => {
        Dial {
            key: stringify!($field),
            label: $label,
            range: $range,
            step: $step,
            unit: $unit,
            value: |owner| &mut owner.$field,
        }
    };
}

impl Display {
    pub const DIALS: [Dial<Self>; 2] = [
        dial!(render_scale, "Render scale", [25.0, 200.0], 5.0, "%"),
        dial!(ui_scale, "UI scale", [75.0, 140.0], 5.0, "%"),
    ];
}

impl Comfort {
    pub const DIALS: [Dial<Self>; 1] = [dial!(
        field_of_view,
        "Field of view",
        [60.0, Camera::WIDEST_FIELD],
        1.0,
        "°"
    )];
}

impl Volumes {
    pub const DIALS: [Dial<Self>; 4] = [
        dial!(master, "Everything", [0.0, 100.0], 5.0, "%"),
        dial!(effects, "Effects", [0.0, 100.0], 5.0, "%"),
        dial!(ambience, "Ambience", [0.0, 100.0], 5.0, "%"),
        dial!(menus, "Menus", [0.0, 100.0], 5.0, "%"),
    ];
}

impl Profile {
    pub const DIALS: [Dial<Self>; 4] = [
        dial!(mouse_speed, "Mouse speed", [10.0, 400.0], 10.0, "%"),
        dial!(stick_speed, "Stick speed", [30.0, 250.0], 10.0, "%"),
        dial!(drive_dead_zone, "Drive dead zone", [0.0, 60.0], 2.0, "%"),
        dial!(aim_dead_zone, "Aim dead zone", [0.0, 60.0], 2.0, "%"),
    ];
}
