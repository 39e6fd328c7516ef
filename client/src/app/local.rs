//! A match on this machine: the real server and a real session, passing bytes through memory.

use std::time::Duration;

use anyhow::Result;
use treadfall_server::host::Reloader;
use treadfall_server::{Match, Setup};
use treadfall_shared::link::{ConnectionId, LinkEvent, Party};
use treadfall_shared::protocol::{Hello, MAX_SEATS};
use treadfall_shared::sim::TICK;

use crate::session::{Pilot, Session};

const CONNECTION: ConnectionId = ConnectionId(0);

/// Its time passes only when it is told to, so it can pause, or run faster than life.
pub struct Local {
    game: Match,
    reloader: Option<Reloader>,
    pub session: Session,
    now: Duration,
    next_tick: Duration,
}

impl Local {
    /// A match needs this long to put its tanks on the screen.
    pub(super) const SETTLING: Duration = Duration::from_millis(300);

    pub fn start(setup: Setup, hello: Hello) -> Result<Self> {
        // Others may sit down later.
        let setup = Setup {
            max_players: MAX_SEATS,
            ..setup
        };
        let mut session = Session::new(hello, Box::new(()));
        session.lend(&setup.content.map);
        let reloader = Reloader::start(&setup);
        let game = Match::new(setup)?;
        let mut local = Self {
            game,
            reloader,
            session,
            now: Duration::ZERO,
            next_tick: Duration::ZERO,
        };
        local
            .game
            .handle(local.now, CONNECTION, LinkEvent::Opened(Party::LOCAL));
        local.session.open();
        // Hello and the plan, then ready and the welcome.
        local.exchange()?;
        local.exchange()?;
        Ok(local)
    }

    /// Plays on for `time`.
    pub fn advance(&mut self, time: Duration, pilot: &mut dyn Pilot) -> Result<()> {
        if let Some(saved) = self.reloader.as_ref().and_then(Reloader::poll) {
            self.game.reload(saved);
            self.session.lend(self.game.stage().venue.map());
        }
        let end = self.now + time;
        while self.next_tick <= end {
            self.run_session(self.next_tick, pilot)?;
            self.game.tick(self.now);
            self.exchange()?;
            self.next_tick += TICK;
        }
        self.run_session(end, pilot)
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    fn run_session(&mut self, until: Duration, pilot: &mut dyn Pilot) -> Result<()> {
        self.now = until;
        self.session.advance(until, pilot);
        self.exchange()
    }

    fn exchange(&mut self) -> Result<()> {
        for packet in self.session.outgoing() {
            self.game
                .handle(self.now, CONNECTION, LinkEvent::Received(packet));
        }
        self.game
            .outgoing()
            .try_for_each(|(_, packet)| self.session.receive(self.now, packet))?;
        self.session.load()
    }
}
