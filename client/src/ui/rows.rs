//! Draws a menu's rows, and remembers where each can be clicked.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::brush::{Brush, CREAM, GOLD, INK, shown};
use crate::menu::{List, Nudge, Row, Spot, Value};

const GAP: f32 = 8.0;
const PLAIN: Color32 = Color32::from_rgb(74, 54, 76);
const FOCUSED: Color32 = Color32::from_rgb(232, 104, 36);

#[derive(Default)]
pub(super) struct Spots {
    /// The last is on top.
    places: Vec<(Rect, Spot)>,
    /// The first row that a long list shows.
    top: usize,
}

impl Spots {
    pub(super) fn clear(&mut self) {
        self.places.clear();
    }

    pub(super) fn add(&mut self, place: Rect, spot: Spot) {
        self.places.push((place, spot));
    }

    pub(super) fn at(&self, point: Pos2) -> Option<Spot> {
        let &(place, spot) = self
            .places
            .iter()
            .rfind(|(place, _)| place.contains(point))?;
        Some(match spot {
            // The place reaches a little past each end of the slider, so that the ends are easy to hit.
            Spot::Row(list, row, Nudge::To(_)) => Spot::Row(
                list,
                row,
                Nudge::To(egui::remap_clamp(
                    point.x,
                    place.x_range().shrink(GAP),
                    0.0..=1.0,
                )),
            ),
            other => other,
        })
    }
}

pub(super) fn height_of(rows: usize, height: f32) -> f32 {
    rows as f32 * (height + GAP) - GAP
}

/// As many rows as fit `place`, with the focused one among them. Returns where they end.
pub(super) fn draw_list(
    brush: &Brush,
    (number, list): (usize, &List),
    place: Rect,
    height: f32,
    spots: &mut Spots,
) -> f32 {
    let count = list.rows.len();
    let is_long = height_of(list.rows.len(), height) > place.height() + 1.0;
    let rows = if is_long {
        place.shrink2(vec2(0.0, 18.0))
    } else {
        place
    };
    let room = (((rows.height() + GAP + 1.0) / (height + GAP)) as usize).clamp(1, count.max(1));
    let top = spots
        .top
        .clamp((list.focus + 1).saturating_sub(room), list.focus)
        .min(count.saturating_sub(room));
    let end = rows.top() + height_of(room, height);
    if is_long {
        spots.top = top;
        let more = [
            (top.checked_sub(1), rows.top() - 13.0, Vec2::UP),
            (
                Some(top + room).filter(|&row| row < count),
                end + 13.0,
                Vec2::DOWN,
            ),
        ];
        for (row, y, way) in more
            .into_iter()
            .filter_map(|(row, y, way)| Some((row?, y, way)))
        {
            let middle = Pos2::new(place.center().x, y);
            arrow(brush, middle, way, GOLD);
            spots.add(
                Rect::from_center_size(middle, vec2(place.width(), 22.0)),
                Spot::More(row),
            );
        }
    }
    for (index, row) in list.rows.iter().enumerate().skip(top).take(room) {
        let corner = rows.left_top() + vec2(0.0, (index - top) as f32 * (height + GAP));
        draw_row(
            brush,
            row,
            Rect::from_min_size(corner, vec2(rows.width(), height)),
            index == list.focus,
            (number, index),
            spots,
        );
    }
    if is_long { place.bottom() } else { end }
}

pub(super) fn draw_row(
    brush: &Brush,
    row: &Row,
    place: Rect,
    has_focus: bool,
    (list, index): (usize, usize),
    spots: &mut Spots,
) {
    let size = 0.5 * place.height();
    let mut add = |place, nudge| spots.add(place, Spot::Row(list, index, nudge));
    add(place.expand(GAP / 2.0), Nudge::Press);
    let block = if has_focus {
        place.expand2(vec2(3.0, 1.0))
    } else {
        place
    };
    brush
        .painter
        .rect_filled(block.translate(vec2(0.0, 4.0)).expand(1.0), 11.0, INK);
    brush.block(block, 10.0, if has_focus { FOCUSED } else { PLAIN });
    brush.painter.rect_filled(
        block.shrink(3.0).with_max_y(block.center().y - 3.0),
        8.0,
        Color32::from_white_alpha(if has_focus { 16 } else { 4 }),
    );
    if row.value == Value::None {
        brush.within(place).write(
            place.center(),
            Align2::CENTER_CENTER,
            &row.label,
            size,
            CREAM,
        );
        return;
    }

    let share = match &row.value {
        _ if place.width() < 320.0 => 0.3,
        Value::Words(words) if words.len() < 10 => 0.75,
        Value::Words(_) => 0.34,
        _ => 0.44,
    };
    let (left, right) = place
        .shrink2(vec2(0.5 * size, 0.0))
        .split_left_right_at_fraction(share);
    brush.within(left).write(
        left.left_center(),
        Align2::LEFT_CENTER,
        &row.label,
        size * 0.9,
        CREAM,
    );
    let colour = if has_focus { CREAM } else { GOLD };
    match &row.value {
        Value::None => {}
        Value::Words(words) => {
            _ = brush.within(right).write(
                right.right_center(),
                Align2::RIGHT_CENTER,
                words,
                size * 0.9,
                colour,
            )
        }
        Value::Choice(words, paint) => {
            let inside = right.shrink2(vec2(16.0, 7.0));
            if let Some(paint) = *paint {
                brush.block(inside.shrink2(vec2(3.0, 0.0)), 7.0, shown(paint));
            }
            brush.within(inside).write(
                right.center(),
                Align2::CENTER_CENTER,
                words,
                size * 0.9,
                if paint.is_some() { CREAM } else { colour },
            );
            arrow(
                brush,
                right.left_center() + vec2(6.0, 0.0),
                Vec2::LEFT,
                colour,
            );
            arrow(
                brush,
                right.right_center() - vec2(6.0, 0.0),
                Vec2::RIGHT,
                colour,
            );
            add(
                right
                    .with_min_x(right.left() - GAP)
                    .with_max_x(right.left() + 0.3 * right.width()),
                Nudge::By(-1),
            );
        }
        &Value::Slider(ref words, share) => {
            let track = right.with_max_x(right.right() - 3.3 * size);
            let bar = Rect::from_center_size(track.center(), vec2(track.width(), 9.0));
            brush.bar(bar, share, GOLD);
            brush.block(
                Rect::from_center_size(bar.lerp_inside(vec2(share, 0.5)), vec2(11.0, 22.0)),
                4.0,
                CREAM,
            );
            brush.write(
                right.right_center(),
                Align2::RIGHT_CENTER,
                words,
                size * 0.9,
                colour,
            );
            add(track.expand2(vec2(GAP, 0.0)), Nudge::To(0.0));
        }
    }
}

fn arrow(brush: &Brush, middle: Pos2, way: Vec2, colour: Color32) {
    let back = middle - way * 5.0;
    let side = way.rot90() * 9.0;
    brush.shape([middle + way * 7.0, back - side, back + side], colour);
}
