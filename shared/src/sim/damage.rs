//! Turns blasts into lost health.

use hecs::World;

use super::physics::Physics;
use super::{Event, Setting, TankId, Tick, missile};

/// Applies every blast among `events`, and returns the tanks that are left with no health.
pub(super) fn deal(
    world: &World,
    physics: &Physics,
    setting: &Setting,
    tick: Tick,
    events: &mut Vec<Event>,
) -> Vec<TankId> {
    let mut destroyed = Vec::new();
    for index in 0..events.len() {
        let Event::Exploded(blast) = events[index] else {
            continue;
        };
        let (weapon, by) = (
            setting.definitions.weapon(blast.missile.kind),
            blast.missile.player,
        );
        missile::splash(&blast, world, physics, setting, |tank, strength| {
            let direct = if blast.struck == Some(tank.id) {
                weapon.direct_damage
            } else {
                0.0
            };
            let damage = (direct + weapon.splash_damage * strength).round() as u16;
            let (player, amount) = (tank.status.player, damage.min(tank.status.health));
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
                destroyed.push(tank.id);
            }
        });
    }
    destroyed
}
