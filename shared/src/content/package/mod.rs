//! A map's or a mod's files. Importers get bytes only from here, so no name in a file can reach
//! anything outside its package.

mod archive;
mod folder;
mod install;
mod kind;
mod watch;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use kind::PackageKind;
pub use watch::Watch;

use self::archive::Archive;
use super::parse_toml;
use crate::home::Home;
use crate::text::{plain, suggest};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../maps");
static MODS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../mods");

pub(super) const MAX_FILES: usize = 10_000;
pub(super) const MAX_BYTES: u64 = 512 << 20;
const MAX_PATH_BYTES: usize = 1024;

/// The BLAKE3 hash of a file's bytes, which is how it is known on the network and in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileHash([u8; 32]);

impl FileHash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }
}

impl fmt::Display for FileHash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

/// One file of a package.
#[derive(Clone)]
pub struct File {
    /// What messages call it: the package, then the path inside it.
    pub label: String,
    pub bytes: Bytes,
}

impl File {
    pub fn text(&self) -> Result<&str> {
        let text = str::from_utf8(&self.bytes)
            .with_context(|| format!("{} is not UTF-8 text; save it as UTF-8", self.label))?;
        Ok(text.trim_start_matches('\u{feff}'))
    }

    pub(super) fn is_built_in(&self) -> bool {
        let is_it = |file: &include_dir::File| std::ptr::eq(file.contents(), &*self.bytes);
        [&MAPS, &MODS]
            .iter()
            .any(|root| root.get_file(&self.label).is_some_and(is_it))
    }

    pub(super) fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        parse_toml(&self.label, self.text()?)
    }
}

enum Store {
    /// By key.
    Memory(BTreeMap<String, Bytes>),
    Folder(PathBuf),
    Zip(Box<RefCell<Archive>>),
}

/// Files are read when they are asked for, and the package remembers which were.
pub struct Package {
    /// What messages put in front of a file's path.
    pub(super) prefix: String,
    store: Store,
    /// The file that the user named, where that is a model or a manifest and not a whole package.
    pub(super) entry: Option<String>,
    pub(super) used: RefCell<BTreeMap<String, File>>,
    pub(super) watch: RefCell<Watch>,
}

impl Package {
    pub fn in_memory<'a>(
        name: &str,
        files: impl IntoIterator<Item = (&'a str, Bytes)>,
    ) -> Result<Self> {
        let files = files
            .into_iter()
            .map(|(path, bytes)| Ok((key(path)?, bytes)));
        Ok(Self::new(
            format!("{name}/"),
            Store::Memory(files.collect::<Result<_>>()?),
        ))
    }

