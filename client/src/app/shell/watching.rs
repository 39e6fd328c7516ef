//! Lets a spectator steer the camera, and tells the server where that is.

use std::time::Duration;

use treadfall_shared::protocol::Request;

use super::Shell;

const WATCH_INTERVAL: Duration = Duration::from_millis(300);

impl Shell {
    pub(super) fn spectate(&mut self, elapsed: Duration) {
        let Some((game, scene)) = self.game.as_ref().zip(self.presenter.scene.as_mut()) else {
            return;
        };
        let Some(camera) = scene
            .views
            .first()
            .map(|view| view.camera)
            .filter(|_| self.menus.net.is_watching)
        else {
            scene.spectator.free = None;
            return;
        };
        let yaw = camera.forward.x.atan2(camera.forward.z);
        let elapsed = elapsed.as_secs_f32();
        let (drive, gaze, wants_next) = game
            .hands(|hands| hands.spectate(yaw, elapsed))
            .unwrap_or_default();
        scene.spectate(drive, gaze, wants_next, elapsed);
        if self.now >= self.ties.watch_due {
            self.ties.watch_due = self.now + WATCH_INTERVAL;
            self.send(&Request::Watch(camera.eye));
        }
    }
}
