//! A client's part in a match. Like the server's `Match` it does no I/O: bytes and the time go in,
//! bytes and happenings come out.

mod accuracy;
mod channel;
mod clock;
mod happenings;
mod prediction;
mod reckoning;
mod replica;
mod report;
mod traffic;
mod world;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use treadfall_shared::link::Packet;
use treadfall_shared::protocol::{Hello, Notice};
use treadfall_shared::sim::{Controls, Sight, Tank, Tick};

pub use accuracy::Accuracy;
pub use channel::{Channel, Inputs};
pub use happenings::Happening;
pub use report::{Errors, Report};
pub use traffic::Traffic;
pub use world::World;

use self::happenings::Happenings;

/// Whoever drives a client's tanks. It is asked once a tick for each seat that has one.
pub trait Pilot {
    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls;
}

impl<F: FnMut(usize, &Tank, &Sight) -> Controls> Pilot for F {
    fn controls(&mut self, seat: usize, tank: &Tank, sight: &Sight) -> Controls {
        self(seat, tank, sight)
    }
}

pub struct Session {
    channel: Channel,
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
    pub fn new(hello: Hello) -> Self {
        let (world, is_welcome, happenings, accuracy, oldest_update, shots) = Default::default();
        Self {
            channel: Channel::new(hello),
            world,
            is_welcome,
            happenings,
            accuracy,
            oldest_update,
            shots,
        }
    }

    /// Says hello on a new connection: the first, or one that replaces a broken one.
    pub fn open(&mut self) {
        self.is_welcome = false;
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
        for tick in self.channel.due(now).map(Tick) {
            world.catch_up(tick, &self.channel, &mut self.happenings);
            let (sight, mut inputs) = (world.sight(), self.channel.latest());
            for (seat, (&player, input)) in world.seats().iter().zip(&mut inputs).enumerate() {
                *input = match sight.tank_of(player) {
                    Some(tank) => input.next(pilot.controls(seat, tank, &sight), tank, tick),
                    None => input.idle(),
                };
            }
            self.channel.record(inputs);
            world.step(&inputs, &mut self.happenings);
            self.accuracy.note(&world.sight(), world.seats());
        }
        self.channel.flush(now);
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
        if let Notice::Welcome(welcome) = notice {
            self.world = Some(
                World::new(*welcome).context("the server sent a match that cannot be played")?,
            );
            self.is_welcome = true;
            return Ok(());
        }
        let world = self
            .world
            .as_mut()
            .context("the server spoke before its welcome")?;
        world.take_notice(notice, &mut self.happenings)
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
