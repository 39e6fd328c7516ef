//! The list of a map's files, which is what a server tells its clients about the map.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{MANIFEST, Map};
use crate::content::package::{MAX_BYTES, MAX_FILES, key};
use crate::content::{Definitions, FileHash, Package};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub files: Vec<ListedFile>,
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
        let (used, mut contents) = (package.used.borrow(), BTreeMap::new());
        let files = used.iter().map(|(path, file)| {
            let hash = FileHash::of(&file.bytes);
            contents.insert(hash, file.bytes.clone());
            ListedFile {
                path: path.clone(),
                hash,
                size: file.bytes.len() as u64,
            }
        });
        let bare_scene = scene
            .filter(|_| !used.contains_key(MANIFEST))
            .and_then(|path| key(path).ok());
        (
            Self {
                files: files.collect(),
                bare_scene,
            },
            contents,
        )
    }

    /// A listing that arrives over the network must pass this before anything is fetched.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.files.len() <= MAX_FILES,
            "the map has more than {MAX_FILES} files"
        );
        let size = self
            .files
            .iter()
            .fold(0_u64, |sum, file| sum.saturating_add(file.size));
        ensure!(
            size <= MAX_BYTES,
            "the map is larger than {} MiB",
            MAX_BYTES >> 20
        );
        self.files
            .iter()
            .map(|file| &file.path)
            .chain(&self.bare_scene)
            .try_for_each(|path| key(path).map(drop))
    }

    /// Loads the map from the listed files' `contents`.
    pub fn load(
        &self,
        contents: &BTreeMap<FileHash, Bytes>,
        definitions: &Definitions,
    ) -> Result<Map> {
        let files = self
            .files
            .iter()
            .map(|file| Some((file.path.as_str(), contents.get(&file.hash)?.clone())));
        let mut package = Package::in_memory(
            "the server's map",
            files
                .collect::<Option<Vec<_>>>()
                .context("a file is missing")?,
        )?;
        package.entry = self
            .bare_scene
            .as_deref()
            .map(|path| crate::text::plain(path, path.len()));
        Map::read(&package, definitions)
    }
}
