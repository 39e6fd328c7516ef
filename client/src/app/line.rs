//! A client's connection to one server: dialled at all of its addresses, and again when it breaks.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use treadfall_shared::home::Home;
use treadfall_shared::link::{ConnectionId, Fingerprint, KnownServers, Network, Packet};
use treadfall_shared::protocol::PLAYER_LEFT;

use super::Address;

/// The least time from one round of dialling to the next.
const REDIAL_INTERVAL: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
pub(super) enum State {
    Down,
    /// Every address of the server is tried at once, and the first to answer wins.
    Dialling(Vec<(ConnectionId, SocketAddr)>),
    Up(ConnectionId),
}

pub(super) struct Line<'a> {
    pub(super) server: &'a Address,
    home: &'a Home,
    pub(super) network: Network,
    pub(super) state: State,
    dialled: Option<Instant>,
}

impl<'a> Line<'a> {
    pub(super) fn new(server: &'a Address, home: &'a Home) -> Result<Self> {
        Ok(Self {
            server,
            home,
            network: Network::new()?,
            state: State::Down,
            dialled: None,
        })
    }

    pub(super) fn dial_if_down(&mut self) -> Result<()> {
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
    pub(super) fn opened(&mut self, id: ConnectionId, key: Option<Fingerprint>) -> Result<bool> {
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

    pub(super) fn failed(&mut self, id: ConnectionId) {
        if let State::Dialling(attempts) = &mut self.state {
            attempts.retain(|attempt| attempt.0 != id);
            if attempts.is_empty() {
                self.state = State::Down;
            }
        }
    }
}
