//! A package that is a zip file. Nothing is ever unpacked onto the disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Result, ensure};
use bytes::Bytes;
use zip::ZipArchive;

use super::{MAX_FILES, key, read_within};

pub(super) struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// Each file's place in the zip, by key.
    index: BTreeMap<String, usize>,
}

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        ensure!(zip.len() <= MAX_FILES, "it has more than {MAX_FILES} files");
        let mut index = BTreeMap::new();
        for place in 0..zip.len() {
            let entry = zip.by_index_raw(place)?;
            let key = key(&entry.name()?)?;
            let is_clutter = key
                .split('/')
                .any(|part| part == "__macosx" || part.starts_with('.'));
            if entry.is_file() && !is_clutter {
                ensure!(
                    index.insert(key.clone(), place).is_none(),
                    "it has two files called {key:?}"
                );
            }
        }
        Ok(Self {
            zip,
            index: unwrapped(index),
        })
    }

    pub(super) fn paths(&self) -> Vec<String> {
        self.index.keys().cloned().collect()
    }

    pub(super) fn read(&mut self, key: &str, room: u64) -> Result<Option<Bytes>> {
        let Some(&place) = self.index.get(key) else {
            return Ok(None);
        };
        let entry = self.zip.by_index(place)?;
        let size = entry.size();
        read_within(entry, size, room).map(Some)
    }
}

/// Zipping a folder puts everything inside one more, which is taken off again.
fn unwrapped(index: BTreeMap<String, usize>) -> BTreeMap<String, usize> {
    let wrapper = index
        .keys()
        .next()
        .and_then(|first| Some(first[..=first.find('/')?].to_owned()));
    let inside = |wrapper: String| {
        index
            .iter()
            .map(|(key, &place)| Some((key.strip_prefix(&wrapper)?.to_owned(), place)))
            .collect()
    };
    wrapper.and_then(inside).unwrap_or(index)
}
