//! Notices when the files that a package was read from have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Each path, with its size and time as they were. Editors save by renaming as often as by writing,
/// and looking at the path catches both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watch(BTreeMap<PathBuf, Option<(u64, SystemTime)>>);

impl Watch {
    pub(super) fn of(path: &Path) -> Self {
        let mut watch = Self::default();
        watch.add(path);
        watch
    }

    pub(super) fn add(&mut self, path: &Path) {
        let stamp = || {
            path.metadata()
                .and_then(|file| Ok((file.len(), file.modified()?)))
                .ok()
        };
        self.0.entry(path.to_owned()).or_insert_with(stamp);
    }

    /// The same paths as they are now, which differs from this if any has changed.
    pub fn afresh(&self) -> Self {
        let mut now = Self::default();
        for path in self.0.keys() {
            now.add(path);
        }
        now
    }

    /// Takes in the paths of `other`, and its word on those that both have.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
