//! A computer driver. It sees what a client could see, and produces the same controls as a person.

mod driver;
mod gunner;
mod route;
mod skill;
mod tactics;

use fastrand::Rng;
use treadfall_shared::sim::{Controls, Sight, Tank, TankId, Tick, ticks};

pub use self::skill::Skill;

use self::driver::Driver;
use self::gunner::Gunner;
use self::route::Route;
use self::tactics::Tactics;
use crate::nav::Nav;

/// Ticks between decisions: a range, so that bots do not all think on the same tick.
const THINKING: std::ops::Range<u32> = ticks(0.3)..ticks(0.5);

pub struct Bot {
    skill: Skill,
    rng: Rng,
    tank: Option<TankId>,
    next_thought: Tick,
    tactics: Tactics,
    route: Route,
    driver: Driver,
    gunner: Gunner,
}

impl Bot {
    pub fn new(skill: Skill, seed: u64) -> Self {
        let (tank, next_thought, tactics, route, driver) = Default::default();
        let mut rng = Rng::with_seed(seed);
        Self {
            skill,
            gunner: Gunner::new(skill, &mut rng),
            rng,
            tank,
            next_thought,
            tactics,
            route,
            driver,
        }
    }

    /// Drops every plan. A bot must do this before it is given another `Nav`.
    pub fn forget(&mut self) {
        *self = Self::new(self.skill, self.rng.u64(..));
    }

    /// This tick's controls for `me`.
    pub fn drive(&mut self, me: &Tank, sight: &Sight, nav: &Nav) -> Controls {
        if self.tank != Some(me.id) {
            self.forget();
            self.tank = Some(me.id);
        }
        if sight.tick >= self.next_thought {
            self.next_thought = sight.tick + self.rng.u32(THINKING);
            let goal = self.tactics.decide(me, sight, nav, &mut self.rng);
            self.route.set_goal(goal, me, nav);
            self.driver.look_around(me, sight);
        }
        let leg = self.route.follow(me, sight, nav);
        let (throttle, steer) = self.driver.drive(leg, me, sight, &mut self.rng);
        let enemy = self.tactics.enemy.and_then(|id| sight.tank(id));
        let (aim, fire) = self.gunner.engage(enemy, me, sight, &mut self.rng);
        Controls {
            throttle: throttle.min(self.skill.talents().pace),
            steer,
            aim,
            fire,
        }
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
