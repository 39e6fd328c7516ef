//! One seat's camera, and whom it follows.

use glam::Vec3;
use treadfall_shared::sim::{PlayerId, Sight, Tank, TankId, wrap};

use super::{Camera, Comfort, Gaze, easing};

/// After its tank is gone, a view stays on the spot for this many seconds before following another.
const MOURNING: f32 = 3.5;

pub struct View {
    pub seat: usize,
    pub player: PlayerId,
    pub camera: Camera,
    /// Seconds since the seat was taken.
    pub age: f32,
    /// From 0 to 1: how hard something has struck its player this frame.
    pub rumble: f32,
    /// Of what it follows, which is where its player hears from.
    pub subject: Vec3,
    pub velocity: Vec3,
    following: Option<TankId>,
    gaze: Gaze,
    seconds_without_tank: f32,
    /// From 0 to 1, dying away.
    tremor: f32,
}

impl View {
    pub(super) fn new(seat: usize, player: PlayerId) -> Self {
        Self {
            seat,
            player,
            camera: Camera::new(Vec3::Y * 40.0, Vec3::Z),
            age: 0.0,
            rumble: 0.0,
            velocity: Vec3::ZERO,
            following: None,
            subject: Vec3::Y * 20.0,
            gaze: Gaze::along(0.0),
            seconds_without_tank: MOURNING,
            tremor: 0.0,
        }
    }

    /// From 0 to 1: how far its picture has blurred since its tank was lost. It clears before it moves on.
    pub fn daze(&self) -> f32 {
        ((self.seconds_without_tank - 0.7) * 2.0)
            .min((MOURNING - self.seconds_without_tank) * 4.0)
            .clamp(0.0, 1.0)
    }

    pub(super) fn shake(&mut self, blast: Vec3, size: f32) {
        let force = (size - blast.distance(self.subject) / 25.0).min(1.0);
        self.tremor = self.tremor.max(force);
        self.rumble = self.rumble.max(force);
    }

    pub(super) fn follow(
        &mut self,
        chosen: Option<Gaze>,
        sight: &Sight,
        comfort: &Comfort,
        elapsed: f32,
    ) {
        self.age += elapsed;
        self.velocity = Vec3::ZERO;
        let own = sight.tank_of(self.player);
        self.seconds_without_tank = if own.is_some() {
            0.0
        } else {
            self.seconds_without_tank + elapsed
        };
        let other = || {
            self.following
                .and_then(|id| sight.tank(id))
                .or(sight.tanks.first())
        };
        if let Some(tank) =
            own.or_else(|| other().filter(|_| self.seconds_without_tank >= MOURNING))
        {
            self.track(tank, elapsed);
        }
        if let Some(gaze) = chosen.filter(|_| self.seconds_without_tank < MOURNING) {
            self.gaze = gaze;
        }
        self.tremor *= 1.0 - easing(elapsed, 0.15);
        // The eye shakes and the direction does not, so a blast never spoils an aim.
        let jolt = Vec3::new((self.tremor * 47.0).sin(), (self.tremor * 61.0).sin(), 0.0)
            * self.tremor
            * if comfort.screen_shake { 0.3 } else { 0.0 };
        self.camera = Camera {
            field_of_view: comfort.field_of_view,
            ..Camera::chase(self.subject + jolt, self.gaze, &sight.setting.arena)
        };
    }

    pub(super) fn fly(&mut self, camera: Camera) {
        self.camera = Camera {
            field_of_view: self.camera.field_of_view,
            ..camera
        };
        self.subject = camera.eye;
        self.velocity = Vec3::ZERO;
        self.seconds_without_tank = 0.0;
        self.following = None;
    }

    fn track(&mut self, tank: &Tank, elapsed: f32) {
        let position = tank.motion.position;
        let barrel = tank.barrel();
        let yaw = barrel.x.atan2(barrel.z);
        self.velocity = tank.motion.velocity;
        if self.following.replace(tank.id) != Some(tank.id) {
            (self.subject, self.gaze) = (position, Gaze::along(yaw));
        }
        // Bumps are soaked up, but not travel: a camera that trails makes the controls feel late.
        self.subject =
            position.with_y(self.subject.y + (position.y - self.subject.y) * easing(elapsed, 0.1));
        self.gaze = Gaze::along(self.gaze.yaw + wrap(yaw - self.gaze.yaw) * easing(elapsed, 0.16));
    }
}
