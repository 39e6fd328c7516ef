//! What makes a noise this frame. How it is heard is for `audio` to work out.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use treadfall_shared::content::Map;
use treadfall_shared::sim::{CrateId, MissileId, PropId, TankId};

/// Something whose sound repeats for as long as it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Ambience,
    Engine(TankId),
    Tracks(TankId),
    Wreck(TankId),
    Missile(MissileId),
    Parachute(CrateId),
    Rolling(PropId),
    /// An effect that stands on the map.
    Site(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Noise {
    /// `None` for a sound that plays once.
    pub source: Option<Source>,
    /// `None` for one that is heard alike everywhere.
    pub position: Option<Vec3>,
    pub velocity: Vec3,
    /// These multiply the file's own.
    pub loudness: f32,
    pub pitch: f32,
}

impl Noise {
    pub const EVERYWHERE: Self = Self {
        source: None,
        position: None,
        velocity: Vec3::ZERO,
        loudness: 1.0,
        pitch: 1.0,
    };

    pub fn at(position: Vec3) -> Self {
        Self {
            position: Some(position),
            ..Self::EVERYWHERE
        }
    }

    pub fn of(source: Source, position: Vec3, velocity: Vec3) -> Self {
        Self {
            source: Some(source),
            velocity,
            ..Self::at(position)
        }
    }

    pub fn as_loud_as(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    pub fn pitched(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }
}

/// A sound's name, and how it is made.
pub type Sound = (Arc<str>, Noise);

pub(super) struct Sounds {
    names: BTreeSet<Arc<str>>,
    pub(super) heard: Vec<Sound>,
}

impl Sounds {
    pub(super) fn new(map: &Map) -> Self {
        Self {
            names: map.sounds().into_keys().map(Arc::from).collect(),
            heard: Vec::new(),
        }
    }

    /// One that nothing defines is silent.
    pub(super) fn play(&mut self, name: &str, noise: Noise) {
        let known = self
            .names
            .get(name)
            .or_else(|| self.names.get(name.to_lowercase().as_str()));
        self.heard
            .extend(known.map(|name| (Arc::clone(name), noise)));
    }
}
