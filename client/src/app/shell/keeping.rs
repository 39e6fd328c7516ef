//! Saves the settings, and keeps the command line's stand-ins for some of them out of the file.

use super::Shell;
use crate::menu::Screen;
use crate::render::GraphicsFlags;

/// Each lasts until the player changes the setting that it stands in for.
#[derive(Default)]
pub(super) struct StandIns {
    pub(super) graphics: GraphicsFlags,
    /// These two are for every seat.
    pub(super) name: Option<String>,
    pub(super) tank: Option<String>,
}

impl Shell {
    /// Each change is saved once its screen has been left.
    pub(super) fn save_settings(&mut self) {
        if self.menus.settings == self.saved {
            return;
        }
        self.drop_overruled_stand_ins();
        if !matches!(
            self.menus.screen(),
            None | Some(Screen::Main | Screen::Pause | Screen::Settings)
        ) {
            return;
        }
        self.saved.clone_from(&self.menus.settings);
        let outcome = self.saved.save(&self.home);
        if !std::mem::replace(&mut self.has_failed_to_save, outcome.is_err())
            && let Err(error) = outcome
        {
            tracing::warn!("{error:#}");
            self.menus
                .complain("Your settings cannot be saved", &format!("{error:#}"));
        }
    }

    fn drop_overruled_stand_ins(&mut self) {
        let (old, new) = (&self.saved, &self.menus.settings);
        if old.display.graphics() != new.display.graphics() {
            self.stand_ins.graphics = GraphicsFlags::default();
        }
        for (old, new) in old.players.iter().zip(&new.players) {
            self.stand_ins.name.take_if(|_| old.name != new.name);
            self.stand_ins.tank.take_if(|_| old.tank != new.tank);
        }
    }
}
