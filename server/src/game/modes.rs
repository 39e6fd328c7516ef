//! The modes that a map and its mods offer, for a menu to choose from.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;

use super::Stage;
use crate::Setup;
use crate::script::{Blurb, Script};

#[derive(Clone, Debug)]
pub struct Mode {
    pub name: String,
    pub blurb: Blurb,
    /// Why it cannot be played here.
    pub obstacle: Option<String>,
}

/// Loads each mode's script, and starts none. It fails if the map has no room for any match.
pub fn modes(setup: &Setup) -> Result<Vec<Mode>> {
    let content = &setup.content;
    let stage = Rc::new(RefCell::new(Stage::new(setup)?));
    let describe = |name: &str| {
        let script = Script::load(&content.mods, name, &[], &stage);
        let blurb = script.as_ref().map(Script::blurb).unwrap_or_default();
        let obstacle = script
            .and_then(|script| script.check_needs(&content.map))
            .err();
        Mode {
            name: name.into(),
            blurb,
            obstacle: obstacle.map(|error| format!("{error:#}")),
        }
    };
    Ok(content
        .mods
        .names("modes/", ".luau")
        .map(describe)
        .collect())
}
