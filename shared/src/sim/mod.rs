//! The world of tanks, missiles and crates, one fixed tick at a time.
//!
//! [`Sim::step`] moves things, and clients run it too, to predict. [`Sim::settle`] decides damage
//! and pickups, and only the server runs it.

pub mod ballistics;
mod damage;
mod event;
mod input;
mod missile;
mod physics;
mod prop;
mod righting;
mod supply;
mod surface;
mod tank;
mod team;
mod tick;
mod turret;
pub mod vehicle;

use std::collections::BTreeMap;
use std::sync::Arc;

use hecs::{Entity, World};

pub use event::{Blast, Event, Thing};
pub use input::{Controls, Input};
pub use missile::{Missile, MissileId};
pub use prop::{MAX_PROPS, Prop, PropId};
pub use supply::{Crate, CrateId, Descent};
pub use tank::{Motion, PlayerId, Status, Tank, TankId};
pub use team::Team;
pub use tick::{TICK, TICK_RATE, TICK_SECONDS, Tick, ticks};
pub use turret::{Turret, wrap};

use self::physics::{Body, Physics};
use self::surface::Footing;
use crate::arena::Arena;
use crate::content::{Definitions, Map};
use crate::protocol::{quantise, quantise_prop};

/// In m/s². A little more than the Earth's, which makes a tank this fast seem to float.
pub const GRAVITY: f32 = 12.0;

/// What stays the same from one tick to the next.
#[derive(Clone)]
pub struct Setting {
    pub arena: Arc<Arena>,
    pub definitions: Arc<Definitions>,
}

impl Setting {
    /// On a new arena, as [`Arena::build`] makes it.
    pub fn new(map: &Arc<Map>, definitions: &Arc<Definitions>, seed: u64, tanks: usize) -> Self {
        Self {
            arena: Arc::new(Arena::build(map, seed, tanks)),
            definitions: Arc::clone(definitions),
        }
    }
}

/// The world as a driver sees it: the server's own for a bot, a client's for an autopilot.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub tick: Tick,
    pub setting: &'a Setting,
    /// In the order of their ids.
    pub tanks: &'a [Tank],
    pub crates: &'a [Crate],
}

impl<'a> Sight<'a> {
    pub fn tank(&self, id: TankId) -> Option<&'a Tank> {
        let index = self.tanks.binary_search_by_key(&id, |tank| tank.id).ok()?;
        Some(&self.tanks[index])
    }

    pub fn tank_of(&self, player: PlayerId) -> Option<&'a Tank> {
        self.tanks.iter().find(|tank| tank.status.player == player)
    }
}

pub struct Sim {
    setting: Setting,
    world: World,
    physics: Physics,
    tanks: BTreeMap<TankId, Entity>,
    tick: Tick,
}

impl Sim {
    pub fn new(setting: Setting, tick: Tick) -> Self {
        let physics = Physics::new(&setting.arena);
        Self {
            setting,
            world: World::new(),
            physics,
            tanks: BTreeMap::new(),
            tick,
        }
    }

    /// Moves everything on by one tick, each tank by the input that it holds.
    pub fn step(&mut self, events: &mut Vec<Event>) {
        let Self {
            setting,
            world,
            physics,
            tick,
            ..
        } = self;
        turret::fire(world, setting, *tick, events);
        vehicle::drive(world, physics, setting, *tick);
        prop::roll(world, physics, setting);
        physics.step(world, setting);
        turret::aim(world, setting);
        missile::fly(world, physics, setting, *tick, events);
        for tank in world.query_mut::<&mut Tank>() {
            quantise(tank);
        }
        for prop in world.query_mut::<&mut Prop>() {
            quantise_prop(prop);
        }
        *tick += 1;
    }

    /// Deals the damage and hands out the crates that follow from a step and its `events`.
    /// `spares` says whether the first player's blasts leave the second unhurt.
    pub fn settle(&mut self, events: &mut Vec<Event>, spares: &dyn Fn(PlayerId, PlayerId) -> bool) {
        let Self {
            setting,
            world,
            physics,
            tick,
            ..
        } = self;
        damage::deal(world, physics, setting, *tick, events, spares);
        surface::report(world, setting, *tick, events);
        supply::descend(world, setting, *tick, events);
        supply::collect(world, physics, setting, *tick, events);
        for event in events {
            if let Event::Destroyed { tank, .. } = event {
                self.remove_tank(*tank);
            }
        }
    }

