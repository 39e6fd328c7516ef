//! The match behind a window, local or online, and whoever drives its seats.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use treadfall_shared::home::Home;
use treadfall_shared::sim::{Controls, Sight, Tank};

use super::{Address, Autopilot, Local, Presenter, Remote};
use crate::input::Hands;
use crate::session::{Pilot, Progress, Session};

/// A local match waits for a frame that takes longer than this, rather than run on unseen.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// An online match says so when it has heard nothing for this long.
const WORRYING_SILENCE: Duration = Duration::from_secs(1);

/// What it takes to join a server.
pub struct Online {
    pub remote: Remote,
    pub server: Address,
    pub home: Home,
    pub length: Option<Duration>,
}

impl Online {
    pub fn run(&self, pilot: &mut dyn Pilot) -> Result<()> {
        self.remote
            .run(&self.server, &self.home, self.length, pilot)
    }
}

enum Venue {
    Local(Box<Local>),
    Online(Arc<Online>, Option<JoinHandle<Result<()>>>),
}

/// The window's thread and the link's both run ticks, so both reach the drivers.
#[derive(Clone)]
struct Drivers(Arc<Mutex<(Hands, Option<Autopilot>)>>);

impl Drivers {
    fn new(players: usize, autopilot: Option<Autopilot>) -> Self {
        Self(Arc::new(Mutex::new((Hands::new(players), autopilot))))
    }

    fn lock(&self) -> MutexGuard<'_, (Hands, Option<Autopilot>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pilot for Drivers {
    fn prepare(&mut self, sight: &Sight) {
        self.lock()
            .1
            .iter_mut()
            .for_each(|autopilot| autopilot.prepare(sight));
    }

    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        match &mut *self.lock() {
            (_, Some(autopilot)) => autopilot.controls(seat, tank, sight),
            (hands, None) => hands.controls(seat, tank, sight),
        }
    }
}

pub struct Game {
    venue: Venue,
    drivers: Drivers,
    pub(super) players: usize,
}

impl Game {
    /// Its first frame already has the tanks in it.
    pub fn local(mut local: Local, players: usize) -> Result<Self> {
        let mut drivers = Drivers::new(players, None);
        local.advance(Local::SETTLING, &mut drivers)?;
        Ok(Self {
            venue: Venue::Local(Box::new(local)),
            drivers,
            players,
        })
    }

    pub fn online(online: Online, players: usize, autopilot: Option<Autopilot>) -> Self {
        Self {
            venue: Venue::Online(Arc::new(online), None),
            drivers: Drivers::new(players, autopilot),
            players,
        }
    }

    /// Begins, once there is a window to play in.
    pub(super) fn start(&mut self) {
        if let Venue::Online(online, link) = &mut self.venue {
            let (online, mut drivers) = (Arc::clone(online), self.drivers.clone());
            *link = Some(thread::spawn(move || online.run(&mut drivers)));
        }
    }

    pub(super) fn can_pause(&self) -> bool {
        matches!(self.venue, Venue::Local(_))
    }

    /// Hands the keyboard and mouse to `use_them`, unless an autopilot drives.
    pub(super) fn hands<T>(&self, use_them: impl FnOnce(&mut Hands) -> T) -> Option<T> {
        let (hands, autopilot) = &mut *self.drivers.lock();
        autopilot.is_none().then(|| use_them(hands))
    }

    /// Plays on to the present, which is `elapsed` after the last frame, and lets `presenter` see it.
    pub(super) fn advance(&mut self, elapsed: Duration, presenter: &mut Presenter) -> Result<()> {
        let elapsed = elapsed.min(LONGEST_FRAME);
        let mut observe = |session: &mut Session, drivers: &Drivers| {
            presenter.observe(session, &drivers.lock().0.gazes(), elapsed.as_secs_f32());
        };
        match &mut self.venue {
            Venue::Local(local) => {
                local.advance(elapsed, &mut self.drivers)?;
                observe(&mut local.session, &self.drivers);
            }
            Venue::Online(online, _) => {
                let (mut session, now) = online.remote.lock();
                session.advance(now, &mut self.drivers);
                observe(&mut session, &self.drivers);
            }
        }
        Ok(())
    }

    pub(super) fn download(&self) -> Option<Progress> {
        let Venue::Online(online, _) = &self.venue else {
            return None;
        };
        online.remote.lock().0.download()
    }

    /// A title and a line to show while an online match is not getting through.
    pub(super) fn trouble(&self) -> Option<(String, String)> {
        let Venue::Online(online, _) = &self.venue else {
            return None;
        };
        let (session, now) = online.remote.lock();
        let traffic = session.channel().traffic();
        let title = if traffic.snapshots == 0 {
            "Connecting"
        } else {
            "Reconnecting"
        };
        let is_troubled = traffic.snapshots == 0 || traffic.silence(now) > WORRYING_SILENCE;
        is_troubled.then(|| (title.to_owned(), online.server.name.clone()))
    }

    /// The network overlay's lines.
    pub(super) fn figures(&self) -> Vec<(&'static str, String)> {
        let describe = |session: &Session| {
            let (channel, traffic) = (session.channel(), session.channel().traffic());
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
        };
        match &self.venue {
            Venue::Local(local) => describe(&local.session),
            Venue::Online(online, _) => describe(&online.remote.lock().0),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(&self.venue, Venue::Online(_, Some(link)) if link.is_finished())
    }

    /// Leaves the match, and says how it ended.
    pub(super) fn finish(self) -> Result<()> {
        let Venue::Online(online, Some(link)) = self.venue else {
            return Ok(());
        };
        online.remote.leave();
        link.join()
            .map_err(|_| anyhow!("the network thread failed"))?
    }
}
