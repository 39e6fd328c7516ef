//! Maps and mods by name: those that are built in, and those in the user's folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::{MAPS, MODS, has_ending, is_model};
use crate::home::Home;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackageKind {
    Map,
    Mod,
}

impl PackageKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Mod => "mod",
        }
    }

    /// Every one that can be found by name, the built-in ones first.
    pub fn names(self, home: Option<&Home>) -> Vec<String> {
        let mut names: Vec<_> = self.built_in().map(|(name, _)| name.to_owned()).collect();
        let mut installed = self.installed(home);
        installed.retain(|name, _| !names.contains(name));
        names.extend(installed.into_keys());
        names
    }

    pub(super) fn built_in(self) -> impl Iterator<Item = (&'static str, &'static Dir<'static>)> {
        let root = match self {
            Self::Map => &MAPS,
            Self::Mod => &MODS,
        };
        root.dirs()
            .filter_map(|dir| Some((dir.path().to_str()?, dir)))
    }

    pub(super) fn folder(self, home: &Home) -> PathBuf {
        home.path(&format!("{}s", self.noun()))
    }

    /// What the user has put in their `maps` or `mods` folder, by name.
    pub(super) fn installed(self, home: Option<&Home>) -> BTreeMap<String, PathBuf> {
        let folder = home.map(|home| self.folder(home));
        let entries = folder
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten();
        let named = entries.filter_map(|entry| Some((name_of(&entry.path())?, entry.path())));
        let mut sorted: Vec<_> = named.filter(|(name, _)| !name.starts_with('.')).collect();
        sorted.sort();
        sorted.into_iter().rev().collect()
    }
}

/// What a package at `path` is found by, if it could be one.
pub(super) fn name_of(path: &Path) -> Option<String> {
    let shown = path.to_string_lossy();
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
            .filter(|_| is_model(&shown) || has_ending(&shown, ".zip"))
    };
    Some(name?.to_string_lossy().to_lowercase())
}
