//! What the program itself says: the controls, trouble with the link, and the network overlay.

use egui::{Align2, FontId, Rect, vec2};

use super::Notes;
use super::brush::{Brush, CREAM, GOLD, PANEL};

const ROW: f32 = 24.0;

pub(super) fn draw_help(brush: &Brush, rows: &[(String, &str)]) {
    if rows.is_empty() {
        return;
    }
    let panel = Align2::LEFT_BOTTOM.anchor_size(
        brush.area.left_bottom() + vec2(20.0, -62.0),
        vec2(224.0, 12.0 + rows.len() as f32 * ROW),
    );
    brush.painter.rect_filled(panel, 8.0, PANEL);
    for (row, (keys, action)) in rows.iter().enumerate() {
        let place = panel.left_top() + vec2(148.0, 6.0 + ROW * (row as f32 + 0.5));
        brush.within(panel.with_max_x(place.x)).write(
            place,
            Align2::RIGHT_CENTER,
            keys,
            17.0,
            GOLD,
        );
        brush.write(
            place + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            action,
            17.0,
            CREAM,
        );
    }
}

pub(super) fn draw_notes(brush: &Brush, notes: &Notes) {
    if notes.page.is_none() {
        draw_talk(brush, &notes.talk);
    }
    if let Some((title, detail)) = &notes.card {
        let middle = brush.area.center();
        brush.painter.rect_filled(
            Rect::from_center_size(middle, vec2(brush.area.width(), 150.0)),
            0.0,
            PANEL,
        );
        brush.write(
            middle + vec2(0.0, 10.0),
            Align2::CENTER_BOTTOM,
            title,
            54.0,
            GOLD,
        );
        brush.write(
            middle + vec2(0.0, 20.0),
            Align2::CENTER_TOP,
            detail,
            22.0,
            CREAM,
        );
    }
    if let Some(share) = notes.baking {
        // Along the very edge, where no view's HUD reaches however the window is split.
        let edge = brush.area.with_min_y(brush.area.bottom() - 3.0);
        brush.painter.rect_filled(
            edge.with_max_x(edge.left() + share * edge.width()),
            0.0,
            GOLD,
        );
        brush.write(
            edge.center_top(),
            Align2::CENTER_BOTTOM,
            "Baking light",
            10.0,
            CREAM,
        );
    }
    if !notes.figures.is_empty() {
        let lines: Vec<_> = notes
            .figures
            .iter()
            .map(|(name, value)| format!("{name:<12}{value:>18}"))
            .collect();
        let galley = brush
            .painter
            .layout_no_wrap(lines.join("\n"), FontId::monospace(13.0), CREAM);
        let place =
            Align2::LEFT_TOP.anchor_size(brush.area.left_top() + vec2(24.0, 134.0), galley.size());
        brush.painter.rect_filled(place.expand(8.0), 8.0, PANEL);
        brush.painter.galley(place.min, galley, CREAM);
    }
}

/// Upwards from above the controls, at the left. Only the game's own lines are gold.
fn draw_talk(brush: &Brush, lines: &[(Option<String>, String)]) {
    let mut foot = brush.area.left_bottom() + vec2(26.0, -206.0);
    for (speaker, words) in lines.iter().rev() {
        let mut job = egui::text::LayoutJob::default();
        job.wrap.max_width = 0.38 * brush.area.width();
        let style = |colour| egui::TextFormat::simple(FontId::proportional(16.0), colour);
        if let Some(name) = &speaker {
            job.append(&format!("{name} "), 0.0, style(egui::Color32::LIGHT_BLUE));
        }
        job.append(
            words,
            0.0,
            style(if speaker.is_some() { CREAM } else { GOLD }),
        );
        let galley = brush.painter.layout_job(job);
        let place = Align2::LEFT_BOTTOM.anchor_size(foot, galley.size());
        brush
            .painter
            .rect_filled(place.expand2(vec2(6.0, 2.0)), 5.0, PANEL);
        brush.painter.galley(place.min, galley, CREAM);
        foot.y = place.top() - 6.0;
    }
}
