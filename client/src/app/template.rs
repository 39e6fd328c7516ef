//! Writes a small working map to start from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const FILES: [(&str, &[u8]); 2] = [
    ("map.toml", include_bytes!("../../assets/new-map/map.toml")),
    (
        "arena.glb",
        include_bytes!("../../assets/new-map/arena.glb"),
    ),
];

/// Fills a folder that is new or empty.
pub fn new_map(folder: &Path) -> Result<()> {
    let write = || -> Result<()> {
        fs::create_dir_all(folder)?;
        ensure!(
            fs::read_dir(folder)?.next().is_none(),
            "it already has files in it"
        );
        FILES
            .iter()
            .try_for_each(|(name, bytes)| super::write_whole(&folder.join(name), bytes))
    };
    write().with_context(|| format!("cannot make a map in {}", folder.display()))
}
