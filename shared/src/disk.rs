//! Writes files so that a kill or a full disk never leaves one half written.

use std::fs::File;
use std::io::{Result, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// Replaces a file in one step.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let create = |path: &Path| File::create_new(path);
    put(path, |folder| Builder::new().make_in(folder, create), bytes)
}

/// The same, for a file that its owner alone may read.
pub(crate) fn replace_private(path: &Path, bytes: &[u8]) -> Result<()> {
    put(path, |folder| NamedTempFile::new_in(folder), bytes)
}

/// Adds all of `bytes` to the end of a file, or none of them.
pub fn append(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(bytes)
        .inspect_err(|_| _ = file.set_len(length))
}

fn put(path: &Path, draft_in: impl Fn(&Path) -> Result<NamedTempFile>, bytes: &[u8]) -> Result<()> {
    // A link stays a link, and what it leads to is replaced.
    let path = path.canonicalize().unwrap_or(path.into());
    let mut draft = draft_in(&path.with_file_name("."))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
