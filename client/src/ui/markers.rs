//! Points out other tanks and crates: a tag over each in sight, and an arrow to the nearest foe.
//! A foe in the dark gets neither.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};
use glam::Vec3;
use treadfall_shared::content::CrateDef;
use treadfall_shared::sim::{Descent, PlayerId, Tank};

use super::brush::{Brush, INK, legible, shown};
use super::gauges::health_colour;
use crate::scene::{Scene, View};

/// Nothing farther than this many metres is marked, but for the nearest foe.
const RANGE: f32 = 130.0;
/// More names than this would hide the fight.
const MOST_TAGS: usize = 12;

/// Where `point` is in the view, if it is in it.
pub(super) fn place_of(brush: &Brush, view: &View, point: Vec3) -> Option<Pos2> {
    let (place, is_in_front) = view.camera.project(point, brush.area.aspect_ratio());
    let place = brush.area.center() + vec2(place.x, -place.y) * brush.area.size() / 2.0;
    (is_in_front && brush.area.contains(place)).then_some(place)
}

pub(super) fn draw(brush: &Brush, scene: &Scene, view: &View) {
    let (sight, eye) = (scene.sight(), view.camera.eye);
    for supply in sight
        .crates
        .iter()
        .filter(|supply| supply.descent == Descent::Landed)
    {
        let def = scene.setting.definitions.supply(supply.kind);
        let above = supply.origin + Vec3::Y * (def.size + 0.8);
        if let Some(place) = place_of(brush, view, above).filter(|_| eye.distance(above) < RANGE) {
            draw_crate(brush, place - vec2(0.0, 9.0), 8.0, def);
        }
    }

    let mut others: Vec<_> = sight
        .tanks
        .iter()
        .filter(|tank| tank.status.player != view.player)
        .collect();
    others.sort_by_key(|tank| eye.distance(tank.motion.position).to_bits());
    let is_lit = |tank: &Tank| !is_hidden_from(scene, view.player, tank);
    let nearest = others
        .iter()
        .find(|tank| is_foe_of(scene, view.player, tank) && is_lit(tank))
        .map(|tank| tank.id);
    let mut tags = 0;
    for tank in others {
        let height = scene.setting.definitions.tank(tank.status.kind).size.y;
        let top = tank.motion.position + Vec3::Y * height * 0.7;
        let is_seen =
            || eye.distance(top) < RANGE && scene.setting.arena.sees(eye, top) && is_lit(tank);
        let colour = || legible(scene.paint(tank.status.player));
        match place_of(brush, view, top + Vec3::Y * 1.2) {
            Some(place) if tags < MOST_TAGS && is_seen() => {
                draw_tag(brush, scene, tank, place);
                tags += 1;
            }
            Some(place) if nearest == Some(tank.id) => {
                draw_arrow(brush, colour(), place, Vec2::DOWN)
            }
            None if nearest == Some(tank.id) => {
                draw_bearing(brush, view, tank.motion.position, colour())
            }
            _ => {}
        }
    }
}

fn is_foe_of(scene: &Scene, viewer: PlayerId, tank: &Tank) -> bool {
    let team = scene.players.get(&viewer).and_then(|player| player.team);
    tank.status.player != viewer && (team.is_none() || tank.status.team != team)
}

pub(super) fn is_hidden_from(scene: &Scene, viewer: PlayerId, tank: &Tank) -> bool {
    is_foe_of(scene, viewer, tank) && scene.is_dark_at(tank.motion.position + Vec3::Y)
}

/// Health is a cross, and anything else a diamond.
pub(super) fn draw_crate(brush: &Brush, centre: Pos2, radius: f32, def: &CrateDef) {
    if def.health == 0 {
        let corners = [Vec2::DOWN, Vec2::LEFT * 0.75, Vec2::UP, Vec2::RIGHT * 0.75];
        return brush.shape(
            corners.map(|corner| centre + corner * radius),
            shown(def.colour),
        );
    }
    for (margin, colour) in [(1.5, INK), (0.0, shown(def.colour))] {
        for arm in [vec2(1.8, 0.65), vec2(0.65, 1.8)] {
            brush.painter.rect_filled(
                Rect::from_center_size(centre, arm * radius).expand(margin),
                1.0,
                colour,
            );
        }
    }
}

fn draw_tag(brush: &Brush, scene: &Scene, tank: &Tank, place: Pos2) {
    let share = f32::from(tank.status.health)
        / f32::from(scene.setting.definitions.tank(tank.status.kind).health);
    let bar = Rect::from_center_size(place - vec2(0.0, 12.0), vec2(46.0, 5.0));
    brush.bar(bar, share, health_colour(share));
    if let Some(team) = tank.status.team {
        brush.emblem(
            bar.left_center() - vec2(11.0, 0.0),
            6.5,
            team,
            scene.team_paint(team),
        );
    }
    let player = tank.status.player;
    let above = bar.center_top() - vec2(0.0, 3.0);
    brush.write(
        above,
        Align2::CENTER_BOTTOM,
        scene.name(player),
        15.0,
        legible(scene.paint(player)),
    );
}

/// An arrow at the view's edge, where up is ahead and down is behind.
pub(super) fn draw_bearing(brush: &Brush, view: &View, point: Vec3, colour: Color32) {
    let direction = bearing(view, point - view.camera.eye);
    let place = brush.area.center() + direction * (brush.area.size() / 2.0 - vec2(24.0, 84.0));
    draw_arrow(brush, colour, place, direction);
}

/// A way in the world as a way on the screen, where up is ahead.
pub(super) fn bearing(view: &View, way: Vec3) -> Vec2 {
    let [right, _] = view.camera.axes();
    vec2(way.dot(right), -way.dot(Vec3::Y.cross(right))).normalized()
}

fn draw_arrow(brush: &Brush, colour: Color32, tip: Pos2, direction: Vec2) {
    let back = tip - direction * 26.0;
    let side = direction.rot90() * 8.0;
    brush.shape([tip, back - side, back + side], colour);
}