    /// The tick that the next step will run.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Changes the time and nothing else, to replay from a restored state.
    pub fn set_tick(&mut self, tick: Tick) {
        self.tick = tick;
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// Adds a tank, or restores the one that has its id.
    pub fn put_tank(&mut self, mut tank: Tank) {
        quantise(&mut tank);
        if self
            .tank(tank.id)
            .is_some_and(|old| old.status.kind == tank.status.kind)
        {
            return self.change_tank(tank.id, |old| *old = tank);
        }
        self.remove_tank(tank.id);
        let entity = self.world.reserve_entity();
        let body = self
            .physics
            .add_tank(entity, self.setting.definitions.tank(tank.status.kind));
        self.world
            .insert(entity, (tank, body, Footing::default()))
            .expect("the entity is reserved");
        self.tanks.insert(tank.id, entity);
    }

    pub fn remove_tank(&mut self, id: TankId) {
        if let Some(entity) = self.tanks.remove(&id) {
            self.remove_body(entity);
        }
    }

    /// Adds a prop, or restores the one that has its id.
    pub fn put_prop(&mut self, mut prop: Prop) {
        quantise_prop(&mut prop);
        match self
            .world
            .query_mut::<&mut Prop>()
            .into_iter()
            .find(|old| old.id == prop.id)
        {
            Some(old) => *old = prop,
            None => {
                let body = self
                    .physics
                    .add_prop(self.setting.definitions.prop(prop.kind));
                self.world.spawn((prop, body, Footing::default()));
            }
        }
    }

    pub fn retain_props(&mut self, keep: impl Fn(PropId) -> bool) {
        let unwanted = self.matching(|prop: &Prop| !keep(prop.id));
        for entity in unwanted {
            self.remove_body(entity);
        }
    }

    pub fn props(&self) -> Vec<Prop> {
        self.all()
    }

    pub fn retain_tanks(&mut self, keep: impl Fn(TankId) -> bool) {
        let unwanted: Vec<_> = self.tanks.keys().copied().filter(|&id| !keep(id)).collect();
        for id in unwanted {
            self.remove_tank(id);
        }
    }

    pub fn set_input(&mut self, id: TankId, input: Input) {
        self.change_tank(id, |tank| tank.input = input);
    }

    /// Adds health and ammunition, up to what the tank can hold.
    pub fn resupply(&mut self, id: TankId, health: u16, ammo: u8) {
        let definitions = Arc::clone(&self.setting.definitions);
        self.change_tank(id, |tank| tank.status.resupply(health, ammo, &definitions));
    }

    pub fn tank(&self, id: TankId) -> Option<Tank> {
        Some(*self.world.get::<&Tank>(*self.tanks.get(&id)?).ok()?)
    }

    /// In the order of their ids.
    pub fn tanks(&self) -> Vec<Tank> {
        let view = self.world.view::<&Tank>();
        self.tanks
            .values()
            .filter_map(|&entity| view.get(entity).copied())
            .collect()
    }

    pub fn missiles(&self) -> Vec<Missile> {
        self.all()
    }

    pub fn set_missiles(&mut self, missiles: impl IntoIterator<Item = Missile>) {
        let old = self.matching(|_: &Missile| true);
        despawn(&mut self.world, old);
        self.world
            .extend(missiles.into_iter().map(|missile| (missile,)));
    }

    pub fn crates(&self) -> Vec<Crate> {
        self.all()
    }

    pub fn add_crate(&mut self, supply: Crate) {
        self.world.spawn((supply,));
    }

    pub fn remove_crate(&mut self, id: CrateId) {
        let found = self.matching(|supply: &Crate| supply.id == id);
        despawn(&mut self.world, found);
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        *self = Self::new(self.setting.clone(), self.tick);
    }

    fn change_tank(&mut self, id: TankId, change: impl FnOnce(&mut Tank)) {
        let entity = self.tanks.get(&id);
        if let Some(tank) = entity.and_then(|&e| self.world.query_one_mut::<&mut Tank>(e).ok()) {
            change(tank);
        }
    }

    fn remove_body(&mut self, entity: Entity) {
        self.physics.remove(
            self.world
                .remove_one::<Body>(entity)
                .expect("it has a body"),
        );
        despawn(&mut self.world, [entity]);
    }

    fn all<T: hecs::Component + Copy>(&self) -> Vec<T> {
        self.world.query::<&T>().iter().copied().collect()
    }

    fn matching<T: hecs::Component>(&self, is_wanted: impl Fn(&T) -> bool) -> Vec<Entity> {
        let wanted = |(entity, component): (Entity, &T)| is_wanted(component).then_some(entity);
        self.world
            .query::<(Entity, &T)>()
            .iter()
            .filter_map(wanted)
            .collect()
    }
}

fn despawn(world: &mut World, entities: impl IntoIterator<Item = Entity>) {
    for entity in entities {
        world.despawn(entity).expect("each entity is removed once");
    }
}
