//! Moves a match onto new ground.

use anyhow::Result;
use glam::Vec3;

use treadfall_shared::protocol::{MAX_PLAYERS, Notice};
use treadfall_shared::sim::{Setting, Sim, ticks};

use super::Stage;
use crate::game::Venue;
use crate::game::roster::Driver;
use crate::nav::Places;
use crate::{Content, Ground};

/// Generating an arena stalls every machine in the match, so it cannot happen more often.
const ARENA_INTERVAL: u32 = ticks(1.0);

impl Stage {
    /// Whether the map's ground is generated, and so grows with the number of tanks.
    pub fn can_grow(&self) -> bool {
        self.venue.map().terrain.is_some()
    }

    pub(crate) fn may_plan(&self) -> bool {
        self.planned
            .is_none_or(|planned| self.sim.tick().since(planned) >= ARENA_INTERVAL)
    }

    /// Makes room for `tanks`, in a match that has been cleared. The first new ground has the match's seed.
    pub(crate) fn new_arena(&mut self, tanks: usize) {
        let tick = self.sim.tick();
        let tanks = tanks.clamp(2, MAX_PLAYERS);
        let Venue {
            setting,
            nav,
            seed: old_seed,
            tanks: old_tanks,
            ..
        } = &self.venue;
        let seed = if self.planned.replace(tick).is_some() {
            self.rng.u64(..)
        } else {
            *old_seed
        };
        if !self.can_grow() {
            if let Some(places) = Places::find(&setting.arena, nav, tanks) {
                (self.venue.places, self.venue.tanks) = (places, tanks);
            }
        } else if (seed, tanks) != (*old_seed, *old_tanks) {
            // A recipe can give ground that is all cliffs for some seeds, and then the old will do.
            let setting = Setting::new(self.venue.map(), &setting.definitions, seed, tanks);
            match Venue::on(Ground::of(setting), seed, tanks) {
                Ok(venue) => self.enter(venue),
                Err(error) => tracing::warn!("{error:#}"),
            }
        }
    }

    /// Swaps the map under the match. Tanks stay where they are, unless that is now inside something.
    pub(in crate::game) fn change_map(&mut self, content: &Content) -> Result<()> {
        let venue = Venue::of(content, self.venue.seed, self.venue.tanks)?;
        let tanks = self.sim.tanks();
        let props = self.sim.props();
        self.enter(venue);
        for prop in props {
            self.sim.put_prop(prop);
        }
        for mut tank in tanks {
            let arena = &self.venue.setting.arena;
            let def = self.venue.setting.definitions.tank(tank.status.kind);
            let is_embedded = arena
                .touch(
                    tank.middle(def) + Vec3::Y * 0.3,
                    tank.motion.rotation(),
                    def.size * 0.25,
                )
                .is_some();
            let is_walled_in = !self
                .venue
                .nav
                .is_reachable(arena.ground(tank.motion.position));
            tank.status.rescue_at = None;
            self.sim.put_tank(tank);
            if is_embedded || is_walled_in {
                self.rescue(tank.status.player);
            }
        }
        Ok(())
    }

    /// For a mode that has yet to start, so its first arena has this one's seed.
    pub(in crate::game) fn move_to(&mut self, venue: Venue) {
        self.clear();
        self.enter(venue);
        self.planned = None;
    }

    fn enter(&mut self, venue: Venue) {
        self.sim = Sim::new(venue.setting.clone(), self.sim.tick());
        self.notices.push(Notice::Arena(venue.plan()));
        self.venue = venue;
        for player in self.roster.iter_mut() {
            if let Driver::Bot(bot) = &mut player.driver {
                bot.forget();
            }
        }
    }
}
