//! The settings, and their file.

use std::fs;

use glium::winit::keyboard::KeyCode::*;
use treadfall::input::{Action, Key};
use treadfall::menu::{Nudge, Spot};
use treadfall::render::Quality;
use treadfall::settings::Settings;

use super::assert_told;
use crate::harness::Sofa;

fn with_file(text: &str) -> Sofa {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), text).unwrap();
    Sofa::at_home(home)
}

#[test]
fn whatever_is_changed_on_any_screen_is_there_at_the_next_start() {
    let mut sofa = Sofa::at_menu();
    sofa.choose(&["Settings"]);
    for screen in ["Display", "Sound", "Comfort", "Pad and mouse"] {
        sofa.choose(&[screen]);
        for row in sofa.page().lists[0].rows.iter().filter(|row| {
            row.label != "For" && !matches!(row.value, treadfall::menu::Value::Words(_))
        }) {
            let before = sofa.shell.menus.settings.clone();
            sofa.on(&row.label, ArrowLeft);
            assert_ne!(sofa.shell.menus.settings, before, "{}", row.label);
        }
        sofa.tap(Escape);
    }
    sofa.choose(&["Keyboard", "Fire"]);
    for key in [Semicolon, Escape] {
        sofa.tap(key);
    }
    sofa.choose(&["Sound"]);
    sofa.click_on(|spot| matches!(spot, Spot::Row(0, 2, Nudge::To(0.0))));
    let chosen = sofa.shell.menus.settings.clone();
    assert_eq!(
        (chosen.display.quality, chosen.volume.ambience),
        (Quality::Medium, 0.0)
    );
    assert_eq!(sofa.restart().shell.menus.settings, chosen);
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let sofa = with_file(
        "\u{feff}[display]\r\nquality = 'LOW'\r\nui_scale = 120\r\n[match]\r\nmap = 'Desert'\r\n",
    );
    let mut wanted = Settings::default();
    wanted.display.quality = Quality::Low;
    wanted.display.ui_scale = 120.0;
    assert_eq!(sofa.shell.menus.settings, wanted);
}

#[test]
fn a_file_may_have_one_seat_one_key_and_options_without_quotes() {
    let sofa = with_file(
        "[match.options]\npoints = 3\nfriendly_fire = true\n[[players]]\nname = 'Ada'\n[[keyboards]]\nfire = ['Enter']",
    );
    let mut wanted = Settings::default();
    wanted.choices.options = [("points", "3"), ("friendly_fire", "true")]
        .map(|(name, value)| (name.into(), value.into()))
        .into();
    wanted.players[0].name = "Ada".into();
    wanted.keyboards.bind(0, Action::Fire, Key(Enter));
    assert_eq!(sofa.shell.menus.settings, wanted);
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_never_overwritten() {
    let faults = [
        (
            "[volume]\n\nmastre = 50",
            "line 3: unknown key `mastre`; did you mean `master`?",
        ),
        ("[display]\nquality = 'hihg'", "did you mean `high`?"),
        ("[comfort]\nfield_of_view = 400", "from 60 to 110"),
        ("format = 2", "update Treadfall"),
        ("[display", "line 1"),
        (&"[[players]]\n".repeat(5), "only 4 seats"),
    ];
    for (text, words) in faults {
        let mut sofa = with_file(text);
        assert_told(&sofa, &["settings.toml", words]);
        sofa.choose(&["OK", "Settings", "Comfort", "Flashes"]);
        sofa.tap(Escape);
        assert!(!sofa.shell.menus.settings.comfort.flashes);
        sofa.shell.finish().unwrap();
        assert_eq!(
            fs::read_to_string(sofa.home.path().join("settings.toml")).unwrap(),
            text
        );
    }
}

#[test]
fn a_file_that_breaks_while_the_game_runs_is_kept_too() {
    let mut sofa = Sofa::at_menu();
    let path = sofa.home.path().join("settings.toml");
    fs::write(&path, "half [").unwrap();
    sofa.tap(F11);
    assert_told(&sofa, &["cannot be saved", "line 1"]);
    assert_eq!(fs::read_to_string(path).unwrap(), "half [");
}

#[test]
fn shake_flashes_the_field_of_view_and_the_palette_reach_the_picture() {
    let [usual, calm] = [false, true].map(|is_calm| {
        let mut sofa = Sofa::playing(1, "deathmatch");
        if is_calm {
            sofa.tap(Escape);
            sofa.choose(&["Settings", "Comfort", "Colours", "Screen shake", "Flashes"]);
            sofa.on("Field of view", ArrowRight);
            for _ in 0..3 {
                sofa.tap(Escape);
            }
        }
        // It fires at the ground just ahead.
        sofa.send(treadfall::input::Event::Motion(glam::Vec2::Y * 60.0));
        sofa.wait(1.0);
        sofa.hold(&[Space], 0.0);
        let (mut sway, mut light) = (0.0_f32, 0.0_f32);
        for _ in 0..60 {
            sofa.wait(0.017);
            let view = &sofa.scene().views[0];
            sway = sway.max(
                (view.camera.eye - view.subject)
                    .dot(view.camera.axes()[0])
                    .abs(),
            );
            light = sofa
                .scene()
                .lights()
                .filter(|light| light.reach > 20.0)
                .map(|light| light.colour.x)
                .fold(light, f32::max);
        }
        (
            sway,
            light,
            sofa.scene().views[0].camera.half_extent(1.0).x,
            sofa.scene().team_paint(treadfall_shared::sim::Team::Green),
        )
    });
    assert!(
        calm.0 < 0.001
            && usual.0 > 0.005
            && calm.1 < usual.1 / 4.0
            && calm.2 > usual.2
            && calm.3 != usual.3,
        "{usual:?}, {calm:?}"
    );
}
