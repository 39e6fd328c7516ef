//! A match on a UDP port, ticking in real time.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use treadfall_shared::link::{Identity, Network};
use treadfall_shared::protocol::{DEFAULT_PORT, SERVER_STOPPED};
use treadfall_shared::sim::TICK;
use treadfall_shared::stats::Samples;

use super::{Reloader, Summary};
use crate::{Match, Setup};

/// After a stall the match catches up on this much, so that clients keep their clocks.
const MAX_CATCH_UP: Duration = Duration::from_millis(1500);

const DOWNLOAD_NAP: Duration = Duration::from_millis(1);

pub struct Dedicated {
    game: Match,
    reloader: Option<Reloader>,
    network: Network,
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    started: Instant,
    /// When the network was last looked at.
    pumped: Duration,
}

impl Dedicated {
    /// Listens on `address`, or on the usual port of every interface.
    pub fn listen(setup: Setup, address: Option<SocketAddr>, identity: &Identity) -> Result<Self> {
        let (reloader, game, mut network) =
            (Reloader::start(&setup), Match::new(setup)?, Network::new()?);
        let address = match address {
            Some(address) => network.listen(address, identity),
            // An IPv6 socket takes IPv4 as well, on a system that has IPv6 at all.
            None => network
                .listen((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(), identity)
                .or_else(|_| {
                    network.listen((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), identity)
                }),
        }?;
        Ok(Self {
            game,
            reloader,
            network,
            address,
            stop: Arc::default(),
            started: Instant::now(),
            pumped: Duration::ZERO,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Makes setting `stop` end the run in good order.
    pub fn stop_on(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Plays until stopped, or for `length` if that is given.
    pub fn run(mut self, length: Option<Duration>) -> Summary {
        tracing::info!("listening on {}", self.address);
        self.started = Instant::now();
        let (mut due, mut milliseconds) = (Duration::ZERO, Samples::default());
        while !self.stop.load(Ordering::Relaxed) && length.is_none_or(|end| self.now() < end) {
            let began = self.now();
            if let Some(saved) = self.reloader.as_ref().and_then(Reloader::poll) {
                self.game.reload(saved);
            }
            self.game.tick(began);
            let sent = self
                .game
                .outgoing()
                .map(|(connection, packet)| self.network.send(connection, packet));
            if sent.count() > 0 {
                self.pump();
            }
            due = if began > due + MAX_CATCH_UP {
                began
            } else {
                due
            } + TICK;
            // Waking for each packet costs more than handling it, so packets wait for the next tick.
            let asleep = self.doze_until(due);
            milliseconds.add((self.now() - began - asleep).as_secs_f64() * 1000.0);
        }
        self.network.shut_down(SERVER_STOPPED);
        Summary::new(&self.game, &milliseconds)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Sleeps until `time` and takes in what has come. Returns how long it slept.
    fn doze_until(&mut self, time: Duration) -> Duration {
        // QUIC paces a download in small bursts, and sends only one of them at each look.
        let longest = if self.game.is_serving_files() {
            DOWNLOAD_NAP
        } else {
            TICK
        };
        let mut asleep = Duration::ZERO;
        loop {
            let before = self.now();
            std::thread::sleep(time.saturating_sub(before).min(longest));
            asleep += self.now() - before;
            self.pump();
            if self.now() >= time {
                return asleep;
            }
        }
    }

    fn pump(&mut self) {
        // The best guess at when a packet came is halfway from the last look to this one.
        let arrival = (self.pumped + self.now()) / 2;
        self.network
            .pump(|connection, event| self.game.handle(arrival, connection, event));
        self.pumped = self.now();
    }
}
