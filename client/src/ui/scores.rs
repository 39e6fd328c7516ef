//! The scores: side by side for two players, the leaders for more, and the whole board.

use egui::{Align2, Rect, vec2};
use treadfall_shared::protocol::{PlayerInfo, Shape};
use treadfall_shared::sim::PlayerId;

use super::brush::{Brush, CREAM, GOLD, PANEL, legible, shown};
use super::elements::draw_scores;
use crate::scene::Scene;

const ROW: f32 = 22.0;
const LEADERS: usize = 3;

pub(super) fn draw(brush: &Brush, scene: &Scene, viewer: PlayerId) {
    if scene.players.len() != 2 || !scene.elements.is_empty() {
        return draw_leaders(brush, scene, viewer);
    }
    for player in scene.players.values() {
        let (side, anchor) = if player.id == viewer {
            (-1.0, Align2::RIGHT_CENTER)
        } else {
            (1.0, Align2::LEFT_CENTER)
        };
        let tile = Rect::from_center_size(
            brush.area.center_top() + vec2(side * 27.0, 38.0),
            vec2(46.0, 44.0),
        );
        brush.block(tile, 9.0, shown(scene.paint(player.id)));
        brush.write(
            tile.center(),
            Align2::CENTER_CENTER,
            &player.score.to_string(),
            32.0,
            CREAM,
        );
        brush.write(
            tile.center() + vec2(side * 35.0, 0.0),
            anchor,
            &player.name,
            20.0,
            CREAM,
        );
    }
}

fn draw_leaders(brush: &Brush, scene: &Scene, viewer: PlayerId) {
    let rows = ranking(scene, LEADERS + 1, &[viewer]);
    let panel = Rect::from_min_size(
        brush.area.left_top() + vec2(16.0, 16.0),
        vec2(200.0, 10.0 + ROW * rows.len() as f32),
    );
    draw_rows(brush, scene, panel, &rows, &[viewer]);
}

/// From the top of `place`, with the teams' scores and as many players as fit.
pub(super) fn draw_board(brush: &Brush, scene: &Scene, mut place: Rect) {
    for element in &scene.elements {
        if let Shape::TeamScores(scores) = &element.shape {
            place.min.y += draw_scores(brush, scene, place.center_top(), scores) + 4.0;
        }
    }
    draw_players(brush, scene, place);
}

pub(super) fn draw_players(brush: &Brush, scene: &Scene, place: Rect) {
    const TALL_ROW: f32 = 32.0;
    let viewers: Vec<_> = scene.views.iter().map(|view| view.player).collect();
    let rows = ranking(scene, ((place.height() - 10.0) / ROW) as usize, &viewers);
    let height = place.height().min(10.0 + TALL_ROW * rows.len() as f32);
    draw_rows(
        brush,
        scene,
        place.with_max_y(place.top() + height),
        &rows,
        &viewers,
    );
}

/// The best, with their ranks. The viewers are among them, however far down they are.
fn ranking<'a>(
    scene: &'a Scene,
    most: usize,
    viewers: &[PlayerId],
) -> Vec<(usize, &'a PlayerInfo)> {
    let mut players: Vec<_> = scene.players.values().collect();
    players.sort_by_key(|player| std::cmp::Reverse(player.score));
    let mut room = most.saturating_sub(viewers.len());
    let is_shown = |player: &&&PlayerInfo| {
        viewers.contains(&player.id) || room.checked_sub(1).map(|left| room = left).is_some()
    };
    let ranked = |&player: &&'a PlayerInfo| {
        (
            1 + players.partition_point(|other| other.score > player.score),
            player,
        )
    };
    players.iter().filter(is_shown).map(ranked).collect()
}

fn draw_rows(
    brush: &Brush,
    scene: &Scene,
    panel: Rect,
    rows: &[(usize, &PlayerInfo)],
    viewers: &[PlayerId],
) {
    if rows.is_empty() {
        return;
    }
    brush.painter.rect_filled(panel, 8.0, PANEL);
    let height = (panel.height() - 10.0) / rows.len() as f32;
    let size = (0.72 * height).min(21.0);
    for (row, &(rank, player)) in rows.iter().enumerate() {
        let left = panel.left_top() + vec2(0.0, 5.0 + height * (row as f32 + 0.5));
        let paint = scene.paint(player.id);
        let colour = if viewers.contains(&player.id) {
            GOLD
        } else {
            CREAM
        };
        brush.write(
            left + vec2(1.8 * size, 0.0),
            Align2::RIGHT_CENTER,
            &rank.to_string(),
            size,
            colour,
        );
        let mut start = left + vec2(2.4 * size, 0.0);
        if let Some(team) = player.team {
            brush.emblem(start + vec2(0.4 * size, 0.0), 0.36 * size, team, paint);
            start.x += 1.2 * size;
        }
        let names = brush.within(
            panel
                .with_min_x(start.x)
                .with_max_x(panel.right() - 2.0 * size),
        );
        names.write(
            start,
            Align2::LEFT_CENTER,
            &player.name,
            size,
            legible(paint),
        );
        brush.write(
            left + vec2(panel.width() - 0.7 * size, 0.0),
            Align2::RIGHT_CENTER,
            &player.score.to_string(),
            size,
            colour,
        );
    }
}
