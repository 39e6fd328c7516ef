//! Tanks, weapons, crates and props as data. Units are metres, kilograms, seconds and degrees.

use anyhow::Result;
use glam::Vec3;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::SurfaceDef;
use super::manifest::{all_within, within};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TankKind(pub(crate) u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrateKind(pub(crate) u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponKind(pub(crate) u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PropKind(pub(crate) u8);

/// Heights are above level ground, with the tank at rest. +Z is forward and +X is left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TankDef {
    pub model: String,
    pub weapon: String,
    /// Its engine's.
    #[serde(default = "TankDef::usual_sound")]
    pub sound: String,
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
    /// Its launch's.
    #[serde(default = "WeaponDef::usual_sound")]
    pub sound: String,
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
    /// Takes the place of the tank's own, with its starting ammunition.
    pub weapon: Option<String>,
    /// Seconds for which the tank cannot be hurt, unless it fires.
    #[serde(default)]
    pub shield: f32,
    /// Of its parachute and its marker, in linear RGB.
    pub colour: Vec3,
    /// Length of a side.
    pub size: f32,
    /// How far above the ground it appears.
    pub drop_height: f32,
    pub sink_speed: f32,
    pub drift_speed: f32,
    /// How long it lies on the ground before it disappears.
    pub lifetime: f32,
}

/// A ball or, with a height, a cylinder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropDef {
    /// Made with a radius of 1 m, and for a cylinder a height of 2 m, around its origin.
    pub model: String,
    /// Heard when it is struck.
    #[serde(default = "PropDef::usual_sound")]
    pub sound: String,
    pub radius: f32,
    pub height: Option<f32>,
    pub mass: f32,
    pub friction: f32,
    pub bounce: f32,
    /// The share of its speed that it loses each second that it rolls.
    pub drag: f32,
}

impl TankDef {
    fn usual_sound() -> String {
        "engine".into()
    }
}

impl WeaponDef {
    fn usual_sound() -> String {
        "launch".into()
    }
}

impl PropDef {
    fn usual_sound() -> String {
        "ball".into()
    }

    pub fn half_size(&self) -> Vec3 {
        Vec3::splat(self.radius).with_y(self.height.map_or(self.radius, |height| height / 2.0))
    }
}

pub(super) trait Definition: DeserializeOwned {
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
        within("shield", self.shield, 0.0..=600.0)?;
        all_within("colour", &self.colour.to_array(), 0.0..=1.0)?;
        within("drop_height", self.drop_height, 1.0..=200.0)?;
        within("sink_speed", self.sink_speed, 0.5..=30.0)?;
        within("drift_speed", self.drift_speed, 0.0..=10.0)?;
        within("lifetime", self.lifetime, 1.0..=3600.0)
    }
}

impl Definition for PropDef {
    const FOLDER: &str = "props/";

    fn check(&self) -> Result<()> {
        within("radius", self.radius, 0.3..=10.0)?;
        within("height", self.height.unwrap_or(1.0), 0.3..=20.0)?;
        within("mass", self.mass, 10.0..=200_000.0)?;
        within("friction", self.friction, 0.0..=3.0)?;
        within("bounce", self.bounce, 0.0..=1.0)?;
        within("drag", self.drag, 0.0..=10.0)
    }
}

impl Definition for SurfaceDef {
    const FOLDER: &str = "surfaces/";

    fn check(&self) -> Result<()> {
        SurfaceDef::check(self)
    }
}
