//! A server's vital signs, for the threads that report them: Prometheus's, and Agones's.

use std::fmt::Write;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use tiny_http::{Response, Server};

/// A server whose loop has not come round for this long is not healthy.
const LONGEST_STALL: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    pub(super) taken: Option<Instant>,
    pub(super) players: usize,
    pub(super) bots: usize,
    pub(super) ticks: u64,
    pub(super) tick_seconds: f64,
    pub(super) results: u64,
}

#[derive(Clone, Default)]
pub struct Pulse(Arc<Mutex<Signs>>);

impl Pulse {
    pub(super) fn signs(&self) -> MutexGuard<'_, Signs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_healthy(&self) -> bool {
        self.signs()
            .taken
            .is_some_and(|taken| taken.elapsed() < LONGEST_STALL)
    }

    /// Serves `/metrics` and `/health` for as long as the program runs.
    pub fn serve(self, address: SocketAddr) -> Result<()> {
        let server = Server::http(address)
            .map_err(|error| anyhow!("cannot serve metrics on {address}: {error}"))?;
        tracing::info!("metrics at http://{}/metrics", server.server_addr());
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let (status, body) = match request.url() {
                    "/metrics" => (200, self.metrics()),
                    "/health" if self.is_healthy() => (200, "ok\n".into()),
                    "/health" => (503, "stalled\n".into()),
                    _ => (404, "try /metrics or /health\n".into()),
                };
                // It fails only for a client that has gone.
                _ = request.respond(Response::from_string(body).with_status_code(status));
            }
        });
        Ok(())
    }

    /// They are numbers alone, with no player's words in them.
    fn metrics(&self) -> String {
        let signs = *self.signs();
        let all = [
            (
                "players",
                "gauge",
                "People in the match.",
                signs.players as f64,
            ),
            ("bots", "gauge", "Bots in the match.", signs.bots as f64),
            (
                "ticks_total",
                "counter",
                "Ticks run: 60 a second, and none while empty.",
                signs.ticks as f64,
            ),
            (
                "tick_seconds_total",
                "counter",
                "Time spent on them, with the network's.",
                signs.tick_seconds,
            ),
            (
                "matches_total",
                "counter",
                "Matches finished.",
                signs.results as f64,
            ),
        ];
        all.into_iter().fold(String::new(), |mut text, (name, kind, help, value)| {
            _ = writeln!(text, "# HELP treadfall_{name} {help}\n# TYPE treadfall_{name} {kind}\ntreadfall_{name} {value}");
            text
        })
    }
}
