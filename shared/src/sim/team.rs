//! The sides that players can be on.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::text::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Team {
    Red,
    Blue,
    Green,
    Yellow,
}

impl Team {
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Yellow];

    pub fn name(self) -> &'static str {
        ["red", "blue", "green", "yellow"][self as usize]
    }

    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL
            .into_iter()
            .find(|team| team.name().eq_ignore_ascii_case(name));
        found.with_context(|| {
            format!(
                "there is no team `{name}`; {}",
                suggest(name, Self::ALL.map(Self::name).into_iter())
            )
        })
    }
}
