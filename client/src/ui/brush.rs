//! The HUD's style: bold outlined words and shapes, kept within one view.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Rgba, Shape, Stroke, StrokeKind, Vec2,
};
use glam::Vec3;
use treadfall_shared::sim::Team;

pub(super) const INK: Color32 = Color32::from_rgb(30, 20, 28);
pub(super) const CREAM: Color32 = Color32::from_rgb(255, 248, 230);
pub(super) const GOLD: Color32 = Color32::from_rgb(255, 208, 64);
pub(super) const ALARM: Color32 = Color32::from_rgb(255, 72, 56);
pub(super) const PANEL: Color32 = Color32::from_rgba_premultiplied(22, 15, 21, 190);

pub(super) struct Brush {
    pub(super) painter: Painter,
    pub(super) area: Rect,
}

impl Brush {
    pub(super) fn new(painter: &Painter, area: Rect) -> Self {
        Self {
            painter: painter.with_clip_rect(area),
            area,
        }
    }

    /// Writes words, smaller if they would not fit the view, and returns the space that they take.
    pub(super) fn write(
        &self,
        at: Pos2,
        anchor: Align2,
        words: &str,
        size: f32,
        colour: Color32,
    ) -> Rect {
        if words.is_empty() {
            return Rect::from_min_size(at, Vec2::ZERO);
        }
        let lay_out = |size| {
            self.painter
                .layout_no_wrap(words.into(), FontId::proportional(size), colour)
        };
        let fit = 0.92 * self.area.width() / lay_out(size).size().x;
        let size = (size * fit.min(1.0)).floor().max(1.0);
        let galley = lay_out(size);
        let place = anchor.anchor_size(at, galley.size());
        // The font is light. Stamping it in a ring makes it bold, and a wider ring outlines it.
        let weight = size * 0.028;
        let stamps = if size > 30.0 { 16 } else { 8 };
        for (radius, colour) in [(weight + 1.0 + size * 0.035, INK), (weight, colour)] {
            for stamp in 0..stamps {
                let offset = Vec2::angled(TAU * stamp as f32 / stamps as f32) * radius;
                self.painter.galley_with_override_text_color(
                    place.min + offset,
                    galley.clone(),
                    colour,
                );
            }
        }
        self.painter.galley(place.min, galley, colour);
        place
    }

    /// Writes centred lines downwards from `top`, broken between words. Returns where they end.
    pub(super) fn write_lines(
        &self,
        mut top: Pos2,
        words: &str,
        size: f32,
        colour: Color32,
    ) -> f32 {
        for row in &self.wrap(words, size).rows {
            top.y = self
                .write(top, Align2::CENTER_TOP, row.text().trim(), size, colour)
                .bottom();
        }
        top.y
    }

    pub(super) fn height_of_lines(&self, words: &str, size: f32) -> f32 {
        self.wrap(words, size).size().y
    }

    fn wrap(&self, words: &str, size: f32) -> Arc<Galley> {
        self.painter.layout(
            words.into(),
            FontId::proportional(size),
            CREAM,
            0.85 * self.area.width(),
        )
    }

    pub(super) fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.within(self.area);
        faded.painter.multiply_opacity(opacity.clamp(0.0, 1.0));
        faded
    }

    /// A brush whose words shrink to fit `area`.
    pub(super) fn within(&self, area: Rect) -> Self {
        Self {
            painter: self.painter.clone(),
            area,
        }
    }

    /// A rounded block with an outline.
    pub(super) fn block(&self, place: Rect, rounding: f32, fill: Color32) {
        self.painter.rect(
            place,
            rounding,
            fill,
            Stroke::new(2.0, INK),
            StrokeKind::Outside,
        );
    }

    /// A band inside the view's edge, which fades inwards.
    pub(super) fn vignette(&self, width: f32, colour: Color32) {
        let mut mesh = egui::Mesh::default();
        for (edge, colour) in [
            (self.area, colour),
            (self.area.shrink(width), Color32::TRANSPARENT),
        ] {
            for corner in [
                edge.left_top(),
                edge.right_top(),
                edge.right_bottom(),
                edge.left_bottom(),
            ] {
                mesh.colored_vertex(corner, colour);
            }
        }
        for (corner, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            mesh.add_triangle(corner, next, corner + 4);
            mesh.add_triangle(next, next + 4, corner + 4);
        }
        self.painter.add(mesh);
    }

    /// A block that is filled from the left, by `share` of its width.
    pub(super) fn bar(&self, place: Rect, share: f32, fill: Color32) {
        let rounding = place.height() * 0.3;
        self.block(place, rounding, PANEL);
        self.painter.rect_filled(
            place.with_max_x(place.left() + place.width() * share.clamp(0.0, 1.0)),
            rounding,
            fill,
        );
    }

    /// A convex shape with an outline.
    pub(super) fn shape(&self, corners: impl IntoIterator<Item = Pos2>, fill: Color32) {
        self.painter.add(Shape::convex_polygon(
            corners.into_iter().collect(),
            fill,
            Stroke::new(2.0, INK),
        ));
    }

    /// Each team has a shape of its own, as well as a colour.
    pub(super) fn emblem(&self, centre: Pos2, radius: f32, team: Team, paint: Vec3) {
        let corners = emblem(team).map(|corner| centre + corner * radius);
        self.shape(corners, shown(paint));
    }

    /// A line with an outline.
    pub(super) fn line(&self, points: Vec<Pos2>, width: f32, colour: Color32) {
        self.painter
            .line(points.clone(), Stroke::new(width + 2.5, INK));
        self.painter.line(points, Stroke::new(width, colour));
    }
}

/// A linear colour as the HUD shows it.
pub(super) fn shown(colour: Vec3) -> Color32 {
    Rgba::from_rgb(colour.x, colour.y, colour.z).into()
}

/// A paler form, for words on a dark outline.
pub(super) fn legible(colour: Vec3) -> Color32 {
    shown(colour.lerp(Vec3::ONE, 0.18_f32.max(0.45 - colour.max_element())))
}

fn emblem(team: Team) -> impl Iterator<Item = Vec2> {
    let (corners, size) = [(3_u8, 1.3), (20, 1.0), (4, 1.2), (5, 1.1)][team as usize];
    (0..corners).map(move |corner| {
        Vec2::angled(TAU * (f32::from(corner) / f32::from(corners) - 0.25)) * size
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn teams_differ_in_shape_as_well_as_colour() {
        let shapes = std::collections::BTreeSet::from(Team::ALL.map(|team| emblem(team).count()));
        assert_eq!(shapes.len(), Team::ALL.len());
    }
}
