//! The baked light that is shown. Each new bake fades in over the last.

use std::sync::Arc;

use crate::bake::Baked;

const FADE_SECONDS: f32 = 0.7;

#[derive(Default)]
pub struct Ambience {
    /// With none, everything has the sky's light.
    pub now: Option<Arc<Baked>>,
    pub before: Option<Arc<Baked>>,
    /// How much of the light before still shows, from 1 down to 0.
    pub lingering: f32,
}

impl Ambience {
    pub fn of(baked: Baked) -> Self {
        Self {
            now: Some(Arc::new(baked)),
            ..Self::default()
        }
    }

    pub fn is_steady(&self) -> bool {
        self.lingering == 0.0
    }

    pub fn fade_to(&mut self, baked: Baked) {
        self.before = self.now.replace(Arc::new(baked));
        self.lingering = 1.0;
    }

    pub fn advance(&mut self, elapsed: f32) {
        self.lingering = (self.lingering - elapsed / FADE_SECONDS).max(0.0);
        self.before.take_if(|_| self.lingering == 0.0);
    }
}
