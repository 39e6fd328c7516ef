//! Where a view is seen from.

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::ballistics;

/// Metres behind the point that the camera circles, and that point's height above the tank.
const BOOM: f32 = 11.0;
const PIVOT_HEIGHT: f32 = 3.2;
/// No ground comes nearer than this, which is more than the corners of the near plane reach.
const CLEARANCE: f32 = 0.7;

/// The way that a player looks, in radians: left of +Z, and up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    pub yaw: f32,
    pub pitch: f32,
}

impl Gaze {
    pub const PITCH_RANGE: [f32; 2] = [-0.75, 0.8];

    /// A little downwards, as a driver would choose.
    pub fn along(yaw: f32) -> Self {
        Self { yaw, pitch: -0.11 }
    }

    pub fn direction(self) -> Vec3 {
        ballistics::direction(self.yaw, self.pitch)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: Vec3,
    pub forward: Vec3,
}

impl Camera {
    pub const NEAR: f32 = 0.25;
    const FAR: f32 = 2500.0;

    /// Behind and above `subject`, and always in the open air.
    pub fn chase(subject: Vec3, gaze: Gaze, arena: &Arena) -> Self {
        let lifted = |point: Vec3| point.with_y(point.y.max(arena.ground(point).y + CLEARANCE));
        let (pivot, forward) = (lifted(subject + Vec3::Y * PIVOT_HEIGHT), gaze.direction());
        // Looking up slides the camera along gentle ground. Only a wall shortens the boom.
        let wanted = pivot - forward * BOOM;
        let wanted = wanted.with_y(lifted(wanted).y.min(wanted.y.max(pivot.y + BOOM / 3.0)));
        let reach = arena
            .sweep(pivot, wanted)
            .map_or(f32::INFINITY, |hit| hit.distance - CLEARANCE);
        let eye = pivot.move_towards(wanted, reach.max(0.0));
        let around = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        let floor = around
            .map(|side| lifted(eye + side * CLEARANCE).y)
            .into_iter()
            .fold(eye.y, f32::max);
        Self {
            eye: eye.with_y(floor),
            forward,
        }
    }

    /// Right and up on the screen, as directions in the world.
    pub fn axes(&self) -> [Vec3; 2] {
        let right = self.forward.cross(Vec3::Y).normalize_or(Vec3::X);
        [right, right.cross(self.forward)]
    }

    /// Half the picture's width and height, one metre ahead. A wide view is not stretched, and a
    /// narrow one is not blinkered.
    pub fn half_extent(aspect: f32) -> Vec2 {
        let height = (0.95 / aspect).clamp(0.36, 0.82);
        Vec2::new(height * aspect, height)
    }

    pub fn world_to_clip(&self, aspect: f32) -> Mat4 {
        use glam::camera::rh::{proj, view};
        let field = 2.0 * Self::half_extent(aspect).y.atan();
        proj::opengl::perspective(field, aspect, Self::NEAR, Self::FAR)
            * view::look_to_mat4(self.eye, self.forward, self.axes()[1])
    }

    /// Where `point` is in the picture, from -1 to 1 with Y up, and whether it is in front at all.
    pub fn project(&self, point: Vec3, aspect: f32) -> (Vec2, bool) {
        let clip = self.world_to_clip(aspect) * point.extend(1.0);
        (clip.xy() / clip.w.abs().max(1e-3), clip.w > Self::NEAR)
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use glam::FloatExt;
    use treadfall_shared::arena::ArenaPlan;
    use treadfall_shared::content::Map;

    use super::*;

    #[test]
    fn no_corner_of_the_picture_is_ever_inside_the_ground() {
        let mut rng = fastrand::Rng::with_seed(1);
        for seed in 0..5 {
            let arena = Arena::generate(&ArenaPlan {
                map: Map::load("desert").unwrap(),
                seed,
                tanks: 2,
            });
            for _ in 0..4000 {
                // Most of these are at the foot of the cliff.
                let out = (arena.radius() + 5.0) * (1.0 - rng.f32().powi(4));
                let subject = arena.ground(ballistics::direction(rng.f32() * TAU, 0.0) * out)
                    + Vec3::Y * 0.75;
                let [lowest, highest] = Gaze::PITCH_RANGE;
                let gaze = Gaze {
                    yaw: rng.f32() * TAU,
                    pitch: lowest.lerp(highest, rng.f32()),
                };
                let camera = Camera::chase(subject, gaze, &arena);
                let ([right, up], half) = (camera.axes(), Camera::half_extent(32.0 / 9.0));
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
                    let corner = camera.eye
                        + (camera.forward + right * half.x * x + up * half.y * y) * Camera::NEAR;
                    assert!(corner.y > arena.ground(corner).y, "{subject}, {gaze:?}");
                }
            }
        }
    }
}
