//! A match on a UDP port, ticking in real time, and asleep while it is empty.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::Result;
use treadfall_shared::home::Home;
use treadfall_shared::link::{Identity, Network};
use treadfall_shared::protocol::{DEFAULT_PORT, SERVER_STOPPED};
use treadfall_shared::sim::TICK;
use treadfall_shared::stats::Samples;

use super::manager::{Asker, Manager};
use super::reach::Reach;
use super::{Bulletin, Config, Flags, Pulse, Summary};
use crate::Setup;

/// After a stall the match catches up on this much, so that clients keep their clocks.
const MAX_CATCH_UP: Duration = Duration::from_millis(1500);
const DOWNLOAD_NAP: Duration = Duration::from_millis(1);
/// An empty server wakes for a caller at once, and for anything else this often.
const SLUMBER: Duration = Duration::from_millis(200);

pub struct Dedicated {
    /// Setting this ends the run in good order.
    pub stop: Arc<AtomicBool>,
    pub console: Option<Receiver<String>>,
    pub pulse: Pulse,
    manager: Manager,
    network: Network,
    reach: Reach,
    address: SocketAddr,
    started: Instant,
    /// When the network was last looked at.
    pumped: Duration,
}

impl Dedicated {
    /// With the first match that `config` has. It is read again from `flags`, when that is asked for.
    pub fn open(config: Config, flags: Flags, home: Home) -> Result<Self> {
        Self::listen(
            Manager::load_first(&config, &home)?,
            config,
            Some(flags),
            home,
        )
    }

    pub fn listen(setup: Setup, config: Config, flags: Option<Flags>, home: Home) -> Result<Self> {
        let identity = Identity::of_server(&home)?;
        let manager = Manager::new(setup, config, flags, home)?;
        let mut network = Network::new(&identity)?;
        let address = network.listen(manager.config.bind, DEFAULT_PORT)?;
        let reach = Reach::new(address, identity.fingerprint()?, &manager.config);
        Ok(Self {
            stop: Arc::default(),
            console: None,
            pulse: Pulse::default(),
            manager,
            network,
            reach,
            address,
            started: Instant::now(),
            pumped: Duration::ZERO,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Plays until stopped, or for `length` if that is given. `publish` gets each new bulletin.
    pub fn run(mut self, length: Option<Duration>, mut publish: impl FnMut(Bulletin)) -> Summary {
        tracing::info!("listening on {}", self.address);
        self.started = Instant::now();
        let mut due = Duration::ZERO;
        let mut milliseconds = Samples::default();
        let mut invite = None;
        let mut is_put_off = false;
        while !self.stop.load(Ordering::Relaxed) && length.is_none_or(|end| self.now() < end) {
            let began = self.now();
            if self.do_chores(began) || invite.is_none() {
                let bulletin = self.reach.bulletin();
                if invite.replace(bulletin.invite.clone()).as_ref() != Some(&bulletin.invite) {
                    tracing::info!("invite: {}", bulletin.invite);
                }
                publish(bulletin);
            }
            if self.manager.game.is_idle() && !self.manager.is_busy() {
                self.slumber(length.map_or(SLUMBER, |end| end.saturating_sub(began).min(SLUMBER)));
                (due, is_put_off) = (self.now(), false);
                continue;
            }
            self.manager.game.tick(began);
            if self.send() {
                self.pump();
            }
            due = if began > due + MAX_CATCH_UP {
                began
            } else {
                due
            } + TICK;
            // Waking for each packet costs more than handling it, so packets wait for the next tick.
            // Waking for a tick does too, so one that sends nothing runs with the next.
            let asleep = if std::mem::take(&mut is_put_off) {
                Duration::ZERO
            } else {
                is_put_off = self.manager.game.can_put_off_tick();
                self.doze_until(due + TICK * u32::from(is_put_off))
            };
            let seconds = (self.now() - began - asleep).as_secs_f64();
            milliseconds.add(seconds * 1000.0);
            let mut signs = self.pulse.signs();
            (signs.ticks, signs.tick_seconds) = (signs.ticks + 1, signs.tick_seconds + seconds);
        }
        tracing::info!("stopping");
        self.network.shut_down(SERVER_STOPPED);
        Summary::new(&self.manager.game, &milliseconds)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Returns whether there is a new bulletin.
    fn do_chores(&mut self, now: Duration) -> bool {
        for line in self.console.iter().flat_map(Receiver::try_iter).take(4) {
            self.manager.command(&line, Asker::Console);
        }
        self.manager.work(now);
        let game = &self.manager.game;
        let mut signs = self.pulse.signs();
        signs.taken = Some(self.started + now);
        signs.results = self.manager.results;
        signs.players = game.count_people();
        signs.bots = game.count_bots();
        self.reach.work(now, &mut self.network, || game.card())
    }

    /// Returns whether there was anything.
    fn send(&mut self) -> bool {
        self.manager
            .game
            .outgoing()
            .map(|(connection, packet)| self.network.send(connection, packet))
            .count()
            > 0
    }

    fn slumber(&mut self, longest: Duration) {
        self.send();
        for (id, event) in self.network.next_events(longest) {
            if let Some(event) = self.reach.filter(id, event) {
                self.manager.game.handle(self.started.elapsed(), id, event);
            }
        }
        self.pumped = self.now();
    }

    /// Sleeps until `time` and takes in what has come. Returns how long it slept.
    fn doze_until(&mut self, time: Duration) -> Duration {
        // QUIC paces a download in small bursts, and sends only one of them at each look.
        let longest = if self.manager.game.is_serving_files() {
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
        // A client sends every tick, and only the time of its newest packet is used. The best guess at that is
        // halfway to the last look, or half a tick ago.
        let now = self.now();
        let arrival = now - (now - self.pumped).min(TICK) / 2;
        self.network.pump(|id, event| {
            if let Some(event) = self.reach.filter(id, event) {
                self.manager.game.handle(arrival, id, event);
            }
        });
        self.pumped = self.now();
    }
}
