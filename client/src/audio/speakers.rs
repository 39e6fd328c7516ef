//! Keeps a mixer playing on the system's default device, whichever that is and whenever there is one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, DeviceId, ErrorKind, FromSample, SampleFormat, SizedSample, Stream,
    StreamConfig, SupportedBufferSize,
};

use super::{Line, Mixer};

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
/// Callbacks a second, where the device lets us choose. Some would otherwise lag by a tenth of a second.
const CALLBACK_RATE: u32 = 80;

pub struct Speakers {
    lines: Receiver<Line>,
    /// Dropping this ends the thread.
    _running: Sender<()>,
}

impl Speakers {
    /// Opening a device can take seconds, so it is done on a thread of its own.
    pub fn start() -> Self {
        let (send, lines) = mpsc::channel();
        let (running, ended) = mpsc::channel();
        std::thread::spawn(move || keep_playing(&send, &ended));
        Self {
            lines,
            _running: running,
        }
    }

    /// The way to a new mixer, each time that a device has been opened.
    pub fn poll(&self) -> Option<Line> {
        self.lines.try_iter().last()
    }
}

struct Playing {
    _stream: Stream,
    device: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
}

fn keep_playing(lines: &Sender<Line>, ended: &Receiver<()>) {
    let mut playing = None::<Playing>;
    let mut last_news = String::new();
    loop {
        // ALSA would print a page at each look for a device that is not there.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let id = device.as_ref().and_then(|device| device.id().ok());
        playing
            .take_if(|playing| playing.has_failed.load(Ordering::Relaxed) || playing.device != id);
        if playing.is_none() {
            let news = match device
                .context("there is no device")
                .and_then(|device| open(&device, lines))
            {
                Ok((opened, news)) => {
                    playing = Some(opened);
                    news
                }
                Err(error) => format!("no sound until there is a device to play it: {error:#}"),
            };
            if std::mem::replace(&mut last_news, news) != last_news {
                tracing::info!("{last_news}");
            }
        }
        if ended.recv_timeout(LOOK_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// Returns a line for the log, too.
fn open(device: &Device, lines: &Sender<Line>) -> Result<(Playing, String)> {
    let offered = device.default_output_config()?;
    let format = offered.sample_format();
    let mut config = offered.config();
    if let &SupportedBufferSize::Range { min, max } = offered.buffer_size() {
        config.buffer_size =
            BufferSize::Fixed((config.sample_rate / CALLBACK_RATE).max(min).min(max));
    }
    let build = match format {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        other => bail!("it takes {other}, which is not a format of samples"),
    };
    let has_failed = Arc::default();
    let (line, mixer) = Mixer::new(config.sample_rate);
    let stream = build(device, config, mixer, Arc::clone(&has_failed))?;
    stream.play()?;
    _ = lines.send(line);
    let news = format!(
        "sound: {} channels of {format} at {} Hz",
        config.channels, config.sample_rate
    );
    Ok((
        Playing {
            _stream: stream,
            device: device.id().ok(),
            has_failed,
        },
        news,
    ))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut mixer: Mixer,
    has_failed: Arc<AtomicBool>,
) -> Result<Stream> {
    let channels = usize::from(config.channels.max(1));
    let fail = move |error: cpal::Error| {
        let is_passing = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged
        );
        has_failed.fetch_or(!is_passing, Ordering::Relaxed);
    };
    Ok(device.build_output_stream(
        config,
        move |output: &mut [T], _| mixer.fill(output, channels),
        fail,
        None,
    )?)
}
