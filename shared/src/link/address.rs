//! Turns what a player types into the addresses of a server.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::{Fingerprint, Invite};
use crate::protocol::{DEFAULT_PORT, DIRECTORY_PORT};
use crate::text::plain;

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);
/// All of a name's addresses are dialled at once, up to this many.
const MAX_ADDRESSES: usize = 4;

#[derive(Clone, Debug)]
pub struct Address {
    /// As typed, with the port. For an invite, it is the first of its addresses.
    pub name: String,
    pub candidates: Vec<SocketAddr>,
    /// An invite's: the key that the server must have, and the addresses of a directory that knows it.
    pub key: Option<Fingerprint>,
    pub directory: Vec<SocketAddr>,
}

impl Address {
    /// Looks up an invite, or a host name or an IP address with or without a port.
    pub fn resolve(typed: &str) -> Result<Self> {
        if !typed.contains('@') {
            let name = with_port(typed, DEFAULT_PORT);
            let candidates = resolve(typed, DEFAULT_PORT)?;
            return Ok(Self {
                name,
                candidates,
                key: None,
                directory: Vec::new(),
            });
        }
        let Invite {
            key,
            addresses,
            directory,
        } = typed.parse()?;
        // Some may make sense only on the host's own network, so one that is found is enough.
        let mut failure = None;
        let mut find = |typed: &String, port| {
            resolve(typed, port)
                .map_err(|error| failure = Some(error))
                .unwrap_or_default()
        };
        let candidates: Vec<_> = addresses
            .iter()
            .flat_map(|typed| find(typed, DEFAULT_PORT))
            .collect();
        let directory: Vec<_> = directory
            .iter()
            .flat_map(|typed| find(typed, DIRECTORY_PORT))
            .collect();
        match failure.filter(|_| candidates.is_empty() && directory.is_empty()) {
            Some(error) => Err(error),
            None => Ok(Self {
                name: with_port(&addresses[0], DEFAULT_PORT),
                candidates,
                key: Some(key),
                directory,
            }),
        }
    }
}

/// The addresses of a host, on `port` unless it has its own.
pub fn resolve(typed: &str, port: u16) -> Result<Vec<SocketAddr>> {
    let name = with_port(typed, port);
    let (answer, answered) = mpsc::channel();
    let question = name.clone();
    // The system's lookup cannot be given a time limit, only left behind.
    std::thread::spawn(move || answer.send(question.to_socket_addrs()));
    let found = answered
        .recv_timeout(LOOKUP_TIMEOUT)
        .map_err(|_| anyhow!("the lookup timed out"));
    let found = found
        .and_then(|found| Ok(found?))
        .with_context(|| format!("cannot find {name}"))?;
    Ok(found.take(MAX_ADDRESSES).collect())
}

fn with_port(typed: &str, port: u16) -> String {
    let typed = plain(typed, 300);
    match typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, port).to_string(),
        Err(_) if typed.contains(':') => typed,
        Err(_) => format!("{typed}:{port}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_port_is_added_only_where_there_is_none() {
        let typed = [
            "::1",
            "[::1]",
            "[::1]:9",
            "127.0.0.1",
            "localhost",
            "localhost:9",
        ];
        let meant = [
            "[::1]:27876",
            "[::1]:27876",
            "[::1]:9",
            "127.0.0.1:27876",
            "localhost:27876",
            "localhost:9",
        ];
        assert_eq!(typed.map(|typed| with_port(typed, DEFAULT_PORT)), meant);
    }
}
