//! A map's or a mod's files. Importers get bytes only from here, so no name in a file can reach
//! anything outside its package.

mod archive;
mod file;
mod folder;
mod install;
mod kind;
mod paths;
mod watch;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use include_dir::{Dir, include_dir};

pub use file::{File, FileHash};
pub use kind::PackageKind;
pub(super) use paths::{has_ending, is_model, is_picture, key, role};
pub use watch::Watch;

use self::archive::Archive;
use self::folder::Folder;
use self::paths::{MAX_PATH_BYTES, is_absolute, normalise};
use crate::home::Home;
use crate::text::{plain, suggest};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../maps");
static MODS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../mods");

pub(super) const MAX_FILES: usize = 10_000;
pub(super) const MAX_BYTES: u64 = 512 << 20;

enum Store {
    /// By key.
    Memory(BTreeMap<String, Bytes>),
    Folder(RefCell<Folder>),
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
    /// The bytes that more files may still take.
    room: Cell<u64>,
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
            return Ok(Self::new(inside, Store::Folder(Folder::at(path).into())));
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
            ..Self::new(prefix, Store::Folder(Folder::at(folder).into()))
        })
    }

    fn new(prefix: String, store: Store) -> Self {
        Self {
            prefix,
            store,
            entry: None,
            used: RefCell::default(),
            room: MAX_BYTES.into(),
            watch: RefCell::default(),
        }
    }

    /// The file at `path`, in any letter case and with either slash, if there is one.
    pub fn file(&self, path: &str) -> Result<Option<File>> {
        let key = key(path)?;
        let mut used = self.used.borrow_mut();
        if let Some(file) = used.get(&key) {
            return Ok(Some(file.clone()));
        }
        ensure!(
            used.len() < MAX_FILES,
            "{} uses more than {MAX_FILES} files",
            self.prefix
        );
        let room = self.room.get();
        let label = plain(&format!("{}{path}", self.prefix), MAX_PATH_BYTES);
        let bytes = match &self.store {
            Store::Memory(files) => Ok(files.get(&key).cloned()),
            Store::Folder(folder) => {
                folder
                    .borrow_mut()
                    .read(&normalise(path)?, room, &mut self.watch.borrow_mut())
            }
            Store::Zip(archive) => archive.borrow_mut().read(&key, room),
        };
        let file = bytes
            .with_context(|| format!("cannot read {label}"))?
            .map(|bytes| File { label, bytes });
        if let Some(file) = &file {
            self.room.set(room.saturating_sub(file.bytes.len() as u64));
            used.insert(key, file.clone());
        }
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
            Store::Folder(folder) => folder
                .borrow()
                .list(&mut self.watch.borrow_mut())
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
