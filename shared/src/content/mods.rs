//! The stack of mods in play: `base` first, and each other after those that it requires.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::manifest::{check_format, first_format};
use super::package::{File, Package, PackageKind, Watch, key, role};
use crate::home::Home;
use crate::text::{plain, suggest};

pub(super) const MANIFEST: &str = "mod.toml";
const MAX_MODS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(default = "first_format")]
    format: u32,
    name: String,
    #[serde(default)]
    requires: Vec<String>,
    #[serde(default)]
    conflicts: Vec<String>,
}

/// One mod in the stack.
#[derive(Clone)]
pub struct Layer {
    pub name: String,
    /// What messages put in front of the paths of its files.
    pub folder: String,
    requires: Vec<String>,
    conflicts: Vec<String>,
    pub files: BTreeMap<String, File>,
}

impl Layer {
    fn read(package: &Package) -> Result<Self> {
        let file = package
            .file(MANIFEST)?
            .with_context(|| format!("{} is not a mod: it has no {MANIFEST}", package.prefix))?;
        let Manifest {
            format,
            name,
            requires,
            conflicts,
        } = file.toml()?;
        check_format(format).with_context(|| file.label.clone())?;
        ensure!(!name.trim().is_empty(), "{}: `name` is empty", file.label);
        let mut files = BTreeMap::new();
        for path in package.paths()? {
            files.extend(key(&path).ok().zip(package.file(&path)?));
        }
        Ok(Self {
            name: plain(&name, 60),
            folder: package.prefix.clone(),
            requires,
            conflicts,
            files,
        })
    }

    /// Whether it has the file at `path`, or one that stands for it.
    pub fn has(&self, path: &str) -> bool {
        let (stem, _) = role(path);
        let mut alike = self
            .files
            .range(stem.to_owned()..)
            .take_while(|(own, _)| own.starts_with(stem));
        alike.any(|(own, _)| role(own) == role(path))
    }

    /// By its manifest's name, or by that of its folder or zip.
    fn is_called(&self, name: &str) -> bool {
        let stem = Path::new(&self.folder).file_stem().unwrap_or_default();
        self.name.to_lowercase() == name.to_lowercase() || stem.eq_ignore_ascii_case(name)
    }
}

#[derive(Clone, Default)]
pub struct Mods {
    pub layers: Vec<Layer>,
}

impl Mods {
    pub fn base() -> Self {
        Self::load(&[], None, &mut Watch::default()).expect("the built-in mod is sound")
    }

    /// `base`, then each of the mods `wanted`, by name or path. The files that this looks at are added to
    /// `watch`, even if it fails.
    pub fn load(wanted: &[String], home: Option<&Home>, watch: &mut Watch) -> Result<Self> {
        let mut read = |wanted: &str| {
            let package = Package::find(PackageKind::Mod, wanted, home)?;
            let layer = Layer::read(&package);
            watch.extend(package.watch.take());
            layer
        };
        let names = ["base"]
            .into_iter()
            .chain(wanted.iter().map(String::as_str));
        let named = names.map(&mut read).collect::<Result<Vec<_>>>()?;
        let mut mods = Self::default();
        for layer in &named {
            mods.stack_with_needs(layer.clone(), &named, &mut read, &mut Vec::new())?;
        }
        Ok(mods)
    }

    pub fn stack(&mut self, package: &Package) -> Result<()> {
        self.push(Layer::read(package)?)
    }

