//! Says what a mod holds, and plays each of its modes for a while to see that it runs.

use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;
use treadfall_shared::sim::{TICK, ticks};

use super::{Problem, error, warning, write_problems};
use crate::script::MissingMarkers;
use crate::{Match, Setup};

const TRIAL: u32 = ticks(30.0);
const FOLDERS: [&str; 13] = [
    "modes",
    "lib",
    "tanks",
    "weapons",
    "crates",
    "props",
    "surfaces",
    "materials",
    "models",
    "textures",
    "effects",
    "sounds",
    "source",
];

#[derive(Serialize)]
pub struct ModFindings {
    pub name: String,
    /// Every mod in play, from the lowest up.
    pub stack: Vec<String>,
    pub modes: Vec<String>,
    /// Each file in a folder, and whether it is new or changes another mod's.
    pub files: Vec<String>,
    pub problems: Vec<Problem>,
}

/// Checks the uppermost of `setup`'s mods. It fails if one of its modes does not load.
pub fn check_mod(setup: &Setup) -> Result<ModFindings> {
    let mods = &setup.content.mods;
    let (top, lower) = mods.layers.split_last().context("there is no mod")?;
    let mut problems: Vec<_> = mods.clashes().into_iter().map(warning).collect();
    let mut files = Vec::new();
    for (path, file) in top.files.iter().filter(|(path, _)| path.contains('/')) {
        let changed = lower.iter().rfind(|layer| layer.has(path));
        files.push(changed.map_or_else(
            || format!("{}: new", file.label),
            |layer| format!("{}: changes {}'s", file.label, layer.name),
        ));
        if !FOLDERS
            .iter()
            .any(|folder| path.split('/').next() == Some(folder))
            || path.ends_with(".lua")
        {
            problems.push(warning(format!(
                "{} is not in a folder, or has not an ending, that the game looks for",
                file.label
            )));
        }
        let model = path
            .starts_with("models/")
            .then(|| setup.content.map.looks.model(path).ok())
            .flatten();
        problems.extend(
            model
                .into_iter()
                .flat_map(|model| model.warnings)
                .map(|text| warning(format!("{}: {text}", file.label))),
        );
    }
    problems.dedup_by(|a, b| a.message == b.message);
    let modes: Vec<_> = mods
        .names("modes/", ".luau")
        .filter(|mode| top.has(&format!("modes/{mode}.luau")))
        .map(String::from)
        .collect();
    for mode in &modes {
        problems.extend(try_out(Setup {
            mode: mode.clone(),
            bots: 4,
            ..setup.clone()
        })?);
    }
    Ok(ModFindings {
        name: top.name.clone(),
        stack: mods.layers.iter().map(|layer| layer.name.clone()).collect(),
        modes,
        files,
        problems,
    })
}

fn try_out(setup: Setup) -> Result<Option<Problem>> {
    let mut game = match Match::new(setup) {
        Err(cause) if cause.is::<MissingMarkers>() => {
            return Ok(Some(warning(format!(
                "{cause}, so it was not tried; choose another with --map"
            ))));
        }
        game => game?,
    };
    for tick in 0..TRIAL {
        game.tick(TICK * tick);
    }
    Ok(game.failure().map(|failure| error(failure.into())))
}

impl fmt::Display for ModFindings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}, stacked as: {}", self.name, self.stack.join(", "))?;
        self.files
            .iter()
            .try_for_each(|file| writeln!(out, "  {file}"))?;
        writeln!(out, "modes: {}", self.modes.join(", "))?;
        write_problems(out, &self.problems)
    }
}
