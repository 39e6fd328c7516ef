//! The sounds that whole matches make.

use std::collections::BTreeSet;

use glium::winit::keyboard::KeyCode;
use treadfall::app::{Autopilot, Local, Presenter, hello};
use treadfall::audio::Mixer;
use treadfall::scene::Noise;
use treadfall_shared::sim::{TICK, TICK_SECONDS, ticks};

use crate::harness::{Recording, Scenario, Sofa};

#[track_caller]
fn assert_heard(scenario: Scenario, wanted: &str) {
    let mut unheard: BTreeSet<_> = wanted.split(' ').collect();
    let mut local = Local::start(scenario.setup, hello(1, None, None)).unwrap();
    let mut presenter = Presenter::default();
    let mut pilot = Autopilot::new(1);
    while !unheard.is_empty() {
        assert!(local.now().as_secs() < 200, "{unheard:?} were never heard");
        local.advance(TICK, &mut pilot).unwrap();
        presenter.observe(&mut local.session, &[], TICK_SECONDS);
        for (name, _) in presenter
            .scene
            .iter()
            .flat_map(|scene| scene.sounds())
            .filter(|(_, noise)| noise.loudness > 0.1)
        {
            unheard.remove(&**name);
        }
    }
}

#[test]
fn a_fight_has_all_of_its_sounds() {
    let sounds = "wind engine tracks-sand launch missile explosion impact confirm destruction fire bump parachute thud splinters pickup";
    assert_heard(Scenario::new("deathmatch").bots(5), sounds);
    assert_heard(
        Scenario::new("duel").bots(1).option("points", "1"),
        "horn fanfare",
    );
}

#[test]
fn bowling_has_its_ball_its_pins_and_the_sea() {
    assert_heard(
        Scenario::new("bowling").built_in("reef-alley").bots(1),
        "reef tracks-wood ball roll pin",
    );
}

#[test]
fn an_engine_follows_its_load_and_tracks_follow_speed() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    let noise = |sofa: &Sofa, name: &str| -> Noise {
        sofa.scene()
            .sounds()
            .iter()
            .find(|sound| *sound.0 == *name)
            .unwrap()
            .1
    };
    let idle = noise(&sofa, "engine");
    let still = noise(&sofa, "tracks-sand");
    sofa.hold(&[KeyCode::KeyW], 0.5);
    let pulling = noise(&sofa, "engine");
    sofa.hold(&[KeyCode::KeyW], 2.0);
    assert!(
        pulling.loudness > 1.8 * idle.loudness
            && pulling.pitch > 1.3 * idle.pitch
            && noise(&sofa, "engine").pitch > 1.15 * pulling.pitch
    );
    assert!(still.loudness < 0.02 && noise(&sofa, "tracks-sand").loudness > 0.8);
}

#[test]
fn a_pause_leaves_only_the_ambience_and_the_menus_and_each_has_its_volume() {
    let mut sofa = Sofa::playing(1, "deathmatch");
    let (line, mut mixer) = Mixer::new(48_000);
    sofa.shell.conductor.connect(line);
    let map = sofa.scene().setting.arena.map().clone();
    sofa.until(|sofa| sofa.shell.conductor.stock(&map));
    let mut listen = |sofa: &mut Sofa| {
        let mut samples = vec![0.0; 1600 * ticks(1.0) as usize];
        for frame in samples.chunks_mut(1600) {
            sofa.shell.advance(TICK);
            sofa.shell.sound(sofa.size, TICK);
            mixer.fill(frame, 2);
        }
        Recording(samples)
    };
    sofa.shell.menus.settings.volume.ambience = 0.0;
    assert!(listen(&mut sofa).loudness() > 0.01);
    sofa.tap(KeyCode::Escape);
    assert_eq!(listen(&mut sofa).after(0.7).peak(), 0.0);
    sofa.tap(KeyCode::ArrowDown);
    assert!(listen(&mut sofa).peak() > 0.05);
    sofa.shell.menus.settings.volume.ambience = 100.0;
    assert!(listen(&mut sofa).loudness() > 0.01);
    sofa.shell.menus.settings.volume.master = 0.0;
    assert_eq!(listen(&mut sofa).after(0.5).peak(), 0.0);
}
