//! The HUD: what is written and drawn over each player's view.

mod brush;
mod cards;
mod elements;
mod gauges;
mod markers;
mod news;
mod scores;
mod split;

use egui::{ClippedPrimitive, Color32, LayerId, Pos2, RawInput, Rect, Stroke, TexturesDelta, vec2};
use glam::UVec2;

pub use split::Split;

use self::brush::{Brush, INK};
use self::news::News;
use crate::input::Layout;
use crate::scene::Scene;
use crate::session::Happening;

/// One frame's HUD, as triangles.
pub struct Sheet {
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

/// What the program has to say, besides the match.
#[derive(Default)]
pub struct Notes {
    /// Each seat's keys, while they should be shown.
    pub keys: &'static [Layout],
    /// Whether the first seat aims with the mouse.
    pub has_crosshair: bool,
    /// A title and a line of detail, across the whole window.
    pub card: Option<(String, String)>,
    /// How much of a download is done, from 0 to 1, for a bar on the card.
    pub progress: Option<f32>,
    /// How much of the light is baked, from 0 to 1, until it all is.
    pub baking: Option<f32>,
    /// The lines of the network overlay.
    pub figures: Vec<(&'static str, String)>,
}

#[derive(Default)]
pub struct Hud {
    egui: egui::Context,
    news: News,
}

impl Hud {
    pub fn update(&mut self, scene: &Scene, happenings: &[Happening]) {
        self.news.update(scene, happenings);
    }

    /// Lays out the HUD for a window of `size` pixels. There is no scene until a match begins.
    pub fn sheet(&mut self, size: UVec2, scene: Option<&Scene>, notes: &Notes) -> Sheet {
        let split = Split::new(size, scene.map_or(1, |scene| scene.views.len()));
        let scale = (split.view_size().as_vec2().element_product().sqrt() / 830.0).max(0.7);
        let to_points = |corner: UVec2, size: UVec2| {
            Rect::from_min_size(
                Pos2::new(corner.x as f32, corner.y as f32),
                vec2(size.x as f32, size.y as f32),
            ) / scale
        };
        let window = to_points(UVec2::ZERO, size);
        let mut input = RawInput {
            screen_rect: Some(window),
            ..RawInput::default()
        };
        input
            .viewports
            .entry(input.viewport_id)
            .or_default()
            .native_pixels_per_point = Some(scale);

        let output = self.egui.run_pass(input, |egui| {
            let painter = egui.layer_painter(LayerId::background());
            if let Some(scene) = scene {
                for (seat, corner) in split.corners().enumerate() {
                    let brush = Brush::new(&painter, to_points(corner, split.view_size()));
                    draw_view(&brush, scene, seat, &self.news, notes);
                    if scene.views.len() > 1 {
                        brush.painter.rect_stroke(
                            brush.area,
                            0.0,
                            Stroke::new(4.0, INK),
                            egui::StrokeKind::Middle,
                        );
                    }
                }
            }
            cards::draw_notes(&Brush::new(&painter, window), notes);
        });
        let primitives = self.egui.tessellate(output.shapes, scale);
        Sheet {
            primitives,
            textures: output.textures_delta,
            pixels_per_point: scale,
        }
    }
}

fn draw_view(brush: &Brush, scene: &Scene, seat: usize, news: &News, notes: &Notes) {
    let Some(view) = scene.views.get(seat) else {
        brush
            .painter
            .rect_filled(brush.area, 0.0, Color32::from_rgb(44, 32, 38));
        return scores::draw_table(
            brush,
            scene,
            brush.area.center_top() + vec2(-110.0, 40.0),
            10,
            None,
        );
    };
    markers::draw(brush, scene, view);
    elements::draw(brush, scene, view);
    if let Some(tank) = scene.sight().tank_of(view.player) {
        gauges::draw_reticle(brush, scene, view, tank, news.since_hit(seat));
        gauges::draw(brush, scene, tank, news.since_hurt(seat));
        if seat == 0 && notes.has_crosshair {
            brush.painter.circle(
                brush.area.center(),
                2.5,
                Color32::WHITE,
                Stroke::new(1.5, INK),
            );
        }
    }
    scores::draw(brush, scene, view.player);
    news.draw(brush, scene, seat);
    if let Some(layout) = notes.keys.get(seat) {
        cards::draw_keys(brush, layout);
    }
}
