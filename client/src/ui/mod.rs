//! What is written and drawn over the picture: each player's HUD, or a menu.

mod brush;
mod cards;
mod chart;
mod elements;
mod gauges;
mod lobby;
mod markers;
mod news;
mod pages;
mod rows;
mod scores;
mod split;

use egui::{ClippedPrimitive, Color32, LayerId, Pos2, RawInput, Rect, Stroke, TexturesDelta, vec2};
use glam::{UVec2, Vec2};
use treadfall_shared::protocol::MAX_SEATS;

pub use chart::Floors;
pub use split::{Split, Stacking};

use self::brush::{Brush, INK};
use self::chart::Chart;
use self::news::News;
use self::rows::Spots;
use crate::input::Device;
use crate::menu::{Page, Spot};
use crate::scene::{Scene, View};
use crate::session::Happening;
use crate::settings::Display;

/// A newcomer is shown their controls for this many seconds.
const HELP_SECONDS: f32 = 12.0;
/// Menus are laid out for a window of this many points.
const MENU_SIZE: Vec2 = Vec2::new(1200.0, 700.0);

/// In a view of fewer points than this, the HUD would crowd the aim.
const LEAST_VIEW: Vec2 = Vec2::new(640.0, 400.0);

/// One frame's HUD or menu, as triangles.
pub struct Sheet {
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

/// What the program has to say, besides the match.
#[derive(Default)]
pub struct Notes {
    pub display: Display,
    pub seats: [SeatNotes; MAX_SEATS],
    /// It takes the place of the HUD.
    pub page: Option<Page>,
    /// What the menus were last worked with.
    pub device: Option<Device>,
    /// Lines of chat, each with who said it unless that is the game.
    pub talk: Vec<(Option<String>, String)>,
    pub is_watching: bool,
    /// A title and a line of detail, across the whole window.
    pub card: Option<(String, String)>,
    /// How much of the light is baked, from 0 to 1, until it all is.
    pub baking: Option<f32>,
    /// The lines of the network overlay.
    pub figures: Vec<(&'static str, String)>,
}

#[derive(Default)]
pub struct SeatNotes {
    /// What its controls are called, and what each does.
    pub help: Vec<(String, &'static str)>,
    /// Whether it aims by the middle of the view.
    pub has_crosshair: bool,
    pub wants_scores: bool,
}

#[derive(Default)]
pub struct Hud {
    egui: egui::Context,
    news: News,
    chart: Option<Chart>,
    spots: Spots,
}

impl Hud {
    pub fn update(&mut self, scene: &Scene, happenings: &[Happening]) {
        self.news.update(scene, happenings);
    }

    pub fn forget_the_match(&mut self) {
        (self.news, self.chart) = Default::default();
    }

    /// Gives the radar its picture of the arena, or takes that away.
    pub fn set_floors(&mut self, floors: Option<&Floors>) {
        self.chart = floors.and_then(|floors| Chart::new(&self.egui, floors));
    }

    /// Until the next frame, nothing can be clicked.
    pub fn forget_spots(&mut self) {
        self.spots.clear();
    }

    /// What was drawn last at this pixel, if it can be clicked.
    pub fn spot_at(&self, pixel: Vec2) -> Option<Spot> {
        self.spots
            .at(Pos2::new(pixel.x, pixel.y) / self.egui.pixels_per_point())
    }

