//! Maps and mods: where their files come from, and what the files say.

mod definitions;
mod manifest;
mod map;
mod model;
mod mods;
mod package;

pub use definitions::{
    CrateDef, CrateKind, Definitions, DriveDef, TankDef, TankKind, TurretDef, WeaponDef, WheelsDef,
};
pub(crate) use manifest::parse_toml;
pub use map::{Map, Palette, Sky, Sun, TerrainDef};
pub use model::{Model, ModelVertex, Part};
pub use mods::Mods;
pub use package::{File, Package, PackageKind};
