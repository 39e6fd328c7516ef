//! A client's connection to one server: dialled at all of its addresses, and again when it breaks.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use super::{Address, ConnectionId, Identity, KnownServers, LinkEvent, Network, Packet, Party};
use crate::home::Home;
use crate::protocol::{Answer, Opening, PLAYER_LEFT};

/// The least time from one round of dialling to the next.
const REDIAL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Line<'a> {
    server: &'a Address,
    home: &'a Home,
    network: Network,
    current: Option<ConnectionId>,
    /// Every address is tried at once, and the first to answer with the right key wins.
    attempts: Vec<ConnectionId>,
    /// Connections to the directory, and where it has said that the server is.
    guides: Vec<ConnectionId>,
    introduced: Option<SocketAddr>,
    /// What has gone wrong so far, in case nothing goes right.
    stranger: Option<Party>,
    refusal: Option<String>,
    dialled: Option<Instant>,
}

impl<'a> Line<'a> {
    /// It goes by the player's key.
    pub fn new(server: &'a Address, home: &'a Home) -> Result<Self> {
        let network = Network::new(&Identity::of_player(home)?)?;
        Ok(Self {
            server,
            home,
            network,
            current: None,
            attempts: Vec::new(),
            guides: Vec::new(),
            introduced: None,
            stranger: None,
            refusal: None,
            dialled: None,
        })
    }

    pub fn is_up(&self) -> bool {
        self.current.is_some()
    }

    /// Does nothing while it is down.
    pub fn send(&mut self, packet: Packet) {
        if let Some(id) = self.current {
            self.network.send(id, packet);
        }
    }

    /// What happens until `deadline`, and when. It opens only to a server that is who it should be.
    pub fn wait_until(&mut self, deadline: Instant) -> Result<Vec<(Instant, LinkEvent)>> {
        self.dial_if_down()?;
        let (mut all, mut ours) = (Vec::new(), Vec::new());
        self.network
            .wait_until(deadline, |id, event| all.push((Instant::now(), id, event)));
        for (time, id, event) in all {
            if self.guides.contains(&id) {
                self.hear_directory(id, event);
            } else if self.is_current(id, &event)? {
                ours.push((time, event));
            }
        }
        if self.stranger.is_some()
            && !self.is_up()
            && self.attempts.is_empty()
            && self.guides.is_empty()
        {
            return Err(self.explain_silence());
        }
        Ok(ours)
    }

    /// The best reason for there being no connection.
    pub fn explain_silence(&self) -> Error {
        match (self.stranger, self.introduced, &self.refusal) {
            (Some(Party { key, address }), ..) => anyhow!(
                "the server at {address} has the key {key}, which is not the invite's, so it may be an impostor; ask the host for a new invite"
            ),
            (_, Some(address), _) => anyhow!(
                "the directory knows the server, but a router between you cannot be crossed; the host should turn on UPnP or \
                 forward UDP port {} to their computer, or let another player host",
                self.server.candidates.first().unwrap_or(&address).port()
            ),
            (.., Some(refusal)) => anyhow!("no answer, and {refusal}"),
            _ => anyhow!(
                "no answer; check the address, and that the server runs and its UDP port is open"
            ),
        }
    }

    pub fn hang_up(self) {
        self.network.shut_down(PLAYER_LEFT);
    }

    fn dial_if_down(&mut self) -> Result<()> {
        if self.is_up()
            || !self.attempts.is_empty()
            || !self.guides.is_empty()
            || self
                .dialled
                .is_some_and(|at| at.elapsed() < REDIAL_INTERVAL)
        {
            return Ok(());
        }
        let is_first = self.dialled.replace(Instant::now()).is_none();
        let mut failure = None;
        let mut keep = |dialled: Result<_>| dialled.map_err(|error| failure = Some(error)).ok();
        self.attempts = self
            .server
            .candidates
            .iter()
            .filter_map(|&address| keep(self.network.dial(address)))
            .collect();
        self.guides = self
            .server
            .directory
            .iter()
            .filter_map(|&address| keep(self.network.dial_from_own_port(address)))
            .collect();
        failure
            .filter(|_| is_first && self.attempts.is_empty() && self.guides.is_empty())
            .map_or(Ok(()), Err)
    }

    fn hear_directory(&mut self, id: ConnectionId, event: LinkEvent) {
        match (event, self.server.key) {
            (LinkEvent::Opened(_), Some(key)) => {
                let port = self.server.candidates.first().map_or(0, SocketAddr::port);
                self.network
                    .send(id, Packet::Control(Opening::Meet(key, port).encode()));
                return;
            }
            (LinkEvent::Received(Packet::Control(bytes)), _) => {
                if let Ok(Answer::FoundAt(address)) = Answer::decode(&bytes)
                    && !self.is_up()
                {
                    // The server is opening its router to the very port that the directory saw.
                    self.introduced = Some(address);
                    self.attempts
                        .extend(self.network.dial_from_own_port(address));
                }
            }
            (LinkEvent::Received(Packet::Close(reason)), _) => self.refusal = Some(reason),
            _ => self.refusal = Some("none from the invite's directory either".into()),
        }
        self.guides.retain(|&guide| guide != id);
        self.network.send(id, Packet::Close(PLAYER_LEFT.into()));
    }

    fn is_current(&mut self, id: ConnectionId, event: &LinkEvent) -> Result<bool> {
        let is_wanted = self
            .attempts
            .extract_if(.., |attempt| *attempt == id)
            .count()
            > 0;
        match *event {
            LinkEvent::Opened(party) if is_wanted && self.vet(party)? => {
                (self.current, self.stranger) = (Some(id), None);
                self.attempts.clear();
            }
            LinkEvent::Opened(_) => self.network.send(id, Packet::Close(PLAYER_LEFT.into())),
            LinkEvent::Lost(_) | LinkEvent::Received(Packet::Close(_)) => {
                return Ok(self.current.take_if(|current| *current == id).is_some());
            }
            LinkEvent::Received(_) => {}
        }
        Ok(self.current == Some(id))
    }

    fn vet(&mut self, party: Party) -> Result<bool> {
        match self.server.key {
            // An invite's private address may be somebody else's server on this network.
            Some(key) if key != party.key => {
                self.stranger = Some(party);
                return Ok(false);
            }
            Some(_) => {}
            // Nobody can stand between a machine and itself, and its own servers come and go.
            None if party.address.ip().is_loopback() => {}
            None => KnownServers::vet(self.home, &self.server.name, party.key)?,
        }
        Ok(true)
    }
}
