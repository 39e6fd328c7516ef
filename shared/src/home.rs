//! The folder that holds a user's own files, and how they are read and written.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::content::{parse_toml, parse_versioned_toml};
use crate::disk;

/// The version of the files kept here.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    body: T,
}

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `TREADFALL_HOME`, or the platform's usual data folder.
    pub fn locate() -> Result<Self> {
        let chosen = std::env::var_os("TREADFALL_HOME").filter(|path| !path.is_empty());
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "treadfall")?
                    .data_dir()
                    .into(),
            )
        };
        let folder = chosen.or_else(usual);
        folder
            .map(Self::at)
            .context("this account has no home folder; set TREADFALL_HOME")
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The TOML file `name`, or `None` if it has never been saved.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        read(&self.path(name))
    }

    /// Replaces the file `name` in one step with what `change` makes of it, while other programs wait their turn.
    /// One that cannot be read is somebody's work, and is left as it is.
    pub fn update<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        change: impl FnOnce(Option<T>) -> Result<T>,
    ) -> Result<T> {
        let path = self.path(name);
        let blame = || format!("cannot write {}", path.display());
        let _turn = self.lock().with_context(blame)?;
        let body = change(self.load(name)?)?;
        let text = toml::to_string(&Versioned {
            format: FORMAT,
            body: &body,
        })?;
        disk::replace_private(&path, text.as_bytes()).with_context(blame)?;
        Ok(body)
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let file = File::create(self.path(".lock"))?;
        file.lock().map(|()| file)
    }
}

/// A TOML file that has a format, or `None` if it is not there.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let label = path.display().to_string();
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            bail!("{label} is not UTF-8 text; save it as UTF-8")
        }
        result => result.with_context(|| format!("cannot read {label}"))?,
    };
    let format = parse_toml::<Version>(&label, &text)?.format.unwrap_or(1);
    ensure!(
        format == FORMAT,
        "{label} has format {format}; update Treadfall to read it"
    );
    parse_versioned_toml(&label, &text).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note {
        text: String,
    }

    #[test]
    fn a_saved_file_comes_back_and_a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        let note = Note {
            text: "kept".into(),
        };
        assert_eq!(home.load::<Note>("note.toml").unwrap(), None);
        let note = home.update("note.toml", |_| Ok(note)).unwrap();
        assert_eq!(home.load("note.toml").unwrap(), Some(note));

        fs::write(home.path("note.toml"), "format = 2\nwords = []").unwrap();
        let error = home.load::<Note>("note.toml").unwrap_err().to_string();
        assert!(error.contains("format 2"), "{error}");
    }
}
