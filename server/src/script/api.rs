//! The `game` table that scripts see. `docs/modding.md` describes each function.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use glam::Vec3;
use mlua::{FromLua, FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, Table, Value, Vector};
use treadfall_shared::protocol::Banner;
use treadfall_shared::sim::{PlayerId, Prop, PropId, Tank, ticks};
use treadfall_shared::text::suggest;

use super::timers::Timers;
use crate::{Stage, TankOrder};

pub(super) fn install(
    lua: &Lua,
    stage: &Rc<RefCell<Stage>>,
    timers: &Rc<RefCell<Timers>>,
) -> mlua::Result<()> {
    let api = Api {
        lua,
        stage,
        table: lua.create_table()?,
    };
    players(&api)?;
    tanks(&api)?;
    props(&api)?;
    world(&api)?;
    time(&api, timers)?;
    lua.globals().set("game", api.table)
}

fn players(api: &Api) -> mlua::Result<()> {
    api.add("players", |stage, ()| {
        Ok(stage
            .roster
            .iter()
            .map(|player| player.info.id.0)
            .collect::<Vec<_>>())
    })?;
    api.add("name", |stage, player| {
        Ok(stage.roster.get(PlayerId(player))?.info.name.clone())
    })?;
    api.add("score", |stage, player| stage.score(PlayerId(player)))?;
    api.add("set_score", |stage, (player, score)| {
        stage.set_score(PlayerId(player), score)
    })?;
    api.add("announce", |stage, options: Options| {
        options.allow(&["title", "detail", "seconds", "player"])?;
        let banner = Banner {
            title: options.get("title")?.unwrap_or_default(),
            detail: options.get("detail")?.unwrap_or_default(),
            seconds: options.get("seconds")?,
        };
        stage.announce(options.get("player")?.map(PlayerId), &banner)
    })
}

fn tanks(api: &Api) -> mlua::Result<()> {
    api.add("tank", |stage, player| {
        Ok(stage.tank(PlayerId(player))?.map(TankFacts))
    })?;
    api.add("spawn_tank", |stage, (player, options): (u8, Options)| {
        options.allow(&["kind", "start", "hold", "shield"])?;
        let order = TankOrder {
            kind: options.get("kind")?,
            start: options
                .get("start")?
                .map(|number| stage.start(number))
                .transpose()?,
            hold: options.get("hold")?.unwrap_or_default(),
            shield: options.get("shield")?.unwrap_or_default(),
        };
        stage.spawn_tank(PlayerId(player), &order)
    })?;
    api.add("remove_tank", |stage, player| {
        stage.remove_tank(PlayerId(player))
    })?;
    api.add("resupply", |stage, (player, options): (u8, Options)| {
        options.allow(&["health", "ammo"])?;
        let (health, ammo) = (options.get("health")?, options.get("ammo")?);
        stage.resupply(PlayerId(player), health.unwrap_or(0), ammo.unwrap_or(0))
    })
}

fn props(api: &Api) -> mlua::Result<()> {
    api.add("spawn_prop", |stage, (name, floor): (String, Vector)| {
        let kind = stage.venue.setting.definitions.prop_named(&name)?;
        Ok(stage
            .spawn_prop(kind, Vec3::new(floor.x(), floor.y(), floor.z()))?
            .0)
    })?;
    api.add("prop", |stage, id| {
        Ok(stage.prop(PropId(id)).map(PropFacts))
    })?;
    api.add("reset_prop", |stage, id| {
        stage.reset_prop(PropId(id));
        Ok(())
    })?;
    api.add("remove_prop", |stage, id| {
        stage.remove_prop(PropId(id));
        Ok(())
    })
}

fn world(api: &Api) -> mlua::Result<()> {
    api.add("drop_crate", |stage, name: String| {
        let kind = stage.venue.setting.definitions.crate_named(&name)?;
        stage.drop_crate(kind);
        Ok(())
    })?;
    api.add("starts", |stage, ()| Ok(stage.venue.places.starts.len()))?;
    api.add("markers", |stage, phrase: String| {
        let markers = stage
            .venue
            .map()
            .markers
            .iter()
            .filter(|marker| marker.is(&phrase));
        Ok(markers
            .map(|marker| vector(marker.position))
            .collect::<Vec<_>>())
    })?;
    api.add("can_grow", |stage, ()| Ok(stage.can_grow()))?;
    api.add("clear", |stage, ()| {
        stage.clear();
        Ok(())
    })?;
    api.add("new_arena", |stage, tanks| {
        stage.new_arena(tanks);
        Ok(())
    })?;
    api.add("finish_round", |stage, ()| {
        stage.tally.rounds = stage.tally.rounds.saturating_add(1);
        Ok(())
    })
}

fn time(api: &Api, timers: &Rc<RefCell<Timers>>) -> mlua::Result<()> {
    let (adding, cancelling) = (Rc::clone(timers), Rc::clone(timers));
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

/// A table of named arguments, which may be left out. It is read without its metatable, so no script
/// runs while a command has the stage.
struct Options(Option<Table>);

impl FromLua for Options {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        FromLua::from_lua(value, lua).map(Self)
    }
}

impl Options {
    fn allow(&self, known: &[&str]) -> Result<()> {
        for pair in self.0.iter().flat_map(Table::pairs::<String, Value>) {
            let (key, _) = pair.map_err(|_| anyhow!("options must have names"))?;
            let advice = || suggest(&key, known.iter().copied());
            ensure!(
                known.contains(&key.as_str()),
                "unknown option `{key}`; {}",
                advice()
            );
        }
        Ok(())
    }

    fn get<T: FromLua>(&self, key: &str) -> Result<Option<T>> {
        let value = self.0.as_ref().map_or(Ok(None), |table| table.raw_get(key));
        value.map_err(|error| anyhow!("`{key}`: {error}"))
    }
}

/// What a script may know about a tank.
struct TankFacts(Tank);

impl IntoLua for TankFacts {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let (facts, position) = (lua.create_table()?, self.0.motion.position);
        facts.set("health", self.0.status.health)?;
        facts.set("ammo", self.0.status.ammo)?;
        facts.set("position", vector(position))?;
        Ok(Value::Table(facts))
    }
}

/// What a script may know about a prop.
struct PropFacts(Prop);

impl IntoLua for PropFacts {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let facts = lua.create_table()?;
        facts.set("position", vector(self.0.motion.position))?;
        facts.set("is_guttered", self.0.is_guttered)?;
        Ok(Value::Table(facts))
    }
}

fn vector(point: Vec3) -> Vector {
    Vector::new(point.x, point.y, point.z)
}
