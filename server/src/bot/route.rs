//! Turns where a bot wants to be into the next straight leg of the way there.

use glam::Vec3;
use treadfall_shared::sim::{Sight, Tank, Tick};

use crate::nav::{Nav, NodeId};

/// Ticks between looks at the way ahead.
const GLANCE: u32 = 6;
/// How many nodes along the path it tries to cut straight to, in turn.
const SHORTCUTS: [usize; 5] = [26, 17, 11, 7, 4];
/// Metres from its path at which it plans again.
const ASTRAY: f32 = 7.0;
/// In m/s², with something in hand.
const BRAKING: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) to: Vec3,
    /// The most that it can do, in m/s, and still stop before what is ahead.
    pub(super) speed: f32,
    pub(super) is_cramped: bool,
}

#[derive(Default)]
pub(super) struct Route {
    goal: Option<NodeId>,
    /// What is left of it, from the end back.
    path: Vec<NodeId>,
    /// Where the path was planned to.
    planned: Vec3,
    leg: Option<Leg>,
    next_glance: Tick,
}

impl Route {
    pub(super) fn set_goal(&mut self, goal: Vec3, me: &Tank, nav: &Nav) {
        let region = nav.locate(me).map(|here| nav.region(here));
        self.goal = nav.nearest(goal, 14.0, region);
    }

    /// `None` when there is nowhere to go.
    pub(super) fn follow(&mut self, me: &Tank, sight: &Sight, nav: &Nav) -> Option<Leg> {
        if sight.tick >= self.next_glance {
            self.next_glance = sight.tick + GLANCE;
            let here = nav.locate(me);
            let way_back = here
                .is_none_or(|here| !nav.is_main(here))
                .then(|| nav.way_back(me, &sight.setting.arena))
                .flatten()
                .map(|to| Leg {
                    to,
                    speed: 9.0,
                    is_cramped: true,
                });
            self.leg = way_back.or_else(|| self.next_leg(here?, me, nav));
        }
        self.leg
    }

    fn next_leg(&mut self, here: NodeId, me: &Tank, nav: &Nav) -> Option<Leg> {
        let goal = self
            .goal
            .filter(|&goal| nav.region(goal) == nav.region(here))?;
        let to = if nav.is_straight(here, goal) {
            goal
        } else {
            self.along_path(here, goal, nav)?
        };
        let is_sliding = me.motion.velocity.length() > 3.0;
        let run = nav.free_run(
            here,
            if is_sliding {
                me.motion.velocity
            } else {
                me.motion.forward()
            },
            18.0,
        );
        Some(Leg {
            to: nav.position(to),
            speed: 2.5 + (2.0 * BRAKING * (run - 2.0).max(0.0)).sqrt(),
            is_cramped: nav.is_cramped(here),
        })
    }

    fn along_path(&mut self, here: NodeId, goal: NodeId, nav: &Nav) -> Option<NodeId> {
        let position = nav.position(here);
        let target = nav.position(goal);
        // A floor above or below is much farther than it looks.
        let gap = |id: NodeId| ((nav.position(id) - position) * Vec3::new(1.0, 3.0, 1.0)).length();
        let next_few = self.path.len().saturating_sub(SHORTCUTS[0])..self.path.len();
        let reached = next_few.min_by(|&a, &b| gap(self.path[a]).total_cmp(&gap(self.path[b])));
        self.path.truncate(
            reached
                .filter(|&index| gap(self.path[index]) < ASTRAY)
                .unwrap_or(0),
        );
        // The far end of a long path can be rough. It is planned again as it comes nearer.
        let has_moved = self.planned.distance(target) > 4.0 + 0.4 * self.path.len() as f32;
        if self.path.is_empty() || has_moved {
            self.path = nav.path(here, goal);
            self.planned = target;
            self.path.reverse();
        }
        let ahead = |steps: usize| {
            self.path
                .get(self.path.len().saturating_sub(steps))
                .copied()
        };
        SHORTCUTS
            .into_iter()
            .filter_map(ahead)
            .find(|&id| nav.is_straight(here, id))
            .or(ahead(3))
    }
}
