//! The scores: side by side for two players, and as a table for more.

use egui::{Align2, Pos2, Rect, vec2};
use treadfall_shared::sim::PlayerId;

use super::brush::{Brush, CREAM, GOLD, PANEL, legible, shown};
use crate::scene::Scene;

const ROW: f32 = 22.0;

pub(super) fn draw(brush: &Brush, scene: &Scene, viewer: PlayerId) {
    if scene.players.len() != 2 || !scene.elements.is_empty() {
        return draw_table(
            brush,
            scene,
            brush.area.left_top() + vec2(16.0, 16.0),
            4,
            Some(viewer),
        );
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

/// The first `leaders`, and the viewer too if they are further down.
pub(super) fn draw_table(
    brush: &Brush,
    scene: &Scene,
    corner: Pos2,
    leaders: usize,
    viewer: Option<PlayerId>,
) {
    let mut ranking: Vec<_> = scene.players.values().collect();
    ranking.sort_by_key(|player| std::cmp::Reverse(player.score));
    let rows: Vec<_> = (1..)
        .zip(ranking)
        .filter(|&(rank, player)| rank <= leaders || Some(player.id) == viewer)
        .collect();
    let panel = Rect::from_min_size(corner, vec2(220.0, 10.0 + ROW * rows.len() as f32));
    brush.painter.rect_filled(panel, 8.0, PANEL);
    let names = Brush {
        painter: brush
            .painter
            .with_clip_rect(panel.with_max_x(panel.right() - 36.0)),
        area: brush.area,
    };
    for (row, (rank, player)) in rows.into_iter().enumerate() {
        let left = corner + vec2(0.0, 5.0 + ROW * (row as f32 + 0.5));
        let colour = if Some(player.id) == viewer {
            GOLD
        } else {
            CREAM
        };
        brush.write(
            left + vec2(30.0, 0.0),
            Align2::RIGHT_CENTER,
            &rank.to_string(),
            15.0,
            colour,
        );
        names.write(
            left + vec2(40.0, 0.0),
            Align2::LEFT_CENTER,
            &player.name,
            16.0,
            legible(scene.paint(player.id)),
        );
        brush.write(
            left + vec2(210.0, 0.0),
            Align2::RIGHT_CENTER,
            &player.score.to_string(),
            16.0,
            colour,
        );
    }
}
