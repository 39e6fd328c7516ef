//! What has just happened: the mode's banners, the kills, and hits given and taken.

use std::collections::VecDeque;

use egui::{Align2, Pos2, vec2};
use glam::Vec3;
use treadfall_shared::protocol::{Banner, MAX_SEATS};
use treadfall_shared::sim::{PlayerId, TankId};

use super::brush::{Brush, CREAM, GOLD, legible};
use super::chart::RADAR_RADIUS;
use crate::scene::{Scene, View};
use crate::session::Happening;

const KILL_SECONDS: f32 = 5.0;
const MOST_KILLS: usize = 4;
/// Damage is blamed on the nearest blast within this many metres, from the last this many seconds.
const BLAME_RANGE: f32 = 25.0;
const BLAME_SECONDS: f32 = 0.8;

/// Times are the scene's.
#[derive(Default)]
pub(super) struct SeatNews {
    player: Option<PlayerId>,
    /// A timed banner, with when it ends, covers the lasting one.
    timed: Option<(Banner, f32)>,
    lasting: Banner,
    health: Option<(TankId, u16)>,
    hit_at: Option<f32>,
    /// With where the shot came from.
    hurt_at: Option<(f32, Option<Vec3>)>,
}

#[derive(Default)]
pub(super) struct News {
    seats: [SeatNews; MAX_SEATS],
    /// When, who did it, and to whom.
    kills: VecDeque<(f32, PlayerId, PlayerId)>,
    /// When, where, and whose.
    blasts: Vec<(f32, Vec3, TankId)>,
}

impl News {
    pub(super) fn update(&mut self, scene: &Scene, happenings: &[Happening]) {
        for happening in happenings {
            match *happening {
                Happening::Kill { victim, killer } => {
                    self.kills.push_front((scene.time, killer, victim))
                }
                Happening::Blast(position, shooter) => {
                    self.blasts.push((scene.time, position, shooter))
                }
                _ => {}
            }
        }
        for view in &scene.views {
            self.seats[view.seat].update(scene, view, happenings, &self.blasts);
        }
        self.kills.truncate(MOST_KILLS);
        // Somebody who has left has no name, and their number may pass to a newcomer.
        self.kills.retain(|(then, killer, victim)| {
            scene.time - then < KILL_SECONDS
                && scene.players.contains_key(killer)
                && scene.players.contains_key(victim)
        });
        self.blasts
            .retain(|blast| scene.time - blast.0 < BLAME_SECONDS);
    }

    pub(super) fn of(&self, view: &View) -> &SeatNews {
        &self.seats[view.seat]
    }

    pub(super) fn draw(&self, brush: &Brush, scene: &Scene, view: &View) {
        let SeatNews { timed, lasting, .. } = self.of(view);
        let banner = timed.as_ref().map_or(lasting, |(banner, _)| banner);
        let place = foot_of_title(brush);
        brush.write(place, Align2::CENTER_BOTTOM, &banner.title, 54.0, GOLD);
        brush.write_lines(place + vec2(0.0, 4.0), &banner.detail, 22.0, CREAM);

        // With two players the banners tell it all.
        for (row, &(_, killer, victim)) in self
            .kills
            .iter()
            .enumerate()
            .filter(|_| scene.players.len() > 2)
        {
            let name = |player| (scene.name(player), legible(scene.paint(player)));
            let words = if killer == victim {
                vec![name(victim), ("blew up", CREAM)]
            } else {
                vec![name(killer), ("destroyed", CREAM), name(victim)]
            };
            let mut end =
                brush.area.right_top() + vec2(-16.0, 2.0 * RADAR_RADIUS + 28.0 + 21.0 * row as f32);
            for (word, colour) in words.into_iter().rev() {
                end.x -= brush
                    .write(end, Align2::RIGHT_TOP, word, 15.0, colour)
                    .width()
                    + 7.0;
            }
        }
    }
}

/// Where a banner's title stands. However small the view, that is below the clock and the leaders.
pub(super) fn foot_of_title(brush: &Brush) -> Pos2 {
    brush.area.center_top() + vec2(0.0, (0.3 * brush.area.height()).max(164.0))
}

impl SeatNews {
    /// Seconds since one of this seat's missiles struck a tank.
    pub(super) fn since_hit(&self, scene: &Scene) -> f32 {
        self.hit_at.map_or(f32::INFINITY, |then| scene.time - then)
    }

    /// Seconds since it was hurt, and from where.
    pub(super) fn pain(&self, scene: &Scene) -> Option<(f32, Option<Vec3>)> {
        self.hurt_at
            .map(|(then, origin)| (scene.time - then, origin))
    }

    pub(super) fn shows_result(&self) -> bool {
        self.timed
            .as_ref()
            .is_some_and(|(banner, _)| banner.is_result)
    }

    fn update(
        &mut self,
        scene: &Scene,
        view: &View,
        happenings: &[Happening],
        blasts: &[(f32, Vec3, TankId)],
    ) {
        let player = view.player;
        if self.player != Some(player) {
            *self = Self {
                player: Some(player),
                ..Self::default()
            };
        }
        let health = scene
            .sight()
            .tank_of(player)
            .map(|tank| (tank.id, tank.status.health));
        if let (Some(now), Some(before)) = (health, std::mem::replace(&mut self.health, health))
            && now.0 == before.0
            && now.1 < before.1
        {
            let near = blasts
                .iter()
                .filter(|blast| blast.1.distance(view.subject) < BLAME_RANGE);
            let origin = near
                .min_by_key(|blast| blast.1.distance(view.subject).to_bits())
                .map(|&(_, position, shooter)| {
                    let shooter = scene.sight().tank(shooter).filter(|tank| tank.id != now.0);
                    shooter.map_or(position, |tank| tank.motion.position)
                });
            self.hurt_at = Some((scene.time, origin));
        }
        self.timed.take_if(|&mut (_, end)| scene.time > end);
        for happening in happenings {
            match happening {
                Happening::Hit(shooter) if health.is_some_and(|(id, _)| id == *shooter) => {
                    self.hit_at = Some(scene.time)
                }
                Happening::Banner(only, banner) if only.is_none_or(|only| only == player) => {
                    match banner.seconds {
                        Some(seconds) => {
                            self.timed = Some((banner.clone(), scene.time + seconds.max(0.0)))
                        }
                        None => self.lasting = banner.clone(),
                    }
                }
                _ => {}
            }
        }
    }
}
