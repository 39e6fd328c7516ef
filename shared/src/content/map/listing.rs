//! The list of a map's files, which is what a server tells its clients about the map.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{MANIFEST, Map};
use crate::content::package::{MAX_BYTES, MAX_FILES, key};
use crate::content::{Definitions, File, FileHash, Looks, Package};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub files: Vec<ListedFile>,
    /// The mods' models, textures and materials.
    pub mod_files: Vec<ListedFile>,
    /// The model, for a map with no manifest.
    bare_scene: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedFile {
    /// Within the package. It says nothing of where that is on the server.
    pub path: String,
    pub hash: FileHash,
    pub size: u64,
}

impl Listing {
    /// The files that have been read from `package`, and their contents.
    pub(super) fn of(package: &Package, scene: Option<&str>) -> (Self, BTreeMap<FileHash, Bytes>) {
        let used = package.used.borrow();
        let mut contents = BTreeMap::new();
        let bare_scene = scene
            .filter(|_| !used.contains_key(MANIFEST))
            .and_then(|path| key(path).ok());
        (
            Self {
                files: list(&used, &mut contents),
                mod_files: Vec::new(),
                bare_scene,
            },
            contents,
        )
    }

    pub fn all(&self) -> impl Iterator<Item = &ListedFile> {
        self.files.iter().chain(&self.mod_files)
    }

    /// A listing that arrives over the network must pass this before anything is fetched.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.all().count() <= MAX_FILES,
            "the map and its mods have more than {MAX_FILES} files"
        );
        let size = self
            .all()
            .fold(0_u64, |sum, file| sum.saturating_add(file.size));
        ensure!(
            size <= MAX_BYTES,
            "the map and its mods are larger than {} MiB",
            MAX_BYTES >> 20
        );
        self.all()
            .map(|file| &file.path)
            .chain(&self.bare_scene)
            .try_for_each(|path| key(path).map(drop))
    }

    /// Loads the map from the listed files' `contents`, with a player's `own` looks over the mods'.
    pub fn load<'a>(
        &'a self,
        contents: &BTreeMap<FileHash, Bytes>,
        definitions: &Definitions,
        own: &Looks,
    ) -> Result<Map> {
        let fetch = |files: &'a [ListedFile]| {
            let found = files
                .iter()
                .map(|file| Some((file.path.as_str(), contents.get(&file.hash)?.clone())));
            found
                .collect::<Option<Vec<_>>>()
                .context("a file is missing")
        };
        let mut package = Package::in_memory("the server's map", fetch(&self.files)?)?;
        package.entry = self
            .bare_scene
            .as_deref()
            .map(|path| crate::text::plain(path, path.len()));
        let map = Map::read(&package, definitions)?
            .dressed(Looks::received(fetch(&self.mod_files)?, own)?)?;
        Ok(Map {
            listing: self.clone(),
            ..map
        })
    }
}

/// Lists `files`, and adds them to `contents`.
pub(super) fn list(
    files: &BTreeMap<String, File>,
    contents: &mut BTreeMap<FileHash, Bytes>,
) -> Vec<ListedFile> {
    let listed = files.iter().map(|(path, file)| {
        let hash = FileHash::of(&file.bytes);
        contents.insert(hash, file.bytes.clone());
        ListedFile {
            path: path.clone(),
            hash,
            size: file.bytes.len() as u64,
        }
    });
    listed.collect()
}
