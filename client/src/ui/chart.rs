//! The arena from above: each player's radar, and the map in the spare quarter.
//! Neither shows a foe who is in the dark.

use std::f32::consts::TAU;

use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Mesh, Pos2, Rect, Stroke, TextureHandle, TextureOptions, Vec2, vec2,
};
use glam::{Vec3, Vec3Swizzles};
use treadfall_shared::arena::Bounds;
use treadfall_shared::protocol::{Anchor, Shape};
use treadfall_shared::sim::{PlayerId, Tank};

use super::brush::{Brush, CREAM, GOLD, INK, PANEL, legible};
use super::markers::{draw_crate, is_hidden_from};
use crate::scene::{Scene, View};

pub(super) const RADAR_RADIUS: f32 = 62.0;
/// Metres from the middle of a radar to its rim.
const RADAR_RANGE: f32 = 85.0;
const MOST_TEXELS: f32 = 400.0;

/// The places that a tank can drive to, `spacing` metres apart.
pub struct Floors {
    pub spacing: f32,
    pub points: Vec<Vec3>,
}

/// A square picture of those, lighter where they are higher.
pub(super) struct Chart {
    texture: TextureHandle,
    corner: glam::Vec2,
    side: f32,
}

impl Chart {
    pub(super) fn new(egui: &egui::Context, floors: &Floors) -> Option<Self> {
        let bounds = Bounds::around(floors.points.iter().copied())?;
        let width = bounds.size().xz().max_element();
        let texel = floors.spacing * (width / floors.spacing / MOST_TEXELS).ceil().max(1.0);
        // A clear border lets the picture's edge stand for all that is beyond it.
        let texels = (width / texel) as usize + 6;
        let slack = ((glam::Vec2::splat(texels as f32) - bounds.size().xz() / texel) / 2.0).floor();
        let corner = bounds.min.xz() - (slack + 0.25) * texel;
        let mut image = ColorImage::filled([texels; 2], Color32::TRANSPARENT);
        for point in &floors.points {
            let place = ((point.xz() - corner) / texel).as_usizevec2();
            let height = (point.y - bounds.min.y) / bounds.size().y.max(6.0);
            let colour = Color32::from_rgb(104, 88, 102)
                .lerp_to_gamma(Color32::from_rgb(196, 174, 160), height);
            let pixel = &mut image[(place.x, place.y)];
            *pixel = if colour.r() > pixel.r() {
                colour
            } else {
                *pixel
            };
        }
        Some(Self {
            texture: egui.load_texture("chart", image, TextureOptions::LINEAR),
            corner,
            side: texels as f32 * texel,
        })
    }
}

/// Turns places in the world into places on the screen, and back.
struct Projection {
    middle: Pos2,
    centre: glam::Vec2,
    /// The way in the world that is up on the screen.
    ahead: glam::Vec2,
    points_per_metre: f32,
    /// What is farther than this many points from the middle is drawn at that distance.
    rim: f32,
}

impl Projection {
    fn offset(&self, way: Vec3) -> Vec2 {
        vec2(way.xz().dot(self.ahead.perp()), -way.xz().dot(self.ahead)) * self.points_per_metre
    }

    /// With whether it is within the rim.
    fn place(&self, point: Vec3) -> (Pos2, bool) {
        let offset = self.offset(point - Vec3::new(self.centre.x, 0.0, self.centre.y));
        (
            self.middle + offset * (self.rim / offset.length()).min(1.0),
            offset.length() <= self.rim,
        )
    }

    fn paint(&self, brush: &Brush, chart: &Chart, outline: impl Iterator<Item = Vec2>) {
        let mut mesh = Mesh::with_texture(chart.texture.id());
        mesh.vertices.extend(outline.map(|offset| {
            let point = self.centre
                + (self.ahead.perp() * offset.x - self.ahead * offset.y) / self.points_per_metre;
            let uv = (point - chart.corner) / chart.side;
            Vertex {
                pos: self.middle + offset,
                uv: Pos2::new(uv.x, uv.y),
                color: Color32::WHITE,
            }
        }));
        for corner in 2..mesh.vertices.len() as u32 {
            mesh.add_triangle(0, corner - 1, corner);
        }
        brush.painter.add(mesh);
    }
}

