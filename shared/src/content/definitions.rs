//! Tanks, weapons and crates as data. Units are metres, kilograms, seconds and degrees.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Mods;
use super::manifest::{all_within, within};
use crate::text::suggest;

/// A kind of thing travels as one byte.
const MAX_KINDS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TankKind(pub(crate) u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrateKind(pub(crate) u8);

/// Heights are above level ground, with the tank at rest. +Z is forward and +X is left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TankDef {
    pub model: String,
    pub weapon: String,
    pub health: u16,
    pub mass: f32,
    /// Width, height and length of the box that missiles hit.
    pub size: Vec3,
    /// Height of the hull's underside.
    pub clearance: f32,
    /// Height of the centre of mass.
    pub balance_height: f32,
    pub drive: DriveDef,
    pub wheels: WheelsDef,
    pub turret: TurretDef,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DriveDef {
    pub top_speed: f32,
    pub reverse_speed: f32,
    /// From a standstill. The engine's pull fades with speed.
    pub acceleration: f32,
    pub braking: f32,
    /// Turning on the spot.
    pub pivot_rate: f32,
    /// Turning at top speed.
    pub turn_rate: f32,
    /// The tyres' coefficient of friction.
    pub grip: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WheelsDef {
    pub radius: f32,
    /// From the left wheels to the right ones.
    pub track: f32,
    /// How far forward each pair of wheels is.
    pub axles: [f32; 3],
    /// How far the springs sink under the tank's own weight, which sets their stiffness.
    pub sag: f32,
    /// The dampers' strength, where 1 just stops a bounce.
    pub damping: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurretDef {
    /// Height of the barrel's hinge, which is on the turret's axis.
    pub height: f32,
    pub barrel_length: f32,
    pub turn_rate: f32,
    /// The barrel's lowest and highest angle.
    pub elevation: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponDef {
    pub model: String,
    pub starting_ammo: u8,
    pub max_ammo: u8,
    pub reload: f32,
    pub speed: f32,
    /// Downward acceleration in flight.
    pub drop: f32,
    /// A missile that has hit nothing explodes after this long.
    pub fuse: f32,
    /// Dealt to the tank that is struck, on top of the splash.
    pub direct_damage: f32,
    /// Dealt at the blast's centre, and fading to nothing at `splash_radius`.
    pub splash_damage: f32,
    pub splash_radius: f32,
    /// Impulse at the blast's centre, in newton-seconds.
    pub shove: f32,
    /// Impulse on the tank that fires, in newton-seconds.
    pub recoil: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrateDef {
    /// Both models are made for a crate with sides of 1 m, and scaled to `size`.
    pub model: String,
    pub parachute: String,
    #[serde(default)]
    pub health: u16,
    #[serde(default)]
    pub ammo: u8,
    /// Length of a side.
    pub size: f32,
    /// How far above the ground it appears.
    pub drop_height: f32,
    pub sink_speed: f32,
    pub drift_speed: f32,
    /// How long it lies on the ground before it disappears.
    pub lifetime: f32,
}

trait Definition: DeserializeOwned {
    const FOLDER: &str;

    /// Refuses values that the simulation cannot run on.
    fn check(&self) -> Result<()>;
}

impl Definition for TankDef {
    const FOLDER: &str = "tanks/";

    fn check(&self) -> Result<()> {
        let Self {
            drive,
            wheels,
            turret,
            size,
            ..
        } = self;
        within("health", self.health, 1..=10_000)?;
        within("mass", self.mass, 100.0..=200_000.0)?;
        all_within("size", &size.to_array(), 0.5..=12.0)?;
        within("clearance", self.clearance, 0.1..=size.y / 2.0)?;
        within("balance_height", self.balance_height, 0.1..=size.y)?;
        within("drive.top_speed", drive.top_speed, 1.0..=50.0)?;
        within("drive.reverse_speed", drive.reverse_speed, 1.0..=50.0)?;
        within("drive.acceleration", drive.acceleration, 1.0..=50.0)?;
        within("drive.braking", drive.braking, 1.0..=50.0)?;
        within("drive.pivot_rate", drive.pivot_rate, 1.0..=360.0)?;
        within("drive.turn_rate", drive.turn_rate, 1.0..=360.0)?;
        within("drive.grip", drive.grip, 0.1..=3.0)?;
        within("wheels.radius", wheels.radius, 0.1..=3.0)?;
        within("wheels.track", wheels.track, 0.4..=12.0)?;
        all_within("wheels.axles", &wheels.axles, -6.0..=6.0)?;
        within("wheels.sag", wheels.sag, 0.05..=1.0)?;
        within("wheels.damping", wheels.damping, 0.1..=1.5)?;
        within("turret.height", turret.height, 0.1..=12.0)?;
        within("turret.barrel_length", turret.barrel_length, 0.1..=12.0)?;
        within("turret.turn_rate", turret.turn_rate, 10.0..=1440.0)?;
        within("turret.elevation", turret.elevation[0], -89.0..=0.0)?;
        within("turret.elevation", turret.elevation[1], 0.0..=89.0)
    }
}

impl Definition for WeaponDef {
    const FOLDER: &str = "weapons/";

    fn check(&self) -> Result<()> {
        within("max_ammo", self.max_ammo, 1..=250)?;
        within("starting_ammo", self.starting_ammo, 0..=self.max_ammo)?;
        within("reload", self.reload, 0.1..=60.0)?;
        within("speed", self.speed, 5.0..=250.0)?;
        within("drop", self.drop, 0.0..=30.0)?;
        within("fuse", self.fuse, 0.1..=10.0)?;
        within("direct_damage", self.direct_damage, 0.0..=10_000.0)?;
        within("splash_damage", self.splash_damage, 0.0..=10_000.0)?;
        within("splash_radius", self.splash_radius, 0.1..=50.0)?;
        within("shove", self.shove, 0.0..=1e6)?;
        within("recoil", self.recoil, 0.0..=1e6)
    }
}

impl Definition for CrateDef {
    const FOLDER: &str = "crates/";

    fn check(&self) -> Result<()> {
        within("size", self.size, 0.2..=6.0)?;
        within("drop_height", self.drop_height, 1.0..=200.0)?;
        within("sink_speed", self.sink_speed, 0.5..=30.0)?;
        within("drift_speed", self.drift_speed, 0.0..=10.0)?;
        within("lifetime", self.lifetime, 1.0..=3600.0)
    }
}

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

    pub fn supply(&self, kind: CrateKind) -> &CrateDef {
        &self.crates.entry(kind.0).1
    }

    pub fn supply_name(&self, kind: CrateKind) -> &str {
        &self.crates.entry(kind.0).0
    }
}
