//! The map and the mods of a match, and where they are read from.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use treadfall_shared::content::{Definitions, Looks, Map, Mods, Source, Watch};
use treadfall_shared::sim::Setting;

use crate::Ground;

#[derive(Clone)]
pub struct Content {
    pub map: Arc<Map>,
    pub mods: Mods,
    pub definitions: Arc<Definitions>,
    fixed_ground: Arc<OnceLock<Ground>>,
}

impl Content {
    /// `read` gets the map, once there are definitions to read it by.
    pub fn new(mods: Mods, read: impl FnOnce(&Definitions) -> Result<Map>) -> Result<Self> {
        let definitions = Arc::new(Definitions::load(&mods)?);
        let looks = Looks::of(&mods, &definitions)?;
        Ok(Self {
            map: Arc::new(read(&definitions)?.dressed(looks)?),
            mods,
            definitions,
            fixed_ground: Arc::default(),
        })
    }

    /// As it is for two tanks.
    pub fn setting(&self, seed: u64) -> Setting {
        Setting::new(&self.map, &self.definitions, seed, 2)
    }

    /// Does the slow work that a match would otherwise begin with.
    pub fn warm_up(&self) {
        self.fixed_ground();
        self.map.warm_up();
    }

    /// `None` for generated terrain, which differs from one match to the next.
    pub fn fixed_ground(&self) -> Option<&Ground> {
        let build = || {
            std::thread::scope(|scope| {
                scope.spawn(|| self.map.warm_up());
                Ground::of(self.setting(0))
            })
        };
        self.map
            .terrain
            .is_none()
            .then(|| self.fixed_ground.get_or_init(build))
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.map
            .model
            .warnings
            .iter()
            .cloned()
            .chain(self.mods.clashes())
    }

    /// Players have no business knowing where the host keeps its files.
    pub(crate) fn without_paths(&self, error: &anyhow::Error) -> String {
        let folders = self
            .mods
            .layers
            .iter()
            .map(|layer| &layer.folder)
            .chain([&self.map.folder]);
        folders
            .filter(|folder| !folder.is_empty())
            .fold(format!("{error:#}"), |text, folder| {
                text.replace(folder, "")
            })
    }
}

#[derive(Clone)]
pub struct Origin {
    pub map: Source,
    /// Names or paths.
    pub mods: Vec<String>,
}

impl Origin {
    /// Adds the files that it looks at to `watch`, even if it fails.
    pub fn load(&self, watch: &mut Watch) -> Result<Content> {
        let mods = Mods::load(&self.mods, self.map.home.as_ref(), watch)?;
        Content::new(mods, |definitions| self.map.load(definitions, watch))
    }
}
