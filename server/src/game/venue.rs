//! The arena of a match, with all that the server works out from it.

use std::sync::Arc;

use anyhow::{Context, Result};

use treadfall_shared::content::{Definitions, Map};
use treadfall_shared::protocol::ArenaPlan;
use treadfall_shared::sim::Setting;

use crate::nav::{Nav, Places};
use crate::{Content, Ground};

pub struct Venue {
    pub setting: Setting,
    pub nav: Arc<Nav>,
    pub places: Places,
    pub(super) seed: u64,
    pub(super) tanks: usize,
}

impl Venue {
    pub(super) fn of(content: &Content, seed: u64, tanks: usize) -> Result<Self> {
        let generate = || {
            Ground::of(Setting::new(
                &content.map,
                &content.definitions,
                seed,
                tanks,
            ))
        };
        Self::on(
            content.fixed_ground().cloned().unwrap_or_else(generate),
            seed,
            tanks,
        )
    }

    pub(super) fn on(Ground { setting, nav }: Ground, seed: u64, tanks: usize) -> Result<Self> {
        let places = Places::find(&setting.arena, &nav, tanks).with_context(|| {
            format!(
                "the map `{}` has no floor with room for two tanks; `treadfall check` may say why",
                setting.arena.map().name
            )
        })?;
        Ok(Self {
            setting,
            nav,
            places,
            seed,
            tanks,
        })
    }

    pub fn map(&self) -> &Arc<Map> {
        self.setting.arena.map()
    }

    pub(super) fn plan(&self) -> Box<ArenaPlan> {
        let definitions = Definitions::clone(&self.setting.definitions);
        let listing = self.map().listing.clone();
        Box::new(ArenaPlan {
            definitions,
            listing,
            seed: self.seed,
            tanks: self.tanks as u16,
        })
    }
}
