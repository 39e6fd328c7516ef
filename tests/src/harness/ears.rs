//! Listens to the mixer, in virtual time.

use std::sync::Arc;

use treadfall::audio::{Conductor, Listener, Mixer};
use treadfall::scene::Sound;
use treadfall::settings::Volumes;
use treadfall_shared::content::Map;

const RATE: u32 = 48_000;
const FRAME_RATE: u32 = 60;

pub struct Ears {
    pub conductor: Conductor,
    pub mixer: Mixer,
    pub volumes: Volumes,
}

/// Left and right by turns.
pub struct Recording(pub Vec<f32>);

impl Ears {
    pub fn new(map: &Arc<Map>) -> Self {
        let mut conductor = Conductor::default();
        let (line, mixer) = Mixer::new(RATE);
        conductor.connect(line);
        while !conductor.stock(map) {
            std::thread::yield_now();
        }
        Self {
            conductor,
            mixer,
            volumes: Volumes {
                master: 100.0,
                ..Volumes::default()
            },
        }
    }

    /// `sounds` gives each frame's, from the seconds so far.
    pub fn record(
        &mut self,
        seconds: f32,
        listeners: &[Listener],
        mut sounds: impl FnMut(f32) -> Vec<Sound>,
    ) -> Recording {
        let frames = (seconds * FRAME_RATE as f32).round() as usize;
        let each = (2 * RATE / FRAME_RATE) as usize;
        let mut samples = vec![0.0; frames * each];
        for (frame, samples) in samples.chunks_mut(each).enumerate() {
            let elapsed = 1.0 / FRAME_RATE as f32;
            self.conductor.play(
                &sounds(frame as f32 * elapsed),
                listeners,
                &self.volumes,
                elapsed,
            );
            self.mixer.fill(samples, 2);
        }
        Recording(samples)
    }
}

impl Recording {
    /// Without its first `seconds`.
    pub fn after(self, seconds: f32) -> Self {
        Self(self.0[2 * (seconds * RATE as f32) as usize..].to_vec())
    }

    /// The root of the mean square, of the left and of the right.
    pub fn levels(&self) -> [f32; 2] {
        [0, 1].map(|side| {
            (2.0 * self
                .0
                .iter()
                .skip(side)
                .step_by(2)
                .map(|sample| sample * sample)
                .sum::<f32>()
                / self.0.len() as f32)
                .sqrt()
        })
    }

    pub fn loudness(&self) -> f32 {
        let [left, right] = self.levels();
        left.hypot(right)
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().map(|sample| sample.abs()).fold(0.0, f32::max)
    }

    /// Of a plain tone, in hertz, on the left.
    pub fn pitch(&self) -> f32 {
        let left: Vec<_> = self.0.iter().step_by(2).collect();
        let rises: Vec<_> = (1..left.len())
            .filter(|&index| *left[index - 1] < 0.0 && *left[index] >= 0.0)
            .collect();
        (rises.len() - 1) as f32 * RATE as f32 / (rises[rises.len() - 1] - rises[0]) as f32
    }
}
