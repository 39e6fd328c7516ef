//! What is kept on the disk to save time, and can always be had again.

mod downloads;
mod light;

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

pub use downloads::DownloadCache;
pub use light::LightCache;

/// A folder of files that are named by hashes.
#[derive(Clone)]
struct Folder {
    path: PathBuf,
    /// In bytes. Past this, the files that were used longest ago are removed.
    limit: u64,
}

impl Folder {
    fn open(&self, name: &str) -> Option<File> {
        let file = File::open(self.path.join(name)).ok()?;
        // A file that cannot be marked as used is only removed sooner.
        _ = file.set_modified(SystemTime::now());
        Some(file)
    }

    fn make_room(&self, wanted: u64) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.path)?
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
