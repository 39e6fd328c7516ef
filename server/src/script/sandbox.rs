//! A Luau state that can reach nothing but the mods' own scripts and what it is handed.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use mlua::chunk::ChunkMode;
use mlua::debug::Debug;
use mlua::{Error, Function, Lua, LuaOptions, Result, StdLib, Table, Value, Variadic, VmState};
use treadfall_shared::content::{File, Mods};
use treadfall_shared::text::plain;

use super::MAX_LINE_CHARS;
use super::clock::{Clock, TIME_LIMIT};

/// A script that holds more than this is stopped at its next step, which gives its line. No one step may
/// take it past the second figure.
const MEMORY_LIMIT: usize = 32 << 20;
const MEMORY_CEILING: usize = 128 << 20;
const LINES_PER_SECOND: u32 = 50;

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
}

impl Sandbox {
    /// `install` adds the game's own globals, after which all of them are read-only.
    pub(super) fn new(
        mods: &Mods,
        seed: i32,
        clock: &Rc<Clock>,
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
        globals.set("print", print(&lua)?)?;
        globals.set("require", require(&lua, mods.clone())?)?;
        lua.load(include_str!("guards.luau"))
            .set_name("=guards")
            .exec()?;
        install(&lua)?;
        lua.sandbox(true)?;
        lua.set_memory_limit(MEMORY_CEILING)?;

        let clock = Rc::clone(clock);
        lua.set_interrupt(move |lua| {
            if clock.has_run_out() {
                return Err(stop(lua, &format!("ran for over {TIME_LIMIT:?}")));
            }
            // Garbage counts too, until it is collected.
            if lua.used_memory() > MEMORY_LIMIT
                && lua.gc_collect().is_ok()
                && lua.used_memory() > MEMORY_LIMIT
            {
                return Err(stop(
                    lua,
                    &format!("holds over {} MiB of memory", MEMORY_LIMIT >> 20),
                ));
            }
            Ok(VmState::Continue)
        });
        Ok(Self { lua })
    }

    /// Runs a file, and returns what it returns.
    pub(super) fn run(&self, file: &File) -> Result<Value> {
        evaluate(&self.lua, file)
    }
}

/// An interrupt's error has no traceback, so it says where the script was by itself.
fn stop(lua: &Lua, fault: &str) -> Error {
    let place = |frame: &Debug| {
        let file = frame
            .source()
            .short_src
            .filter(|file| file.to_lowercase().ends_with(".luau"))?;
        Some(format!("{file}:{}: ", frame.current_line()?))
    };
    let place = (0..4).find_map(|level| lua.inspect_stack(level, place)?);
    Error::runtime(format!("{}the script {fault}", place.unwrap_or_default()))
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

/// Lines beyond the limit are dropped, so that a script cannot fill the host's disk.
fn print(lua: &Lua) -> Result<Function> {
    let recent = Cell::new((Instant::now(), 0));
    lua.create_function(move |_, values: Variadic<Value>| {
        let (since, lines) = Some(recent.get())
            .filter(|(since, _)| since.elapsed().as_secs() == 0)
            .unwrap_or((Instant::now(), 0));
        recent.set((since, lines + 1));
        if lines < LINES_PER_SECOND {
            let words = values
                .iter()
                .take(MAX_LINE_CHARS)
                .map(|value| Ok(plain(&value.to_string()?, MAX_LINE_CHARS)));
            tracing::info!(
                "script: {}",
                plain(
                    &words.collect::<Result<Vec<_>>>()?.join(" "),
                    MAX_LINE_CHARS
                )
            );
        }
        Ok(())
    })
}
