//! The arena of a match, with all that the server works out from it.

use std::sync::Arc;

use anyhow::{Context, Result};

use treadfall_shared::content::{Definitions, Map};
use treadfall_shared::protocol::ArenaPlan;
use treadfall_shared::sim::Setting;

use crate::nav::{Nav, Places};

pub struct Venue {
    pub setting: Setting,
    pub nav: Nav,
    pub places: Places,
    pub(super) seed: u64,
    pub(super) tanks: usize,
}

impl Venue {
    pub fn build(
        map: &Arc<Map>,
        definitions: &Arc<Definitions>,
        seed: u64,
        tanks: usize,
    ) -> Result<Self> {
        let setting = Setting::new(map, definitions, seed, tanks);
        let nav = Nav::build(&setting);
        let places = Places::find(&setting.arena, &nav, tanks).with_context(|| {
            format!(
                "the map `{}` has no floor with room for two tanks; `treadfall check` may say why",
                map.name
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
        let (definitions, listing) = (
            Definitions::clone(&self.setting.definitions),
            self.map().listing.clone(),
        );
        Box::new(ArenaPlan {
            definitions,
            listing,
            seed: self.seed,
            tanks: self.tanks as u16,
        })
    }
}
