//! A session on a server across the network: it dials, plays, and dials again if the link breaks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use treadfall_shared::home::Home;
use treadfall_shared::link::{Address, Line, LinkEvent, Packet, new_secret};
use treadfall_shared::protocol::{Hello, SERVER_STOPPED};
use treadfall_shared::sim::TICK;

use super::DownloadCache;
use crate::session::{Loaded, Pilot, Session};

/// How long the first attempt may take, and for how long a broken link is dialled again.
const JOIN_TIMEOUT: Duration = Duration::from_millis(6500);
const REJOIN_TIMEOUT: Duration = Duration::from_secs(60);

/// The link runs on its own thread, so that a slow frame never makes an input late. The window
/// shares the session with it through clones of this.
#[derive(Clone)]
pub struct Remote {
    session: Arc<Mutex<Session>>,
    started: Instant,
    stop: Arc<AtomicBool>,
}

impl Remote {
    pub fn new(hello: Hello, home: &Home) -> Result<Self> {
        let session = Arc::new(Mutex::new(Session::new(
            Hello {
                secret: new_secret()?,
                ..hello
            },
            Box::new(DownloadCache::new(home)),
        )));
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
        let mut line = Line::new(server, home)?;

        let outcome = self.play(&mut line, length, pilot);
        line.hang_up();
        let verb = if self.lock().0.world().is_some() {
            "lost the match on"
        } else {
            "cannot join"
        };
        outcome.with_context(|| format!("{verb} {}", server.name))
    }

    fn play(&self, line: &mut Line, length: Option<Duration>, pilot: &mut dyn Pilot) -> Result<()> {
        let mut joined = None::<Instant>;
        let mut last_up = Instant::now();
        let mut loading = None;
        let mut last_noted = Instant::now();
        let is_over = |joined: Option<Instant>| {
            joined
                .zip(length)
                .is_some_and(|(at, length)| at.elapsed() >= length)
        };
        while !self.stop.load(Ordering::Relaxed) && !is_over(joined) {
            self.load(&mut loading)?;
            let (wait, is_in) = self.advance(line, pilot);
            let is_greeted = self.note_progress(&mut last_noted);
            if is_in && joined.is_none() {
                tracing::info!("match started");
                joined = Some(Instant::now());
            }
            if is_greeted && line.is_up() {
                last_up = Instant::now();
            } else if last_up.elapsed()
                > if is_greeted {
                    REJOIN_TIMEOUT
                } else {
                    JOIN_TIMEOUT
                }
            {
                return Err(line.explain_silence());
            }
            for (arrived, event) in line.wait_until(Instant::now() + wait)? {
                self.handle(arrived - self.started, event)?;
            }
        }
        Ok(())
    }

    /// Loads each arena on a thread of its own, so that the link stays alive however long that takes.
    fn load(&self, loading: &mut Option<JoinHandle<Loaded>>) -> Result<()> {
        if let Some(done) = loading.take_if(|thread| thread.is_finished()) {
            self.lock()
                .0
                .finish_job(done.join().map_err(|_| anyhow!("loading the map failed"))?)?;
        }
        if loading.is_none() {
            *loading = self
                .lock()
                .0
                .take_job()
                .map(|job| thread::spawn(|| job.run()));
        }
        Ok(())
    }

    /// Logs a download's progress once a second. Returns whether the server has answered at all.
    fn note_progress(&self, last_noted: &mut Instant) -> bool {
        let session = self.lock().0;
        if let Some(progress) = session
            .download()
            .filter(|_| last_noted.elapsed().as_secs() >= 1)
        {
            tracing::info!("downloading the map: {progress}");
            *last_noted = Instant::now();
        }
        session.is_greeted()
    }

    /// Runs the session and sends its packets. Returns the time to its next tick, and whether it is in.
    fn advance(&self, line: &mut Line, pilot: &mut dyn Pilot) -> (Duration, bool) {
        let (mut session, now) = self.lock();
        session.advance(now, pilot);
        for packet in session.outgoing() {
            line.send(packet);
        }
        // A download goes as fast as its answers are seen.
        let share = if session.download().is_some() {
            0.1
        } else {
            1.0 - session.channel().fraction()
        };
        (TICK.mul_f32(share), session.world().is_some())
    }

    fn handle(&self, now: Duration, event: LinkEvent) -> Result<()> {
        let session = &mut self.lock().0;
        match event {
            LinkEvent::Opened(_) => session.open(),
            LinkEvent::Received(Packet::Close(reason))
                if reason == SERVER_STOPPED && session.world().is_some() =>
            {
                tracing::info!("{reason}");
                self.leave();
            }
            LinkEvent::Received(packet) => session.receive(now, packet)?,
            LinkEvent::Lost(cause) => tracing::warn!("the link broke ({cause}); reconnecting"),
        }
        Ok(())
    }
}
