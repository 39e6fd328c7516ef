//! A session on a server across the network: it dials, plays, and dials again if the link breaks.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use treadfall_shared::home::Home;
use treadfall_shared::link::{
    ConnectionId, Fingerprint, KnownServers, LinkEvent, Network, Packet, new_secret,
};
use treadfall_shared::protocol::{Hello, PLAYER_LEFT, SERVER_STOPPED};
use treadfall_shared::sim::TICK;

use super::Address;
use crate::session::{Pilot, Session};

/// How long the first attempt may take, and for how long a broken link is dialled again.
const JOIN_TIMEOUT: Duration = Duration::from_millis(6500);
const REJOIN_TIMEOUT: Duration = Duration::from_secs(60);
/// The least time from one round of dialling to the next.
const REDIAL_INTERVAL: Duration = Duration::from_secs(1);

/// The link runs on its own thread, so that a slow frame never makes an input late. The window
/// shares the session with it through clones of this.
#[derive(Clone)]
pub struct Remote {
    session: Arc<Mutex<Session>>,
    started: Instant,
    stop: Arc<AtomicBool>,
}

impl Remote {
    pub fn new(names: Vec<String>) -> Result<Self> {
        let session = Arc::new(Mutex::new(Session::new(Hello {
            secret: new_secret()?,
            names,
        })));
        Ok(Self {
            session,
            started: Instant::now(),
            stop: Arc::default(),
        })
    }

    /// The session, and its time. Reading the clock under the lock keeps it from going back.
    pub fn lock(&self) -> (MutexGuard<'_, Session>, Duration) {
        (
            self.session.lock().unwrap_or_else(PoisonError::into_inner),
            self.started.elapsed(),
        )
    }

    pub fn leave(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Plays until told to leave, or the server stops, or `length` of play has passed.
    pub fn run(
        &self,
        server: &Address,
        home: &Home,
        length: Option<Duration>,
        pilot: &mut dyn Pilot,
    ) -> Result<()> {
        let mut line = Line {
            server,
            home,
            network: Network::new()?,
            state: State::Down,
            dialled: None,
        };
        let leaving = self.clone();
        line.network.on_stop_signal(move || leaving.leave());
        let outcome = self.play(&mut line, length, pilot);
        line.network.shut_down(PLAYER_LEFT);
        let verb = if self.lock().0.world().is_some() {
            "lost the match on"
        } else {
            "cannot join"
        };
        outcome.with_context(|| format!("{verb} {}", server.name))
    }

    fn play(&self, line: &mut Line, length: Option<Duration>, pilot: &mut dyn Pilot) -> Result<()> {
        let (mut joined, mut last_up) = (None::<Instant>, Instant::now());
        let is_over = |joined: Option<Instant>| {
            joined
                .zip(length)
                .is_some_and(|(at, length)| at.elapsed() >= length)
        };
        while !self.stop.load(Ordering::Relaxed) && !is_over(joined) {
            let (wait, is_in) = self.advance(line, pilot);
            if is_in && joined.is_none() {
                tracing::info!("match started");
                joined = Some(Instant::now());
            }
            if is_in && matches!(line.state, State::Up(_)) {
                last_up = Instant::now();
            } else if last_up.elapsed() > if is_in { REJOIN_TIMEOUT } else { JOIN_TIMEOUT } {
                bail!(
                    "no answer; check the address, and that the server runs and its UDP port is open"
                );
            }
            line.dial_if_down()?;
            let mut events = Vec::new();
            line.network.wait_until(Instant::now() + wait, |id, event| {
                events.push((self.started.elapsed(), id, event))
            });
            for (arrived, id, event) in events {
                self.handle(line, arrived, id, event)?;
            }
        }
        Ok(())
    }

    /// Runs the session and sends its packets. Returns the time to its next tick, and whether it is in.
    fn advance(&self, line: &mut Line, pilot: &mut dyn Pilot) -> (Duration, bool) {
        let (mut session, now) = self.lock();
        session.advance(now, pilot);
        for packet in session.outgoing() {
            if let State::Up(id) = line.state {
                line.network.send(id, packet);
            }
        }
        (
            TICK.mul_f32(1.0 - session.channel().fraction()),
            session.world().is_some(),
        )
    }

    fn handle(
        &self,
        line: &mut Line,
        now: Duration,
        id: ConnectionId,
        event: LinkEvent,
    ) -> Result<()> {
        let is_current = line.state == State::Up(id);
        match event {
            LinkEvent::Opened(key) => {
                if line.opened(id, key)? {
                    self.lock().0.open();
                }
            }
            LinkEvent::Received(Packet::Close(reason))
                if is_current && reason == SERVER_STOPPED && self.lock().0.world().is_some() =>
            {
                tracing::info!("{reason}");
                self.leave();
            }
            LinkEvent::Received(packet) if is_current => self.lock().0.receive(now, packet)?,
            LinkEvent::Lost(cause) if is_current => {
                tracing::warn!(
                    "the link to {} broke ({cause}); reconnecting",
                    line.server.name
                );
                line.state = State::Down;
            }
            LinkEvent::Lost(_) | LinkEvent::Received(Packet::Close(_)) => line.failed(id),
            LinkEvent::Received(_) => {}
        }
        Ok(())
    }
}

#[derive(PartialEq)]
enum State {
    Down,
    /// Every address of the server is tried at once, and the first to answer wins.
    Dialling(Vec<(ConnectionId, SocketAddr)>),
    Up(ConnectionId),
}

struct Line<'a> {
    server: &'a Address,
    home: &'a Home,
    network: Network,
    state: State,
    dialled: Option<Instant>,
}

impl Line<'_> {
    fn dial_if_down(&mut self) -> Result<()> {
        if self.state != State::Down
            || self
                .dialled
                .is_some_and(|at| at.elapsed() < REDIAL_INTERVAL)
        {
            return Ok(());
        }
        let is_first = self.dialled.replace(Instant::now()).is_none();
        let (mut attempts, mut failure) = (Vec::new(), None);
        for &address in &self.server.candidates {
            match self.network.dial(address) {
                Ok(id) => attempts.push((id, address)),
                Err(error) => failure = Some(error),
            }
        }
        if !attempts.is_empty() {
            self.state = State::Dialling(attempts);
        } else if let Some(error) = failure.filter(|_| is_first) {
            return Err(error);
        }
        Ok(())
    }

    /// Says whether this connection is the one to play on.
    fn opened(&mut self, id: ConnectionId, key: Option<Fingerprint>) -> Result<bool> {
        let attempts = if let State::Dialling(attempts) = &self.state {
            &attempts[..]
        } else {
            &[]
        };
        let Some(&(_, address)) = attempts.iter().find(|attempt| attempt.0 == id) else {
            self.network.send(id, Packet::Close(PLAYER_LEFT.into()));
            return Ok(false);
        };
        // Nobody can stand between a machine and itself, and its own servers come and go.
        if !address.ip().is_loopback() {
            KnownServers::vet(
                self.home,
                &self.server.name,
                key.context("the server showed no key")?,
            )?;
        }
        self.state = State::Up(id);
        Ok(true)
    }

    fn failed(&mut self, id: ConnectionId) {
        if let State::Dialling(attempts) = &mut self.state {
            attempts.retain(|attempt| attempt.0 != id);
            if attempts.is_empty() {
                self.state = State::Down;
            }
        }
    }
}
