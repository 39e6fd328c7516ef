//! Keeps a server registered with its directory, and opens its router to those whom that introduces.

use std::net::SocketAddr;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use treadfall_shared::allowance::{Allowance, Rate};
use treadfall_shared::link::{ConnectionId, LinkEvent, Network, Packet, resolve};
use treadfall_shared::protocol::{Answer, Card, DIRECTORY_PORT, Opening};

use super::News;

const RETRY_INTERVAL: Duration = Duration::from_secs(5);
const CARD_INTERVAL: Duration = Duration::from_secs(1);
/// A directory cannot have the server pester a stranger faster than this.
const PUNCHES: Rate = Rate::new(64, 50);

pub(super) struct Liaison {
    pub(super) events: Vec<(ConnectionId, LinkEvent)>,
    name: String,
    port: u16,
    is_listed: bool,
    lookup: Option<JoinHandle<Result<Vec<SocketAddr>>>>,
    /// Those that are being dialled, or are open.
    connections: Vec<ConnectionId>,
    /// The one that is used, where it goes, and what was last sent on it.
    current: Option<(ConnectionId, SocketAddr, Option<Opening>)>,
    due: Duration,
    punches: Allowance,
}

impl Liaison {
    pub(super) fn new(name: &str, port: u16, is_listed: bool) -> Self {
        Self {
            events: Vec::new(),
            name: name.into(),
            port,
            is_listed,
            lookup: None,
            connections: Vec::new(),
            current: None,
            due: Duration::ZERO,
            punches: Allowance::default(),
        }
    }

    pub(super) fn has(&self, id: ConnectionId) -> bool {
        self.connections.contains(&id)
    }

    pub(super) fn work(
        &mut self,
        now: Duration,
        network: &mut Network,
        card: impl FnOnce() -> Card,
    ) -> Option<News> {
        let events = std::mem::take(&mut self.events);
        let news = events.into_iter().fold(None, |news, (id, event)| {
            self.hear(now, network, id, event).or(news)
        });
        if let Some(lookup) = self.lookup.take_if(|lookup| lookup.is_finished()) {
            match lookup.join().ok()? {
                Ok(mut addresses) => {
                    // Routers that need crossing are IPv4's, and any player can reach that.
                    let has_ipv4 = addresses.iter().any(SocketAddr::is_ipv4);
                    addresses.retain(|address| address.is_ipv4() == has_ipv4);
                    self.connections.extend(
                        addresses
                            .into_iter()
                            .flat_map(|address| network.dial_from_own_port(address)),
                    );
                }
                Err(error) => return Some(self.trouble(&format!("{error:#}"))),
            }
        }
        if now < self.due {
            return news;
        }
        if let Some((id, _, sent)) = &mut self.current {
            let message = Opening::Register(self.port, self.is_listed.then(card));
            if sent.as_ref() != Some(&message) {
                network.send(*id, Packet::Control(sent.insert(message).encode()));
            }
            self.due = now + CARD_INTERVAL;
        } else if self.connections.is_empty() && self.lookup.is_none() {
            let name = self.name.clone();
            self.lookup = Some(thread::spawn(move || resolve(&name, DIRECTORY_PORT)));
            self.due = now + RETRY_INTERVAL;
        }
        news
    }

    fn hear(
        &mut self,
        now: Duration,
        network: &mut Network,
        id: ConnectionId,
        event: LinkEvent,
    ) -> Option<News> {
        match event {
            LinkEvent::Opened(party) if self.current.is_none() => {
                (self.current, self.due) = (Some((id, party.address, None)), now)
            }
            LinkEvent::Opened(_) => {
                network.send(id, Packet::Close("another address answered first".into()))
            }
            LinkEvent::Received(Packet::Control(bytes)) => {
                let caller = match Answer::decode(&bytes).ok()? {
                    Answer::Expect(caller) => caller,
                    Answer::ExpectProbe(port) => {
                        SocketAddr::new(self.current.as_ref()?.1.ip(), port)
                    }
                    Answer::Verdict(address, is_reachable) => {
                        return Some(self.describe(address, is_reachable));
                    }
                    _ => return None,
                };
                if self.punches.take(PUNCHES, now) {
                    // The first may be lost.
                    (0..2).for_each(|_| network.punch(caller));
                }
            }
            LinkEvent::Received(Packet::Close(reason)) | LinkEvent::Lost(reason) => {
                self.connections.retain(|&other| other != id);
                self.current.take_if(|current| current.0 == id);
                return self.connections.is_empty().then(|| self.trouble(&reason));
            }
            LinkEvent::Received(Packet::Datagram(_)) => {}
        }
        None
    }

    fn trouble(&self, cause: &str) -> News {
        (
            None,
            format!(
                "The directory {} cannot be used ({cause}). It will be tried again.",
                self.name
            ),
        )
    }

    fn describe(&self, address: SocketAddr, is_reachable: bool) -> News {
        let Self { name, port, .. } = self;
        match (is_reachable, self.is_listed) {
            (true, true) => (
                Some(address),
                format!("The directory {name} lists this server."),
            ),
            (true, false) => (
                Some(address),
                format!("The directory {name} will introduce those who have the invite."),
            ),
            (false, _) => (
                None,
                format!(
                    "The directory {name} cannot get through this router, and nor can players. Turn on UPnP, forward UDP port {port} to this computer, or let another player host."
                ),
            ),
        }
    }
}
