//! A package that is a folder on this machine.

use std::fs::{self, DirEntry};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use bytes::Bytes;

use super::{MAX_FILES, Watch, read_within};

/// Reads the file at the normalised `path`, matching each part of it in any letter case.
pub(super) fn read(root: &Path, path: &str, room: u64, watch: &mut Watch) -> Result<Option<Bytes>> {
    let mut place = root.to_owned();
    for part in path.split('/') {
        let Some(entry) = find(&place, part)? else {
            // The folder changes when the missing file appears.
            watch.add(&place);
            return Ok(None);
        };
        ensure!(
            !entry.file_type()?.is_symlink(),
            "it is behind a link, which could leave the package"
        );
        place = entry.path();
    }
    watch.add(&place);
    let metadata = fs::metadata(&place)?;
    metadata
        .is_file()
        .then(|| read_within(fs::File::open(&place)?, metadata.len(), room))
        .transpose()
}

fn find(folder: &Path, name: &str) -> Result<Option<DirEntry>> {
    if !folder.is_dir() {
        return Ok(None);
    }
    let wanted = name.to_lowercase();
    let is_alike = |entry: &DirEntry| entry.file_name().to_string_lossy().to_lowercase() == wanted;
    let mut alike: Vec<_> = fs::read_dir(folder)?.flatten().filter(is_alike).collect();
    if let [first, second, ..] = &alike[..] {
        bail!(
            "{} and {} differ only in letter case; rename one",
            first.file_name().display(),
            second.file_name().display()
        );
    }
    Ok(alike.pop())
}

pub(super) fn list(root: &Path, watch: &mut Watch) -> Result<Vec<String>> {
    let (mut paths, mut folders, mut entries) = (Vec::new(), vec![root.to_owned()], 0);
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
                        .strip_prefix(root)?
                        .to_string_lossy()
                        .into_owned(),
                );
            }
        }
    }
    paths.sort();
    Ok(paths)
}
