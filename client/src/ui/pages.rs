//! Lays out each kind of menu screen.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, vec2};

use super::brush::{Brush, CREAM, GOLD, PANEL};
use super::rows::{Spots, draw_list, draw_row, height_of};
use super::{lobby, scores};
use crate::input::Device;
use crate::menu::{Layout, Page, Spot};
use crate::scene::Scene;

pub(super) const ROW: f32 = 44.0;
const MARGIN: f32 = 36.0;
/// The heights of the title above a list, and of the hints below it.
pub(super) const HEAD: f32 = 96.0;
const FOOT: f32 = 96.0;
pub(super) const SLAB: Color32 = Color32::from_rgba_premultiplied(33, 23, 34, 232);
pub(super) const MUTED: Color32 = Color32::from_rgb(214, 198, 206);

pub(super) fn draw(
    brush: &Brush,
    page: &Page,
    scene: Option<&Scene>,
    device: Option<Device>,
    spots: &mut Spots,
) {
    match page.layout {
        Layout::Title => draw_title(brush, page, spots),
        Layout::Preview | Layout::Scores => draw_sidebar(brush, page, scene, spots),
        Layout::Sheet => draw_sheet(brush, page, spots),
        Layout::Cards => lobby::draw(brush, page, spots),
        Layout::Dialog => draw_dialog(brush, page, spots),
        Layout::Grid(across) => draw_grid(brush, page, across, spots),
    }
    draw_prompts(brush, page, device, spots);
}

/// A dark slab down the left, with a slanted gold edge. Returns the room on it.
fn slab(brush: &Brush, width: f32) -> Rect {
    let area = brush.area.expand(4.0);
    let edge = brush.area.left() + width;
    let [top, bottom] = [
        Pos2::new(edge + 56.0, area.top()),
        Pos2::new(edge, area.bottom()),
    ];
    brush.painter.add(Shape::convex_polygon(
        vec![area.left_top(), top, bottom, area.left_bottom()],
        SLAB,
        Stroke::NONE,
    ));
    brush.line(vec![top, bottom], 6.0, GOLD);
    brush.area.with_max_x(edge).shrink2(vec2(MARGIN, 0.0))
}

fn draw_title(brush: &Brush, page: &Page, spots: &mut Spots) {
    let room = slab(brush, 440.0);
    let spare = (room.height() - 500.0).max(0.0);
    let logo = brush.within(room.expand(38.0));
    let place = room.center_top() + vec2(14.0, 62.0 + 0.3 * spare);
    logo.write(
        place + vec2(0.0, 6.0),
        Align2::CENTER_CENTER,
        &page.title,
        76.0,
        Color32::from_rgb(200, 70, 30),
    );
    logo.write(place, Align2::CENTER_CENTER, &page.title, 76.0, GOLD);
    draw_tread(
        brush,
        Rect::from_center_size(place + vec2(0.0, 58.0), vec2(room.width(), 14.0)),
    );
    let height = (34.0 + 0.1 * spare).min(54.0);
    draw_column(
        brush,
        page,
        room.with_min_y(place.y + 82.0 + 0.12 * spare),
        height,
        spots,
    );
}

/// The print of a tyre.
fn draw_tread(brush: &Brush, place: Rect) {
    for step in 0..(place.width() / 20.0) as u8 {
        let x = place.left() + 20.0 * f32::from(step) + 6.0;
        brush.line(
            vec![
                Pos2::new(x, place.top()),
                Pos2::new(x + 8.0, place.center().y),
                Pos2::new(x, place.bottom()),
            ],
            5.0,
            CREAM,
        );
    }
}

fn draw_sidebar(brush: &Brush, page: &Page, scene: Option<&Scene>, spots: &mut Spots) {
    let room = slab(
        brush,
        if page.layout == Layout::Scores {
            400.0
        } else {
            490.0
        },
    );
    draw_heading(&brush.within(room.expand(20.0)), room, &page.title);
    draw_column(brush, page, room.with_min_y(HEAD), ROW, spots);

    let beside = brush
        .area
        .shrink(MARGIN)
        .with_min_x(room.right() + MARGIN + 70.0);
    let mut beside = beside.shrink2(vec2((beside.width() - 620.0).max(0.0) / 2.0, 0.0));
    if !page.text.is_empty() {
        let height = brush.within(beside).height_of_lines(&page.text, 22.0);
        let caption = beside.with_max_y(beside.top() + height + 28.0);
        brush.block(caption, 12.0, SLAB);
        brush.within(beside).write_lines(
            caption.center_top() + vec2(0.0, 14.0),
            &page.text,
            22.0,
            CREAM,
        );
        beside.min.y = caption.bottom() + 16.0;
    }
    if let Some(scene) = scene.filter(|_| page.layout == Layout::Scores) {
        scores::draw_board(brush, scene, beside.with_min_y(beside.top().max(HEAD)));
    }
}

fn draw_sheet(brush: &Brush, page: &Page, spots: &mut Spots) {
    let room = Rect::from_center_size(brush.area.center(), vec2(600.0, brush.area.height()));
    let band = room.expand2(vec2(MARGIN, 8.0));
    brush.painter.rect_filled(band, 0.0, SLAB);
    for x in [band.left(), band.right()] {
        brush.line(
            vec![Pos2::new(x, band.top()), Pos2::new(x, band.bottom())],
            6.0,
            GOLD,
        );
    }
    draw_heading(brush, room, &page.title);
    draw_column(brush, page, room.with_min_y(HEAD), ROW, spots);
}

