//! Turns what a player types into the addresses of a server.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use treadfall_shared::protocol::DEFAULT_PORT;

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(3);
/// All of a name's addresses are dialled at once, up to this many.
const MAX_ADDRESSES: usize = 4;

#[derive(Clone, Debug)]
pub struct Address {
    /// As typed, with the port.
    pub name: String,
    pub candidates: Vec<SocketAddr>,
}

impl Address {
    /// Looks up a host name or an IP address, with or without a port.
    pub fn resolve(typed: &str) -> Result<Self> {
        let name = with_port(typed.trim());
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
        Ok(Self {
            name,
            candidates: found.take(MAX_ADDRESSES).collect(),
        })
    }
}

fn with_port(typed: &str) -> String {
    match typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_PORT).to_string(),
        Err(_) if typed.contains(':') => typed.to_owned(),
        Err(_) => format!("{typed}:{DEFAULT_PORT}"),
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
        assert_eq!(typed.map(with_port), meant);
    }
}
