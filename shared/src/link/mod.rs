//! Finds a server, makes sure of who it is, and moves bytes to it and from it.

mod address;
mod gate;
mod identity;
mod invite;
mod line;
mod network;
mod peer;
mod transport;
mod trust;
mod verifier;

use std::net::{Ipv4Addr, SocketAddr};

use bytes::Bytes;

pub use address::{Address, resolve};
pub use identity::{Fingerprint, Identity, new_secret};
pub use invite::Invite;
pub use line::Line;
pub use network::{Network, PortInUse};
pub use trust::{KeyChanged, KnownServers};

/// One client's link to a server, for as long as it is unbroken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// What one end hands to the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// Arrives whole, once and in order.
    Control(Bytes),
    /// May be lost or overtaken.
    Datagram(Bytes),
    /// Ends the connection on purpose, with the reason.
    Close(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    Opened(Party),
    Received(Packet),
    /// The connection broke, or never opened, without either end choosing so.
    Lost(String),
}

/// Whoever is at the far end. They have shown that they hold this key, and can be reached at this address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    pub key: Fingerprint,
    pub address: SocketAddr,
}

impl Party {
    /// This same program.
    pub const LOCAL: Self = Self {
        key: Fingerprint([0; 16]),
        address: SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0),
    };
}
