//! Moves bytes between a server and its clients, and knows nothing of what they mean.

mod identity;
mod network;
mod peer;
mod transport;
mod trust;

use bytes::Bytes;

pub use identity::{Fingerprint, Identity, new_secret};
pub use network::{Network, PortInUse};
pub use trust::KnownServers;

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
    /// For the end that dialled, with the fingerprint of the server's key.
    Opened(Option<Fingerprint>),
    Received(Packet),
    /// The connection broke, or never opened, without either end choosing so.
    Lost(String),
}
