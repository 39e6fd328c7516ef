//! What has just happened: the mode's banners, the kills, and hits given and taken.

use std::collections::VecDeque;

use egui::{Align2, vec2};
use treadfall_shared::protocol::{Banner, MAX_SEATS};
use treadfall_shared::sim::{PlayerId, TankId};

use super::brush::{Brush, CREAM, GOLD, legible};
use crate::scene::Scene;
use crate::session::Happening;

const KILL_SECONDS: f32 = 5.0;
const MOST_KILLS: usize = 4;

/// Times are the scene's.
#[derive(Default)]
struct SeatNews {
    /// A timed banner, with when it ends, covers the lasting one.
    timed: Option<(Banner, f32)>,
    lasting: Banner,
    health: Option<(TankId, u16)>,
    hit_at: Option<f32>,
    hurt_at: Option<f32>,
}

#[derive(Default)]
pub(super) struct News {
    now: f32,
    seats: [SeatNews; MAX_SEATS],
    /// When, who did it, and to whom.
    kills: VecDeque<(f32, PlayerId, PlayerId)>,
}

impl News {
    pub(super) fn update(&mut self, scene: &Scene, happenings: &[Happening]) {
        self.now = scene.time;
        for (seat, view) in self.seats.iter_mut().zip(&scene.views) {
            seat.update(scene, view.player, happenings);
        }
        for happening in happenings {
            if let &Happening::Kill { victim, killer } = happening {
                self.kills.push_front((self.now, killer, victim));
            }
        }
        self.kills.truncate(MOST_KILLS);
        self.kills.retain(|kill| self.now - kill.0 < KILL_SECONDS);
    }

    /// Seconds since one of this seat's missiles struck a tank.
    pub(super) fn since_hit(&self, seat: usize) -> f32 {
        self.seats[seat]
            .hit_at
            .map_or(f32::INFINITY, |then| self.now - then)
    }

    pub(super) fn since_hurt(&self, seat: usize) -> f32 {
        self.seats[seat]
            .hurt_at
            .map_or(f32::INFINITY, |then| self.now - then)
    }

    pub(super) fn draw(&self, brush: &Brush, scene: &Scene, seat: usize) {
        let SeatNews { timed, lasting, .. } = &self.seats[seat];
        let banner = timed.as_ref().map_or(lasting, |(banner, _)| banner);
        let place = brush.area.lerp_inside(vec2(0.5, 0.3));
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
            let mut end = brush.area.right_top() + vec2(-16.0, 16.0 + 21.0 * row as f32);
            for (word, colour) in words.into_iter().rev() {
                end.x -= brush
                    .write(end, Align2::RIGHT_TOP, word, 15.0, colour)
                    .width()
                    + 7.0;
            }
        }
    }
}

impl SeatNews {
    fn update(&mut self, scene: &Scene, player: PlayerId, happenings: &[Happening]) {
        let health = scene
            .sight()
            .tank_of(player)
            .map(|tank| (tank.id, tank.status.health));
        if let (Some(now), Some(before)) = (health, std::mem::replace(&mut self.health, health))
            && now.0 == before.0
            && now.1 < before.1
        {
            self.hurt_at = Some(scene.time);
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
