//! What a mode's table declares besides its handlers: its options, and the markers that it needs.

use anyhow::{Context, Result, anyhow, bail};
use mlua::{Table, Value};
use treadfall_shared::text::{plain, suggest};

const HANDLERS: [&str; 11] = [
    "start", "join", "leave", "tick", "damage", "death", "pickup", "enter", "exit", "zone", "touch",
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
    let options = mode
        .raw_get::<Option<Table>>("options")
        .map_err(|_| anyhow!("`options` must be a table"))?;
    let mut declared: Vec<_> = options
        .iter()
        .flat_map(Table::pairs::<String, Value>)
        .flatten()
        .collect();
    declared.sort_by(|a, b| a.0.cmp(&b.0));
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
