//! Copies a map or a mod into the user's folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Package, PackageKind, kind};
use crate::content::{Definitions, Looks, Map, Mods, Watch};
use crate::disk;
use crate::home::Home;

impl Package {
    /// Checks the package at `path`, and copies what the game uses of it. Returns what it is, and its
    /// name, which gets a number rather than take the place of another.
    pub fn install(path: &Path, home: &Home) -> Result<(PackageKind, String)> {
        let install = || {
            let name = kind::name_of(path)
                .context("it is not a folder, a zip, or a .glb, .gltf or .obj file")?;
            let package = Self::open(path)?;
            let kind = package.read_for_use(path, home)?;
            let stem = name.trim_start_matches('.');
            let taken = kind.names(Some(home));
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            let mut names = [stem.to_owned()].into_iter().chain(numbered);
            let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
            package.copy_used(&kind.folder(home), &name)?;
            anyhow::Ok((kind, name))
        };
        install().with_context(|| format!("cannot install {}", path.display()))
    }

    fn read_for_use(&self, path: &Path, home: &Home) -> Result<PackageKind> {
        let wanted = path.to_string_lossy().into_owned();

        if !Self::is_mod(&wanted, None) {
            return Map::read(self, &Definitions::base()).map(|_| PackageKind::Map);
        }
        let mods = Mods::load(&[wanted], Some(home), &mut Watch::default())?;
        Looks::of(&mods, &Definitions::load(&mods)?)?;
        self.paths()?
            .iter()
            .try_for_each(|path| self.file(path).map(drop))?;
        Ok(PackageKind::Mod)
    }

    /// The copy has a hidden name until it is whole.
    fn copy_used(&self, folder: &Path, name: &str) -> Result<()> {
        fs::create_dir_all(folder)?;
        let copy = tempfile::tempdir_in(folder)?;
        for (key, file) in self.used.borrow().iter() {
            let path = copy.path().join(key);
            fs::create_dir_all(path.with_file_name(""))?;
            disk::replace(&path, &file.bytes)?;
        }
        Ok(fs::rename(copy.path(), folder.join(name))?)
    }
}
