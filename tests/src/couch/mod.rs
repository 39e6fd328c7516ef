//! The game as the people in front of it use it: menus, keys, pads and settings.

mod hud;
mod keys;
mod menus;
mod online;
mod pads;
mod settings;

use treadfall::menu::Screen;

use crate::harness::Sofa;

/// Checks that the window says something with all of `words` in it.
#[track_caller]
fn assert_told(sofa: &Sofa, words: &[&str]) {
    let Some(Screen::Notice(title, text)) = sofa.screen() else {
        panic!("it shows {:?}", sofa.screen())
    };
    assert!(
        words
            .iter()
            .all(|word| title.contains(word) || text.contains(word)),
        "{title}: {text}"
    );
}

fn names(sofa: &Sofa) -> Vec<String> {
    sofa.scene()
        .players
        .values()
        .map(|player| player.name.clone())
        .collect()
}
