//! Guesses where a tank has got to, for those too far away to be worth simulating.

use glam::{Quat, Vec3};
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::Tank;

/// After this many seconds with no news, a tank is left where the guess had got to.
const LONGEST_GUESS: f32 = 1.0;
/// Ground that is more metres than this from the straight guess is a wall or a drop, not a slope.
const LARGEST_RISE: f32 = 2.5;

/// `tank` after `seconds` more of the same speed and turn, at the same height above the ground.
pub(super) fn reckon(mut tank: Tank, seconds: f32, arena: &Arena) -> Tank {
    let seconds = seconds.clamp(0.0, LONGEST_GUESS);
    let motion = &mut tank.motion;
    let half_turn = Quat::from_rotation_y(motion.spin.y * seconds / 2.0);
    // The chord of an arc points halfway round it.
    let straight = motion.position + half_turn * motion.velocity * seconds;
    let following =
        arena.ground(straight + Vec3::Y) + (motion.position - arena.ground(motion.position));
    let guess = if (following.y - straight.y).abs() < LARGEST_RISE {
        following
    } else {
        straight
    };
    let wall = arena
        .sweep(motion.position, guess)
        .filter(|hit| hit.normal.y < 0.5);
    motion.position = wall.map_or(guess, |hit| hit.point.move_towards(motion.position, 2.0));
    motion.velocity = half_turn * half_turn * motion.velocity;
    motion.attitude = half_turn * half_turn * motion.rotation();
    tank
}
