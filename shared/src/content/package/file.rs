//! One file of a package, and the hash that it is known by.

use std::fmt;

use anyhow::{Context, Result};
use bytes::Bytes;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{MAPS, MODS};
use crate::content::parse_toml;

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

    pub(in crate::content) fn is_built_in(&self) -> bool {
        let is_it = |file: &include_dir::File| std::ptr::eq(file.contents(), &*self.bytes);
        [&MAPS, &MODS]
            .iter()
            .any(|root| root.get_file(&self.label).is_some_and(is_it))
    }

    pub(in crate::content) fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        parse_toml(&self.label, self.text()?)
    }
}
