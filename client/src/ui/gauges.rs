//! A player's own tank: its health, its ammunition, and where its shot will land.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};
use glam::Vec3;
use treadfall_shared::sim::{Tank, ballistics, ticks};

use super::brush::{ALARM, Brush, CREAM, GOLD, PANEL};
use super::markers::{bearing, place_of};
use crate::scene::{Scene, View};

const MARGIN: f32 = 22.0;
/// More missiles than this are shown as a number.
const MOST_ICONS: u8 = 8;

/// `pain` is the seconds since the last hit, and where that came from.
pub(super) fn draw_pain(
    brush: &Brush,
    scene: &Scene,
    view: &View,
    pain: Option<(f32, Option<Vec3>)>,
) {
    let Some((age, origin)) = pain else { return };
    if age < 0.45 && scene.comfort.flashes {
        brush.vignette(70.0, ALARM.gamma_multiply(0.6 * (1.0 - age / 0.45)));
    }
    if let Some(origin) = origin.filter(|_| age < 1.8) {
        let way = bearing(view, origin - view.subject).angle();
        let radius = 0.27 * brush.area.size().min_elem();
        let at =
            |turn: f32, out: f32| brush.area.center() + Vec2::angled(way + turn) * (radius + out);
        let fading = brush.faded(2.0 * (1.8 - age));
        fading.line(
            (-8..=8_i8)
                .map(|step| at(f32::from(step) * 0.04, 0.0))
                .collect(),
            7.0,
            ALARM,
        );
        fading.shape([at(-0.08, 6.0), at(0.0, 22.0), at(0.08, 6.0)], ALARM);
    }
}

pub(super) fn draw(brush: &Brush, scene: &Scene, tank: &Tank) {
    let definitions = &scene.setting.definitions;
    let status = &tank.status;
    if let Some(due) = status.rescue_at {
        let place = brush.area.lerp_inside(vec2(0.5, 0.36));
        let seconds = due.seconds_after(scene.sight().tick).ceil().max(1.0);
        brush.write(
            place,
            Align2::CENTER_BOTTOM,
            &format!("Back to safe ground in {seconds}"),
            40.0,
            ALARM,
        );
    }

    let share = f32::from(status.health) / f32::from(definitions.tank(status.kind).health);
    let bar = Rect::from_min_size(
        brush.area.left_bottom() + vec2(MARGIN, -MARGIN - 26.0),
        vec2(220.0, 26.0),
    );
    brush.bar(bar, share, health_colour(share));
    brush.write(
        bar.left_center() + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        &status.health.to_string(),
        20.0,
        CREAM,
    );

    let capacity = definitions.weapon(status.weapon).max_ammo;
    let corner = brush.area.right_bottom() - Vec2::splat(MARGIN);
    if capacity > MOST_ICONS {
        missile_icon(brush, corner - vec2(12.0, 0.0), true);
        brush.write(
            corner - vec2(36.0, 0.0),
            Align2::RIGHT_BOTTOM,
            &status.ammo.to_string(),
            36.0,
            CREAM,
        );
    } else {
        for slot in 0..capacity {
            missile_icon(
                brush,
                corner - vec2(12.0 + 31.0 * f32::from(slot), 0.0),
                slot < status.ammo,
            );
        }
    }
    if status.ammo == 0 && !scene.sight().crates.is_empty() {
        brush.write(
            corner - vec2(0.0, 58.0),
            Align2::RIGHT_BOTTOM,
            "Find ammunition",
            17.0,
            GOLD,
        );
    }
}

pub(super) fn health_colour(share: f32) -> Color32 {
    match share {
        ..0.35 => ALARM,
        ..0.67 => GOLD,
        _ => Color32::from_rgb(88, 208, 96),
    }
}

fn missile_icon(brush: &Brush, foot: Pos2, is_loaded: bool) {
    let [body, trim] = if is_loaded {
        [CREAM, ALARM]
    } else {
        [PANEL; 2]
    };
    let piece = |corners: &[(f32, f32)], fill| {
        brush.shape(corners.iter().map(|&(x, y)| foot + vec2(x, -y)), fill)
    };
    piece(
        &[
            (-12.0, 0.0),
            (-12.0, 7.0),
            (0.0, 21.0),
            (12.0, 7.0),
            (12.0, 0.0),
        ],
        trim,
    );
    piece(&[(-6.5, 3.0), (-6.5, 34.0), (6.5, 34.0), (6.5, 3.0)], body);
    piece(
        &[
            (-6.5, 34.0),
            (-5.0, 42.0),
            (0.0, 50.0),
            (5.0, 42.0),
            (6.5, 34.0),
        ],
        trim,
    );
}

/// A ring where the shot will land. It closes as the gun reloads, and is red on a tank.
pub(super) fn draw_reticle(brush: &Brush, scene: &Scene, view: &View, tank: &Tank, since_hit: f32) {
    let landing = ballistics::landing(tank, &scene.sight());
    let Some(centre) = place_of(brush, view, landing.point) else {
        return;
    };
    let reload = ticks(scene.setting.definitions.weapon(tank.status.weapon).reload) as f32;
    let loaded = (1.0 - f32::from(tank.turret.reload) / reload).max(0.0);
    let colour = match (tank.is_ready_to_fire(scene.sight().tick), landing.tank) {
        (false, _) => Color32::from_gray(165),
        (true, Some(_)) => ALARM,
        (true, None) => CREAM,
    };
    let at = |turns: f32, radius: f32| centre + Vec2::angled(TAU * (turns - 0.25)) * radius;
    brush.line(
        (0..=32)
            .map(|step| at(loaded * step as f32 / 32.0, 12.0))
            .collect(),
        2.2,
        colour,
    );
    for quarter in [0.0, 0.25, 0.5, 0.75] {
        brush.line(vec![at(quarter, 15.0), at(quarter, 21.0)], 2.2, colour);
        if since_hit < 0.35 {
            brush.line(
                vec![at(quarter + 0.125, 17.0), at(quarter + 0.125, 32.0)],
                3.5,
                GOLD,
            );
        }
    }
}
