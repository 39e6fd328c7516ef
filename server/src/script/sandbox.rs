//! A Luau state that can reach nothing but the mods' own scripts and what it is handed.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, LuaOptions, Result, StdLib, Table, Value, Variadic, VmState};
use treadfall_shared::content::{File, Mods};
use treadfall_shared::text::plain;

use super::MAX_LINE_CHARS;

const MEMORY_LIMIT: usize = 32 << 20;
/// For one handler.
const TIME_LIMIT: Duration = Duration::from_millis(50);
/// A longer wait between two of a script's steps is the machine's doing, and counts as only this.
const LONGEST_STEP: Duration = Duration::from_millis(10);

/// Every global that a script starts with. The rest are removed.
const ALLOWED: [&str; 26] = [
    "assert",
    "bit32",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "pcall",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "typeof",
    "unpack",
    "utf8",
    "vector",
    "xpcall",
    "_VERSION",
];

pub(super) struct Sandbox {
    lua: Lua,
    /// When the script last took a step, and the time that it has used.
    clock: Rc<Cell<(Instant, Duration)>>,
}

impl Sandbox {
    /// `install` adds the game's own globals, after which all of them are read-only.
    pub(super) fn new(
        mods: &Mods,
        seed: i32,
        install: impl FnOnce(&Lua) -> Result<()>,
    ) -> Result<Self> {
        let libraries = StdLib::BIT
            | StdLib::MATH
            | StdLib::STRING
            | StdLib::TABLE
            | StdLib::UTF8
            | StdLib::VECTOR;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let globals = lua.globals();
        let names = globals.pairs::<String, Value>().map(|pair| Ok(pair?.0));
        for name in names.collect::<Result<Vec<_>>>()? {
            if !ALLOWED.contains(&name.as_str()) {
                globals.raw_remove(name)?;
            }
        }
        globals
            .get::<Table>("math")?
            .get::<Function>("randomseed")?
            .call::<()>(seed)?;
        globals.set("print", lua.create_function(print)?)?;
        globals.set("require", require(&lua, mods.clone())?)?;
        install(&lua)?;
        lua.sandbox(true)?;
        lua.set_memory_limit(MEMORY_LIMIT)?;

        let clock = Rc::new(Cell::new((Instant::now(), Duration::ZERO)));
        let watched = Rc::clone(&clock);
        lua.set_interrupt(move |_| {
            let ((last_step, used), now) = (watched.get(), Instant::now());
            watched.set((now, used + (now - last_step).min(LONGEST_STEP)));
            if used > TIME_LIMIT {
                return Err(Error::runtime(format!(
                    "the script ran for over {TIME_LIMIT:?}"
                )));
            }
            Ok(VmState::Continue)
        });
        Ok(Self { lua, clock })
    }

    /// Gives the script its full time again.
    pub(super) fn start_clock(&self) {
        self.clock.set((Instant::now(), Duration::ZERO));
    }

    /// Runs a file, and returns what it returns.
    pub(super) fn run(&self, file: &File) -> Result<Value> {
        self.start_clock();
        evaluate(&self.lua, file)
    }
}

/// Only source is accepted: crafted bytecode can escape the virtual machine.
fn evaluate(lua: &Lua, file: &File) -> Result<Value> {
    let source = file.text().map_err(Error::runtime)?;
    lua.load(source)
        .set_name(format!("={}", file.label))
        .set_mode(ChunkMode::Text)
        .call(())
}

/// `require("lib/supply")` runs `lib/supply.luau` from the mods once, and returns its result.
fn require(lua: &Lua, mods: Mods) -> Result<Function> {
    let loaded = lua.create_table()?;
    lua.create_function(move |lua, name: String| {
        let path = format!("{}.luau", name.to_lowercase());
        let file = mods
            .file(&path)
            .ok_or_else(|| Error::runtime(format!("no mod has {path}")))?;
        match loaded.raw_get(path.as_str())? {
            Value::Nil => {
                loaded.raw_set(path.as_str(), false)?;
                let module = evaluate(lua, file)?;
                loaded.raw_set(path, &module)?;
                Ok(module)
            }
            Value::Boolean(false) => Err(Error::runtime(format!("{path} requires itself"))),
            module => Ok(module),
        }
    })
}

fn print(_: &Lua, values: Variadic<Value>) -> Result<()> {
    let words = values
        .iter()
        .map(Value::to_string)
        .collect::<Result<Vec<_>>>()?;
    tracing::info!("script: {}", plain(&words.join(" "), MAX_LINE_CHARS));
    Ok(())
}
