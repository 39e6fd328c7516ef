//! Notices tanks that cannot get out by driving: wedged in a gap, or fallen into a pit.

use glam::Vec3;
use treadfall_shared::sim::{Tank, TankId, ticks};

use super::Stage;
use crate::game::Venue;

/// Ticks between looks at each tank.
const GLANCE: u32 = 12;
/// A tank is wedged once it has been driven both ways for this long, all within this many metres.
const WEDGED: u32 = ticks(4.5);
const LEEWAY: f32 = 3.0;
/// A tank is cut off once it has been this long where no start is, with no way back.
const CUT_OFF: u32 = ticks(4.0);

/// One tank's recent luck.
#[derive(Default)]
pub(super) struct Plight {
    tank: TankId,
    spot: Vec3,
    /// Ticks of being driven at that spot, and whether it has tried forwards and backwards.
    struggled: u32,
    tried: [bool; 2],
    cut_off: u32,
    was_trapped: bool,
}

impl Plight {
    fn is_trapped(&mut self, tank: &Tank, venue: &Venue) -> bool {
        let position = tank.motion.position;
        let throttle = tank.input.throttle();
        if position.distance(self.spot) > LEEWAY {
            self.spot = position;
            self.struggled = 0;
            self.tried = [false; 2];
        } else if throttle != 0.0 || tank.input.steer() != 0.0 {
            self.struggled += GLANCE;
            self.tried[usize::from(throttle < 0.0)] |= throttle != 0.0;
        }
        self.cut_off = if is_cut_off(tank, venue) {
            self.cut_off + GLANCE
        } else {
            0
        };
        (self.struggled >= WEDGED && self.tried == [true; 2]) || self.cut_off >= CUT_OFF
    }
}

fn is_cut_off(
    tank: &Tank,
    Venue {
        nav,
        places,
        setting,
        ..
    }: &Venue,
) -> bool {
    let here = nav.locate(tank);
    let has_start = |here| {
        let mut marked = places.starts[..places.marked].iter();
        marked.any(|start| {
            nav.nearest(start.position, 2.0, Some(nav.region(here)))
                .is_some()
        })
    };
    !here.is_some_and(|here| nav.is_main(here) || has_start(here))
        && nav.way_back(tank, &setting.arena).is_none()
}

impl Stage {
    /// Starts the countdown for a tank that has become trapped, and stops it for one that gets free.
    pub(in crate::game) fn watch_for_traps(&mut self, tanks: &[Tank]) {
        let tick = self.sim.tick();
        let is_due = |tank: &&Tank| {
            (tick.0 + u32::from(tank.id.0)).is_multiple_of(GLANCE) && !tank.is_held(tick)
        };
        for tank in tanks.iter().filter(is_due) {
            let plight = self.plights.entry(tank.status.player).or_default();
            if plight.tank != tank.id {
                *plight = Plight {
                    tank: tank.id,
                    ..Plight::default()
                };
            }
            let is_trapped = plight.is_trapped(tank, &self.venue);
            // A countdown that a surface began is left to that surface.
            if is_trapped != plight.was_trapped && !(is_trapped && tank.status.rescue_at.is_some())
            {
                plight.was_trapped = is_trapped;
                self.count_down(tank.status.player, is_trapped);
            }
        }
    }
}
