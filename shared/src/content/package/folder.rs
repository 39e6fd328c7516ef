//! A package that is a folder on this machine.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use bytes::Bytes;

use super::{MAX_FILES, Watch, read_within};

pub(super) struct Folder {
    root: PathBuf,
    /// For each folder that has been looked in: the names there, by their lower case.
    names: HashMap<PathBuf, HashMap<String, Vec<OsString>>>,
}

impl Folder {
    pub(super) fn at(root: &Path) -> Self {
        Self {
            root: root.into(),
            names: HashMap::new(),
        }
    }

    /// Reads the file at the normalised `path`, matching each part of it in any letter case.
    pub(super) fn read(
        &mut self,
        path: &str,
        room: u64,
        watch: &mut Watch,
    ) -> Result<Option<Bytes>> {
        let mut place = self.root.clone();
        for part in path.split('/') {
            let Some(name) = self.find(&place, part)? else {
                // The folder changes when the missing file appears.
                watch.add(&place);
                return Ok(None);
            };
            place.push(name);
            ensure!(
                !place.is_symlink(),
                "it is behind a link, which could leave the package"
            );
        }
        watch.add(&place);
        let metadata = fs::metadata(&place)?;
        metadata
            .is_file()
            .then(|| read_within(fs::File::open(&place)?, metadata.len(), room))
            .transpose()
    }

    fn find(&mut self, folder: &Path, name: &str) -> Result<Option<&OsString>> {
        if !self.names.contains_key(folder) && folder.is_dir() {
            let names = self.names.entry(folder.into()).or_default();
            for name in fs::read_dir(folder)?
                .flatten()
                .map(|entry| entry.file_name())
            {
                names
                    .entry(name.to_string_lossy().to_lowercase())
                    .or_default()
                    .push(name);
            }
        }
        let alike = self
            .names
            .get(folder)
            .and_then(|names| names.get(&name.to_lowercase()));
        match alike.map_or(&[][..], Vec::as_slice) {
            [first, second, ..] => bail!(
                "{} and {} differ only in letter case; rename one",
                first.display(),
                second.display()
            ),
            alike => Ok(alike.first()),
        }
    }

    pub(super) fn list(&self, watch: &mut Watch) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        let mut folders = vec![self.root.clone()];
        let mut entries = 0;
        while let Some(folder) = folders.pop() {
            watch.add(&folder);
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                entries += 1;
                ensure!(entries <= MAX_FILES, "it has more than {MAX_FILES} files");
                if entry.file_name().as_encoded_bytes().starts_with(b".") {
                    continue;
                }
                if entry.file_type()?.is_dir() {
                    folders.push(entry.path());
                } else {
                    paths.push(
                        entry
                            .path()
                            .strip_prefix(&self.root)?
                            .to_string_lossy()
                            .into_owned(),
                    );
                }
            }
        }
        paths.sort();
        Ok(paths)
    }
}
