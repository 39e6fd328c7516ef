//! What each view's HUD covers.

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, Pos2, Rect, vec2};
use glam::UVec2;
use glium::winit::keyboard::KeyCode;
use treadfall::session::Happening;
use treadfall::ui::{Split, Stacking};

use crate::harness::Sofa;

/// Every triangle, in pixels.
fn triangles(sofa: &mut Sofa) -> Vec<[Vertex; 3]> {
    let (sheet, mut all) = (sofa.sheet(), Vec::new());
    for clipped in sheet.primitives {
        let Primitive::Mesh(mesh) = clipped.primitive else {
            continue;
        };
        let vertex = |index: u32| Vertex {
            pos: mesh.vertices[index as usize].pos * sheet.pixels_per_point,
            ..mesh.vertices[index as usize]
        };
        all.extend(mesh.triangles().map(|corners| corners.map(vertex)));
    }
    all
}

fn covers(triangle: &[Vertex; 3], point: Pos2) -> bool {
    let sides = [0, 1, 2].map(|corner| {
        (triangle[(corner + 1) % 3].pos - triangle[corner].pos)
            .rot90()
            .dot(point - triangle[corner].pos)
    });
    sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
}

#[test]
fn no_hud_covers_the_aim_in_any_layout() {
    for players in 1..=4 {
        let mut sofa = Sofa::playing(players, "capture-the-flag");
        // The ring and the markers are part of the aim, and these look away from them all.
        for view in &mut sofa.shell.presenter.scene.as_mut().unwrap().views {
            view.camera.forward = glam::Vec3::new(0.01, 1.0, 0.0);
        }
        for (size, scale) in [
            ((1024, 600), 140.0),
            ((1280, 720), 100.0),
            ((3840, 2160), 100.0),
        ] {
            for stacking in [Stacking::Beside, Stacking::Above] {
                let display = &mut sofa.shell.menus.settings.display;
                sofa.size = size.into();
                display.ui_scale = scale;
                display.two_views = stacking;
                let split = Split::new(sofa.size, players, stacking);
                let drawn = triangles(&mut sofa);
                assert!(drawn.len() > 1000 * players);
                for middle in split
                    .corners()
                    .take(players)
                    .map(|corner| (corner + split.view_size() / 2).as_vec2())
                {
                    let reach = 0.06 * split.view_size().y as f32;
                    let mut points = (0..81).map(|index| {
                        Pos2::new(middle.x, middle.y)
                            + vec2((index % 9 - 4) as f32, (index / 9 - 4) as f32) * reach / 4.0
                    });
                    assert!(
                        !points.any(|point| drawn.iter().any(|triangle| covers(triangle, point))),
                        "{players} at {size:?}, {stacking:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_hit_shows_on_the_side_that_it_came_from_and_only_in_that_view() {
    let mut sofa = Sofa::playing(2, "deathmatch");
    sofa.shell.menus.settings.comfort.flashes = false;
    sofa.wait(3.0);
    sofa.send(treadfall::input::Event::Motion(glam::Vec2::X * 714.0));
    sofa.tap(KeyCode::Slash);
    while sofa.tank(0).status.health == 100 {
        assert!(sofa.scene().time < 20.0);
        sofa.wait(0.1);
    }
    let UVec2 {
        x: width,
        y: height,
    } = sofa.size;
    let is_alarm = |vertex: &&Vertex| {
        vertex.color == Color32::from_rgb(255, 72, 56)
            && (vertex.pos.y - height as f32 / 2.0).abs() < 120.0
    };
    let is_off_the_ring =
        |place: &Pos2| (place.x % (width as f32 / 2.0) - width as f32 / 4.0).abs() > 40.0;
    let drawn = triangles(&mut sofa);
    let arc: Vec<_> = drawn
        .iter()
        .flatten()
        .filter(is_alarm)
        .map(|vertex| vertex.pos)
        .filter(is_off_the_ring)
        .collect();
    // Having turned a quarter to the right, the first player has the shooter on the left.
    assert!(
        arc.len() > 20 && Rect::from_points(&arc).right() < width as f32 / 8.0,
        "{:?}",
        Rect::from_points(&arc)
    );
}

#[test]
fn with_three_players_the_fourth_quarter_has_the_map_and_the_scores() {
    let mut sofa = Sofa::playing(3, "deathmatch");
    let spare = Rect::from_min_max(Pos2::new(640.0, 360.0), Pos2::new(1280.0, 720.0));
    let in_spare = |sofa: &mut Sofa| -> Vec<_> {
        let all = triangles(sofa).into_iter().flatten();
        all.filter(|vertex| spare.contains(vertex.pos)).collect()
    };
    let letters = |drawn: &[Vertex]| {
        drawn
            .iter()
            .filter(|vertex| vertex.uv != Pos2::ZERO)
            .count()
    };
    let bare = in_spare(&mut sofa).len();
    sofa.until(|sofa| {
        sofa.shell.presenter.survey_behind();
        in_spare(sofa).len() > bare
    });
    let before = in_spare(&mut sofa);
    // Each letter of each name is two triangles.
    assert!(letters(&before) >= 6 * "Player1".len() * 3);
    sofa.hold(&[KeyCode::KeyW], 1.5);
    let after = in_spare(&mut sofa);
    assert!(after != before, "no tank moved on the map");
}

#[test]
fn a_kill_leaves_the_feed_when_either_of_its_players_leaves() {
    for leaver in 0..2 {
        let mut sofa = Sofa::playing(4, "deathmatch");
        let before = triangles(&mut sofa).len();
        let presenter = &mut sofa.shell.presenter;
        let scene = presenter.scene.as_ref().unwrap();
        let [killer, victim] = [0, 1].map(|seat| scene.views[seat].player);
        presenter
            .hud
            .update(scene, &[Happening::Kill { victim, killer }]);
        assert!(triangles(&mut sofa).len() > before);

        // A newcomer takes the leaver's number.
        let presenter = &mut sofa.shell.presenter;
        let scene = presenter.scene.as_mut().unwrap();
        let (number, player) = scene
            .players
            .remove_entry(&[killer, victim][leaver])
            .unwrap();
        presenter.hud.update(scene, &[]);
        scene.players.insert(number, player);
        assert_eq!(triangles(&mut sofa).len(), before);
    }
}
