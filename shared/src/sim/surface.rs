//! Reports things as they enter and leave surfaces. What that means is for the match to decide.

use hecs::World;

use super::{Event, Prop, Setting, TICK_SECONDS, Tank, Thing, Tick, damage};
use crate::content::Surface;

/// What a tank or a prop is on.
#[derive(Default)]
pub(super) struct Footing {
    /// In this tick: under its wheels or, failing that, against its hull.
    pub(super) touching: Option<Surface>,
    /// As last reported. A thing in the air is still on the surface that it left.
    reported: Surface,
    /// Damage that has not yet come to a whole point.
    owed: f32,
}

impl Footing {
    fn report(&mut self, thing: Thing, events: &mut Vec<Event>) {
        let Some(now) = self.touching.filter(|&now| now != self.reported) else {
            return;
        };
        events.extend(crossing(
            thing,
            std::mem::replace(&mut self.reported, now),
            false,
        ));
        events.extend(crossing(thing, now, true));
    }
}

/// Plain ground is not worth reporting.
pub(super) fn crossing(thing: Thing, surface: Surface, is_entering: bool) -> Option<Event> {
    (surface != Surface::default()).then_some(Event::Crossed {
        thing,
        surface,
        is_entering,
    })
}

pub(super) fn report(world: &mut World, setting: &Setting, tick: Tick, events: &mut Vec<Event>) {
    /// Harm comes in lumps of this many seconds' worth, so that it is seen and sent less often.
    const LUMP: f32 = 0.5;
    for (tank, footing) in world.query_mut::<(&mut Tank, &mut Footing)>() {
        let player = tank.status.player;
        footing.report(Thing::Tank(player), events);
        let rate = footing
            .touching
            .map_or(0.0, |surface| setting.arena.surface(surface).damage);
        footing.owed += rate * TICK_SECONDS;
        if footing.owed >= (rate * LUMP).clamp(1.0, 10.0) {
            damage::hurt(tank, footing.owed as u16, player, tick, events);
            footing.owed = footing.owed.fract();
        }
        if !setting
            .arena
            .contains(tank.middle(setting.definitions.tank(tank.status.kind)))
        {
            events.push(Event::Strayed(Thing::Tank(player)));
        }
    }
    for (prop, footing) in world.query_mut::<(&Prop, &mut Footing)>() {
        footing.report(Thing::Prop(prop.id), events);
        if !setting.arena.contains(prop.motion.position) {
            events.push(Event::Strayed(Thing::Prop(prop.id)));
        }
    }
}
