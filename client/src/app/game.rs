//! The match behind a window, local or online, and whoever drives its seats.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use treadfall_shared::home::Home;
use treadfall_shared::sim::{Controls, Sight, Tank};

use super::{Autopilot, Local, Presenter, Remote};
use crate::input::Hands;
use crate::session::{Pilot, Session};
use treadfall_shared::link::Address;

/// A local match waits for a frame that takes longer than this, rather than run on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// An online match says so when it has heard nothing for this long.
const WORRYING_SILENCE: Duration = Duration::from_secs(1);

/// What it takes to join a server.
pub struct Online {
    pub remote: Remote,
    /// As it was typed.
    pub server: String,
    pub home: Home,
    pub length: Option<Duration>,
}

impl Online {
    /// With no window, until it ends or the program is asked to stop.
    pub fn run_headless(&self, autopilot: Option<Autopilot>) -> Result<()> {
        let remote = self.remote.clone();
        treadfall_shared::signal::on_stop(move || remote.leave())?;
        match autopilot {
            Some(mut autopilot) => self.run(&mut autopilot),
            None => self.run(&mut |_, _: &Tank, _: &Sight| Controls::default()),
        }
    }

    fn run(&self, pilot: &mut dyn Pilot) -> Result<()> {
        self.remote.run(
            &Address::resolve(&self.server)?,
            &self.home,
            self.length,
            pilot,
        )
    }
}

enum Venue {
    Local(Box<Local>),
    Online(Arc<Online>, JoinHandle<Result<()>>),
}

/// The window's thread and the link's both run ticks, so both reach the drivers.
#[derive(Clone)]
struct Drivers(Arc<Mutex<(Hands, Option<Autopilot>)>>);

impl Drivers {
    fn new(autopilot: Option<Autopilot>) -> Self {
        Self(Arc::new(Mutex::new((Hands::default(), autopilot))))
    }

    fn lock(&self) -> MutexGuard<'_, (Hands, Option<Autopilot>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pilot for Drivers {
    fn prepare(&mut self, sight: &Sight) {
        if let Some(autopilot) = &mut self.lock().1 {
            autopilot.prepare(sight);
        }
    }

    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        match &mut *self.lock() {
            (_, Some(autopilot)) => autopilot.controls(seat, tank, sight),
            (hands, None) => hands.controls(seat, tank, sight),
        }
    }
}

pub(super) struct Game {
    venue: Venue,
    drivers: Drivers,
}

impl Game {
    /// Its first frame already has the tanks in it.
    pub(super) fn local(mut local: Local, autopilot: Option<Autopilot>) -> Result<Self> {
        let mut drivers = Drivers::new(autopilot);
        local.advance(Local::SETTLING, &mut drivers)?;
        Ok(Self {
            venue: Venue::Local(Box::new(local)),
            drivers,
        })
    }

    pub(super) fn online(online: Online, autopilot: Option<Autopilot>) -> Self {
        let online = Arc::new(online);
        let drivers = Drivers::new(autopilot);
        let joined = Arc::clone(&online);
        let mut pilot = drivers.clone();
        Self {
            venue: Venue::Online(online, thread::spawn(move || joined.run(&mut pilot))),
            drivers,
        }
    }

    /// The address of its server, unless it is local.
    pub(super) fn server(&self) -> Option<&str> {
        let Venue::Online(online, _) = &self.venue else {
            return None;
        };
        Some(&online.server)
    }

    /// Does nothing while an autopilot drives.
    pub(super) fn hands<T>(&self, use_them: impl FnOnce(&mut Hands) -> T) -> Option<T> {
        let (hands, autopilot) = &mut *self.drivers.lock();
        autopilot.is_none().then(|| use_them(hands))
    }

    pub(super) fn session<T>(&mut self, use_it: impl FnOnce(&mut Session) -> T) -> T {
        match &mut self.venue {
            Venue::Local(local) => use_it(&mut local.session),
            Venue::Online(online, _) => use_it(&mut online.remote.lock().0),
        }
    }

    /// Plays on to the present, which is `elapsed` after the last frame, and lets `presenter` see it.
    pub(super) fn advance(&mut self, elapsed: Duration, presenter: &mut Presenter) -> Result<()> {
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.hands(|hands| hands.turn(elapsed.as_secs_f32()));
        match &mut self.venue {
            Venue::Local(local) => local.advance(elapsed, &mut self.drivers)?,
            Venue::Online(online, _) => {
                let (mut session, now) = online.remote.lock();
                session.advance(now, &mut self.drivers);
            }
        }
        let gazes = self.drivers.lock().0.gazes();
        self.session(|session| presenter.observe(session, &gazes, elapsed.as_secs_f32()));
        Ok(())
    }

    /// Whether an online match is not getting through.
    pub(super) fn is_troubled(&self) -> bool {
        let Venue::Online(online, _) = &self.venue else {
            return false;
        };
        let (session, now) = online.remote.lock();
        let traffic = session.channel().traffic();
        traffic.snapshots > 0 && traffic.silence(now) > WORRYING_SILENCE
    }

    /// The network overlay's lines.
    pub(super) fn figures(&mut self) -> Vec<(&'static str, String)> {
        self.session(|session| {
            let channel = session.channel();
            let traffic = session.channel().traffic();
            let [down, up] = traffic
                .bandwidth()
                .map(|bytes| format!("{:.1} kB/s", bytes / 1000.0));
            vec![
                ("ping", format!("{} ms", channel.round_trip().as_millis())),
                ("loss", format!("{:.1} %", traffic.loss() * 100.0)),
                ("down", down),
                ("up", up),
                (
                    "late inputs",
                    format!("{:.1} %", traffic.late_input_ratio() * 100.0),
                ),
                (
                    "correction",
                    format!("{:.1} cm", session.accuracy().recent * 100.0),
                ),
            ]
        })
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(&self.venue, Venue::Online(_, link) if link.is_finished())
    }

    /// Leaves the match, and says how it ended.
    pub(super) fn finish(self) -> Result<()> {
        let Venue::Online(online, link) = self.venue else {
            return Ok(());
        };
        online.remote.leave();
        link.join()
            .map_err(|_| anyhow!("the network thread failed"))?
    }
}
