//! Reads TOML into typed values, with errors that give the file, the line and the likely fix.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use crate::text::suggest;

/// The version of `map.toml`, `mod.toml` and the files beside them.
const FORMAT: u32 = 1;

pub(crate) fn parse_toml<T: DeserializeOwned>(label: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| explain(label, text, &error))
}

/// The same for a file that has a `format` key besides those of `T`.
pub(crate) fn parse_versioned_toml<T: DeserializeOwned>(label: &str, text: &str) -> Result<T> {
    let read = || {
        let mut table = toml::de::DeTable::parse(text)?;
        table.get_mut().remove("format");
        T::deserialize(toml::Deserializer::from(table))
    };
    read().map_err(|error| explain(label, text, &error))
}

fn explain(label: &str, text: &str, error: &toml::de::Error) -> anyhow::Error {
    let start = error.span().map_or(0, |span| span.start);
    let line = 1 + text
        .bytes()
        .take(start)
        .filter(|&byte| byte == b'\n')
        .count();
    anyhow!("{label}, line {line}: {}", reword(error.message()))
}

/// Serde lists every field after an unknown one; the nearest is more help.
pub(super) fn reword(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(key) if message.starts_with("unknown field") => {
            format!("unknown key `{key}`; {}", suggest(key, quoted))
        }
        _ => message.replace("missing field", "missing key"),
    }
}

/// The format that a manifest has when it names none.
pub(super) fn first_format() -> u32 {
    1
}

pub(super) fn check_format(format: u32) -> Result<()> {
    ensure!(
        format == FORMAT,
        "`format` is {format}, and this Treadfall reads format {FORMAT}"
    );
    Ok(())
}

/// Refuses a value outside `range`, NaN included.
pub fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let (low, high) = (range.start(), range.end());
    ensure!(
        range.contains(&value),
        "`{key}` is {value}; it must be from {low} to {high}"
    );
    Ok(())
}

pub(super) fn all_within(key: &str, values: &[f32], range: RangeInclusive<f32>) -> Result<()> {
    values
        .iter()
        .try_for_each(|&value| within(key, value, range.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Weather {
        sun: f32,
    }

    #[test]
    fn a_misspelt_key_is_named_with_its_line_and_the_fix() {
        let error = parse_toml::<Weather>("map.toml", "\n\nsunn = 1.0").unwrap_err();
        assert_eq!(
            error.to_string(),
            "map.toml, line 3: unknown key `sunn`; did you mean `sun`?"
        );
    }

    #[test]
    fn a_file_saved_on_windows_reads_like_a_clean_one() {
        let saved = parse_toml::<Weather>("map.toml", "\u{feff}# bright\r\nsun = 1\r\n");
        assert_eq!(saved.unwrap(), Weather { sun: 1.0 });
    }
}
