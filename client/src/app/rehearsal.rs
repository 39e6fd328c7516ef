//! A match that autopilots play and that is drawn with no display, for pictures and for timing.

use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ProcessTime;
use glam::UVec2;
use serde::Serialize;
use treadfall_server::Setup;
use treadfall_shared::sim::{TICK, TICK_SECONDS};

use super::{Autopilot, LightCache, Local, Presenter, hello};
use crate::render::{Graphics, Offscreen, Renderer, Workload};
use crate::ui::Notes;

/// Frames are timed after this much fighting, and after these many that compile the shaders.
const LEAD_IN: Duration = Duration::from_secs(20);
const WARM_UP_FRAMES: usize = 5;

pub(super) struct Rehearsal {
    local: Local,
    pilot: Autopilot,
}

impl Rehearsal {
    /// Plays the first `length` of a match, which `presenter` sees.
    pub(super) fn play(
        setup: Setup,
        players: usize,
        tank: Option<String>,
        length: Duration,
        presenter: &mut Presenter,
    ) -> Result<Self> {
        let mut rehearsal = Self {
            pilot: Autopilot::new(setup.seed),
            local: Local::start(setup, hello(players, None, tank))?,
        };
        while rehearsal.local.now() < length {
            rehearsal.tick(presenter)?;
        }
        Ok(rehearsal)
    }

    fn tick(&mut self, presenter: &mut Presenter) -> Result<()> {
        self.local.advance(TICK, &mut self.pilot)?;
        presenter.observe(&mut self.local.session, &[], TICK_SECONDS);
        Ok(())
    }
}

pub struct Bench {
    pub players: usize,
    pub frames: usize,
    pub size: UVec2,
    pub graphics: Graphics,
    pub light_cache: Option<LightCache>,
}

#[derive(Serialize)]
pub struct BenchReport {
    /// Over all threads, with the match's own tick.
    pub cpu_ms_per_frame: f64,
    pub frame_ms: FrameTimes,
    /// The mean frame's.
    #[serde(flatten)]
    pub workload: Workload,
}

#[derive(Serialize)]
pub struct FrameTimes {
    pub p50: f64,
    pub p99: f64,
}

impl Bench {
    /// Each frame is one tick of the match, and lasts until the driver has drawn it.
    pub fn run(&self, setup: Setup) -> Result<BenchReport> {
        let canvas = Offscreen::new(self.size.x, self.size.y)?;
        let mut renderer = Renderer::new(&canvas.gl, self.graphics)?;
        let mut presenter = Presenter::new(self.light_cache.clone());
        let mut rehearsal = Rehearsal::play(setup, self.players, None, LEAD_IN, &mut presenter)?;
        presenter.bake_now()?;
        let mut frame = || -> Result<_> {
            let began = Instant::now();
            rehearsal.tick(&mut presenter)?;
            presenter.draw(&mut renderer, &mut canvas.surface()?, &Notes::default())?;
            canvas.gl.finish();
            Ok((began.elapsed(), renderer.workload()))
        };
        (0..WARM_UP_FRAMES).try_for_each(|_| frame().map(drop))?;
        let began = ProcessTime::now();
        let mut frames = (0..self.frames)
            .map(|_| frame())
            .collect::<Result<Vec<_>>>()?;
        let cpu_ms_per_frame = began.elapsed().as_secs_f64() * 1000.0 / self.frames as f64;

        frames.sort_by_key(|&(time, _)| time);
        let [p50, p99] =
            [50, 99].map(|rank| frames[(frames.len() - 1) * rank / 100].0.as_secs_f64() * 1000.0);
        let mean = |part: fn(&Workload) -> usize| {
            frames.iter().map(|(_, load)| part(load)).sum::<usize>() / frames.len()
        };
        let workload = Workload {
            draw_calls: mean(|load| load.draw_calls),
            triangles: mean(|load| load.triangles),
            lights: mean(|load| load.lights),
            particles: mean(|load| load.particles),
        };
        Ok(BenchReport {
            cpu_ms_per_frame,
            frame_ms: FrameTimes { p50, p99 },
            workload,
        })
    }
}
