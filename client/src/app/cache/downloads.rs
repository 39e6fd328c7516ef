//! Downloaded files, each under its hash. One that is cut short is a download to resume.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use treadfall_shared::content::ListedFile;
use treadfall_shared::home::Home;

use super::Folder;
use crate::session::Shelf;

pub struct DownloadCache {
    folder: Folder,
    has_failed: bool,
}

impl DownloadCache {
    pub fn new(home: &Home) -> Self {
        Self::with_limit(home, 1 << 30)
    }

    pub fn with_limit(home: &Home, limit: u64) -> Self {
        // The folder's name carries the version of its layout.
        Self {
            folder: Folder {
                path: home.path("cache/files-1"),
                limit,
            },
            has_failed: false,
        }
    }

    fn attempt(&mut self, work: impl FnOnce(&Self) -> io::Result<()>) {
        if !self.has_failed
            && let Err(error) = work(self)
        {
            tracing::warn!(
                "cannot write in {}: {error}; this map will be downloaded again next time",
                self.folder.path.display()
            );
            self.has_failed = true;
        }
    }

    /// Every writer puts the same bytes in the same places, so two games can share a cache.
    fn try_write(&self, file: &ListedFile, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder.path.join(file.hash.to_string());
        let mut kept = File::options()
            .create(true)
            .write(true)
            .truncate(offset == 0)
            .open(path)?;
        kept.seek(SeekFrom::Start(offset as u64))?;
        kept.write_all(bytes)
    }
}

impl Shelf for DownloadCache {
    fn read(&mut self, file: &ListedFile) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Some(kept) = self.folder.open(&file.hash.to_string()) {
            // Whatever goes wrong here, the rest is downloaded and the hash is checked.
            _ = kept.take(file.size).read_to_end(&mut bytes);
        }
        bytes
    }

    fn expect(&mut self, bytes: u64) {
        self.attempt(|this| this.folder.make_room(bytes));
    }

    fn write(&mut self, file: &ListedFile, offset: usize, bytes: &[u8]) {
        self.attempt(|this| this.try_write(file, offset, bytes));
    }
}
