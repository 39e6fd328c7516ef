//! Reading maps as people really make and pack them, and refusing those that are broken.

mod checking;
mod formats;
mod packages;
mod refusals;

use std::sync::Arc;

use bytes::Bytes;
use treadfall_shared::content::{Definitions, Map, Mods, Package};

fn definitions() -> Arc<Definitions> {
    Definitions::load(&Mods::base()).unwrap().into()
}

/// The map, or the message that a user would get.
fn read<'a>(files: impl IntoIterator<Item = (&'a str, Bytes)>) -> Result<Map, String> {
    let map =
        Package::in_memory("map", files).and_then(|package| Map::read(&package, &definitions()));
    map.map_err(|error| format!("{error:#}"))
}

pub(crate) fn png(width: u32, height: u32) -> Bytes {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let ramp =
        image::GrayImage::from_fn(width, height, |x, _| [(x * 255 / (width - 1)) as u8].into());
    ramp.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner().into()
}

/// A floor in OBJ, whose material has the texture at `reference`.
pub(crate) fn textured_floor(reference: &str) -> [(&'static str, Bytes); 2] {
    let floor = "mtllib floor.mtl\nusemtl tiles\nv -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n";
    [
        ("floor.obj", floor.into()),
        (
            "floor.mtl",
            format!("newmtl tiles\nmap_Kd {reference}\n").into(),
        ),
    ]
}