    /// The package called `wanted`: a built-in one, or at that path, or in the user's folder.
    pub fn find(kind: PackageKind, wanted: &str, home: Option<&Home>) -> Result<Self> {
        if let Some((name, root)) = kind
            .built_in()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
        {
            return Self::in_memory(name, embedded_files(root));
        }
        let installed = kind.installed(home);
        let path = Some(PathBuf::from(wanted)).filter(|path| path.exists());
        let Some(path) = path.or(installed.get(&wanted.to_lowercase()).cloned()) else {
            let known = kind
                .built_in()
                .map(|(name, _)| name)
                .chain(installed.keys().map(String::as_str));
            bail!(
                "there is no {} or file called `{wanted}`; {}",
                kind.noun(),
                suggest(wanted, known)
            );
        };
        Self::open(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// A folder, a zip, or one file with whatever lies beside it.
    fn open(path: &Path) -> Result<Self> {
        let shown = path.to_string_lossy();
        let inside = format!("{}/", shown.trim_end_matches('/'));
        if path.is_dir() {
            return Ok(Self::new(inside, Store::Folder(path.into())));
        }
        ensure!(path.is_file(), "it is not a plain file");
        if has_ending(&shown, ".zip") {
            let watch = RefCell::new(Watch::of(path));
            return Ok(Self {
                watch,
                ..Self::new(inside, Store::Zip(Box::new(Archive::open(path)?.into())))
            });
        }
        // The user chose this path, so it may be a link.
        let real = path.canonicalize()?;
        let (folder, name) = real
            .parent()
            .zip(real.file_name())
            .context("it is not a file")?;
        let name = name.to_string_lossy().into_owned();
        let prefix = shown.strip_suffix(&name).unwrap_or_default().to_owned();
        Ok(Self {
            entry: Some(name),
            ..Self::new(prefix, Store::Folder(folder.into()))
        })
    }

    fn new(prefix: String, store: Store) -> Self {
        Self {
            prefix,
            store,
            entry: None,
            used: RefCell::default(),
            watch: RefCell::default(),
        }
    }

    /// The file at `path`, in any letter case and with either slash, if there is one.
    pub fn file(&self, path: &str) -> Result<Option<File>> {
        let (key, mut used) = (key(path)?, self.used.borrow_mut());
        if let Some(file) = used.get(&key) {
            return Ok(Some(file.clone()));
        }
        ensure!(
            used.len() < MAX_FILES,
            "{} uses more than {MAX_FILES} files",
            self.prefix
        );
        let room =
            MAX_BYTES.saturating_sub(used.values().map(|file| file.bytes.len() as u64).sum());
        let label = plain(&format!("{}{path}", self.prefix), MAX_PATH_BYTES);
        let bytes = match &self.store {
            Store::Memory(files) => Ok(files.get(&key).cloned()),
            Store::Folder(root) => {
                folder::read(root, &normalise(path)?, room, &mut self.watch.borrow_mut())
            }
            Store::Zip(archive) => archive.borrow_mut().read(&key, room),
        };
        let file = bytes
            .with_context(|| format!("cannot read {label}"))?
            .map(|bytes| File { label, bytes });
        used.extend(file.clone().map(|file| (key, file)));
        Ok(file)
    }

    pub fn require(&self, path: &str) -> Result<File> {
        self.file(path)?
            .with_context(|| format!("{}{} is missing", self.prefix, plain(path, MAX_PATH_BYTES)))
    }

    /// The path that `reference` means, when the file at `from` names it. Exporters often write where
    /// a texture was on the author's machine, and then a file of that name beside `from` will do.
    pub(super) fn resolve(&self, from: &str, reference: &str) -> Result<String> {
        let folder = from.rfind(['/', '\\']).map_or("", |slash| &from[..=slash]);
        let beside = format!(
            "{folder}{}",
            reference.rsplit(['/', '\\']).next().unwrap_or_default()
        );
        let meant = normalise(&if is_absolute(reference) {
            reference.into()
        } else {
            format!("{folder}{reference}")
        });
        let exists = |path: &str| self.file(path).is_ok_and(|file| file.is_some());
        match meant {
            Ok(path) if exists(&path) || !exists(&beside) => Ok(path),
            Err(error) if !exists(&beside) => Err(error),
            _ => Ok(beside),
        }
    }

    /// The path of every file, leaving out hidden ones.
    pub(super) fn paths(&self) -> Result<Vec<String>> {
        match &self.store {
            Store::Memory(files) => Ok(files.keys().cloned().collect()),
            Store::Folder(root) => folder::list(root, &mut self.watch.borrow_mut())
                .with_context(|| format!("cannot read {}", self.prefix)),
            Store::Zip(archive) => Ok(archive.borrow().paths()),
        }
    }

    /// Whether `wanted` is a mod, and not a map.
    pub fn is_mod(wanted: &str, home: Option<&Home>) -> bool {
        let package = Self::find(PackageKind::Map, wanted, home)
            .or_else(|_| Self::find(PackageKind::Mod, wanted, home));
        package.is_ok_and(|package| {
            package.entry.is_none() && !matches!(package.file(super::mods::MANIFEST), Ok(None))
        })
    }

    /// A file of a built-in map or mod, which nobody needs to download.
    pub fn built_in_file(hash: FileHash) -> Option<Bytes> {
        static FILES: LazyLock<BTreeMap<FileHash, Bytes>> = LazyLock::new(|| {
            let files = [&MAPS, &MODS].into_iter().flat_map(embedded_files);
            files
                .map(|(_, bytes)| (FileHash::of(&bytes), bytes))
                .collect()
        });
        FILES.get(&hash).cloned()
    }
}

fn embedded_files(root: &'static Dir) -> Vec<(&'static str, Bytes)> {
    let (mut files, mut folders) = (Vec::new(), vec![root]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().filter_map(|file| {
            Some((
                file.path().strip_prefix(root.path()).ok()?.to_str()?,
                Bytes::from_static(file.contents()),
            ))
        }));
    }
    files
}

/// `path` with forward slashes and no `.` or `..`, unless it leaves the package.
fn normalise(path: &str) -> Result<String> {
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

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.contains(':')
}

/// A path as it is looked up: the same on every system, in any letter case.
pub(super) fn key(path: &str) -> Result<String> {
    Ok(normalise(path)?.to_lowercase())
}

pub(super) fn has_ending(path: &str, ending: &str) -> bool {
    path.to_lowercase().ends_with(ending)
}

pub(super) fn is_model(path: &str) -> bool {
    [".glb", ".gltf", ".obj"]
        .iter()
        .any(|ending| has_ending(path, ending))
}

/// Reads all of a file whose size is only a claim, if it fits in `room`.
fn read_within(source: impl std::io::Read, claimed: u64, room: u64) -> Result<Bytes> {
    ensure!(
        claimed <= room,
        "it takes the package past its limit of {} MiB",
        MAX_BYTES >> 20
    );
    let mut bytes = Vec::with_capacity(claimed as usize);
    std::io::Read::read_to_end(&mut source.take(claimed + 1), &mut bytes)?;
    ensure!(bytes.len() as u64 <= claimed, "it is larger than it says");
    Ok(bytes.into())
}

pub(super) fn is_picture(path: &str) -> bool {
    [".png", ".jpg", ".jpeg", ".webp"]
        .iter()
        .any(|ending| has_ending(path, ending))
}

/// What a file stands for among the mods. A model, a picture or a sound replaces one in any other format.
pub(super) fn role(path: &str) -> (&str, bool) {
    let stem = path
        .rsplit_once('.')
        .filter(|_| is_model(path) || is_picture(path) || super::sound::name_of(path).is_some());
    (stem.map_or(path, |(stem, _)| stem), is_model(path))
}
