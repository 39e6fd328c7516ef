//! What the mode shows: scores, a clock, words and bars down from the top, tables, and markers.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, vec2};
use glam::Vec3;
use treadfall_shared::protocol::{Anchor, Shape};
use treadfall_shared::sim::{Team, Tick, ballistics};

use super::brush::{ALARM, Brush, CREAM, GOLD, PANEL, legible};
use super::markers::{draw_bearing, place_of};
use crate::scene::{Scene, View};

const TABLE_ROW: f32 = 17.0;
/// Nothing comes down to within this many points of the middle of the view.
const AIM_CLEARANCE: f32 = 30.0;

pub(super) fn draw(brush: &Brush, scene: &Scene, view: &View) {
    let shown = scene
        .elements
        .iter()
        .filter(|element| element.only.is_none_or(|only| only == view.player));
    let mut top = brush.area.center_top() + vec2(0.0, 12.0);
    for element in shown {
        let colour = element.team.map(|team| legible(scene.team_paint(team)));
        let room = brush.area.center().y - AIM_CLEARANCE - top.y;
        if room < 2.0 * TABLE_ROW && !matches!(element.shape, Shape::Marker(..)) {
            continue;
        }
        top.y += match &element.shape {
            Shape::TeamScores(scores) => draw_scores(brush, scene, top, scores),
            Shape::Text(text) => {
                brush
                    .write(top, Align2::CENTER_TOP, text, 19.0, colour.unwrap_or(CREAM))
                    .height()
                    + 3.0
            }
            &Shape::Clock(end) => {
                let left = Tick(end).seconds_after(scene.sight().tick).ceil().max(0.0) as u32;
                let colour = colour.unwrap_or(if left <= 10 { ALARM } else { CREAM });
                brush
                    .write(
                        top,
                        Align2::CENTER_TOP,
                        &format!("{}:{:02}", left / 60, left % 60),
                        21.0,
                        colour,
                    )
                    .height()
                    + 3.0
            }
            Shape::Bar(label, share) => {
                let bar = Align2::CENTER_TOP.anchor_size(top + vec2(0.0, 3.0), vec2(240.0, 20.0));
                brush.bar(bar, *share, colour.unwrap_or(GOLD));
                brush.write(bar.center(), Align2::CENTER_CENTER, label, 15.0, CREAM);
                28.0
            }
            Shape::Table(rows) => draw_table(
                brush,
                top,
                &rows[..rows.len().min((room / TABLE_ROW) as usize)],
            ),
            Shape::Marker(anchor, label, radius) => {
                draw_marker(
                    brush,
                    scene,
                    view,
                    (*anchor, label, *radius),
                    colour.unwrap_or(GOLD),
                );
                0.0
            }
            Shape::Model(..) => 0.0,
        };
    }
}

/// Returns the height that it takes.
pub(super) fn draw_scores(brush: &Brush, scene: &Scene, top: Pos2, scores: &[(Team, i32)]) -> f32 {
    for (index, &(team, score)) in scores.iter().enumerate() {
        let middle = top
            + vec2(
                (index as f32 + 0.5 - scores.len() as f32 / 2.0) * 98.0,
                22.0,
            );
        brush.block(Rect::from_center_size(middle, vec2(90.0, 42.0)), 9.0, PANEL);
        brush.emblem(middle - vec2(25.0, 0.0), 11.0, team, scene.team_paint(team));
        brush.write(
            middle + vec2(15.0, 0.0),
            Align2::CENTER_CENTER,
            &score.to_string(),
            30.0,
            legible(scene.team_paint(team)),
        );
    }
    50.0
}

/// The first row is a heading, and the first column is names. Returns the height that it takes.
fn draw_table(brush: &Brush, top: Pos2, rows: &[Vec<String>]) -> f32 {
    const SIZE: f32 = 13.0;

    let width_of = |words: &String| {
        brush
            .painter
            .layout_no_wrap(words.clone(), FontId::proportional(SIZE), CREAM)
            .size()
            .x
    };
    let columns = 0..rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<_> = columns
        .map(|column| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(width_of)
                .fold(26.0, f32::max)
                + 10.0
        })
        .collect();
    let panel = Align2::CENTER_TOP.anchor_size(
        top,
        vec2(widths.iter().sum(), TABLE_ROW * rows.len() as f32 + 6.0),
    );
    brush.painter.rect_filled(panel, 8.0, PANEL);
    let mut left = panel.left();
    for (column, width) in widths.into_iter().enumerate() {
        if column > 0 {
            brush.painter.vline(
                left,
                panel.y_range().shrink(4.0),
                Stroke::new(1.0, Color32::from_white_alpha(30)),
            );
        }
        for (row, words) in rows
            .iter()
            .enumerate()
            .filter_map(|(row, cells)| Some((row, cells.get(column)?)))
        {
            let place = Pos2::new(
                left + width / 2.0,
                panel.top() + 3.0 + TABLE_ROW * (row as f32 + 0.5),
            );
            brush.painter.text(
                place,
                Align2::CENTER_CENTER,
                words,
                FontId::proportional(SIZE),
                if row == 0 { GOLD } else { CREAM },
            );
        }
        left += width;
    }
    panel.height() + 6.0
}

fn draw_marker(
    brush: &Brush,
    scene: &Scene,
    view: &View,
    (anchor, label, radius): (Anchor, &str, f32),
    colour: Color32,
) {
    const STEPS: u8 = 48;
    let Some(centre) = scene
        .place_of(anchor)
        .filter(|_| anchor != Anchor::Tank(view.player))
    else {
        return;
    };
    let arena = &scene.setting.arena;
    let on_ring = |step: u8| {
        let above = centre
            + ballistics::direction(TAU * f32::from(step) / f32::from(STEPS), 0.0) * radius
            + Vec3::Y * 3.0;
        let point = arena.ground(above) + Vec3::Y * 0.25;
        place_of(brush, view, point).filter(|_| arena.sees(view.camera.eye, point))
    };
    for dash in (0..STEPS).step_by(2).filter(|_| radius > 0.0) {
        if let Some(ends) = on_ring(dash).zip(on_ring(dash + 1)) {
            brush.line(vec![ends.0, ends.1], 3.0, colour);
        }
    }
    match place_of(brush, view, centre + Vec3::Y * 5.5) {
        Some(tip) => {
            brush.shape(
                [vec2(0.0, 0.0), vec2(-8.0, -11.0), vec2(8.0, -11.0)].map(|corner| tip + corner),
                colour,
            );
            brush.write(
                tip - vec2(0.0, 13.0),
                Align2::CENTER_BOTTOM,
                label,
                15.0,
                colour,
            );
        }
        None if place_of(brush, view, centre).is_none() => {
            draw_bearing(brush, view, centre, colour)
        }
        None => {}
    }
}
