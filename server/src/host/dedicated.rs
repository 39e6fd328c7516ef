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

use super::Summary;
use crate::Match;

/// After a stall the match catches up on this much, so that clients keep their clocks.
const MAX_CATCH_UP: Duration = Duration::from_millis(1500);

pub struct Dedicated {
    game: Match,
    network: Network,
    address: SocketAddr,
    stop: Arc<AtomicBool>,
}

impl Dedicated {
    /// Listens on `address`, or on the usual port of every interface.
    pub fn listen(game: Match, address: Option<SocketAddr>, identity: &Identity) -> Result<Self> {
        let mut network = Network::new()?;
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
            network,
            address,
            stop: Arc::default(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Makes Ctrl-C, or the system's request to stop, end the run in good order.
    pub fn stop_on_signal(self) -> Self {
        let stop = Arc::clone(&self.stop);
        self.network
            .on_stop_signal(move || stop.store(true, Ordering::Relaxed));
        self
    }

    /// Plays until stopped, or for `length` if that is given.
    pub fn run(self, length: Option<Duration>) -> Summary {
        let Self {
            mut game,
            mut network,
            address,
            stop,
        } = self;
        tracing::info!("listening on {address}");
        let started = Instant::now();
        let (mut due, mut milliseconds) = (started, Samples::default());
        while !stop.load(Ordering::Relaxed) && length.is_none_or(|end| started.elapsed() < end) {
            let (began, idle) = (Instant::now(), network.idle_time());
            game.tick(began - started);
            for (connection, packet) in game.outgoing() {
                network.send(connection, packet);
            }
            due = if began.saturating_duration_since(due) > MAX_CATCH_UP {
                began
            } else {
                due
            } + TICK;
            network.wait_until(due, |connection, event| {
                game.handle(started.elapsed(), connection, event)
            });
            let busy = began.elapsed().saturating_sub(network.idle_time() - idle);
            milliseconds.add(busy.as_secs_f64() * 1000.0);
        }
        network.shut_down(SERVER_STOPPED);
        Summary::new(&game, &milliseconds)
    }
}
