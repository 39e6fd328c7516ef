//! A model, posed and coloured, ready to be drawn.

use glam::{Affine3A, Vec3};
use treadfall_shared::sim::vehicle::WHEELS;

#[derive(Clone, Debug)]
pub struct Figure {
    /// Its path in the mods.
    pub model: String,
    pub transform: Affine3A,
    /// The colour of its `paint` material.
    pub paint: Vec3,
    /// From -1, charred, through 0 to 1, flashing white.
    pub flash: f32,
    pub rig: Option<Rig>,
    /// The length that a tank's model is scaled to, whatever its own.
    pub length: Option<f32>,
}

/// The moving parts of a tank. Angles are in radians.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rig {
    pub yaw: f32,
    pub pitch: f32,
    /// How far the barrel has slid back, and the turret has been thrown up.
    pub recoil: f32,
    pub turret_lift: f32,
    pub wheels: [WheelPose; WHEELS],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct WheelPose {
    /// Where it is at rest, seen from above.
    pub place: Vec3,
    pub lift: f32,
    pub roll: f32,
}

impl Figure {
    pub(super) fn new(model: &str, transform: Affine3A, paint: Vec3) -> Self {
        Self {
            model: model.to_owned(),
            transform,
            paint,
            flash: 0.0,
            rig: None,
            length: None,
        }
    }
}
