//! The camera of somebody who only watches: behind a player, or flying free.

use glam::Vec2;
use treadfall_shared::sim::PlayerId;

use super::{Camera, Gaze, Scene};

/// Metres a second, and the least room that is kept around the camera.
const SPEED: f32 = 35.0;
const CLEARANCE: f32 = 0.7;

#[derive(Default)]
pub struct Spectator {
    pub followed: PlayerId,
    pub free: Option<Camera>,
}

impl Scene {
    /// Driving sets the camera free, and `wants_next` puts it behind the next player.
    pub fn spectate(&mut self, drive: Vec2, gaze: Option<Gaze>, wants_next: bool, elapsed: f32) {
        let spectator = &mut self.spectator;
        if wants_next || !self.players.contains_key(&spectator.followed) {
            let later = self
                .players
                .keys()
                .find(|&&player| player > spectator.followed);
            spectator.followed = later
                .or(self.players.keys().next())
                .copied()
                .unwrap_or_default();
        }
        let started = self
            .views
            .first()
            .map(|view| view.camera)
            .filter(|_| drive != Vec2::ZERO);
        spectator.free = spectator
            .free
            .or(started)
            .filter(|_| !wants_next)
            .map(|camera| {
                let turned = Camera::new(camera.eye, gaze.map_or(camera.forward, Gaze::direction));
                let wanted = camera.eye
                    + (turned.forward * drive.y + turned.axes()[0] * drive.x) * SPEED * elapsed;
                let arena = &self.setting.arena;
                let is_moving = wanted != camera.eye;
                // Where the ground is in the way, it skims along that.
                let skimming = wanted.with_y(
                    wanted
                        .y
                        .max(arena.ground(wanted.with_y(camera.eye.y + 1.0)).y + 2.0 * CLEARANCE),
                );
                let eye = if is_moving && arena.contains(skimming) {
                    arena.roll(camera.eye, skimming, CLEARANCE)
                } else {
                    camera.eye
                };
                Camera { eye, ..turned }
            });
    }
}
