//! The stack of mods in play: `base` first, and a later mod's file replaces an earlier one's.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Model;
use super::manifest::{check_format, first_format};
use super::package::{File, Package, PackageKind, key};
use crate::home::Home;
use crate::text::suggest;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(default = "first_format")]
    format: u32,
    name: String,
}

#[derive(Clone)]
pub struct Mods {
    files: BTreeMap<String, File>,
}

impl Mods {
    pub fn base() -> Self {
        Self::load(&[], None).expect("the built-in mod is sound")
    }

    /// `base`, then each of the mods `wanted`, by name or path.
    pub fn load(wanted: &[String], home: Option<&Home>) -> Result<Self> {
        let mut mods = Self {
            files: BTreeMap::new(),
        };
        for name in ["base"]
            .into_iter()
            .chain(wanted.iter().map(String::as_str))
        {
            mods.stack(&Package::find(PackageKind::Mod, name, home)?)?;
        }
        Ok(mods)
    }

    pub fn stack(&mut self, package: &Package) -> Result<()> {
        let file = package
            .file("mod.toml")?
            .with_context(|| format!("{} is not a mod: it has no mod.toml", package.prefix))?;
        let manifest: Manifest = file.toml()?;
        check_format(manifest.format).with_context(|| file.label.clone())?;
        ensure!(
            !manifest.name.trim().is_empty(),
            "{}: `name` is empty",
            file.label
        );
        for path in package.paths()? {
            self.files.extend(key(&path).ok().zip(package.file(&path)?));
        }
        Ok(())
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.get(&key(path).ok()?)
    }

    pub fn model(&self, path: &str) -> Result<Model> {
        let files = self
            .files
            .iter()
            .map(|(path, file)| (path.as_str(), file.bytes.clone()));
        Model::read(&Package::in_memory("mods", files)?, path)
    }

    /// The script of the mode called `name`.
    pub fn mode(&self, name: &str) -> Result<&File> {
        self.file(&format!("modes/{name}.luau")).with_context(|| {
            let known = self.named("modes/", ".luau").map(|(name, _)| name);
            format!("there is no mode called `{name}`; {}", suggest(name, known))
        })
    }

    /// Each file `FOLDER NAME ENDING` with its name, in the order of the names.
    pub(super) fn named(&self, folder: &str, ending: &str) -> impl Iterator<Item = (&str, &File)> {
        self.files.iter().filter_map(move |(path, file)| {
            Some((path.strip_prefix(folder)?.strip_suffix(ending)?, file))
        })
    }
}
