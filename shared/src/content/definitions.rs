//! Every kind of thing that the mods in play define, by name and by number.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::kinds::{
    CrateDef, CrateKind, Definition, PropDef, PropKind, TankDef, TankKind, WeaponDef, WeaponKind,
};
use super::materials::MaterialDef;
use super::{Model, Mods, SurfaceDef, layering};
use crate::text::suggest;

/// A kind of thing travels as one byte.
const MAX_KINDS: usize = 256;

/// The definitions of one sort, by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table<T>(Vec<(String, T)>);

impl<T: Definition> Table<T> {
    fn load(mods: &Mods) -> Result<Self> {
        let entries = mods
            .names(T::FOLDER, ".toml")
            .map(|name| Ok((name.to_owned(), layering::read(mods, name)?)));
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
    /// The words in a material's name that give it a surface, and that surface.
    material_surfaces: Vec<(String, String)>,
}

impl Definitions {
    pub fn base() -> Self {
        Self::load(&Mods::base()).expect("the built-in mod is sound")
    }

    pub fn load(mods: &Mods) -> Result<Self> {
        let surface = |(name, def): (String, MaterialDef)| Some((name, def.surface?));
        let definitions = Self {
            tanks: Table::load(mods)?,
            weapons: Table::load(mods)?,
            crates: Table::load(mods)?,
            props: Table::load(mods)?,
            surfaces: Table::load(mods)?,
            material_surfaces: Table::load(mods)?
                .0
                .into_iter()
                .filter_map(surface)
                .collect(),
        };
        definitions.check()?;
        Ok(definitions)
    }

    /// Definitions that arrive over the network must pass this before they are used.
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.material_surfaces.len() <= MAX_KINDS,
            "materials/ holds more than {MAX_KINDS} files"
        );
        let of_tanks = self
            .tanks
            .0
            .iter()
            .map(|(name, tank)| (TankDef::FOLDER, name, &tank.weapon));
        let of_crates = self
            .crates
            .0
            .iter()
            .filter_map(|(name, def)| Some((CrateDef::FOLDER, name, def.weapon.as_ref()?)));
        for (folder, name, weapon) in of_tanks.chain(of_crates) {
            self.weapon_named(weapon)
                .with_context(|| format!("{folder}{name}.toml: `weapon`"))?;
        }
        self.tanks.check()?;
        self.weapons.check()?;
        self.props.check()?;
        self.surfaces.check()?;
        self.crates.check()
    }

    pub fn tank_named(&self, name: &str) -> Result<TankKind> {
        self.tanks.find(name).map(TankKind)
    }

    pub fn tank_names(&self) -> impl Iterator<Item = &str> {
        self.tanks.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn crate_named(&self, name: &str) -> Result<CrateKind> {
        self.crates.find(name).map(CrateKind)
    }

    pub fn tank(&self, kind: TankKind) -> &TankDef {
        &self.tanks.entry(kind.0).1
    }

    pub fn tank_name(&self, kind: TankKind) -> &str {
        &self.tanks.entry(kind.0).0
    }

    pub fn weapon_named(&self, name: &str) -> Result<WeaponKind> {
        self.weapons.find(name).map(WeaponKind)
    }

    pub fn weapon(&self, kind: WeaponKind) -> &WeaponDef {
        &self.weapons.entry(kind.0).1
    }

    pub fn weapon_name(&self, kind: WeaponKind) -> &str {
        &self.weapons.entry(kind.0).0
    }

    /// The path of each model that they name.
    pub(super) fn models(&self) -> impl Iterator<Item = &str> {
        let of_tanks = self.tanks.0.iter().map(|(_, def)| &def.model);
        let of_weapons = self.weapons.0.iter().map(|(_, def)| &def.model);
        let of_crates = self
            .crates
            .0
            .iter()
            .flat_map(|(_, def)| [&def.model, &def.parachute]);
        let of_props = self.props.0.iter().map(|(_, def)| &def.model);
        of_tanks
            .chain(of_weapons)
            .chain(of_crates)
            .chain(of_props)
            .map(String::as_str)
    }

    /// The name of the surface that the mods give one of a model's materials.
    pub(super) fn surface_of(&self, model: &Model, material: usize) -> Option<&String> {
        self.material_surfaces
            .iter()
            .rfind(|(words, _)| model.is_named(material, words))
            .map(|(_, surface)| surface)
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
