//! A server and its clients in virtual time, with simulated links between them.

use std::time::Duration;

use fastrand::Rng;
use treadfall::app::Autopilot;
use treadfall::session::{Happening, Session, Shelf};
use treadfall_server::Match;
use treadfall_shared::link::{ConnectionId, Fingerprint, LinkEvent, Packet, Party};
use treadfall_shared::protocol::{Entrant, Hello};
use treadfall_shared::sim::{Controls, Sight, TICK, Tank};

use super::wire::Wire;
use super::{Conditions, seconds};

const STEP: Duration = Duration::from_millis(2);

pub enum Driver {
    Holds(Controls),
    Autopilot(Box<Autopilot>),
}

pub struct Client {
    pub session: Session,
    pub party: Party,
    pub driver: Driver,
    pub up: Wire,
    pub down: Wire,
    /// The pace of its clock, beside the server's.
    pub clock_rate: f64,
    /// Everything that it has shown its player.
    pub seen: Vec<Happening>,
    /// Why its session ended.
    pub ended: Option<String>,
    /// Changes each packet on its way to the server.
    pub tamper: Box<dyn FnMut(Packet) -> Vec<Packet>>,
    connection: ConnectionId,
    clock: Duration,
}

pub struct Game {
    pub server: Match,
    pub clients: Vec<Client>,
    /// The kind of tank that clients ask for as they join.
    pub wished_tank: Option<String>,
    pub password: Option<String>,
    pub(super) link: Conditions,
    pub(super) rng: Rng,
    now: Duration,
    next_tick: Duration,
    stalled_until: Duration,
    connections: u64,
}

impl Game {
    pub(super) fn new(server: Match, link: Conditions, seed: u64) -> Self {
        Self {
            server,
            clients: Vec::new(),
            wished_tank: None,
            password: None,
            link,
            rng: Rng::with_seed(seed),
            now: Duration::ZERO,
            next_tick: Duration::ZERO,
            stalled_until: Duration::ZERO,
            connections: 0,
        }
    }

    /// Connects a client with a seat for each name, and returns its number.
    pub fn join(&mut self, names: &[&str]) -> usize {
        self.join_with(names, Box::new(()))
    }

    /// The same, for a client that keeps what it downloads.
    pub fn join_with(&mut self, names: &[&str], shelf: Box<dyn Shelf>) -> usize {
        let entrant = |seat: usize| {
            Some(Entrant {
                tank: self.wished_tank.clone(),
                ..Entrant::named(names.get(seat)?)
            })
        };
        let hello = Hello {
            entrants: std::array::from_fn(entrant),
            secret: self.clients.len() as u128,
            watcher: "Watcher".into(),
            password: self.password.clone(),
        };
        let party = Party {
            key: Fingerprint(self.rng.u128(..).to_le_bytes()),
            address: ([10, 0, 0, 1], self.clients.len() as u16).into(),
        };
        self.clients.push(Client {
            session: Session::new(hello, shelf),
            party,
            driver: Driver::Holds(Controls::default()),
            up: Wire::new(self.link, self.rng.fork()),
            down: Wire::new(self.link, self.rng.fork()),
            clock_rate: 1.0,
            seen: Vec::new(),
            ended: None,
            tamper: Box::new(|packet| vec![packet]),
            connection: ConnectionId(0),
            clock: seconds(self.rng.f64() * 100.0),
        });
        self.reconnect(self.clients.len() - 1);
        self.clients.len() - 1
    }

    /// Opens a new connection for a client, as if from a new address.
    pub fn reconnect(&mut self, client: usize) {
        self.connections += 1;
        self.set_loss(client, self.link.loss);
        let client = &mut self.clients[client];
        client.connection = ConnectionId(self.connections);
        client.ended = None;
        client.up.clear();
        client.down.clear();
        client.session.open();
        self.server
            .handle(self.now, client.connection, LinkEvent::Opened(client.party));
    }

    /// Ends a client's connection, as if it had timed out.
    pub fn break_link(&mut self, client: usize) {
        self.set_loss(client, 1.0);
        self.server.handle(
            self.now,
            self.clients[client].connection,
            LinkEvent::Lost("no answer".into()),
        );
    }

    pub fn leave(&mut self, client: usize) {
        self.clients[client]
            .up
            .send(self.now, Packet::Close("bye".into()));
        self.clients[client].ended = Some("left".into());
    }

    pub fn set_loss(&mut self, client: usize, loss: f64) {
        let Client { up, down, .. } = &mut self.clients[client];
        (up.conditions.loss, down.conditions.loss) = (loss, loss);
    }

    /// Freezes the server for `time`, after which it catches up.
    pub fn stall_server(&mut self, time: Duration) {
        self.stalled_until = self.now + time;
    }

    /// Freezes the server for `time`, which it then never makes up.
    pub fn suspend_server(&mut self, time: Duration) {
        self.stall_server(time);
        self.next_tick += time;
    }

    pub fn run(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.step();
        }
    }

    /// Plays until `is_done`, and returns how long that took. Fails after `limit`.
    #[track_caller]
    pub fn run_until(
        &mut self,
        limit: Duration,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Duration {
        let start = self.now;
        while !is_done(self) {
            assert!(
                self.now - start < limit,
                "it did not happen within {limit:?}"
            );
            self.run(TICK / 2);
        }
        self.now - start
    }

    fn step(&mut self) {
        self.now += STEP;
        for client in &mut self.clients {
            client.step(self.now);
        }
        while self.now >= self.stalled_until {
            for client in &mut self.clients {
                while let Some(packet) = client.up.receive(self.now) {
                    self.server
                        .handle(self.now, client.connection, LinkEvent::Received(packet));
                }
            }
            let is_due = self.next_tick <= self.now;
            if is_due {
                self.server.tick(self.now);
                self.next_tick += TICK;
            }
            for (connection, packet) in self.server.outgoing() {
                if let Some(client) = self
                    .clients
                    .iter_mut()
                    .find(|client| client.connection == connection)
                {
                    client.down.send(self.now, packet);
                }
            }
            if !is_due {
                break;
            }
        }
    }
}

impl Client {
    fn step(&mut self, now: Duration) {
        self.clock += STEP.mul_f64(self.clock_rate);
        while let Some(packet) = self.down.receive(now) {
            if let Err(error) = self
                .session
                .receive(self.clock, packet)
                .and_then(|()| self.session.load())
            {
                self.ended = Some(format!("{error:#}"));
            }
        }
        if self.ended.is_some() {
            return;
        }
        match &mut self.driver {
            &mut Driver::Holds(controls) => self
                .session
                .advance(self.clock, &mut |_, _: &Tank, _: &Sight| controls),
            Driver::Autopilot(pilot) => self.session.advance(self.clock, pilot.as_mut()),
        }
        for packet in self.session.outgoing().flat_map(&mut self.tamper) {
            self.up.send(now, packet);
        }
        self.seen.extend(self.session.happenings());
    }
}
