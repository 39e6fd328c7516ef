//! Runs a mode: a Luau script that is told what happens, and answers with commands.

mod api;
mod sandbox;
mod timers;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use mlua::{Function, IntoLuaMulti, Table, Value};
use treadfall_shared::content::Mods;
use treadfall_shared::sim::{Event, PlayerId, Thing};
use treadfall_shared::text::plain;

use self::sandbox::Sandbox;
use self::timers::Timers;
use crate::Stage;

/// The most of a script's own words that reach the log at once.
const MAX_LINE_CHARS: usize = 400;

/// Something for a mode to react to.
#[derive(Clone, Copy)]
pub(crate) enum Cue {
    Start,
    Join(PlayerId),
    Leave(PlayerId),
    Event(Event),
    /// The end of a tick, after its events.
    Tick,
}

pub(crate) struct Script {
    name: String,
    sandbox: Sandbox,
    /// What the script returned: its functions, by the cue that each answers.
    handlers: Table,
    stage: Rc<RefCell<Stage>>,
    timers: Rc<RefCell<Timers>>,
}

impl Script {
    pub(crate) fn load(mods: &Mods, mode: &str, stage: &Rc<RefCell<Stage>>) -> Result<Self> {
        let file = mods.mode(mode)?;
        let timers = Rc::default();
        let seed = stage.borrow_mut().rng.i32(..);
        let sandbox =
            Sandbox::new(mods, seed, |lua| api::install(lua, stage, &timers)).map_err(explain)?;
        let returned = sandbox.run(file).map_err(explain);
        let Value::Table(handlers) =
            returned.with_context(|| format!("the mode `{mode}` failed to load"))?
        else {
            return Err(anyhow!("{} must return a table of handlers", file.label));
        };
        Ok(Self {
            name: mode.to_owned(),
            sandbox,
            handlers,
            stage: Rc::clone(stage),
            timers,
        })
    }

    /// Returns whether the mode leaves the default to follow, as it does unless it returns `false`.
    pub(crate) fn cue(&self, cue: Cue) -> Result<bool> {
        self.sandbox.start_clock();
        let outcome = match cue {
            Cue::Start => self.call("start", ()),
            Cue::Join(player) => self.call("join", player.0),
            Cue::Leave(player) => self.call("leave", player.0),
            Cue::Event(event) => self.report(event),
            Cue::Tick => self.run_timers().and_then(|()| self.call("tick", ())),
        };
        outcome
            .map_err(explain)
            .with_context(|| format!("the mode `{}` failed", self.name))
    }

    fn report(&self, event: Event) -> mlua::Result<bool> {
        // A missile can outlive its player.
        let present = |player| {
            self.stage
                .borrow()
                .roster
                .get(player)
                .is_ok()
                .then_some(player.0)
        };
        match event {
            Event::Damaged { player, by, amount } => {
                self.call("damage", (player.0, present(by), amount))
            }
            Event::Destroyed { player, by, .. } => self.call("death", (player.0, present(by))),
            Event::PickedUp { player, kind } => {
                let name = self
                    .stage
                    .borrow()
                    .sim
                    .setting()
                    .definitions
                    .supply_name(kind)
                    .to_owned();
                self.call("pickup", (player.0, name))
            }
            Event::Crossed {
                thing,
                surface,
                is_entering,
            } => {
                let name = self
                    .stage
                    .borrow()
                    .venue
                    .map()
                    .surfaces
                    .name(surface)
                    .to_owned();
                let (kind, id) = match thing {
                    Thing::Tank(player) => ("tank", Some(player.0.into())),
                    Thing::Missile(player) => ("missile", present(player).map(u16::from)),
                    Thing::Crate(_) => ("crate", None),
                    Thing::Prop(id) => ("prop", Some(id.0)),
                };
                self.call(if is_entering { "enter" } else { "exit" }, (name, kind, id))
            }
            Event::Launched(_) | Event::Exploded(_) | Event::Strayed(_) => Ok(true),
        }
    }

    fn run_timers(&self) -> mlua::Result<()> {
        let tick = self.stage.borrow().sim.tick();
        let next = || self.timers.borrow_mut().take_due(tick);
        std::iter::from_fn(next).try_for_each(|callback| callback.call(()))
    }

    fn call(&self, handler: &str, arguments: impl IntoLuaMulti) -> mlua::Result<bool> {
        let Some(handler) = self.handlers.get::<Option<Function>>(handler)? else {
            return Ok(true);
        };
        Ok(handler.call::<Value>(arguments)? != Value::Boolean(false))
    }
}

/// One line: the script's file and line, then the cause.
fn explain(error: mlua::Error) -> anyhow::Error {
    let text = error.to_string();
    let mut lines = text.lines().map(|line| plain(line, MAX_LINE_CHARS));
    let first = lines.next().unwrap_or_default();
    let cause = first
        .trim_start_matches("runtime error: ")
        .trim_start_matches("syntax error: ");
    // An error from Rust's side does not say where the script was, but the traceback under it does.
    let is_placed = |line: &str| line.to_lowercase().contains(".luau:");
    match lines.find(|line| !is_placed(cause) && is_placed(line)) {
        Some(frame) => anyhow!("{}: {cause}", frame.split(": ").next().unwrap_or_default()),
        None => anyhow!("{cause}"),
    }
}
