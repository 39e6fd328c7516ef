//! A model, posed and coloured, ready to be drawn.

use glam::{Affine3A, Vec3};
use treadfall_shared::sim::vehicle::WHEELS;
use treadfall_shared::sim::{PlayerId, Team};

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

/// A player's colour, in linear RGB. Each stands out from sand, and the first two from each other
/// for colour-blind eyes too.
pub fn paint(player: PlayerId, team: Option<Team>) -> Vec3 {
    const PAINTS: [[f32; 3]; 8] = [
        [0.04, 0.3, 0.9],
        [0.85, 0.06, 0.04],
        [0.08, 0.55, 0.12],
        [0.45, 0.1, 0.75],
        [0.02, 0.6, 0.62],
        [0.92, 0.2, 0.5],
        [0.82, 0.84, 0.88],
        [0.55, 0.72, 0.03],
    ];
    team.map_or(
        PAINTS[usize::from(player.0) % PAINTS.len()].into(),
        team_paint,
    )
}

pub fn team_paint(team: Team) -> Vec3 {
    [
        [0.85, 0.06, 0.04],
        [0.04, 0.3, 0.9],
        [0.08, 0.55, 0.12],
        [0.9, 0.65, 0.03],
    ][team as usize]
        .into()
}
