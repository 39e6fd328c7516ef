//! Maps and mods: where their files come from, and what the files say.

mod definitions;
mod effects;
mod kinds;
mod layering;
mod looks;
mod manifest;
mod map;
mod materials;
mod model;
mod mods;
mod package;
mod sound;
mod surfaces;
mod typed;
mod words;

pub use definitions::Definitions;
pub use effects::{EffectDef, LightDef, ParticleShape, SprayDef, StainDef};
pub use kinds::{
    CrateDef, CrateKind, DriveDef, PropDef, PropKind, TankDef, TankKind, TurretDef, WeaponDef,
    WeaponKind, WheelsDef,
};
pub use looks::Looks;
pub use manifest::within;
pub use map::{
    Collision, Fog, Heights, Kit, LightVolume, ListedFile, Listing, Map, Marker, Mood, Palette,
    Post, Reading, Scatter, Sky, Solids, Source, Sun, TerrainDef,
};
pub use model::{
    Alpha, Environment, Lamp, LampKind, Material, Model, Object, Piece, Texture, Vertex,
};
pub use mods::{Layer, Mods};
pub use package::{File, FileHash, Package, PackageKind, Watch};
pub use sound::Clip;
pub use surfaces::{Effect, Surface, SurfaceDef, Surfaces};
pub(crate) use typed::{parse_toml, parse_versioned_toml};
pub use words::Words;
