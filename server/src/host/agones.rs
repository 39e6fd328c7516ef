//! Tells Agones's sidecar, by its REST API, that the server is ready, that it is healthy, and that it is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Pulse;

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
const HEALTH_INTERVAL: Duration = Duration::from_secs(2);
/// A server that has had players gives way to a fresh one once it has been empty for this long.
const LINGERING: Duration = Duration::from_secs(30);

pub struct Agones {
    /// Dropping this has the thread report the shutdown, and end.
    running: Sender<()>,
    thread: JoinHandle<()>,
}

impl Agones {
    /// It sets `stop` when the server's work is done.
    pub fn start(pulse: Pulse, stop: Arc<AtomicBool>) -> Result<Self> {
        let port = std::env::var("AGONES_SDK_HTTP_PORT")
            .map_or(Ok(9358), |port| port.parse())
            .context("AGONES_SDK_HTTP_PORT is not a port")?;
        let (running, ended) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut is_ready = false;
            let mut last_played = None;
            let mut last_failure = String::new();
            while ended.recv_timeout(if is_ready {
                HEALTH_INTERVAL
            } else {
                RETRY_INTERVAL
            }) == Err(RecvTimeoutError::Timeout)
            {
                // The sidecar may start after the server does.
                match pulse
                    .is_healthy()
                    .then(|| post(port, if is_ready { "health" } else { "ready" }))
                {
                    Some(Ok(())) if !std::mem::replace(&mut is_ready, true) => {
                        tracing::info!("told Agones that it is ready")
                    }
                    Some(Err(error))
                        if std::mem::replace(&mut last_failure, error.to_string())
                            != last_failure =>
                    {
                        tracing::warn!(
                            "Agones's sidecar does not answer, and will be tried again: {error}"
                        );
                    }
                    _ => {}
                }
                last_played = (pulse.signs().players > 0)
                    .then(Instant::now)
                    .or(last_played);
                stop.fetch_or(
                    last_played.is_some_and(|then| then.elapsed() > LINGERING),
                    Ordering::Relaxed,
                );
            }
            if let Err(error) = post(port, "shutdown").or_else(|_| post(port, "shutdown")) {
                tracing::warn!("Agones was not told of the shutdown: {error}");
            }
        });
        Ok(Self { running, thread })
    }

    pub fn shut_down(self) {
        drop(self.running);
        _ = self.thread.join();
    }
}

fn post(port: u16, what: &str) -> attohttpc::Result<()> {
    let request = attohttpc::post(format!("http://localhost:{port}/{what}"))
        .proxy_settings(attohttpc::ProxySettings::builder().build());
    request
        .timeout(Duration::from_secs(2))
        .header("Content-Type", "application/json")
        .text("{}")
        .send()?
        .error_for_status()
        .map(drop)
}