    /// What a mod requires is one of the `named` mods, or lies beside it, or is installed.
    fn stack_with_needs(
        &mut self,
        layer: Layer,
        named: &[Layer],
        read: &mut impl FnMut(&str) -> Result<Layer>,
        waiting: &mut Vec<String>,
    ) -> Result<()> {
        if self
            .layers
            .iter()
            .any(|stacked| stacked.folder == layer.folder)
        {
            return Ok(());
        }
        if waiting.contains(&layer.name) || waiting.len() > MAX_MODS {
            bail!(
                "these mods require each other in a circle: {}",
                waiting.join(", ")
            );
        }
        waiting.push(layer.name.clone());
        for need in &layer.requires {
            let blame = || format!("the mod `{}` requires `{}`", layer.name, plain(need, 60));
            ensure!(
                !need.contains(['/', '\\']) && !need.starts_with('.'),
                "{}, which is a path and not a name",
                blame()
            );
            let beside = Path::new(&layer.folder).with_file_name(need);
            let place = beside.to_str().filter(|_| beside.exists()).unwrap_or(need);
            let known = self
                .layers
                .iter()
                .chain(named)
                .find(|other| other.is_called(need));
            let needed = known
                .cloned()
                .map_or_else(|| read(place), Ok)
                .with_context(blame)?;
            self.stack_with_needs(needed, named, read, waiting)?;
        }
        waiting.pop();
        self.push(layer)
    }

    fn push(&mut self, layer: Layer) -> Result<()> {
        ensure!(
            self.layers.len() < MAX_MODS,
            "there are more than {MAX_MODS} mods"
        );
        let rejects = |a: &Layer, b: &Layer| a.conflicts.iter().any(|name| b.is_called(name));
        if let Some(other) = self
            .layers
            .iter()
            .find(|other| rejects(other, &layer) || rejects(&layer, other))
        {
            bail!(
                "the mods `{}` and `{}` conflict; leave one out",
                other.name,
                layer.name
            );
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Names each file that two mods both have, where the upper does not require the lower.
    pub fn clashes(&self) -> Vec<String> {
        let mut clashes = Vec::new();
        for (index, upper) in self.layers.iter().enumerate() {
            let is_stranger =
                |lower: &&Layer| !upper.requires.iter().any(|name| lower.is_called(name));
            for lower in self.layers[..index].iter().skip(1).filter(is_stranger) {
                let both = upper
                    .files
                    .keys()
                    .filter(|path| path.contains('/') && lower.has(path));
                clashes.extend(both.take(20).map(|path| {
                    format!(
                        "`{}` and `{}` both have {}, and `{1}` is on top",
                        lower.name,
                        upper.name,
                        plain(path, 200)
                    )
                }));
            }
        }
        clashes
    }

    /// The uppermost mod's.
    pub fn file(&self, path: &str) -> Option<&File> {
        self.versions(path).next_back()
    }

    /// From the lowest mod up.
    pub(super) fn versions(&self, path: &str) -> impl DoubleEndedIterator<Item = &File> + use<'_> {
        let key = key(path).unwrap_or_default();
        self.layers
            .iter()
            .filter_map(move |layer| layer.files.get(&key))
    }

    /// The script of the mode called `name`.
    pub fn mode(&self, name: &str) -> Result<&File> {
        self.file(&format!("modes/{name}.luau")).with_context(|| {
            format!(
                "there is no mode called `{name}`; {}",
                suggest(name, self.names("modes/", ".luau"))
            )
        })
    }

    /// Each NAME for which there is a file `FOLDER NAME ENDING`, in order.
    pub fn names(
        &self,
        folder: &str,
        ending: &str,
    ) -> impl Iterator<Item = &str> + Clone + use<'_> {
        let paths = self.layers.iter().flat_map(|layer| layer.files.keys());
        let mut names: Vec<_> = paths
            .filter_map(|path| path.strip_prefix(folder)?.strip_suffix(ending))
            .collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter()
    }

    pub fn has_same_scripts(&self, other: &Self) -> bool {
        let scripts = |mods: &Self| {
            let script = |name: &str| {
                (
                    name.to_owned(),
                    mods.file(&format!("{name}.luau"))
                        .map(|file| file.bytes.clone()),
                )
            };
            mods.names("", ".luau").map(script).collect::<Vec<_>>()
        };
        scripts(self) == scripts(other)
    }
}