pub(super) fn draw_heading(brush: &Brush, room: Rect, title: &str) {
    brush.write(
        room.center_top() + vec2(0.0, HEAD / 2.0),
        Align2::CENTER_CENTER,
        title,
        44.0,
        GOLD,
    );
}

/// The first list, with the hint of its focused row below it.
fn draw_column(brush: &Brush, page: &Page, room: Rect, height: f32, spots: &mut Spots) {
    let list = &page.lists[0];
    let end = draw_list(
        brush,
        (0, list),
        room.with_max_y(room.bottom() - FOOT),
        height,
        spots,
    );
    if let Some(row) = list.rows.get(list.focus) {
        brush.within(room.expand(34.0)).write_lines(
            Pos2::new(room.center().x, end + 14.0),
            &row.hint,
            17.0,
            MUTED,
        );
    }
}

/// A box in the middle, with the page's title on it. Returns the room under that.
fn frame(brush: &Brush, page: &Page, width: f32, height: f32) -> Rect {
    let place = Rect::from_center_size(
        brush.area.center() - vec2(0.0, 16.0),
        vec2(width, height + 84.0),
    )
    .expand2(vec2(24.0, 12.0));
    brush
        .painter
        .rect_filled(brush.area, 0.0, PANEL.gamma_multiply(0.5));
    brush.block(place.expand(4.0), 20.0, GOLD);
    brush.block(place, 16.0, Color32::from_rgb(38, 27, 39));
    brush.within(place).write(
        place.center_top() + vec2(0.0, 42.0),
        Align2::CENTER_CENTER,
        &page.title,
        36.0,
        GOLD,
    );
    place.shrink(24.0).with_min_y(place.top() + 84.0)
}

fn draw_dialog(brush: &Brush, page: &Page, spots: &mut Spots) {
    let words = brush.within(Rect::from_center_size(
        brush.area.center(),
        vec2(760.0, 0.0),
    ));
    let list = &page.lists[0];
    let most = brush.area.height() - 270.0;
    let size = [22.0, 18.0, 14.0]
        .into_iter()
        .find(|&size| words.height_of_lines(&page.text, size) < most)
        .unwrap_or(10.0);
    let buttons = height_of(list.rows.len(), ROW);
    let room = frame(
        brush,
        page,
        680.0,
        words.height_of_lines(&page.text, size).min(most) + 44.0 + buttons,
    );
    let end = words.write_lines(room.center_top(), &page.text, size, CREAM);
    if let Some(share) = page.progress {
        brush.bar(
            Rect::from_center_size(Pos2::new(room.center().x, end + 18.0), vec2(420.0, 12.0)),
            share,
            GOLD,
        );
    }
    draw_list(
        brush,
        (0, list),
        room.shrink2(vec2(200.0, 0.0))
            .with_min_y(room.bottom() - buttons),
        ROW,
        spots,
    );
}

fn draw_grid(brush: &Brush, page: &Page, across: usize, spots: &mut Spots) {
    const KEY: egui::Vec2 = vec2(72.0, 48.0);
    let list = &page.lists[0];
    let room = frame(
        brush,
        page,
        KEY.x * across as f32,
        64.0 + KEY.y * list.rows.len().div_ceil(across) as f32,
    );
    let field = room.with_max_y(room.top() + 48.0).shrink2(vec2(4.0, 0.0));
    brush.block(field, 8.0, Color32::from_rgb(16, 10, 16));
    let written = brush.within(field).write(
        field.center(),
        Align2::CENTER_CENTER,
        &page.text,
        28.0,
        CREAM,
    );
    brush.painter.vline(
        written.right() + 4.0,
        field.y_range().shrink(9.0),
        Stroke::new(3.0, GOLD),
    );
    for (index, row) in list.rows.iter().enumerate() {
        let corner = room.left_top()
            + vec2(0.0, 64.0)
            + KEY * vec2((index % across) as f32, (index / across) as f32);
        draw_row(
            brush,
            row,
            Rect::from_min_size(corner, KEY).shrink(4.0),
            index == list.focus,
            (0, index),
            spots,
        );
    }
}

/// What the buttons do, named for the device that was last used. The one for going back can be clicked.
fn draw_prompts(brush: &Brush, page: &Page, device: Option<Device>, spots: &mut Spots) {
    let [accept, back] = if matches!(device, Some(Device::Pad(_))) {
        ["A", "B"]
    } else {
        ["Enter", "Esc"]
    };
    let is_at_left = matches!(
        page.layout,
        Layout::Title | Layout::Preview | Layout::Scores
    );
    let mut at = Pos2::new(
        if is_at_left {
            MARGIN
        } else {
            brush.area.center().x - 130.0
        },
        brush.area.bottom() - 28.0,
    );
    let prompts = [(accept, "Select"), (back, "Back")];
    for (index, (button, action)) in prompts
        .into_iter()
        .enumerate()
        .take(1 + usize::from(page.can_go_back))
    {
        let cap = Align2::LEFT_CENTER.anchor_size(at, vec2(16.0 + 9.0 * button.len() as f32, 25.0));
        brush.block(cap, 7.0, Color32::from_rgb(110, 90, 110));
        brush.write(cap.center(), Align2::CENTER_CENTER, button, 15.0, CREAM);
        let words = brush.write(
            cap.right_center() + vec2(10.0, 0.0),
            Align2::LEFT_CENTER,
            action,
            18.0,
            MUTED,
        );
        if index == 1 {
            spots.add(cap.union(words).expand(10.0), Spot::Back);
        }
        at.x = words.right() + 34.0;
    }
}
