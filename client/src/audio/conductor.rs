//! Chooses which sounds get voices, and keeps each voice's loudness, pan and pitch up to date.

use std::collections::BTreeMap;
use std::sync::Arc;

use treadfall_shared::content::{Clip, Map};

use super::bank::Bank;
use super::hearing::Hearing;
use super::mixer::{Order, Voice};
use super::{Line, Listener, VOICES};
use crate::scene::{Noise, Sound, Source};
use crate::settings::Volumes;

/// Sounds fainter than this get no voice.
const FAINTEST: f32 = 0.002;
/// Seconds by which the mixer may be behind.
const LATENCY: f32 = 0.25;

struct Part {
    /// `None` until it has a voice.
    id: Option<u64>,
    clip: Arc<Clip>,
    noise: Noise,
    is_of_menu: bool,
    /// Seconds of the clip that have been played, if it plays once.
    played: f32,
}

#[derive(Default)]
pub struct Conductor {
    line: Option<Line>,
    bank: Bank,
    parts: Vec<Part>,
    last_id: u64,
}

impl Conductor {
    /// Plays through this mixer from now on.
    pub fn connect(&mut self, line: Line) {
        self.parts.clear();
        self.line = Some(line);
    }

    /// Reads a map's sounds in the background, if they are new. Returns whether they are ready.
    pub fn stock(&mut self, map: &Arc<Map>) -> bool {
        self.line.is_some() && self.bank.stock(map)
    }

    /// Plays one of the menus' sounds, from the next frame.
    pub fn chime(&mut self, name: &str) {
        let part = self.bank.clip(name).map(|clip| Part {
            is_of_menu: true,
            ..Part::new(clip, Noise::EVERYWHERE)
        });
        self.parts
            .extend(part.filter(|_| self.parts.len() < 2 * VOICES));
    }

    /// Takes in one frame's sounds, `elapsed` seconds after the last.
    pub fn play(
        &mut self,
        sounds: &[Sound],
        listeners: &[Listener],
        volumes: &Volumes,
        elapsed: f32,
    ) {
        // A mixer that has stalled gets no orders at all, rather than some and not others.
        let Some(mut line) = self.line.take_if(|line| line.0.slots() >= 4 * VOICES) else {
            return;
        };
        let mut send = |order| _ = line.0.push(order);
        let mut ended = self.follow(sounds);
        let hear = |part: Part| {
            let hearing = Hearing::of(&part.noise, listeners);
            (
                Hearing {
                    gain: hearing.gain * part.volume(volumes),
                    ..hearing
                },
                part,
            )
        };
        let mut heard: Vec<_> = self.parts.drain(..).map(hear).collect();
        heard.sort_by(|a, b| b.1.claim(&b.0).total_cmp(&a.1.claim(&a.0)));

        for (hearing, mut part) in heard {
            if part.id.is_some() && part.noise.source.is_none() {
                part.played += elapsed * hearing.speed;
            }
            if self.parts.len() == VOICES
                || hearing.gain < FAINTEST
                || part.played > part.clip.seconds() + LATENCY
            {
                ended.extend(part.id);
                continue;
            }
            send(match part.id {
                Some(id) => Order::Adjust(id, hearing),
                None => {
                    self.last_id += 1;
                    Order::Start(part.start(self.last_id, hearing))
                }
            });
            self.parts.push(part);
        }
        ended.into_iter().map(Order::Stop).for_each(send);
        self.line = Some(line);
    }

    /// Adds the new sounds and moves the lasting ones. Returns the voices of those that are gone.
    fn follow(&mut self, sounds: &[Sound]) -> Vec<u64> {
        let lasting = self
            .parts
            .extract_if(.., |part| part.noise.source.is_some());
        let mut lasting: BTreeMap<_, _> = lasting
            .map(|part| ((part.noise.source, Arc::as_ptr(&part.clip)), part.id))
            .collect();
        for (name, noise) in sounds {
            self.parts.extend(self.bank.clip(name).map(|clip| Part {
                id: lasting.remove(&(noise.source, Arc::as_ptr(clip))).flatten(),
                ..Part::new(clip, *noise)
            }));
        }
        lasting.into_values().flatten().collect()
    }
}

impl Part {
    fn new(clip: &Arc<Clip>, noise: Noise) -> Self {
        Self {
            id: None,
            clip: Arc::clone(clip),
            noise,
            is_of_menu: false,
            played: 0.0,
        }
    }

    fn volume(&self, volumes: &Volumes) -> f32 {
        let own = match self.noise.source {
            _ if self.is_of_menu => volumes.menus,
            Some(Source::Ambience) => volumes.ambience,
            _ => volumes.effects,
        };
        // Squared, a slider sounds even along its length.
        (own * volumes.master / 10_000.0).powi(2)
    }

    /// How much it deserves a voice. Most sounds die away, so an old one gives way to a new one.
    fn claim(&self, hearing: &Hearing) -> f32 {
        hearing.gain * (1.0 - self.played / self.clip.seconds()).max(0.0).powi(2)
    }

    fn start(&mut self, id: u64, hearing: Hearing) -> Voice {
        self.id = Some(id);
        // Engines that started in step would sound as one.
        let phase = self.noise.source.map(|source| {
            if source == Source::Ambience {
                0.0
            } else {
                (id % 89) as f32 * 0.618 % 1.0
            }
        });
        Voice::new(
            id,
            Arc::clone(&self.clip),
            phase,
            self.noise.position.is_none(),
            hearing,
        )
    }
}
