//! Stores a choice as the word that the command line has for it, and reads that in any letter case.

use clap::ValueEnum;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use treadfall_shared::text::{plain, suggest};

pub fn of<T: ValueEnum>(value: &T) -> String {
    value
        .to_possible_value()
        .map(|word| word.get_name().to_owned())
        .unwrap_or_default()
}

pub fn serialize<T: ValueEnum, S: Serializer>(value: &T, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(&of(value))
}

pub fn deserialize<'de, T: ValueEnum, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    pick(
        &String::deserialize(input)?,
        T::value_variants()
            .iter()
            .map(|value| (of(value), value.clone())),
    )
    .map_err(D::Error::custom)
}

/// The choice with this name, or a message that helps to find it.
pub fn pick<T>(word: &str, choices: impl Iterator<Item = (String, T)>) -> Result<T, String> {
    let (word, mut names) = (plain(word, 60), Vec::new());
    for (name, choice) in choices {
        if name.eq_ignore_ascii_case(&word) {
            return Ok(choice);
        }
        names.push(name.to_lowercase());
    }
    Err(format!(
        "there is no `{word}`; {}",
        suggest(&word, names.iter().map(String::as_str))
    ))
}
