//! Keeps a match's mode running: tells it what happens, and replaces it when it is saved or fails.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use treadfall_shared::content::Mods;
use treadfall_shared::protocol::Banner;
use treadfall_shared::sim::Event;

use super::{Match, Stage, Venue};
use crate::script::{Cue, Script};
use crate::{Content, Setup};

/// The mode that takes over from one whose script fails.
const FALLBACK_MODE: &str = "deathmatch";

pub(super) struct Rules {
    script: Script,
    mode: String,
    options: Vec<(String, String)>,
    /// What stopped the mode, while the fallback stands in for it.
    failure: Option<String>,
    time: Duration,
}

impl Rules {
    pub(super) fn load(setup: &Setup, stage: &Rc<RefCell<Stage>>) -> Result<Self> {
        let script = Script::load(&setup.content.mods, &setup.mode, &setup.options, stage)?;
        script.check_needs(&setup.content.map)?;
        Ok(Self {
            script,
            mode: setup.mode.clone(),
            options: setup.options.clone(),
            failure: None,
            time: Duration::ZERO,
        })
    }

    pub(super) fn begin_tick(&self) {
        self.script.begin_tick();
    }
}

impl Match {
    /// What stopped the mode, if anything has.
    pub fn failure(&self) -> Option<&str> {
        self.rules.failure.as_deref()
    }

    /// Spent in the mode's script so far, and in all that it asked for.
    pub fn script_time(&self) -> Duration {
        self.rules.time
    }

    pub fn has_mode(&self, name: &str) -> bool {
        self.content.mods.mode(name).is_ok()
    }

    pub fn mode(&self) -> &str {
        &self.rules.mode
    }

    /// Moves everyone to another map and mode. If those cannot be played, nothing changes.
    pub fn change(&mut self, setup: &Setup) -> Result<()> {
        let rules = Rules::load(setup, &self.stage)?;
        let content = setup.content.clone();
        let venue = Venue::of(&content, setup.seed, 2)?;
        self.stage().move_to(venue);
        (
            self.content,
            self.rules.mode,
            self.rules.options,
            self.rules.failure,
        ) = (content, rules.mode, rules.options, None);
        self.start_afresh(rules.script);
        let tick = self.stage().sim.tick();
        self.began = tick;
        self.observe(&[]);
        Ok(())
    }

    /// Takes in what came of a save. A broken one is shown, and what was there before stays.
    pub fn reload(&mut self, saved: Result<Content>) {
        match saved.and_then(|content| self.take_in(content)) {
            Ok(None) => return,
            Ok(Some(what)) => {
                tracing::info!("{what} been reloaded");
                self.tell("", format!("Saved: {what} been reloaded"), 1.5);
            }
            Err(error) => {
                tracing::error!("{error:#}; the last good save stays");
                self.tell(
                    "That save is broken",
                    self.content.without_paths(&error),
                    12.0,
                );
            }
        }
        self.observe(&[]);
    }

    /// New scripts or definitions start the mode afresh. Anything else changes under the running match.
    fn take_in(&mut self, content: Content) -> Result<Option<&'static str>> {
        let has_same_definitions = content.definitions == self.content.definitions;
        let has_same_ground =
            has_same_definitions && content.map.listing == self.content.map.listing;
        let has_same_rules =
            has_same_definitions && content.mods.has_same_scripts(&self.content.mods);
        let script = (!has_same_rules)
            .then(|| {
                Script::load(
                    &content.mods,
                    &self.rules.mode,
                    &self.rules.options,
                    &self.stage,
                )
            })
            .transpose()?;
        script
            .as_ref()
            .unwrap_or(&self.rules.script)
            .check_needs(&content.map)?;
        if !has_same_ground {
            self.stage().change_map(&content)?;
        }
        let is_map_new = content.map.listing.files != self.content.map.listing.files;
        self.content = content;
        if let Some(script) = script {
            self.rules.failure = None;
            self.start_afresh(script);
        }
        Ok(
            (!has_same_ground || !has_same_rules).then_some(if is_map_new {
                "the map has"
            } else {
                "the mods have"
            }),
        )
    }

    pub(super) fn run_rules(&mut self, events: &[Event]) {
        let arena = Arc::clone(&self.stage().venue.setting.arena);
        for &event in events {
            if let Event::Crossed {
                surface,
                is_entering: true,
                ..
            } = event
            {
                self.stage()
                    .tally
                    .count_entry(arena.map().surfaces.name(surface));
            }
            let is_default_wanted = self.cue(Cue::Event(event));
            // The rest of the events are about a world that a new arena has swept away.
            if !Arc::ptr_eq(&arena, &self.stage().venue.setting.arena) {
                break;
            }
            if is_default_wanted {
                self.stage().apply_default(event);
            }
        }
        self.stage().watch_for_traps(&self.tanks);
        self.stage().rescue_the_due(&self.tanks);
        let visits = self.stage().watch_zones();
        for cue in visits.into_iter().chain([Cue::Tick]) {
            self.cue(cue);
        }
    }

    /// Tells the mode what has happened, and returns whether it leaves the default to follow. If its
    /// script fails, the match goes on under another.
    pub(super) fn cue(&mut self, cue: Cue) -> bool {
        if !self.has_started {
            return true;
        }
        let started = Instant::now();
        let outcome = self.rules.script.cue(cue);
        self.rules.time += started.elapsed();
        outcome.unwrap_or_else(|error| {
            tracing::error!("{error:#}; the match goes on as {FALLBACK_MODE}");
            if self.rules.failure.replace(format!("{error:#}")).is_none() {
                self.start_afresh(
                    Script::load(&Mods::base(), FALLBACK_MODE, &[], &self.stage)
                        .expect("the built-in modes load"),
                );
                self.tell(
                    "Deathmatch, since the mode has failed",
                    self.content.without_paths(&error),
                    8.0,
                );
            }
            true
        })
    }

    fn start_afresh(&mut self, script: Script) {
        self.stage().forget_the_mode();
        self.rules.script = script;
        self.rules.begin_tick();
        self.cue(Cue::Start);
    }

    fn tell(&self, title: &str, detail: String, seconds: f32) {
        // It fails only in a tick that is already full of news.
        _ = self.stage().announce(
            None,
            &Banner {
                title: title.into(),
                detail,
                seconds: Some(seconds),
                is_result: false,
            },
        );
    }
}
