//! A computer driver. It sees what a client could see, and produces the same controls as a person.

mod driver;
mod gunner;
mod push;
mod route;
mod skill;
mod tactics;

use fastrand::Rng;
use glam::Vec3;
use treadfall_shared::sim::{Controls, Sight, Tank, TankId, Tick, ticks};

pub use self::push::Push;
pub use self::skill::Skill;

use self::driver::Driver;
use self::gunner::{Gunner, Target};
use self::route::Route;
use self::tactics::Tactics;
use crate::nav::Nav;

/// Ticks between decisions: a range, so that bots do not all think on the same tick.
const THINKING: std::ops::Range<u32> = ticks(0.3)..ticks(0.5);

/// What a bot has to do besides fight.
#[derive(Clone, Copy)]
pub enum Errand {
    /// Keep within this many metres of a place.
    Hold(Vec3, f32),
    Push(Push),
}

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
        let mut rng = Rng::with_seed(seed);
        Self {
            skill,
            gunner: Gunner::new(skill, &mut rng),
            rng,
            tank: None,
            next_thought: Tick::default(),
            tactics: Tactics::default(),
            route: Route::default(),
            driver: Driver::default(),
        }
    }

    /// Drops every plan. A bot must do this before it is given another `Nav`.
    pub fn forget(&mut self) {
        *self = Self::new(self.skill, self.rng.u64(..));
    }

    /// This tick's controls for `me`.
    pub fn drive(
        &mut self,
        me: &Tank,
        sight: &Sight,
        nav: &Nav,
        errand: Option<Errand>,
    ) -> Controls {
        if self.tank != Some(me.id) {
            self.forget();
            self.tank = Some(me.id);
        }
        if sight.tick >= self.next_thought {
            self.next_thought = sight.tick + self.rng.u32(THINKING);
            let goal = self.tactics.decide(me, sight, nav, errand, &mut self.rng);
            self.route.set_goal(goal, me, nav);
            self.driver.look_around(me, sight);
        }
        let push = if let Some(Errand::Push(push)) = errand {
            Some(push)
        } else {
            None
        };
        let leg = self.route.follow(me, sight, nav);
        // Against a wall there is no getting behind the ball, and any knock is better than none.
        let has_arrived = leg.is_none_or(|leg| leg.to.distance(me.motion.position) < 3.0);
        let leg = push.and_then(|push| push.charge(me, has_arrived)).or(leg);
        let (throttle, steer) = self.driver.drive(leg, me, sight, &mut self.rng);
        let enemy = self.tactics.enemy.and_then(|id| sight.tank(id));
        let target = push
            .and_then(|push| Target::ball(&push, me))
            .or(enemy.map(|enemy| Target::tank(enemy, sight)));
        let (aim, fire) = self.gunner.engage(target, me, sight, &mut self.rng);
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
