//! Turns blasts into lost health.

use hecs::World;

use super::physics::Physics;
use super::{Event, PlayerId, Setting, Tank, Thing, Tick, missile, surface};

/// Applies every blast among `events`.
pub(super) fn deal(
    world: &World,
    physics: &Physics,
    setting: &Setting,
    tick: Tick,
    events: &mut Vec<Event>,
    spares: &dyn Fn(PlayerId, PlayerId) -> bool,
) {
    for index in 0..events.len() {
        let Event::Exploded(blast) = events[index] else {
            continue;
        };
        let weapon = setting.definitions.weapon(blast.missile.weapon);
        let by = blast.missile.player;
        events.extend(surface::crossing(Thing::Missile(by), blast.surface, true));
        missile::splash(&blast, world, physics, setting, |tank, strength| {
            if spares(by, tank.status.player) {
                return;
            }
            let direct = if blast.struck == Some(tank.id) {
                weapon.direct_damage
            } else {
                0.0
            };
            hurt(
                tank,
                (direct + weapon.splash_damage * strength).round() as u16,
                by,
                tick,
                events,
            );
        });
    }
}

pub(super) fn hurt(
    tank: &mut Tank,
    damage: u16,
    by: PlayerId,
    tick: Tick,
    events: &mut Vec<Event>,
) {
    let player = tank.status.player;
    let amount = damage.min(tank.status.health);
    if amount == 0 || tank.is_shielded(tick) {
        return;
    }
    tank.status.health -= amount;
    events.push(Event::Damaged { player, by, amount });
    if tank.status.health == 0 {
        events.push(Event::Destroyed {
            tank: tank.id,
            player,
            by,
        });
    }
}
