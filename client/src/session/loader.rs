//! Turns the server's plan of an arena into the arena itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;

use treadfall_shared::content::{FileHash, Looks, Map};
use treadfall_shared::protocol::ArenaPlan;
use treadfall_shared::sim::Setting;

use super::download::{Download, Shelf};

/// The slow part of loading. A session hands it out, so that its link need not wait for it.
pub struct Job {
    number: u32,
    plan: ArenaPlan,
    contents: BTreeMap<FileHash, Bytes>,
    loaded: Option<Arc<Map>>,
    own_looks: Looks,
}

pub struct Loaded {
    number: u32,
    setting: Result<Setting>,
}

impl Job {
    pub fn run(self) -> Loaded {
        let ArenaPlan {
            definitions,
            listing,
            seed,
            tanks,
        } = self.plan;
        let map = self.loaded.map_or_else(
            || {
                listing
                    .load(&self.contents, &definitions, &self.own_looks)
                    .inspect(Map::warm_up)
                    .map(Arc::new)
            },
            Ok,
        );
        let build = |map| Setting::new(&map, &Arc::new(definitions), seed, tanks.into());
        Loaded {
            number: self.number,
            setting: map.map(build),
        }
    }
}

pub(super) struct Loader {
    pub(super) download: Download,
    /// Waiting for its files.
    plan: Option<ArenaPlan>,
    /// Of the latest plan. A job for an earlier one is too late.
    number: u32,
    /// A map that need not be loaded again if a plan lists the same files.
    pub(super) known: Option<Arc<Map>>,
    pub(super) setting: Option<Setting>,
    pub(super) has_begun: bool,
    pub(super) own_looks: Looks,
}

impl Loader {
    pub(super) fn new(shelf: Box<dyn Shelf>) -> Self {
        Self {
            download: Download::new(shelf),
            plan: None,
            number: 0,
            known: None,
            setting: None,
            has_begun: false,
            own_looks: Looks::default(),
        }
    }

    pub(super) fn interrupt(&mut self) {
        self.download.interrupt();
        self.plan = None;
        self.number = self.number.wrapping_add(1);
    }

    pub(super) fn start(&mut self, plan: ArenaPlan) -> Result<()> {
        plan.check()?;
        self.has_begun = true;
        self.number = self.number.wrapping_add(1);
        let has_same_rules = self
            .setting
            .as_ref()
            .is_none_or(|setting| *setting.definitions == plan.definitions);
        self.known
            .take_if(|map| map.listing != plan.listing || !has_same_rules);
        if self.known.is_none() {
            self.download.want(&plan.listing)?;
        }
        self.plan = Some(plan);
        Ok(())
    }

    pub(super) fn take_job(&mut self) -> Option<Job> {
        let plan = self
            .plan
            .take_if(|_| self.known.is_some() || self.download.is_done())?;
        Some(Job {
            number: self.number,
            plan,
            contents: self.download.complete.clone(),
            loaded: self.known.clone(),
            own_looks: self.own_looks.clone(),
        })
    }

    /// The new setting, unless the server has moved on to another since the job began.
    pub(super) fn finish(&mut self, loaded: Loaded) -> Result<Option<Setting>> {
        if loaded.number != self.number {
            return Ok(None);
        }
        let setting = loaded.setting?;
        self.known = Some(Arc::clone(setting.arena.map()));
        self.setting = Some(setting.clone());
        Ok(Some(setting))
    }
}
