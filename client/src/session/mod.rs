//! A client's part in a match. Like the server's `Match` it does no I/O: bytes and the time go in,
//! bytes and happenings come out.

mod accuracy;
mod channel;
mod clock;
mod download;
mod happenings;
mod loader;
mod prediction;
mod reckoning;
mod replica;
mod report;
mod traffic;
mod world;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use treadfall_shared::content::{Looks, Map};
use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{Entrants, Hello, Notice, Request};
use treadfall_shared::sim::{Controls, Input, Sight, Tank, Tick};

pub use accuracy::Accuracy;
pub use channel::{Channel, Inputs};
pub use download::{Progress, Shelf};
pub use happenings::Happening;
pub use loader::{Job, Loaded};
pub use report::{Errors, Report};
pub use traffic::Traffic;
pub use world::World;

use self::happenings::Happenings;
use self::loader::Loader;

const BAD_MAP: &str = "the server's map cannot be played";

/// Whoever drives a client's tanks. It is asked once a tick for each seat that has one.
pub trait Pilot {
    /// A chance for slow work, before the first tick.
    fn prepare(&mut self, _: &Sight) {}

    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls;
}

impl<F: FnMut(usize, &Tank, &Sight) -> Controls> Pilot for F {
    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        self(seat, tank, sight)
    }
}

pub struct Session {
    channel: Channel,
    loader: Loader,
    /// `None` until the server's welcome.
    world: Option<World>,
    /// False from when a connection opens until its welcome.
    is_welcome: bool,
    happenings: Happenings,
    accuracy: Accuracy,
    /// The most ticks that any tank has gone without an update.
    oldest_update: u32,
    shots: u32,
}

impl Session {
    pub fn new(hello: Hello, shelf: Box<dyn Shelf>) -> Self {
        Self {
            channel: Channel::new(hello),
            loader: Loader::new(shelf),
            world: None,
            is_welcome: false,
            happenings: Happenings::default(),
            accuracy: Accuracy::default(),
            oldest_update: 0,
            shots: 0,
        }
    }

    /// Says hello on a new connection: the first, or one that replaces a broken one.
    pub fn open(&mut self) {
        self.is_welcome = false;
        self.loader.interrupt();
        self.channel.open();
    }

    /// Takes in a packet that arrives at `now`. An error ends the session, and says why.
    pub fn receive(&mut self, now: Duration, packet: Packet) -> Result<()> {
        match packet {
            Packet::Control(bytes) => self.take_notice(Notice::decode(&bytes)?),
            Packet::Datagram(bytes) => {
                self.take_snapshot(now, &bytes);
                Ok(())
            }
            Packet::Close(reason) => bail!(reason),
        }
    }

    /// Brings the present up to `now`, asking `pilot` for each new tick's controls.
    pub fn advance(&mut self, now: Duration, pilot: &mut dyn Pilot) {
        let Some(world) = self.world.as_mut().filter(|_| self.is_welcome) else {
            return;
        };
        pilot.prepare(&world.sight());
        for tick in self.channel.due(now).map(Tick) {
            world.catch_up(tick, &self.channel, &mut self.happenings);
            let sight = world.sight();
            let mut inputs = self.channel.latest();
            for (seat, (&player, input)) in world.seats().iter().zip(&mut inputs).enumerate() {
                *input = match player.map(|player| sight.tank_of(player)) {
                    Some(Some(tank)) => input.next(pilot.controls(seat, tank, &sight), tank, tick),
                    Some(None) => input.idle(),
                    None => Input::default(),
                };
            }
            self.channel.record(inputs);
            world.step(&inputs, &mut self.happenings);
            self.accuracy.note(&world.sight(), world.seats());
        }
        self.channel.flush(now);
    }

    /// For chat, votes and a spectator's place. It is dropped unless the client is in the match.
    pub fn request(&mut self, request: &Request) {
        if self.is_welcome {
            self.channel.request(request);
        }
    }

    /// Tells the server who is at this machine now.
    pub fn ask_for(&mut self, entrants: Entrants) {
        self.channel.ask_for(entrants);
    }

    /// Lays the player's own models, textures and materials over the server's.
    pub fn wear(&mut self, looks: Looks) {
        self.loader.own_looks = looks;
    }

    /// Offers a map that is already loaded, in case the server's next arena is on it.
    pub fn lend(&mut self, map: &Arc<Map>) {
        self.loader.known = Some(Arc::clone(map));
    }

    /// Loading that is ready to be done, on any thread. Its outcome goes to [`Session::finish_job`].
    pub fn take_job(&mut self) -> Option<Job> {
        self.loader.take_job()
    }

    pub fn finish_job(&mut self, loaded: Loaded) -> Result<()> {
        let Some(setting) = self.loader.finish(loaded).context(BAD_MAP)? else {
            return Ok(());
        };
        match self.world.as_mut().filter(|_| self.is_welcome) {
            Some(world) => world.move_to(setting),
            None => self.channel.request(&Request::Ready),
        }
        Ok(())
    }

    /// Does any loading here and now.
    pub fn load(&mut self) -> Result<()> {
        self.take_job()
            .map_or(Ok(()), |job| self.finish_job(job.run()))
    }

    /// How far the map's download has got, while there is one.
    pub fn download(&self) -> Option<Progress> {
        self.loader.download.progress()
    }

    /// Whether the server has answered at all.
    pub fn is_greeted(&self) -> bool {
        self.loader.has_begun
    }

    /// The packets to send, in order.
    pub fn outgoing(&mut self) -> impl Iterator<Item = Packet> {
        self.channel.outgoing()
    }

    /// What has happened since the last call.
    pub fn happenings(&mut self) -> Vec<Happening> {
        self.happenings.take()
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub fn channel(&self) -> &Channel {
        &self.channel
    }

    pub fn accuracy(&self) -> &Accuracy {
        &self.accuracy
    }

    fn take_notice(&mut self, notice: Notice) -> Result<()> {
        match notice {
            Notice::Arena(plan) => self.loader.start(*plan).context(BAD_MAP)?,
            Notice::Chunk {
                file,
                offset,
                bytes,
            } => self
                .loader
                .download
                .receive(file, offset, &bytes)
                .context(BAD_MAP)?,
            Notice::Welcome(welcome) => {
                let setting = self
                    .loader
                    .setting
                    .clone()
                    .context("the server gave out seats before its map")?;
                self.world = Some(World::new(welcome, setting));
                self.is_welcome = true;
            }
            news => self
                .world
                .as_mut()
                .context("the server spoke before its welcome")?
                .take_news(news, &mut self.happenings),
        }
        while let Some(request) = self.loader.download.next_request() {
            self.channel.request(&request);
        }
        Ok(())
    }

    fn take_snapshot(&mut self, now: Duration, bytes: &[u8]) {
        if let Some(world) = self.world.as_mut().filter(|_| self.is_welcome)
            && let Some(snapshot) = self.channel.receive(now, bytes)
        {
            self.accuracy.judge(&snapshot);
            self.shots += world.take_snapshot(&snapshot, &mut self.happenings);
            self.oldest_update = self.oldest_update.max(world.oldest_update());
        }
    }
}
