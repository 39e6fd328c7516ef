//! The values that pass between a script and the game.

use anyhow::{Result, anyhow, ensure};
use glam::Vec3;
use mlua::{Error, FromLua, IntoLua, Lua, Table, Value, Vector};
use treadfall_shared::sim::Team;
use treadfall_shared::text::suggest;

/// A vector that is a place in the world.
#[derive(Clone, Copy)]
pub(super) struct Point(pub(super) Vec3);

impl FromLua for Point {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let vector = Vector::from_lua(value, lua)?;
        let point = Vec3::new(vector.x(), vector.y(), vector.z());
        let is_near = point.abs().cmple(Vec3::splat(4000.0)).all();
        is_near
            .then_some(Self(point))
            .ok_or_else(|| Error::runtime(format!("{point} is not a place within 4000 m")))
    }
}

impl IntoLua for Point {
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        Ok(Value::Vector(Vector::new(self.0.x, self.0.y, self.0.z)))
    }
}

/// A team, by its name.
pub(super) struct Side(pub(super) Team);

impl FromLua for Side {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Team::named(&String::from_lua(value, lua)?)
            .map(Self)
            .map_err(Error::runtime)
    }
}

/// A table that is filled in once there is a script to hand it to.
pub(super) struct Facts<F>(pub(super) F);

impl<F: FnOnce(&Table) -> mlua::Result<()>> IntoLua for Facts<F> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let table = lua.create_table()?;
        self.0(&table)?;
        Ok(Value::Table(table))
    }
}

/// A table with these keys and values.
macro_rules! facts {
    ($($key:ident: $value:expr),* $(,)?) => {{
        $(let $key = $value;)*
        super::values::Facts(move |table: &mlua::Table| {
            $(table.raw_set(stringify!($key), $key)?;)*
            Ok(())
        })
    }};
}
pub(super) use facts;

/// A table of named arguments, which may be left out. It is read without its metatable, so no script
/// runs while a command has the stage.
pub(super) struct Options(Option<Table>);

impl FromLua for Options {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        FromLua::from_lua(value, lua).map(Self)
    }
}

impl Options {
    pub(super) fn allow(&self, known: &[&str]) -> Result<()> {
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

    pub(super) fn get<T: FromLua>(&self, key: &str) -> Result<Option<T>> {
        let value = self.0.as_ref().map_or(Ok(None), |table| table.raw_get(key));
        value.map_err(|error| anyhow!("`{key}`: {error}"))
    }
}
