//! Downloaded files on the disk, each under its hash. One that is cut short is a download to resume.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use treadfall_shared::content::ListedFile;
use treadfall_shared::home::Home;

use crate::session::Shelf;

/// The folder's name carries the version of its layout.
const FOLDER: &str = "cache/files-1";
const USUAL_LIMIT: u64 = 1 << 30;

pub struct Cache {
    folder: PathBuf,
    /// In bytes. Past this, the files that were used longest ago are removed.
    pub limit: u64,
    has_failed: bool,
}

impl Cache {
    pub fn new(home: &Home) -> Self {
        Self {
            folder: home.path(FOLDER),
            limit: USUAL_LIMIT,
            has_failed: false,
        }
    }

    fn path(&self, file: &ListedFile) -> PathBuf {
        self.folder.join(file.hash.to_string())
    }

    /// Every writer puts the same bytes in the same places, so two games can share a cache.
    fn try_write(&self, file: &ListedFile, offset: usize, bytes: &[u8]) -> io::Result<()> {
        if offset == 0 {
            fs::create_dir_all(&self.folder)?;
            self.make_room(file.size)?;
        }
        let mut kept = File::options()
            .create(true)
            .write(true)
            .truncate(offset == 0)
            .open(self.path(file))?;
        kept.seek(SeekFrom::Start(offset as u64))?;
        kept.write_all(bytes)
    }

    fn make_room(&self, wanted: u64) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?
            .flatten()
            .filter_map(describe)
            .collect();
        files.sort();
        let mut total = wanted + files.iter().map(|file| file.1).sum::<u64>();
        for (_, size, path) in files {
            if total > self.limit && fs::remove_file(path).is_ok() {
                total -= size;
            }
        }
        Ok(())
    }
}

impl Shelf for Cache {
    fn read(&mut self, file: &ListedFile) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Ok(kept) = File::open(self.path(file)) {
            // Whatever goes wrong here, the rest is downloaded and the hash is checked.
            _ = (
                kept.set_modified(SystemTime::now()),
                kept.take(file.size).read_to_end(&mut bytes),
            );
        }
        bytes
    }

    fn write(&mut self, file: &ListedFile, offset: usize, bytes: &[u8]) {
        if !self.has_failed
            && let Err(error) = self.try_write(file, offset, bytes)
        {
            tracing::warn!(
                "cannot write in {}: {error}; this map will be downloaded again next time",
                self.folder.display()
            );
            self.has_failed = true;
        }
    }
}
