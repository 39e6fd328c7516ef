//! Paths inside a package, and what their endings say.

use anyhow::{Context, Result, ensure};

use crate::content::sound;
use crate::text::plain;

pub(super) const MAX_PATH_BYTES: usize = 1024;

/// `path` with forward slashes and no `.` or `..`, unless it leaves the package.
pub(super) fn normalise(path: &str) -> Result<String> {
    ensure!(
        path.len() <= MAX_PATH_BYTES,
        "a path is longer than {MAX_PATH_BYTES} bytes"
    );
    let leaves = || {
        format!(
            "the path `{}` leaves the package; keep that file beside the map",
            plain(path, 200)
        )
    };
    ensure!(!is_absolute(path), leaves());
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().with_context(leaves)?,
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

pub(super) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.contains(':')
}

/// A path as it is looked up: the same on every system, in any letter case.
pub(in crate::content) fn key(path: &str) -> Result<String> {
    Ok(normalise(path)?.to_lowercase())
}

pub(in crate::content) fn has_ending(path: &str, ending: &str) -> bool {
    path.to_lowercase().ends_with(ending)
}

pub(in crate::content) fn is_model(path: &str) -> bool {
    [".glb", ".gltf", ".obj"]
        .iter()
        .any(|ending| has_ending(path, ending))
}

pub(in crate::content) fn is_picture(path: &str) -> bool {
    [".png", ".jpg", ".jpeg", ".webp"]
        .iter()
        .any(|ending| has_ending(path, ending))
}

/// What a file stands for among the mods. A model, a picture or a sound replaces one in any other format.
pub(in crate::content) fn role(path: &str) -> (&str, bool) {
    let stem = path
        .rsplit_once('.')
        .filter(|_| is_model(path) || is_picture(path) || sound::name_of(path).is_some());
    (stem.map_or(path, |(stem, _)| stem), is_model(path))
}
