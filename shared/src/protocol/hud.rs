//! What a mode puts on its players' screens and in their world, as data.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::{PlayerId, Team};
use crate::text::plain;

pub const MAX_ELEMENTS: usize = 512;
pub const MAX_ROWS: usize = 12;
pub const MAX_COLUMNS: usize = 14;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    /// The one player who sees it, if not all.
    pub only: Option<PlayerId>,
    /// Whose colour it has.
    pub team: Option<Team>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Text(String),
    /// Counts down to this tick.
    Clock(u32),
    /// With its label, and how full it is from 0 to 1.
    Bar(String, f32),
    Table(Vec<Vec<String>>),
    TeamScores(Vec<(Team, i32)>),
    /// A label that shows through walls and, with a radius, a ring on the ground.
    Marker(Anchor, String, f32),
    /// The model at this path, which nothing collides with.
    Model(Anchor, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    Point(Vec3),
    Tank(PlayerId),
    Prop(u16),
}

impl Element {
    /// Within every limit, and safe to show.
    pub fn tidied(self) -> Self {
        let within = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        let row = |row: &Vec<String>| {
            row.iter()
                .take(MAX_COLUMNS)
                .map(|cell| plain(cell, 20))
                .collect()
        };
        let shape = match self.shape {
            Shape::Text(text) => Shape::Text(plain(&text, 120)),
            Shape::Clock(tick) => Shape::Clock(tick),
            Shape::Bar(label, share) => Shape::Bar(plain(&label, 40), within(share, 1.0)),
            Shape::Table(rows) => Shape::Table(rows.iter().take(MAX_ROWS).map(row).collect()),
            Shape::TeamScores(scores) => {
                Shape::TeamScores(scores.into_iter().take(Team::ALL.len()).collect())
            }
            Shape::Marker(anchor, label, radius) => {
                Shape::Marker(anchor.tidied(), plain(&label, 40), within(radius, 500.0))
            }
            Shape::Model(anchor, path) => Shape::Model(anchor.tidied(), plain(&path, 200)),
        };
        Self { shape, ..self }
    }
}

impl Anchor {
    fn tidied(self) -> Self {
        match self {
            Self::Point(point) if !point.abs().cmplt(Vec3::splat(1e4)).all() => {
                Self::Point(Vec3::ZERO)
            }
            other => other,
        }
    }
}
