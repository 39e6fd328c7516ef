//! Every kind of thing that the mods in play define, by name and by number.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::kinds::{
    CrateDef, CrateKind, Definition, PropDef, PropKind, TankDef, TankKind, WeaponDef,
};
use super::{Mods, SurfaceDef};
use crate::text::suggest;

/// A kind of thing travels as one byte.
const MAX_KINDS: usize = 256;

/// The definitions of one sort, by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table<T>(Vec<(String, T)>);

impl<T: Definition> Table<T> {
    fn load(mods: &Mods) -> Result<Self> {
        let entries = mods.named(T::FOLDER, ".toml").map(|(name, file)| {
            let definition: T = file.toml()?;
            definition.check().with_context(|| file.label.clone())?;
            Ok((name.to_owned(), definition))
        });
        entries.collect::<Result<_>>().map(Self)
    }

    fn check(&self) -> Result<()> {
        let count = self.0.len();
        ensure!(
            (1..=MAX_KINDS).contains(&count),
            "{} must hold 1 to {MAX_KINDS} files",
            T::FOLDER
        );
        self.0
            .iter()
            .try_for_each(|(_, definition)| definition.check())
    }

    fn find(&self, name: &str) -> Result<u8> {
        let names = || self.0.iter().map(|(name, _)| name.as_str());
        let index = names().position(|known| known == name.to_lowercase());
        index.map(|index| index as u8).with_context(|| {
            format!(
                "there is no {}{name}.toml; {}",
                T::FOLDER,
                suggest(name, names())
            )
        })
    }

    /// A kind comes from the network, so one that is out of range wraps rather than panics.
    fn entry(&self, index: u8) -> &(String, T) {
        &self.0[usize::from(index) % self.0.len()]
    }
}

/// Everything that the mods in play define. The server sends it to each client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definitions {
    tanks: Table<TankDef>,
    weapons: Table<WeaponDef>,
    crates: Table<CrateDef>,
    props: Table<PropDef>,
    surfaces: Table<SurfaceDef>,
    /// Each tank's weapon, as an index into `weapons`.
    mounts: Vec<u8>,
}

impl Definitions {
    pub fn load(mods: &Mods) -> Result<Self> {
        let (tanks, weapons) = (Table::<TankDef>::load(mods)?, Table::load(mods)?);
        let mounts = tanks.0.iter().map(|(name, tank)| {
            weapons
                .find(&tank.weapon)
                .with_context(|| format!("tanks/{name}.toml: `weapon`"))
        });
        let mounts = mounts.collect::<Result<_>>()?;
        let definitions = Self {
            tanks,
            weapons,
            crates: Table::load(mods)?,
            props: Table::load(mods)?,
            surfaces: Table::load(mods)?,
            mounts,
        };
        definitions.check()?;
        Ok(definitions)
    }

    /// Definitions that arrive over the network must pass this before they are used.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.mounts.len() == self.tanks.0.len(),
            "a tank has no weapon"
        );
        self.tanks.check()?;
        self.weapons.check()?;
        self.props.check()?;
        self.surfaces.check()?;
        self.crates.check()
    }

    pub fn tank_named(&self, name: &str) -> Result<TankKind> {
        self.tanks.find(name).map(TankKind)
    }

    pub fn crate_named(&self, name: &str) -> Result<CrateKind> {
        self.crates.find(name).map(CrateKind)
    }

    pub fn tank(&self, kind: TankKind) -> &TankDef {
        &self.tanks.entry(kind.0).1
    }

    /// The weapon that this kind of tank carries.
    pub fn weapon(&self, kind: TankKind) -> &WeaponDef {
        &self
            .weapons
            .entry(self.mounts[usize::from(kind.0) % self.mounts.len()])
            .1
    }

    pub fn prop_named(&self, name: &str) -> Result<PropKind> {
        self.props.find(name).map(PropKind)
    }

    pub fn prop(&self, kind: PropKind) -> &PropDef {
        &self.props.entry(kind.0).1
    }

    pub(super) fn surfaces(&self) -> impl Iterator<Item = (&String, &SurfaceDef)> {
        self.surfaces.0.iter().map(|(name, def)| (name, def))
    }

    pub fn supply(&self, kind: CrateKind) -> &CrateDef {
        &self.crates.entry(kind.0).1
    }

    pub fn supply_name(&self, kind: CrateKind) -> &str {
        &self.crates.entry(kind.0).0
    }
}
