//! An arena together with its navigation, which are the slow part of starting a match.

use std::sync::Arc;

use treadfall_shared::sim::Setting;

use crate::nav::Nav;

#[derive(Clone)]
pub struct Ground {
    pub setting: Setting,
    pub nav: Arc<Nav>,
}

impl Ground {
    pub fn of(setting: Setting) -> Self {
        Self {
            nav: Nav::build(&setting).into(),
            setting,
        }
    }
}