    /// Lays everything out for a window of `size` pixels. There is no scene until a match begins.
    pub fn sheet(&mut self, size: UVec2, scene: Option<&Scene>, notes: &Notes) -> Sheet {
        let split = Split::new(
            size,
            scene.map_or(1, |scene| scene.views.len()),
            notes.display.two_views,
        );
        let chosen = notes.display.ui_scale / 100.0;
        let view = split.view_size().as_vec2();
        let scale = match notes.page {
            Some(_) => chosen * (size.as_vec2() / MENU_SIZE).min_element(),
            None => (chosen * (view.element_product().sqrt() / 830.0).max(0.7))
                .min((view / LEAST_VIEW).min_element()),
        }
        .max(0.2);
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

        let output = self.egui.clone().run_pass(input, |egui| {
            let painter = egui.layer_painter(LayerId::background());
            self.spots.clear();
            if let Some(page) = &notes.page {
                pages::draw(
                    &Brush::new(&painter, window),
                    page,
                    scene,
                    notes.device,
                    &mut self.spots,
                );
            } else if let Some(scene) = scene {
                for (index, corner) in split.corners().enumerate() {
                    self.draw_part(
                        &Brush::new(&painter, to_points(corner, split.view_size())),
                        scene,
                        index,
                        notes,
                    );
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

    fn draw_part(&self, brush: &Brush, scene: &Scene, index: usize, notes: &Notes) {
        match scene.views.get(index) {
            Some(view) if notes.is_watching => self.draw_watching(brush, scene, view, notes),
            Some(view) => self.draw_view(brush, scene, view, &notes.seats[view.seat]),
            None => self.draw_spare_quarter(brush, scene),
        }
        if scene.views.len() > 1 {
            brush.painter.rect_stroke(
                brush.area,
                0.0,
                Stroke::new(4.0, INK),
                egui::StrokeKind::Middle,
            );
        }
    }

    fn draw_view(&self, brush: &Brush, scene: &Scene, view: &View, notes: &SeatNotes) {
        let news = self.news.of(view);
        markers::draw(brush, scene, view);
        elements::draw(brush, scene, view);
        if let Some(tank) = scene.sight().tank_of(view.player) {
            gauges::draw_reticle(brush, scene, view, tank, news.since_hit(scene));
            gauges::draw_pain(brush, scene, view, news.pain(scene));
            gauges::draw(brush, scene, tank);
            if notes.has_crosshair {
                brush.painter.circle(
                    brush.area.center(),
                    2.5,
                    Color32::WHITE,
                    Stroke::new(1.5, INK),
                );
            }
        }
        chart::draw_radar(brush, scene, view, self.chart.as_ref());
        self.news.draw(brush, scene, view);
        if notes.wants_scores || news.shows_result() {
            let place = brush
                .area
                .with_min_y(news::foot_of_title(brush).y + 40.0)
                .shrink(8.0);
            return scores::draw_players(
                brush,
                scene,
                place.shrink2(vec2((place.width() - 400.0).max(0.0) / 2.0, 0.0)),
            );
        }
        scores::draw(brush, scene, view.player);
        if view.age < HELP_SECONDS {
            cards::draw_help(brush, &notes.help);
        }
    }

    fn draw_watching(&self, brush: &Brush, scene: &Scene, view: &View, notes: &Notes) {
        markers::draw(brush, scene, view);
        elements::draw(brush, scene, view);
        chart::draw_radar(brush, scene, view, self.chart.as_ref());
        self.news.draw(brush, scene, view);
        if notes.seats.iter().any(|seat| seat.wants_scores) {
            scores::draw_players(
                brush,
                scene,
                Rect::from_center_size(brush.area.center(), vec2(400.0, 0.6 * brush.area.height())),
            );
        }
        scores::draw(brush, scene, view.player);
        let followed = scene
            .players
            .get(&view.player)
            .filter(|_| scene.spectator.free.is_none());
        let whom = followed.map_or("the arena", |player| &player.name);
        let words = format!("Watching {whom}. Fire for the next player, or drive to fly");
        brush.write(
            brush.area.center_bottom() - vec2(0.0, 50.0),
            egui::Align2::CENTER_BOTTOM,
            &words,
            19.0,
            Color32::WHITE,
        );
    }

    fn draw_spare_quarter(&self, brush: &Brush, scene: &Scene) {
        brush
            .painter
            .rect_filled(brush.area, 0.0, Color32::from_rgb(44, 32, 38));
        let (left, right) = brush.area.shrink(16.0).split_left_right_at_fraction(0.55);
        chart::draw_map(brush, scene, left, self.chart.as_ref());
        scores::draw_board(brush, scene, right.shrink(8.0));
    }
}
