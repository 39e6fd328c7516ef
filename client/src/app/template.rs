//! Writes a small working map or mod to start from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use treadfall_shared::disk;

pub fn new_map(folder: &Path) -> Result<()> {
    let files: [(_, &[u8]); 2] = [
        ("map.toml", include_bytes!("../../assets/new-map/map.toml")),
        (
            "arena.glb",
            include_bytes!("../../assets/new-map/arena.glb"),
        ),
    ];
    fill(folder, &files).with_context(|| format!("cannot make a map in {}", folder.display()))
}

/// It gets one mode, which is named after its folder. Returns that name.
pub fn new_mod(folder: &Path) -> Result<String> {
    let write = || {
        let whole = std::path::absolute(folder)?;
        let name = whole
            .file_name()
            .and_then(|name| name.to_str())
            .context("it has no name")?;
        let manifest = format!("format = 1\nname = {}\n", serde_json::json!(name));
        let mode = format!("modes/{name}.luau");
        fill(
            folder,
            &[
                ("mod.toml", manifest.as_bytes()),
                (&mode, include_bytes!("../../assets/new-mod/mode.luau")),
                (
                    "game.d.luau",
                    include_bytes!("../../../mods/base/game.d.luau"),
                ),
            ],
        )
        .map(|()| name.to_owned())
    };
    write().with_context(|| format!("cannot make a mod in {}", folder.display()))
}

/// The folder must be new or empty.
fn fill(folder: &Path, files: &[(&str, &[u8])]) -> Result<()> {
    fs::create_dir_all(folder)?;
    ensure!(
        fs::read_dir(folder)?.next().is_none(),
        "it already has files in it"
    );
    for (path, bytes) in files.iter().map(|(name, bytes)| (folder.join(name), bytes)) {
        path.parent().map(fs::create_dir_all).transpose()?;
        disk::replace(&path, bytes)?;
    }
    Ok(())
}
