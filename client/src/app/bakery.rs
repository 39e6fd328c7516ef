//! Gets an arena's light, from the cache or by baking it: behind a match, or for `treadfall bake`.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::Vec3;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use treadfall_server::nav::Nav;
use treadfall_shared::arena::Arena;
use treadfall_shared::sim::Setting;

use super::LightCache;
use crate::bake::{self, Baked, Progress};

/// A bake on threads of its own. Dropping this cancels it.
pub struct Baking {
    arena: Arc<Arena>,
    progress: Arc<Progress>,
    results: Receiver<Baked>,
    is_over: bool,
}

impl Baking {
    pub fn start(setting: &Setting, cache: Option<LightCache>, threads: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .panic_handler(|_| tracing::error!("baking the light failed"));
        let (send, results) = mpsc::channel();
        let progress = Arc::<Progress>::default();
        let this = Self {
            arena: Arc::clone(&setting.arena),
            progress: Arc::clone(&progress),
            results,
            is_over: false,
        };
        let setting = setting.clone();
        pool.build()
            .context("cannot start the threads that bake light")?
            .spawn(move || {
                let arena = &setting.arena;
                let deliver = |baked| _ = send.send(baked);
                let fresh = || {
                    let baked =
                        bake::bake(arena, || Nav::build(&setting).floors(), &progress, deliver)?;
                    if let Some(cache) = &cache {
                        cache.store(arena, &baked);
                    }
                    Some(baked)
                };
                cache
                    .as_ref()
                    .and_then(|cache| cache.load(arena))
                    .or_else(fresh)
                    .map(deliver);
            });
        Ok(this)
    }

    pub fn is_of(&self, arena: &Arena) -> bool {
        std::ptr::eq(&*self.arena, arena)
    }

    /// The best light that has come since the last call.
    pub fn poll(&mut self) -> Option<Baked> {
        let mut best = None;
        loop {
            match self.results.try_recv() {
                Ok(baked) => best = Some(baked),
                Err(error) => {
                    self.is_over = error == TryRecvError::Disconnected;
                    return best;
                }
            }
        }
    }

    /// From 0 to 1, while it is under way.
    pub fn progress(&self) -> Option<f32> {
        Some(self.progress.share()).filter(|&share| share > 0.0 && !self.is_over)
    }

    /// Waits for the finished light, with a progress bar if there is a terminal.
    pub fn finish(self) -> Result<Baked> {
        let bar = ProgressBar::new(1000).with_style(ProgressStyle::with_template(
            "baking light {wide_bar} {percent:>3}%",
        )?);
        let mut best = None;
        loop {
            match self.results.recv_timeout(Duration::from_millis(100)) {
                Ok(baked) => best = Some(baked),
                Err(RecvTimeoutError::Timeout) => {
                    bar.set_position((self.progress.share() * 1000.0) as u64)
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        bar.finish_and_clear();
        best.filter(|baked| baked.is_finished)
            .context("baking the light failed")
    }
}

impl Drop for Baking {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

#[derive(Serialize)]
pub struct BakeReport {
    cells: usize,
    seconds: f64,
    samples: Vec<[Vec3; 6]>,
}

/// Bakes, and reads the light at the points that a JSON file lists.
pub fn bake_and_sample(
    setting: &Setting,
    cache: Option<LightCache>,
    threads: usize,
    points: Option<&Path>,
) -> Result<BakeReport> {
    let read = |path: &Path| {
        let parse = || {
            anyhow::Ok(serde_json::from_str::<Vec<Vec3>>(
                std::fs::read_to_string(path)?.trim_start_matches('\u{feff}'),
            )?)
        };
        parse().with_context(|| format!("cannot read {} as a list of [x, y, z]", path.display()))
    };
    let points = points.map(read).transpose()?.unwrap_or_default();
    let started = Instant::now();
    let baked = Baking::start(setting, cache, threads)?.finish()?;
    Ok(BakeReport {
        cells: baked.cells(),
        seconds: started.elapsed().as_secs_f64(),
        samples: points
            .into_iter()
            .map(|point| baked.sample(point))
            .collect(),
    })
}
