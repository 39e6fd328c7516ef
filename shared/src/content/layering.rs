//! Reads one definition from the stack of mods. A file need hold only the keys that it changes: the rest
//! come from the same file lower down, or from the one that it says it is `like`.

use anyhow::{Context, Result, anyhow, ensure};
use toml::{Table, Value};

use super::kinds::Definition;
use super::typed::reword;
use super::{File, Mods, parse_toml};

const MAX_LIKENESSES: usize = 8;

pub(super) fn read<T: Definition>(mods: &Mods, name: &str) -> Result<T> {
    gather(mods, name, 0).map(|(_, definition)| definition)
}

/// A definition is checked before any that is like it, so that the blame falls on the right file.
fn gather<T: Definition>(mods: &Mods, name: &str, depth: usize) -> Result<(Table, T)> {
    let path = |name: &str| format!("{}{name}.toml", T::FOLDER);
    let mut whole = Table::new();
    let mut changes = Vec::new();
    // From the top down, as far as the first that is like another: nothing under that counts.
    for file in mods.versions(&path(name)).rev() {
        let mut own: Table = parse_toml(&file.label, file.text()?)?;
        let like = own.remove("like");
        changes.push(own);
        let Some(like) = like else { continue };
        let like = like
            .as_str()
            .filter(|like| mods.file(&path(like)).is_some());
        let like = like.with_context(|| {
            format!(
                "{}: `like` must name another file in {}",
                file.label,
                T::FOLDER
            )
        })?;
        ensure!(
            depth < MAX_LIKENESSES,
            "{}: `like` goes round in a circle, or through more than {MAX_LIKENESSES} files",
            file.label
        );
        whole = gather::<T>(mods, like, depth + 1)?.0;
        break;
    }
    for own in changes.into_iter().rev() {
        overlay(&mut whole, own);
    }
    let top = mods.file(&path(name)).context("the file is listed")?;
    let definition: T = whole
        .clone()
        .try_into()
        .map_err(|error| blame::<T>(top, &error))?;
    definition.check().with_context(|| top.label.clone())?;
    Ok((whole, definition))
}

/// Read alone, the file that is likely at fault gives the line too.
fn blame<T: Definition>(top: &File, error: &toml::de::Error) -> anyhow::Error {
    let is_its_own = |alone: &anyhow::Error| {
        ["missing key", "`like`"]
            .iter()
            .all(|words| !alone.to_string().contains(words))
    };
    top.toml::<T>()
        .err()
        .filter(is_its_own)
        .unwrap_or_else(|| anyhow!("{}: {}", top.label, reword(error.message())))
}

fn overlay(lower: &mut Table, upper: Table) {
    for (key, value) in upper {
        match (lower.get_mut(&key), value) {
            (Some(Value::Table(lower)), Value::Table(upper)) => overlay(lower, upper),
            (_, value) => _ = lower.insert(key, value),
        }
    }
}
