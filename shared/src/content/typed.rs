//! Reads TOML as people type it, with errors that give the file, the line and the likely fix.

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::{plain, suggest};

/// The keys whose values are one of a few fixed words.
const CHOICES: [&str; 3] = ["collision", "effect", "shape"];

pub(crate) fn parse_toml<T: DeserializeOwned>(label: &str, text: &str) -> Result<T> {
    read(text, |_| {}).map_err(|fault| explain(label, text, fault))
}

/// The same for a file that has a `format` key besides those of `T`.
pub(crate) fn parse_versioned_toml<T: DeserializeOwned>(label: &str, text: &str) -> Result<T> {
    read(text, |table| _ = table.remove("format")).map_err(|fault| explain(label, text, fault))
}

/// Where in the text something is wrong, and what.
type Fault = (usize, String);

fn read<T: DeserializeOwned>(text: &str, change: impl FnOnce(&mut DeTable)) -> Result<T, Fault> {
    let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    let mut table = DeTable::parse(text).map_err(|error| {
        let cause = stray_mark(text, start(&error)).unwrap_or(error.message());
        (start(&error), cause.to_owned())
    })?;
    respell(table.get_mut(), text)?;
    change(table.get_mut());
    T::deserialize(toml::Deserializer::from(table))
        .map_err(|error| (start(&error), reword(error.message())))
}

/// Letter case counts in no key, nor in a choice among fixed words, and `4.0` is as good as `4`.
fn respell<'a>(table: &mut DeTable<'a>, text: &'a str) -> Result<(), Fault> {
    for (key, mut value) in std::mem::take(table) {
        let span = key.span();
        let name = key.get_ref().to_lowercase();
        match value.get_mut() {
            DeValue::String(word) if CHOICES.contains(&&*name) => {
                *word = word.to_lowercase().into()
            }
            _ => respell_value(&mut value, text)?,
        }
        if table
            .insert(Spanned::new(span.clone(), name.clone().into()), value)
            .is_some()
        {
            return Err((
                span.start,
                format!("`{name}` is there twice, in different letter case"),
            ));
        }
    }
    Ok(())
}

fn respell_value<'a>(value: &mut Spanned<DeValue<'a>>, text: &'a str) -> Result<(), Fault> {
    let span = value.span();
    match value.get_mut() {
        DeValue::Table(table) => respell(table, text)?,
        DeValue::Array(items) => items
            .iter_mut()
            .try_for_each(|item| respell_value(item, text))?,
        number @ DeValue::Float(_) => {
            let whole = text[span].trim_end_matches('0').strip_suffix('.');
            if let Some(Ok(whole)) = whole
                .filter(|whole| whole.parse::<i64>().is_ok())
                .map(DeValue::parse)
            {
                *number = whole.into_inner();
            }
        }
        _ => {}
    }
    Ok(())
}

/// What web pages, word processors and Windows paths leave on the line around `at`.
fn stray_mark(text: &str, at: usize) -> Option<&'static str> {
    const MARKS: [(&[char], &str); 4] = [
        (
            &['\u{a0}'],
            "it has a no-break space; type a plain one in its place",
        ),
        (
            &['“', '”', '‘', '’'],
            "it has curly quotes; type straight ones",
        ),
        (
            &['`'],
            "it has backticks; copy only what stands between a pair of such lines",
        ),
        (
            &['\\'],
            "it has a backslash; write / instead, or put the text in 'single quotes'",
        ),
    ];
    let line = text
        .split('\n')
        .nth(line_of(text, at) - 1)?
        .split('#')
        .next()?;
    MARKS
        .into_iter()
        .find(|(marks, _)| line.contains(*marks))
        .map(|(_, cause)| cause)
}

fn line_of(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

fn explain(label: &str, text: &str, (at, cause): Fault) -> anyhow::Error {
    anyhow!(
        "{label}, line {}: {}",
        line_of(text, at),
        plain(&cause, 600)
    )
}

/// Serde lists every field after an unknown one; the nearest is more help.
pub(super) fn reword(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(key) if message.starts_with("unknown field") => {
            format!("unknown key `{key}`; {}", suggest(key, quoted))
        }
        _ if message.starts_with("invalid type: string") && is_number_wanted(message) => {
            "a number is wanted here, with no quotes around it".into()
        }
        _ => message.replace("missing field", "missing key"),
    }
}

fn is_number_wanted(message: &str) -> bool {
    ["u8", "u16", "u32", "u64", "usize", "f32", "f64"]
        .iter()
        .any(|kind| message.ends_with(&format!("expected {kind}")))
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
    fn letter_case_and_a_needless_decimal_point_change_nothing() {
        let read = |text| parse_toml::<toml::Table>("map.toml", text).unwrap();
        assert_eq!(
            read("Name = 'Ada'\n[[Volumes]]\ncells = [40.0, -2.00, 0.5, 1e1]\nEFFECT = 'Rescue'"),
            read("name = 'Ada'\n[[volumes]]\ncells = [40, -2, 0.5, 1e1]\neffect = 'rescue'"),
        );
    }

    #[test]
    fn what_was_pasted_or_is_ambiguous_is_named() {
        for (text, cause) in [
            ("sun\u{a0}= 1", "no-break space"),
            ("sun = “1”", "curly quotes"),
            ("```toml\nsun = 1", "backticks"),
            ("sun = \"art\\map.glb\"", "backslash"),
            ("sun = '1'", "no quotes"),
            ("sun = 1\nSun = 2", "twice"),
        ] {
            let error = parse_toml::<Weather>("map.toml", text)
                .unwrap_err()
                .to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_file_saved_on_windows_reads_like_a_clean_one() {
        let saved = parse_toml::<Weather>("map.toml", "\u{feff}# bright\r\nsun = 1\r\n");
        assert_eq!(saved.unwrap(), Weather { sun: 1.0 });
    }
}