pub(super) fn draw_radar(brush: &Brush, scene: &Scene, view: &View, chart: Option<&Chart>) {
    let projection = Projection {
        middle: brush.area.right_top() + vec2(-1.0, 1.0) * (RADAR_RADIUS + 16.0),
        centre: view.subject.xz(),
        ahead: view.camera.forward.xz().normalize_or(glam::Vec2::Y),
        points_per_metre: RADAR_RADIUS / RADAR_RANGE,
        rim: RADAR_RADIUS - 5.0,
    };
    brush
        .painter
        .circle_filled(projection.middle, RADAR_RADIUS, PANEL);
    if let Some(chart) = chart {
        projection.paint(
            brush,
            chart,
            (0..32_u8).map(|step| Vec2::angled(TAU * f32::from(step) / 32.0) * RADAR_RADIUS),
        );
    }
    brush
        .painter
        .circle_stroke(projection.middle, RADAR_RADIUS, Stroke::new(5.5, INK));
    brush.painter.circle_stroke(
        projection.middle,
        RADAR_RADIUS + 1.5,
        Stroke::new(2.0, CREAM),
    );
    draw_blips(brush, scene, &projection, &[view.player], 1.0);
}

pub(super) fn draw_map(brush: &Brush, scene: &Scene, place: Rect, chart: Option<&Chart>) {
    let Some(chart) = chart else { return };
    let side = place.size().min_elem() - 30.0;
    let projection = Projection {
        middle: place.center(),
        centre: chart.corner + chart.side / 2.0,
        ahead: glam::Vec2::Y,
        points_per_metre: side / chart.side,
        rim: side,
    };
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    projection.paint(
        brush,
        chart,
        corners.into_iter().map(|corner| Vec2::from(corner) * side),
    );
    draw_blips(
        brush,
        scene,
        &projection,
        &scene
            .views
            .iter()
            .map(|view| view.player)
            .collect::<Vec<_>>(),
        1.5,
    );
}

fn draw_blips(
    brush: &Brush,
    scene: &Scene,
    projection: &Projection,
    viewers: &[PlayerId],
    size: f32,
) {
    let sight = scene.sight();
    for supply in sight.crates {
        if let (place, true) = projection.place(supply.position(sight.tick, 0.0, sight.setting)) {
            draw_crate(
                brush,
                place,
                4.5 * size,
                scene.setting.definitions.supply(supply.kind),
            );
        }
    }
    for element in scene
        .elements
        .iter()
        .filter(|element| element.only.is_none_or(|only| viewers == [only]))
    {
        if let Shape::Marker(anchor, ..) = element.shape
            && let Some(point) = scene.place_of(anchor)
        {
            let colour = element
                .team
                .map_or(GOLD, |team| legible(scene.team_paint(team)));
            let radius = if matches!(anchor, Anchor::Tank(_)) {
                8.0
            } else {
                5.5
            };
            for (width, colour) in [(4.5, INK), (2.2, colour)] {
                brush.painter.circle_stroke(
                    projection.place(point).0,
                    radius * size,
                    Stroke::new(width, colour),
                );
            }
        }
    }
    let is_shown = |tank: &&Tank| {
        !viewers
            .iter()
            .any(|&viewer| is_hidden_from(scene, viewer, tank))
    };
    // In a crowd, those beyond the rim would bury it.
    let is_crowd = sight.tanks.len() > 16;
    for tank in sight
        .tanks
        .iter()
        .filter(|tank| !is_crowd || projection.place(tank.motion.position).1)
        .filter(is_shown)
    {
        let place = projection.place(tank.motion.position).0;
        let paint = scene.paint(tank.status.player);
        if viewers.contains(&tank.status.player) {
            let ahead = projection.offset(tank.motion.forward()).normalized() * 7.5 * size;
            let back = place - ahead * 0.8;
            let side = ahead.rot90() * 0.7;
            brush.shape(
                [place + ahead * 1.2, back - side, back + side],
                legible(paint),
            );
        } else if let Some(team) = tank.status.team {
            brush.emblem(place, 4.2 * size, team, paint);
        } else {
            brush
                .painter
                .circle(place, 3.6 * size, legible(paint), Stroke::new(1.5, INK));
        }
    }
}
