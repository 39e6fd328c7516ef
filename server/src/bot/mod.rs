//! A computer driver. It sees what a client could see, and produces the same controls as a person.

mod driver;
mod gunner;
mod tactics;

use fastrand::Rng;
use treadfall_shared::sim::{Controls, Sight, Tank, TankId, Tick, ticks};

use self::driver::Driver;
use self::gunner::Gunner;
pub use self::tactics::Intent;
use self::tactics::Tactics;

/// Ticks between decisions: a range, so that bots do not all think on the same tick.
const THINKING: std::ops::Range<u32> = ticks(0.3)..ticks(0.5);

pub struct Bot {
    rng: Rng,
    tank: Option<TankId>,
    next_thought: Tick,
    tactics: Tactics,
    driver: Driver,
    gunner: Gunner,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        let (tank, next_thought, tactics, driver) = Default::default();
        let mut rng = Rng::with_seed(seed);
        Self {
            gunner: Gunner::new(&mut rng),
            rng,
            tank,
            next_thought,
            tactics,
            driver,
        }
    }

    /// This tick's controls for `me`.
    pub fn drive(&mut self, me: &Tank, sight: &Sight) -> Controls {
        if self.tank != Some(me.id) {
            *self = Self {
                tank: Some(me.id),
                ..Self::new(self.rng.u64(..))
            };
        }
        if sight.tick >= self.next_thought {
            self.next_thought = sight.tick + self.rng.u32(THINKING);
            self.tactics.decide(me, sight, &mut self.rng);
            self.driver.look_around(me, sight);
        }
        let enemy = self.tactics.enemy.and_then(|id| sight.tank(id));
        let destination = self.tactics.destination(me, enemy);
        let (throttle, steer) = self.driver.head_for(destination, me, sight);
        let (aim, fire) = self.gunner.engage(enemy, me, sight, &mut self.rng);
        Controls {
            throttle,
            steer,
            aim,
            fire,
        }
    }

    pub fn intent(&self) -> Intent {
        self.tactics.intent
    }
}

/// A name for the bot that is the `number`th player.
pub(crate) fn call_sign(number: usize) -> &'static str {
    const CALL_SIGNS: [&str; 16] = [
        "Sprocket", "Rivet", "Gasket", "Piston", "Torque", "Anvil", "Ratchet", "Dynamo", "Shim",
        "Cotter", "Flange", "Tappet", "Grommet", "Winch", "Magneto", "Pinion",
    ];
    CALL_SIGNS[number % CALL_SIGNS.len()]
}
