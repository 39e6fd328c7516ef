//! Runs a mode: a Luau script that is told what happens, and answers with commands.

mod api;
mod clock;
mod declarations;
mod sandbox;
mod timers;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use mlua::{Function, IntoLuaMulti, Table, Value};
use treadfall_shared::content::{Map, Mods};
use treadfall_shared::sim::{Event, PlayerId, Thing};
use treadfall_shared::text::plain;

pub use self::declarations::{Blurb, OptionValue};

use self::clock::Clock;
use self::sandbox::Sandbox;
use self::timers::Timers;
use crate::Stage;
use crate::game::{ItemId, ZoneId};

/// The most of a script's own words that reach the log at once.
const MAX_LINE_CHARS: usize = 400;

/// Something for a mode to react to.
pub(crate) enum Cue {
    Start,
    Join(PlayerId),
    Leave(PlayerId),
    Event(Event),
    /// With whether the player is now inside.
    Zone(ZoneId, PlayerId, bool),
    Touch(ItemId, PlayerId),
    /// With whether it is for their team alone.
    Chat(PlayerId, String, bool),
    /// The end of a tick, after its events.
    Tick,
}

#[derive(Debug, thiserror::Error)]
#[error("the map `{map}` cannot host the mode `{mode}`: it lacks the markers {markers}{advice}")]
pub(crate) struct MissingMarkers {
    map: String,
    mode: String,
    markers: String,
    advice: String,
}

pub(crate) struct Script {
    name: String,
    needs: Vec<String>,
    clock: Rc<Clock>,
    _sandbox: Sandbox,
    /// What the script returned: its functions, by the cue that each answers.
    handlers: Table,
    stage: Rc<RefCell<Stage>>,
    timers: Rc<RefCell<Timers>>,
}

impl Script {
    pub(crate) fn load(
        mods: &Mods,
        mode: &str,
        options: &[(String, String)],
        stage: &Rc<RefCell<Stage>>,
    ) -> Result<Self> {
        let file = mods.mode(mode)?;
        let timers = Rc::default();
        let clock = Rc::new(Clock::new());
        let seed = stage.borrow_mut().rng.i32(..);
        let sandbox = Sandbox::new(mods, seed, &clock, |lua| {
            api::install(lua, stage, &timers, &clock)
        })
        .map_err(explain)?;
        let returned = clock.charge(|| sandbox.run(file)).map_err(explain);
        let Value::Table(handlers) =
            returned.with_context(|| format!("the mode `{mode}` failed to load"))?
        else {
            return Err(anyhow!("{} must return a table of handlers", file.label));
        };
        let blame = || format!("cannot play the mode `{mode}`");
        declarations::check_handlers(&handlers).with_context(|| file.label.clone())?;
        declarations::set_options(&handlers, options).with_context(blame)?;
        Ok(Self {
            name: mode.to_owned(),
            needs: declarations::needs(&handlers).with_context(blame)?,
            clock,
            _sandbox: sandbox,
            handlers,
            stage: Rc::clone(stage),
            timers,
        })
    }

    pub(crate) fn check_needs(&self, map: &Map) -> Result<()> {
        let missing = self
            .needs
            .iter()
            .filter(|need| !map.markers.iter().any(|marker| marker.is(need)));
        let missing: Vec<_> = missing.map(|need| format!("`{need}`")).collect();
        ensure!(
            missing.is_empty(),
            MissingMarkers {
                map: map.name.clone(),
                mode: self.name.clone(),
                markers: missing.join(", "),
                advice: self
                    .blurb()
                    .map
                    .map(|map| format!("; try the map `{map}`"))
                    .unwrap_or_default()
            }
        );
        Ok(())
    }

    pub(crate) fn blurb(&self) -> Blurb {
        declarations::blurb(&self.handlers)
    }

    pub(crate) fn begin_tick(&self) {
        self.clock.refill();
    }

    /// Returns whether the mode leaves the default to follow, as it does unless it returns `false`.
    pub(crate) fn cue(&self, cue: Cue) -> Result<bool> {
        let outcome = match cue {
            Cue::Start => self.call("start", ()),
            Cue::Join(player) => self.call("join", player.0),
            Cue::Leave(player) => self.call("leave", player.0),
            Cue::Event(event) => self.report(event),
            // An earlier handler in this tick may have changed things.
            Cue::Zone(_, player, _) if self.stage.borrow().roster.get(player).is_err() => Ok(true),
            Cue::Touch(item, player) if !self.can_touch(item, player) => Ok(true),
            Cue::Zone(zone, player, is_inside) => self.call("zone", (zone.0, player.0, is_inside)),
            Cue::Touch(item, player) => self.call("touch", (item.0, player.0)),
            Cue::Chat(player, text, is_for_team) => {
                self.call("chat", (player.0, text, is_for_team))
            }
            Cue::Tick => self.run_timers().and_then(|()| self.call("tick", ())),
        };
        outcome
            .map_err(explain)
            .with_context(|| format!("the mode `{}` failed", self.name))
    }

    fn can_touch(&self, item: ItemId, player: PlayerId) -> bool {
        let stage = self.stage.borrow();
        stage.has_tank(player)
            && stage
                .item(item)
                .is_some_and(|(_, carrier)| carrier.is_none())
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
        let describe = |surface: String, thing| match thing {
            Thing::Tank(player) => (surface, "tank", Some(player.0.into())),
            Thing::Missile(player) => (surface, "missile", present(player).map(u16::from)),
            Thing::Crate(_) => (surface, "crate", None),
            Thing::Prop(id) => (surface, "prop", Some(id.0)),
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
                self.call(
                    if is_entering { "enter" } else { "exit" },
                    describe(name, thing),
                )
            }
            // What has left the world comes back whatever the mode says.
            Event::Strayed(thing) => self
                .call("enter", describe("out_of_bounds".into(), thing))
                .map(|_| true),
            Event::Launched(_) | Event::Exploded(_) => Ok(true),
        }
    }

    fn run_timers(&self) -> mlua::Result<()> {
        let tick = self.stage.borrow().sim.tick();
        let next = || self.timers.borrow_mut().take_due(tick);
        std::iter::from_fn(next).try_for_each(|callback| self.clock.charge(|| callback.call(())))
    }

    fn call(&self, handler: &str, arguments: impl IntoLuaMulti) -> mlua::Result<bool> {
        let Some(handler) = self.handlers.raw_get::<Option<Function>>(handler)? else {
            return Ok(true);
        };
        Ok(self.clock.charge(|| handler.call::<Value>(arguments))? != Value::Boolean(false))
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
