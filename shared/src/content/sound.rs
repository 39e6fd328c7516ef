//! Reads a WAV or Ogg Vorbis file into samples.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, ensure};
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::File;

pub(super) const ENDINGS: [&str; 2] = ["ogg", "wav"];

pub struct Clip {
    /// Samples a second.
    pub rate: u32,
    /// The mean of its channels.
    pub middle: Vec<f32>,
    /// Half of the left less the right, or nothing unless it is stereo.
    pub side: Vec<f32>,
}

impl Clip {
    /// In all of a map's own sounds, and again in those of the mods: over 5 minutes of stereo at 48 kHz.
    pub const MAX_SAMPLES: usize = 32 << 20;

    /// Refuses a file with more than `room` samples.
    pub fn read(file: &File, room: usize) -> Result<Self> {
        // The decoders are not ours, and may panic on a damaged file.
        std::panic::catch_unwind(|| decode(file, room))
            .unwrap_or_else(|_| Err(anyhow!("it is damaged")))
            .with_context(|| format!("cannot read {} as WAV or Ogg Vorbis", file.label))
    }

    pub fn samples(&self) -> usize {
        self.middle.len() + self.side.len()
    }

    pub fn seconds(&self) -> f32 {
        self.middle.len() as f32 / self.rate as f32
    }

    fn append(&mut self, samples: &[f32], channels: usize) {
        let tame = |sample: f32| {
            if sample.is_nan() {
                0.0
            } else {
                sample.clamp(-4.0, 4.0)
            }
        };
        for frame in samples.chunks_exact(channels) {
            self.middle
                .push(tame(frame.iter().sum::<f32>() / channels as f32));
            if let [left, right] = frame {
                self.side.push(tame((left - right) / 2.0));
            }
        }
    }
}

fn decode(file: &File, room: usize) -> Result<Clip> {
    let stream = MediaSourceStream::new(
        Box::new(Cursor::new(file.bytes.clone())),
        Default::default(),
    );
    let mut format = symphonia::default::get_probe().probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    )?;
    let track = format.default_track(TrackType::Audio);
    let (id, codec) = track
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
        .context("it holds no sound")?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
    let rate = codec.sample_rate.unwrap_or(0);
    ensure!(
        (1000..=768_000).contains(&rate),
        "it has {rate} samples a second, and not 1,000 to 768,000"
    );

    let mut clip = Clip {
        rate,
        middle: Vec::new(),
        side: Vec::new(),
    };
    let mut samples = Vec::new();
    while let Some(packet) = format.next_packet()? {
        if packet.track_id == id {
            let decoded = decoder.decode(&packet)?;
            decoded.copy_to_vec_interleaved(&mut samples);
            clip.append(&samples, decoded.num_planes().max(1));
            ensure!(
                clip.samples() <= room,
                "it takes the sounds past {} million samples",
                Clip::MAX_SAMPLES >> 20
            );
        }
    }
    ensure!(!clip.middle.is_empty(), "it holds no sound");
    Ok(clip)
}

/// NAME, for the path `sounds/NAME.ogg` or `sounds/NAME.wav`.
pub(super) fn name_of(path: &str) -> Option<&str> {
    let (name, ending) = path.strip_prefix("sounds/")?.rsplit_once('.')?;
    ENDINGS.contains(&ending).then_some(name)
}

/// Finds a damaged file, or too much sound, before any client is sent it. Built-in files are trusted.
pub(super) fn check_all<'a>(files: impl Iterator<Item = &'a File>) -> Result<()> {
    let mut room = Clip::MAX_SAMPLES;
    for file in files.filter(|file| !file.is_built_in()) {
        room -= Clip::read(file, room)?.samples();
    }
    Ok(())
}
