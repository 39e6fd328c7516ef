//! Guesses where a tank has got to, for those too far away to be worth simulating.

use glam::Quat;
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::Tank;

/// After this many seconds with no news, a tank is left where the guess had got to.
const LONGEST_GUESS: f32 = 1.0;

/// `tank` after `seconds` more of the same speed and turn, at the same height above the ground.
pub(super) fn reckon(mut tank: Tank, seconds: f32, arena: &Arena) -> Tank {
    let seconds = seconds.clamp(0.0, LONGEST_GUESS);
    let motion = &mut tank.motion;
    let half_turn = Quat::from_rotation_y(motion.spin.y * seconds / 2.0);
    let height = motion.position - arena.ground(motion.position);
    // The chord of an arc points halfway round it.
    let travel = half_turn * motion.velocity.with_y(0.0) * seconds;
    let ground = arena.ground(motion.position + travel);
    // The guess stops at a cliff, as the tank will.
    let is_wall = (ground + height - motion.position).y > travel.length();
    if !is_wall {
        motion.position = ground + height;
    }
    motion.velocity = half_turn * half_turn * motion.velocity;
    motion.attitude = half_turn * half_turn * motion.rotation();
    tank
}
