//! Types of surface: how each grips, slows, bounces and hurts, and what it does by default.

use anyhow::{Context, Result, ensure};
use glam::{FloatExt, Vec3};
use serde::{Deserialize, Serialize};

use super::Words;
use super::manifest::{all_within, within};
use crate::text::suggest;

/// What a surface does to things that enter it, unless the mode says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    #[default]
    None,
    /// Marks a prop as guttered.
    Gutter,
    /// Returns a tank after a countdown, and resets anything else at once.
    Rescue,
    /// Takes in whatever enters, and resets it.
    Collect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct SurfaceDef {
    /// Other words that name it in a material.
    pub aliases: Vec<String>,
    /// Multiplies friction.
    pub grip: f32,
    /// The share of its speed that a thing loses each second. Below zero it gains.
    pub drag: f32,
    /// The share of its speed that a falling thing leaves with.
    pub bounce: f32,
    /// To a tank, each second.
    pub damage: f32,
    pub effect: Effect,
    /// The effect that wheels raise from it, or none if this is empty.
    pub dust: String,
    /// The sound that wheels make on it.
    pub sound: String,
    /// How much wheels darken it.
    pub tracks: f32,
    /// In the collision view, as linear RGB.
    pub colour: Vec3,
}

impl Default for SurfaceDef {
    fn default() -> Self {
        Self {
            aliases: Vec::new(),
            grip: 1.0,
            drag: 0.0,
            bounce: 0.0,
            damage: 0.0,
            effect: Effect::default(),
            dust: "dust".into(),
            sound: "tracks-sand".into(),
            tracks: 0.25,
            colour: Vec3::new(0.15, 0.4, 0.9),
        }
    }
}

impl SurfaceDef {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.aliases.len() <= 16, "`aliases` has more than 16 names");
        within("grip", self.grip, 0.0..=3.0)?;
        within("drag", self.drag, -2.0..=10.0)?;
        within("bounce", self.bounce, 0.0..=1.0)?;
        within("damage", self.damage, 0.0..=10_000.0)?;
        within("tracks", self.tracks, 0.0..=1.0)?;
        all_within("colour", &self.colour.to_array(), 0.0..=1.0)
    }

    /// Its drag on a thing that is going at `speed`, in m/s. A boost gives out, or it would have no end.
    pub fn drag_at(&self, speed: f32) -> f32 {
        const BOOST_FADE: [f32; 2] = [30.0, 40.0];
        let left = f32::inverse_lerp(BOOST_FADE[1], BOOST_FADE[0], speed).clamp(0.0, 1.0);
        self.drag.max(self.drag * left)
    }

    /// Whether a tank should keep off it.
    pub fn is_harmful(&self) -> bool {
        self.damage > 0.0 || matches!(self.effect, Effect::Rescue | Effect::Collect)
    }
}

/// One of a map's [`Surfaces`]. The default is `ground`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Surface(u8);

/// The surfaces that the mods and a map define between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Surfaces(Vec<(String, SurfaceDef)>);

impl Surfaces {
    /// A later definition replaces an earlier one of the same name.
    pub(super) fn new<'a>(
        defined: impl Iterator<Item = (&'a String, &'a SurfaceDef)>,
    ) -> Result<Self> {
        let mut all = vec![("ground".to_owned(), SurfaceDef::default())];
        for (name, def) in defined {
            let name = name.to_lowercase();
            match all.iter_mut().find(|(known, _)| *known == name) {
                Some(known) => known.1 = def.clone(),
                None => all.push((name, def.clone())),
            }
            ensure!(all.len() <= 256, "there are more than 256 types of surface");
        }
        Ok(Self(all))
    }

    pub fn def(&self, surface: Surface) -> &SurfaceDef {
        &self.0[usize::from(surface.0)].1
    }

    pub fn name(&self, surface: Surface) -> &str {
        &self.0[usize::from(surface.0)].0
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Surface> + use<> {
        (0..self.0.len()).map(|index| Surface(index as u8))
    }

    /// The surface that a material's name has among its words. A map's own win over the mods'.
    pub(super) fn in_name(&self, name: &str) -> Option<Surface> {
        let words = Words::of(name);
        self.all().rev().find(|&surface| {
            words.contains(self.name(surface))
                || self
                    .def(surface)
                    .aliases
                    .iter()
                    .any(|alias| words.contains(alias))
        })
    }

    pub(super) fn named(&self, name: &str) -> Result<Surface> {
        let exact = self
            .all()
            .find(|&surface| self.name(surface).eq_ignore_ascii_case(name));
        exact.or_else(|| self.in_name(name)).with_context(|| {
            format!(
                "there is no surface `{name}`; {}",
                suggest(name, self.0.iter().map(|(name, _)| name.as_str()))
            )
        })
    }
}
