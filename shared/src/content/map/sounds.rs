//! A map's own sounds, over those of the mods.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::Map;
use super::manifest::Manifest;
use crate::content::{File, Package, sound};
use crate::text::{plain, suggest};

/// Only those that the manifest has a use for, so that no others are sent to clients.
pub(super) fn read(package: &Package, manifest: &Manifest) -> Result<BTreeMap<String, File>> {
    let of_surfaces = manifest.surfaces.values().map(|surface| &surface.sound);
    let mut sounds = BTreeMap::new();
    for name in of_surfaces
        .chain(manifest.effects.keys())
        .chain([&manifest.ambience])
    {
        for ending in sound::ENDINGS {
            let file = package.file(&format!("sounds/{name}.{ending}"))?;
            sounds.extend(file.map(|file| (name.to_lowercase(), file)));
        }
    }
    sound::check_all(sounds.values())?;
    Ok(sounds)
}

impl Map {
    /// By name.
    pub fn sounds(&self) -> BTreeMap<&str, &File> {
        let own = self.sounds.iter().map(|(name, file)| (name.as_str(), file));
        self.looks.sounds().chain(own).collect()
    }

    /// With an error that helps to find the right name.
    pub fn sound(&self, name: &str) -> Result<&File> {
        let sounds = self.sounds();
        let found = sounds.get(name.to_lowercase().as_str()).copied();
        found.with_context(|| {
            format!(
                "there is no sound `{}`; {}",
                plain(name, 60),
                suggest(name, sounds.into_keys())
            )
        })
    }
}
