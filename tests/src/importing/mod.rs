//! Reading maps as people really make and pack them, and refusing those that are broken.

mod checking;
mod formats;
mod packages;
mod refusals;

use std::sync::Arc;

use bytes::Bytes;
use treadfall_shared::content::{Definitions, Map, Mods, Package};

use crate::harness::{png, textured_floor};

fn definitions() -> Arc<Definitions> {
    Definitions::load(&Mods::base()).unwrap().into()
}

/// The map, or the message that a user would get.
fn read<'a>(files: impl IntoIterator<Item = (&'a str, Bytes)>) -> Result<Map, String> {
    let map =
        Package::in_memory("map", files).and_then(|package| Map::read(&package, &definitions()));
    map.map_err(|error| format!("{error:#}"))
}
