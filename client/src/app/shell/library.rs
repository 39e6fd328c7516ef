//! The maps and mods that the menus offer, and those that are dropped on the window.

use std::path::Path;

use treadfall_shared::content::{Package, PackageKind};

use super::Shell;
use crate::settings::Choices;

impl Shell {
    /// Installs it, and chooses it for the next match.
    pub fn install(&mut self, path: &Path) {
        match Package::install(path, &self.home) {
            Ok((kind, name)) => {
                let words = format!(
                    "The {} `{name}` is chosen for your next custom match.",
                    kind.noun()
                );
                self.menus.tell("Installed", &words);
                match kind {
                    PackageKind::Map => self.menus.settings.choices.map = name,
                    PackageKind::Mod => self.menus.settings.choices.mods.push(name),
                }
                self.take_stock();
            }
            Err(error) => self.menus.complain("Not installed", &format!("{error:#}")),
        }
    }

    /// Choices that have since been removed are forgotten.
    pub(super) fn take_stock(&mut self) {
        let offer = &mut self.menus.offer;
        let choices = &mut self.menus.settings.choices;
        [offer.maps, offer.mods] =
            [PackageKind::Map, PackageKind::Mod].map(|kind| kind.names(Some(&self.home)));
        offer.mods.retain(|name| name != "base");
        choices.mods.retain(|name| offer.mods.contains(name));
        if !offer.maps.contains(&choices.map) {
            choices.map = Choices::default().map;
        }
    }
}
