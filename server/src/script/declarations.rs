//! What a mode's table declares besides its handlers: its options, the markers that it needs, and
//! what a menu says of it.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail};
use mlua::{Table, Value};
use serde::Deserialize;
use treadfall_shared::text::{plain, suggest};

const HANDLERS: [&str; 12] = [
    "start", "join", "leave", "tick", "damage", "death", "pickup", "enter", "exit", "zone",
    "touch", "chat",
];

/// Refuses a function that is a slip of the pen from a handler's name, and so would never be called.
pub(super) fn check_handlers(mode: &Table) -> Result<()> {
    for (name, _) in mode
        .pairs::<String, mlua::Function>()
        .flatten()
        .filter(|(name, _)| !HANDLERS.contains(&name.as_str()))
    {
        let advice = suggest(&plain(&name, 60), HANDLERS);
        if advice.starts_with("did you") && name.len() > 4 {
            bail!("there is no handler `{}`; {advice}", plain(&name, 60));
        }
    }
    Ok(())
}

/// Writes the host's choices over the defaults in `mode.options`. Each keeps its default's type.
pub(super) fn set_options(mode: &Table, chosen: &[(String, String)]) -> Result<()> {
    let options = options_of(mode)?;
    let declared = entries(options.as_ref());
    for (name, text) in chosen {
        let known = || declared.iter().map(|(name, _)| name.as_str());
        let found = declared
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .zip(options.as_ref());
        let ((name, usual), options) = found
            .with_context(|| format!("it has no option `{name}`; {}", suggest(name, known())))?;
        let wrong = |kind: &str| format!("its option `{name}` is {kind}, not `{text}`");
        let written = match usual {
            Value::Boolean(_) => options.raw_set(
                name.as_str(),
                text.to_lowercase()
                    .parse::<bool>()
                    .ok()
                    .with_context(|| wrong("true or false"))?,
            ),
            Value::Integer(_) | Value::Number(_) => options.raw_set(
                name.as_str(),
                text.parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite())
                    .with_context(|| wrong("a number"))?,
            ),
            _ => options.raw_set(name.as_str(), text.as_str()),
        };
        written.map_err(|_| anyhow!("`options` must not be frozen"))?;
    }
    Ok(())
}

fn options_of(mode: &Table) -> Result<Option<Table>> {
    mode.raw_get("options")
        .map_err(|_| anyhow!("`options` must be a table"))
}

fn entries(options: Option<&Table>) -> Vec<(String, Value)> {
    let mut entries: Vec<_> = options
        .into_iter()
        .flat_map(Table::pairs::<String, Value>)
        .flatten()
        .collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

/// What a menu shows of a mode.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blurb {
    pub summary: String,
    /// A map that suits it.
    pub map: Option<String>,

    /// With their defaults.
    pub options: Vec<(String, OptionValue)>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "an option is a number, true, false or some words in quotes"
)]
pub enum OptionValue {
    Switch(bool),
    Number(f64),
    Words(String),
}

/// As it would be typed after `--option NAME=`.
impl fmt::Display for OptionValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(is_on) => is_on.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Words(words) => words.fmt(out),
        }
    }
}

pub(super) fn blurb(mode: &Table) -> Blurb {
    let text = |key: &str, limit| {
        mode.raw_get::<String>(key)
            .ok()
            .map(|text| plain(&text, limit))
    };
    let option = |(name, usual): (String, Value)| {
        let usual = match usual {
            Value::Boolean(is_on) => OptionValue::Switch(is_on),
            Value::Integer(number) => OptionValue::Number(number as f64),
            Value::Number(number) => OptionValue::Number(number),
            Value::String(words) => OptionValue::Words(plain(&words.to_string_lossy(), 200)),
            _ => return None,
        };
        (plain(&name, 60) == name).then_some((name, usual))
    };
    let declared = entries(options_of(mode).unwrap_or_default().as_ref());
    Blurb {
        summary: text("summary", 200).unwrap_or_default(),
        map: text("map", 60),

        options: declared.into_iter().filter_map(option).take(100).collect(),
    }
}

pub(super) fn needs(mode: &Table) -> Result<Vec<String>> {
    let needs: Option<Vec<String>> = mode
        .raw_get("needs")
        .map_err(|_| anyhow!("`needs` must be a list of names"))?;
    Ok(needs
        .iter()
        .flatten()
        .take(100)
        .map(|name| plain(name, 60))
        .collect())
}
