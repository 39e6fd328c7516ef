//! Where a view is seen from.

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::ballistics;

/// Metres behind the point that the camera circles, and that point's height above the tank.
const BOOM: f32 = 11.0;
const PIVOT_HEIGHT: f32 = 3.2;
/// The lowest that it stoops to: a little above the turret.
const TURRET_TOP: f32 = 1.7;
/// No ground comes nearer than this, which is more than the corners of the near plane reach.
const CLEARANCE: f32 = 0.6;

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
    /// Degrees across a picture of the usual shape.
    pub field_of_view: f32,
}

impl Camera {
    pub const NEAR: f32 = 0.22;
    const FAR: f32 = 2500.0;
    pub const USUAL_FIELD: f32 = 87.0;
    /// Any wider, and the near plane's corners could reach into the ground.
    pub const WIDEST_FIELD: f32 = 110.0;

    pub fn new(eye: Vec3, forward: Vec3) -> Self {
        Self {
            eye,
            forward,
            field_of_view: Self::USUAL_FIELD,
        }
    }

    /// Behind and above `subject`, and always in the open air.
    pub fn chase(subject: Vec3, gaze: Gaze, arena: &Arena) -> Self {
        let pivot = arena.roll(
            subject + Vec3::Y * 0.6,
            subject + Vec3::Y * PIVOT_HEIGHT,
            CLEARANCE,
        );
        let forward = gaze.direction();
        // Under a roof the boom cannot rise, and looking up slides it along the ground. Only a wall
        // shortens it.
        let mut wanted = pivot - forward * BOOM;
        let lowest = arena.ground(wanted.with_y(pivot.y)).y + CLEARANCE * 1.5;
        wanted.y = wanted.y.max(lowest.min(pivot.y + BOOM / 3.0));
        wanted.y = wanted.y.min(
            arena
                .roll(pivot, pivot.with_y(wanted.y.max(pivot.y) + 0.1), CLEARANCE)
                .y
                - 0.1,
        );
        // Close behind a tank, an eye at the usual height would look over it.
        let eye = arena.roll(pivot, wanted, CLEARANCE);
        let stoop = (1.0 - eye.distance(pivot) / (0.8 * BOOM)).max(0.0)
            * (pivot.y - subject.y - TURRET_TOP).max(0.0);
        Self::new(arena.roll(pivot, eye - Vec3::Y * stoop, CLEARANCE), forward)
    }

    /// Right and up on the screen, as directions in the world.
    pub fn axes(&self) -> [Vec3; 2] {
        let right = self.forward.cross(Vec3::Y).normalize_or(Vec3::X);
        [right, right.cross(self.forward)]
    }

    /// Half the picture's width and height, one metre ahead. A wide view is not stretched, and a
    /// narrow one is not blinkered.
    pub fn half_extent(&self, aspect: f32) -> Vec2 {
        let height = (0.95 / aspect).clamp(0.44, 0.82);
        let spread = |degrees: f32| (degrees / 2.0).to_radians().tan();
        Vec2::new(height * aspect, height)
            * (spread(self.field_of_view) / spread(Self::USUAL_FIELD))
    }

    pub fn world_to_clip(&self, aspect: f32) -> Mat4 {
        use glam::camera::rh::{proj, view};
        let field = 2.0 * self.half_extent(aspect).y.atan();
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
    use treadfall_shared::content::{Definitions, Map, Mods, Package};

    use super::*;

    #[test]
    fn the_whole_tank_is_in_the_widest_view_and_its_turret_shows_with_a_wall_behind() {
        let definitions = Definitions::base();
        let see = |wall: f32, point: Vec3| {
            let room = format!(
                "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\nv -9 0 {wall}\nv 9 0 {wall}\nv 0 30 {wall}\nf 5 6 7"
            );
            let map = Map::read(
                &Package::in_memory("map", [("a.obj", room.into())]).unwrap(),
                &definitions,
            )
            .unwrap();
            let camera = Camera::chase(
                Vec3::Y * 0.75,
                Gaze::along(0.0),
                &Arena::build(&map.into(), 0, 2),
            );
            camera.project(point, 32.0 / 9.0).0.y > -1.0
        };
        assert!(see(-40.0, Vec3::new(0.0, 0.0, -1.6)));
        assert!(
            [-2.5, -4.0, -6.0]
                .into_iter()
                .all(|wall| see(wall, Vec3::Y * 2.0))
        );
    }

    #[test]
    fn no_corner_of_the_picture_is_ever_inside_the_ground() {
        let mut rng = fastrand::Rng::with_seed(1);
        let desert = Map::load("desert", &Definitions::load(&Mods::base()).unwrap())
            .unwrap()
            .into();
        for seed in 0..5 {
            let arena = Arena::build(&desert, seed, 2);
            for _ in 0..4000 {
                // Most of these are at the foot of the cliff.
                let out = (arena.ring().unwrap().radius + 5.0) * (1.0 - rng.f32().powi(4));
                let subject = arena.ground(ballistics::direction(rng.f32() * TAU, 0.0) * out)
                    + Vec3::Y * 0.75;
                // A tank's middle is never nearer to the cliff than half its width.
                if arena
                    .touch(
                        subject + Vec3::Y * 0.5,
                        glam::Quat::IDENTITY,
                        Vec3::new(0.9, 0.4, 0.9),
                    )
                    .is_some()
                {
                    continue;
                }
                let [lowest, highest] = Gaze::PITCH_RANGE;
                let gaze = Gaze {
                    yaw: rng.f32() * TAU,
                    pitch: lowest.lerp(highest, rng.f32()),
                };
                let camera = Camera {
                    field_of_view: Camera::WIDEST_FIELD,
                    ..Camera::chase(subject, gaze, &arena)
                };
                let [right, up] = camera.axes();
                let half = camera.half_extent(32.0 / 9.0);
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
                    let corner = camera.eye
                        + (camera.forward + right * half.x * x + up * half.y * y) * Camera::NEAR;
                    assert!(corner.y > arena.ground(corner).y, "{subject}, {gaze:?}");
                }
            }
        }
    }
}
