//! The match that was last set up in the menus.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Deserializer, Serialize};
use treadfall_server::OptionValue;
use treadfall_server::bot::Skill;
use treadfall_shared::content::within;

use treadfall_server::word;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Choices {
    pub map: String,
    pub mode: String,
    /// From the lowest up.
    pub mods: Vec<String>,
    pub bots: u16,
    #[serde(with = "word")]
    pub skill: Skill,
    /// Those of the mode's that have been changed, as they would be typed.
    #[serde(deserialize_with = "as_typed")]
    pub options: BTreeMap<String, String>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            map: "desert".into(),
            mode: "deathmatch".into(),
            mods: Vec::new(),
            bots: 3,
            skill: Skill::default(),
            options: BTreeMap::new(),
        }
    }
}

impl Choices {
    pub const MAX_BOTS: u16 = 63;

    pub(super) fn check(&mut self) -> Result<()> {
        for name in self.mods.iter_mut().chain([&mut self.map, &mut self.mode]) {
            *name = name.to_lowercase();
        }
        within("bots", self.bots, 0..=Self::MAX_BOTS)
    }
}

/// A number or a switch needs no quotes.
fn as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, String>, D::Error> {
    let options = BTreeMap::<String, OptionValue>::deserialize(input)?;
    Ok(options
        .into_iter()
        .map(|(name, value)| (name, value.to_string()))
        .collect())
}
