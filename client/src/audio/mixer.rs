//! Adds the voices up. It runs in the sound card's callback, so it takes no lock, and neither allocates
//! nor frees: the bank keeps every clip until no voice has it.

use std::f32::consts::{FRAC_PI_4, TAU};
use std::sync::Arc;

use cpal::{FromSample, Sample};
use glam::Vec2;
use rtrb::{Consumer, Producer, RingBuffer};
use treadfall_shared::content::Clip;

use super::VOICES;
use super::hearing::Hearing;

const BLOCK: usize = 128;
/// Seconds over which a voice follows a change, or fades out.
const GLIDE: f32 = 0.02;
const SILENT: f32 = 1e-4;
/// The limiter lets nothing past this level, and recovers over this many seconds.
const CEILING: f32 = 0.95;
const RELEASE: f32 = 0.07;
/// A place in a clip counts samples in its upper half, and fractions of one in its lower.
const ONE_SAMPLE: f32 = (1_u64 << 32) as f32;

pub(super) enum Order {
    Start(Voice),
    Adjust(u64, Hearing),
    Stop(u64),
}

/// The way to a mixer.
pub struct Line(pub(super) Producer<Order>);

pub(super) struct Voice {
    id: u64,
    clip: Arc<Clip>,
    is_looped: bool,
    /// Whether a stereo clip keeps its width.
    is_wide: bool,
    is_stopping: bool,
    place: u64,
    wanted: Hearing,
    gains: Vec2,
    speed: f32,
    /// The low-pass filter's last output, for the middle and the side.
    muffled: [f32; 2],
}

pub struct Mixer {
    orders: Consumer<Order>,
    voices: Vec<Voice>,
    rate: f32,
    /// The limiter's memory of the loudest sample.
    peak: f32,
}

impl Mixer {
    pub fn new(rate: u32) -> (Line, Self) {
        let (line, orders) = RingBuffer::new(32 * VOICES);
        // Those that fade out are besides the budget.
        let voices = Vec::with_capacity(3 * VOICES);
        (
            Line(line),
            Self {
                orders,
                voices,
                rate: rate as f32,
                peak: 0.0,
            },
        )
    }

    /// The first two channels are left and right, and any others are silent. One alone has both.
    pub fn fill<T: Sample + FromSample<f32>>(&mut self, output: &mut [T], channels: usize) {
        self.take_orders();
        for frames in output.chunks_mut(BLOCK * channels) {
            let block = &mut [Vec2::ZERO; BLOCK][..frames.len() / channels];
            self.voices
                .retain_mut(|voice| voice.add_to(block, self.rate));
            self.limit(block);
            for (frame, mixed) in frames.chunks_mut(channels).zip(block) {
                frame.fill(T::EQUILIBRIUM);
                match frame {
                    [left, right, ..] => [*left, *right] = mixed.to_array().map(T::from_sample),
                    _ => frame.fill(T::from_sample(mixed.element_sum() / 2.0)),
                }
            }
        }
    }

    fn take_orders(&mut self) {
        while let Ok(order) = self.orders.pop() {
            match order {
                Order::Start(voice) if self.voices.len() < self.voices.capacity() => {
                    self.voices.push(voice)
                }
                Order::Start(_) => {}
                Order::Adjust(id, hearing) => {
                    self.voice(id).for_each(|voice| voice.wanted = hearing)
                }
                Order::Stop(id) => self.voice(id).for_each(|voice| voice.is_stopping = true),
            }
        }
    }

    fn voice(&mut self, id: u64) -> impl Iterator<Item = &mut Voice> {
        self.voices
            .iter_mut()
            .find(|voice| voice.id == id)
            .into_iter()
    }

    fn limit(&mut self, block: &mut [Vec2]) {
        let kept = 1.0 - 1.0 / (RELEASE * self.rate);
        for frame in block {
            self.peak = (self.peak * kept)
                .max(frame.abs().max_element())
                .max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}

impl Voice {
    /// With a `phase` it repeats, and fades in from that share of the way through.
    pub(super) fn new(
        id: u64,
        clip: Arc<Clip>,
        phase: Option<f32>,
        is_wide: bool,
        wanted: Hearing,
    ) -> Self {
        Self {
            id,
            is_looped: phase.is_some(),
            is_wide,
            is_stopping: false,
            place: ((phase.unwrap_or(0.0) * clip.middle.len() as f32) as u64) << 32,
            gains: if phase.is_some() {
                Vec2::ZERO
            } else {
                gains(&wanted)
            },
            speed: wanted.speed,
            muffled: [0.0; 2],
            wanted,
            clip,
        }
    }

    /// Returns whether it has more to play.
    fn add_to(&mut self, block: &mut [Vec2], rate: f32) -> bool {
        let glide = 1.0 - (-(block.len() as f32) / (GLIDE * rate)).exp();
        let target = if self.is_stopping {
            Vec2::ZERO
        } else {
            gains(&self.wanted)
        };
        let from = self.gains;
        let to = self.gains.lerp(target, glide);
        self.speed += (self.wanted.speed - self.speed) * glide;
        let step = (self.speed.clamp(0.05, 8.0) * self.clip.rate as f32 / rate * ONE_SAMPLE) as u64;
        let openness = 1.0 - (-TAU * self.wanted.cutoff / rate).exp();

        let channels = [
            (&self.clip.middle, Vec2::ONE),
            (&self.clip.side, Vec2::new(1.0, -1.0)),
        ];
        let count = if self.is_wide && !self.clip.side.is_empty() {
            2
        } else {
            1
        };
        for ((samples, signs), muffled) in channels.into_iter().zip(&mut self.muffled).take(count) {
            let mut place = self.place;
            let mut gains = from * signs;
            let mut level = *muffled;
            let ramp = (to - from) * signs / block.len() as f32;
            for frame in block.iter_mut() {
                level = level * (1.0 - openness) + read(samples, place, self.is_looped) * openness;
                *frame += gains * level;
                (place, gains) = (place + step, gains + ramp);
            }
            // Numbers that are nearly zero are very slow to multiply.
            *muffled = if level.abs() > 1e-12 { level } else { 0.0 };
        }

        let length = (self.clip.middle.len() as u64) << 32;
        self.gains = to;
        self.place += step * block.len() as u64;
        if self.is_looped {
            self.place %= length;
        }
        self.place < length && !(self.is_stopping && to.max_element() < SILENT)
    }
}

/// The two together have the same power at any pan.
fn gains(hearing: &Hearing) -> Vec2 {
    Vec2::from_angle((hearing.pan + 1.0) * FRAC_PI_4) * hearing.gain
}

/// Between samples it follows a Catmull-Rom curve, since straight lines make a slow clip buzz.
fn read(samples: &[f32], place: u64, is_looped: bool) -> f32 {
    let index = (place >> 32) as usize;
    let t = place as u32 as f32 / ONE_SAMPLE;
    let [a, b, c, d] = match samples.get(index..index + 4) {
        Some(&[a, b, c, d]) => [a, b, c, d],
        _ if is_looped => std::array::from_fn(|next| samples[(index + next) % samples.len()]),
        _ => std::array::from_fn(|next| samples.get(index + next).copied().unwrap_or(0.0)),
    };
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
