//! Keeps a tank level in the air, and puts one that is stranded back on its wheels.

use glam::Vec3;

use super::{TICK_SECONDS, Tank, ticks};

/// A stranded tank waits this long, then hops and turns over until the second figure.
const PATIENCE: u8 = ticks(0.6) as u8;
const RECOVERED: u8 = PATIENCE + ticks(0.9) as u8;
/// In m/s.
const HOP: Vec3 = Vec3::new(0.0, 6.5, 0.0);
const SCRAMBLE: f32 = 2.5;
/// A tank that is slower than this, in m/s, is not about to get out of trouble by itself.
const STRANDED_SPEED: f32 = 4.0;

pub(super) fn recover(tank: &mut Tank, grounded_wheels: usize) {
    let motion = &mut tank.motion;
    let up = motion.up();
    let is_upset = up.y < 0.5 || grounded_wheels < 2;
    // A tank at the top of a jump is slow too, but not for long enough to count.
    let is_stranded = is_upset && motion.velocity.y.abs() < 1.5;
    let is_stranded = is_stranded && (up.y < 0.5 || motion.velocity.length() < STRANDED_SPEED);
    tank.upset = match tank.upset {
        RECOVERED.. => 0,
        upset if upset >= PATIENCE || is_stranded => upset + 1,
        upset => upset.saturating_sub(2),
    };

    if tank.upset == PATIENCE {
        // A tank on its belly, or on another tank, has to land somewhere else.
        let way = if tank.input.throttle() < 0.0 {
            -SCRAMBLE
        } else {
            SCRAMBLE
        };
        motion.velocity = HOP + motion.forward().with_y(0.0) * way;
    }
    let axis = up.cross(Vec3::Y).normalize_or(motion.forward());
    let tilt = up.y.clamp(-1.0, 1.0).acos();
    if tank.upset > PATIENCE {
        motion.spin = motion.spin.lerp(axis * (5.0 * tilt).min(6.0), 0.3);
    } else if grounded_wheels == 0 && up.y > 0.0 {
        let level = (axis * 1.5 * tilt).with_y(motion.spin.y);
        motion.spin = motion.spin.lerp(level, 2.5 * TICK_SECONDS);
    }
}
