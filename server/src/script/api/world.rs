//! The arena, and rounds on it.

use std::rc::Rc;

use treadfall_shared::sim::{PlayerId, ballistics};

use super::Api;
use super::values::{Point, facts};
use crate::script::clock::Clock;

pub(super) fn install(api: &Api, clock: &Rc<Clock>) -> mlua::Result<()> {
    api.add("markers", |stage, phrase: String| {
        let markers = stage
            .venue
            .map()
            .markers
            .iter()
            .filter(|marker| marker.is(&phrase));
        Ok(markers
            .map(|marker| Point(marker.position))
            .collect::<Vec<_>>())
    })?;
    api.add("starts", |stage, ()| Ok(stage.venue.places.starts.len()))?;
    api.add("start", |stage, number| {
        Ok(Point(stage.start(number)?.position))
    })?;
    api.add("centre", |stage, ()| Ok(Point(stage.venue.places.spots[0])))?;
    api.add("ground", |stage, Point(point)| {
        Ok(Point(
            stage
                .venue
                .setting
                .arena
                .ground(point + glam::Vec3::Y * 0.7),
        ))
    })?;
    api.add("open_ground", |stage, Point(point)| {
        Ok(Point(stage.refuge(point).position))
    })?;
    api.add("cast_ray", |stage, (Point(from), Point(to), ignored): (_, _, Option<u8>)| {
        let tanks = stage.sim.tanks();
        let setting = &stage.venue.setting;
        let others = tanks.iter().filter(|tank| Some(tank.status.player) != ignored.map(PlayerId));
        Ok(ballistics::first_obstacle(from, to, others, setting).map(|hit| facts! {
            position: Point(hit.point),
            surface: hit.tank.is_none().then(|| setting.arena.map().surfaces.name(hit.surface).to_owned()),
            player: hit.tank.and_then(|id| stage.sim.tank(id)).map(|tank| tank.status.player.0),
        }))
    })?;
    api.add("can_grow", |stage, ()| Ok(stage.can_grow()))?;
    api.add_plain("clear", |stage, ()| stage.clear())?;
    let clock = Rc::clone(clock);
    api.add_plain("new_arena", move |stage, tanks| {
        stage.clear();
        if stage.may_plan() {
            clock.excuse(|| stage.new_arena(tanks));
        }
    })?;
    api.add_plain("finish_round", |stage, ()| {
        stage.tally.rounds = stage.tally.rounds.saturating_add(1)
    })
}
