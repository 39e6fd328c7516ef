//! The lobby: a card for each seat.

use egui::{Align2, Color32, Rect, vec2};

use super::brush::{Brush, CREAM, GOLD, INK, PANEL, shown};
use super::pages::{HEAD, MUTED, ROW, SLAB, draw_heading};
use super::rows::{Spots, draw_list, draw_row, height_of};
use crate::menu::{List, Page};

/// The height of each of a tank's ratings.
const RATING: f32 = 22.0;

pub(super) fn draw(brush: &Brush, page: &Page, spots: &mut Spots) {
    brush
        .painter
        .rect_filled(brush.area, 0.0, PANEL.gamma_multiply(0.5));
    draw_heading(brush, brush.area, &page.title);
    let size = vec2(
        ((brush.area.width() - 30.0) / 4.0).min(300.0),
        (brush.area.height() - HEAD - 60.0).min(520.0),
    );
    for (seat, list) in page.lists.iter().enumerate() {
        let middle = brush.area.center() + vec2((seat as f32 - 1.5) * size.x, (HEAD - 60.0) / 2.0);
        draw_card(
            brush,
            (seat, list),
            Rect::from_center_size(middle, size).shrink2(vec2(8.0, 0.0)),
            spots,
        );
    }
}

fn draw_card(brush: &Brush, (seat, list): (usize, &List), card: Rect, spots: &mut Spots) {
    let inside = card.shrink(14.0);
    let words = brush.within(card);
    let Some(colour) = list.colour else {
        brush.block(card, 16.0, PANEL);
        words.write(
            card.center() - vec2(0.0, 90.0),
            Align2::CENTER_CENTER,
            &(seat + 1).to_string(),
            80.0,
            Color32::from_rgb(110, 90, 110),
        );
        words.write_lines(card.center() - vec2(0.0, 20.0), &list.note, 19.0, MUTED);
        let button = inside.with_min_y(inside.bottom() - ROW);
        return list
            .rows
            .iter()
            .for_each(|row| draw_row(brush, row, button, false, (seat, 0), spots));
    };
    brush
        .painter
        .rect_filled(card.translate(vec2(0.0, 5.0)).expand(2.0), 17.0, INK);
    brush.block(card, 16.0, SLAB);
    let head = card.with_max_y(card.top() + 0.165 * card.height());
    brush.block(head, 16.0, shown(colour));
    words.write(
        head.lerp_inside(vec2(0.5, 0.36)),
        Align2::CENTER_CENTER,
        &list.heading,
        0.38 * head.height(),
        CREAM,
    );
    words.write(
        head.lerp_inside(vec2(0.5, 0.76)),
        Align2::CENTER_CENTER,
        &list.note,
        16.0,
        CREAM,
    );
    let ratings = inside.with_min_y(inside.bottom() - RATING * list.ratings.len() as f32);
    draw_ratings(brush, &list.ratings, ratings);
    let rows = inside
        .with_min_y(head.bottom() + 16.0)
        .with_max_y(ratings.top() - 8.0);
    draw_list(
        brush,
        (seat, list),
        rows,
        ((rows.height() - height_of(6, 0.0)) / 6.0).min(ROW),
        spots,
    );
}

fn draw_ratings(brush: &Brush, ratings: &[(&str, f32)], room: Rect) {
    for (index, &(name, share)) in ratings.iter().enumerate() {
        let left = room.left_top() + vec2(8.0, RATING * (index as f32 + 0.5));
        brush.write(left, Align2::LEFT_CENTER, name, 16.0, MUTED);
        let bar = Rect::from_min_size(left + vec2(84.0, -4.0), vec2(room.width() - 100.0, 8.0));
        brush.bar(bar, share, GOLD);
    }
}
