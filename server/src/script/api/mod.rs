//! The `game` table that scripts see. `docs/scripting.md` describes each function.

mod display;
mod players;
mod things;
mod values;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table};
use treadfall_shared::sim::{TICK_RATE, ticks};

use super::clock::Clock;
use super::timers::Timers;
use crate::Stage;

pub(super) fn install(
    lua: &Lua,
    stage: &Rc<RefCell<Stage>>,
    timers: &Rc<RefCell<Timers>>,
    clock: &Rc<Clock>,
) -> mlua::Result<()> {
    let api = Api {
        lua,
        stage,
        table: lua.create_table()?,
    };
    players::install(&api)?;
    things::install(&api)?;
    world::install(&api, clock)?;
    display::install(&api)?;
    time(&api, timers)?;
    lua.globals().set("game", api.table)
}

fn time(api: &Api, timers: &Rc<RefCell<Timers>>) -> mlua::Result<()> {
    let adding = Rc::clone(timers);
    let cancelling = Rc::clone(timers);
    api.add("time", |stage, ()| {
        Ok(f64::from(stage.sim.tick().0) / f64::from(TICK_RATE))
    })?;
    api.add(
        "after",
        move |stage, (seconds, callback): (f32, Function)| {
            adding
                .borrow_mut()
                .add(stage.sim.tick() + ticks(seconds), callback)
        },
    )?;
    api.add("cancel", move |_, timer: Option<u32>| {
        timer.inspect(|&timer| cancelling.borrow_mut().cancel(timer));
        Ok(())
    })
}

struct Api<'a> {
    lua: &'a Lua,
    stage: &'a Rc<RefCell<Stage>>,
    table: Table,
}

impl Api<'_> {
    /// For a command that cannot fail, and has no answer.
    fn add_plain<A: FromLuaMulti>(
        &self,
        name: &'static str,
        command: impl Fn(&mut Stage, A) + 'static,
    ) -> mlua::Result<()> {
        self.add(name, move |stage, arguments| {
            command(stage, arguments);
            Ok(())
        })
    }

    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        command: impl Fn(&mut Stage, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let stage = Rc::clone(self.stage);
        let function = self.lua.create_function(move |_, arguments| {
            let outcome = command(&mut stage.borrow_mut(), arguments);
            outcome.map_err(|error| mlua::Error::runtime(format!("game.{name}: {error:#}")))
        })?;
        self.table.set(name, function)
    }
}
