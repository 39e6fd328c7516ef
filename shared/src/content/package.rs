//! A map's or a mod's files, held in memory so that no name in them can reach anything else.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::parse_toml;
use crate::text::suggest;

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../maps");
static MODS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../mods");

const MAX_ENTRIES: usize = 10_000;
const MAX_BYTES: u64 = 512 << 20;

#[derive(Clone, Copy)]
pub enum PackageKind {
    Map,
    Mod,
}

impl PackageKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Mod => "mod",
        }
    }

    fn built_in(self) -> &'static Dir<'static> {
        match self {
            Self::Map => &MAPS,
            Self::Mod => &MODS,
        }
    }
}

/// One file of a package.
#[derive(Clone)]
pub struct File {
    /// What messages call it: the package, then the path inside it.
    pub label: String,
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    pub fn text(&self) -> Result<&str> {
        let text = str::from_utf8(&self.bytes)
            .with_context(|| format!("{} is not UTF-8 text; save it as UTF-8", self.label))?;
        Ok(text.trim_start_matches('\u{feff}'))
    }

    pub(super) fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        parse_toml(&self.label, self.text()?)
    }
}

#[derive(Clone)]
pub struct Package {
    label: String,
    pub(super) files: BTreeMap<String, File>,
}

impl Package {
    pub fn empty(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            files: BTreeMap::new(),
        }
    }

    /// The built-in package called `wanted`, or else the folder at that path.
    pub fn find(kind: PackageKind, wanted: &str) -> Result<Self> {
        let built_in = || {
            kind.built_in()
                .dirs()
                .filter_map(|dir| Some((dir.path().to_str()?, dir)))
        };
        if let Some((name, dir)) = built_in().find(|(name, _)| name.eq_ignore_ascii_case(wanted)) {
            return Self::embedded(name, dir);
        }
        let (noun, path) = (kind.noun(), Path::new(wanted));
        if !path.exists() {
            let advice = suggest(wanted, built_in().map(|(name, _)| name));
            bail!("there is no {noun} or folder called `{wanted}`; {advice}");
        }
        let manifest = format!("{noun}.toml");
        let is_manifest = |entry: fs::DirEntry| entry.file_name().eq_ignore_ascii_case(&manifest);
        ensure!(
            fs::read_dir(path).is_ok_and(|entries| entries.flatten().any(is_manifest)),
            "`{wanted}` is not a {noun}: give a folder with a {manifest} in it"
        );
        Self::folder(path).with_context(|| format!("cannot read the {noun} `{wanted}`"))
    }

    /// Adds a file. Two names that differ only in letter case are ambiguous, and refused.
    pub fn add(&mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Result<()> {
        let label = format!("{}/{path}", self.label.trim_end_matches('/'));
        let file = File {
            label: label.clone(),
            bytes: bytes.into(),
        };
        match self.files.insert(key(path), file) {
            Some(twin) => bail!("{label} and {} differ only in letter case", twin.label),
            None => Ok(()),
        }
    }

    pub(super) fn require(&self, path: &str) -> Result<&File> {
        self.files
            .get(&key(path))
            .with_context(|| format!("{} has no {path}", self.label))
    }

    fn embedded(name: &str, root: &'static Dir) -> Result<Self> {
        let mut package = Self::empty(name);
        let mut folders = vec![root];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().strip_prefix(root.path())?;
                package.add(&path.to_string_lossy(), file.contents())?;
            }
        }
        Ok(package)
    }

    /// Reads every plain file below `root`. Links could leave the package, so they are not followed.
    fn folder(root: &Path) -> Result<Self> {
        let mut package = Self::empty(root.to_string_lossy());
        let (mut entries, mut bytes) = (0, 0);
        let mut folders = vec![root.to_owned()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let (path, metadata) = (entry.path(), entry.metadata()?);
                entries += 1;
                ensure!(
                    entries <= MAX_ENTRIES,
                    "it has more than {MAX_ENTRIES} files"
                );
                if entry.file_name().as_encoded_bytes().starts_with(b".") {
                    continue;
                }
                if metadata.is_dir() {
                    folders.push(path);
                } else if metadata.is_file() {
                    bytes += metadata.len();
                    ensure!(
                        bytes <= MAX_BYTES,
                        "it is larger than {} MiB",
                        MAX_BYTES >> 20
                    );
                    let contents = fs::read(&path).with_context(|| path.display().to_string())?;
                    package.add(&path.strip_prefix(root)?.to_string_lossy(), contents)?;
                } else {
                    tracing::warn!("{} is not a plain file, so it is left out", path.display());
                }
            }
        }
        Ok(package)
    }
}

/// A path as it is looked up: the same on every system, in any letter case.
pub(super) fn key(path: &str) -> String {
    path.replace('\\', "/").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_found_in_any_case_and_with_either_slash() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Modes")).unwrap();
        fs::write(folder.path().join("MOD.TOML"), "").unwrap();
        fs::write(folder.path().join("Modes/Race.luau"), "go").unwrap();
        let package = Package::find(PackageKind::Mod, folder.path().to_str().unwrap()).unwrap();
        assert_eq!(
            package.require("modes\\race.LUAU").unwrap().text().unwrap(),
            "go"
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_link_does_not_bring_in_an_outside_file() {
        let folder = tempfile::tempdir().unwrap();
        let outside = tempfile::NamedTempFile::new().unwrap();
        fs::write(folder.path().join("mod.toml"), "").unwrap();
        std::os::unix::fs::symlink(outside.path(), folder.path().join("secret")).unwrap();
        let package = Package::find(PackageKind::Mod, folder.path().to_str().unwrap()).unwrap();
        assert!(package.require("secret").is_err());
    }
}
