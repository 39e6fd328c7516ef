//! What surfaces and the world's edge do to things, where the mode does not say otherwise.

use treadfall_shared::content::Effect;
use treadfall_shared::sim::{CrateId, Event, PlayerId, Status, Tank, Thing, ticks};

use super::Stage;

/// How long a tank may stay out of bounds.
const COUNTDOWN: u32 = ticks(3.0);

impl Stage {
    pub(in crate::game) fn apply_default(&mut self, event: Event) {
        match event {
            Event::Strayed(thing) => self.reset(thing),
            Event::Crossed {
                thing,
                surface,
                is_entering: true,
            } => match (self.venue.setting.arena.surface(surface).effect, thing) {
                (Effect::Rescue, Thing::Tank(player)) => self.count_down(player, true),
                (Effect::Rescue | Effect::Collect, _) => self.reset(thing),
                (Effect::Gutter, Thing::Prop(id)) => {
                    self.change_prop(id, |prop| prop.is_guttered = true)
                }
                _ => {}
            },
            Event::Crossed {
                thing: Thing::Tank(player),
                ..
            } => self.count_down(player, false),
            _ => {}
        }
    }

    /// Returns the tanks whose countdowns have run out.
    pub(in crate::game) fn rescue_the_due(&mut self, tanks: &[Tank]) {
        let tick = self.sim.tick();
        let is_due = |tank: &Tank| tank.status.rescue_at.is_some_and(|due| due <= tick);
        for tank in tanks.iter().filter(|tank| is_due(tank)) {
            if self.sim.tank(tank.id).as_ref().is_some_and(is_due) {
                self.rescue(tank.status.player);
            }
        }
    }

    /// Puts a tank on the nearest safe ground, as it is but under a new id.
    pub(super) fn rescue(&mut self, player: PlayerId) {
        let Ok(Some(tank)) = self.tank(player) else {
            return;
        };
        self.sim.remove_tank(tank.id);
        let refuge = self.refuge(tank.motion.position);
        self.tally.rescues += 1;
        self.place(
            Status {
                rescue_at: None,
                ..tank.status
            },
            Some(refuge),
        )
        .expect("the tank has a player");
    }

    /// Starts or stops the countdown to a rescue.
    pub(super) fn count_down(&mut self, player: PlayerId, is_running: bool) {
        let due = is_running.then(|| self.sim.tick() + COUNTDOWN);
        // A player who has left needs no rescue.
        _ = self.change_status(player, |status| status.rescue_at = due);
    }

    fn reset(&mut self, thing: Thing) {
        match thing {
            Thing::Tank(player) => self.rescue(player),
            Thing::Prop(id) => self.reset_prop(id),
            Thing::Crate(id) => self.drop_again(id),
            Thing::Missile(_) => {}
        }
    }

    fn drop_again(&mut self, id: CrateId) {
        if let Some(supply) = self.sim.crates().into_iter().find(|supply| supply.id == id) {
            self.sim.remove_crate(id);
            self.drop_crate(supply.kind, None);
        }
    }
}
