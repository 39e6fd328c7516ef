//! The first message on any connection, and the answers to those that are not a request to play.

use std::net::SocketAddr;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::control::decode;
use super::{Hello, Malformed, VERSION};
use crate::codec::encode;
use crate::link::Fingerprint;
use crate::text::plain;

/// In every version it starts with that version, as four bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    Join(Box<Hello>),
    /// Asks a server for its card.
    Ask,
    /// A line for a server's console.
    Admin(String),
    /// The rest are for a directory, and may follow one another. This is from a server, with the port
    /// that it listens on, and with its card if it wants to be listed.
    Register(u16, Option<Card>),
    List,
    /// Asks to be introduced to the server with this key and, if there are several, this port.
    Meet(Fingerprint, u16),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Card(Card),
    /// What a command printed, or why it failed.
    Output(Result<String, String>),
    Servers(Vec<(Fingerprint, SocketAddr, Card)>),
    FoundAt(SocketAddr),
    /// The rest are for a registered server. Somebody is about to dial it from this address.
    Expect(SocketAddr),
    /// The directory itself is about to, from this port.
    ExpectProbe(u16),
    /// The address that the directory sees, and whether it got through to that.
    Verdict(SocketAddr, bool),
}

/// What a server browser shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub map: String,
    pub mode: String,
    pub players: u16,
    pub max_players: u16,
    pub has_password: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum OpeningError {
    #[error(
        "the server speaks protocol version {VERSION} and this game speaks version {0}; update the older one"
    )]
    Version(u32),
    #[error(transparent)]
    Malformed(#[from] Malformed),
}

impl Opening {
    pub fn encode(&self) -> Bytes {
        [&VERSION.to_le_bytes(), encode(self).as_slice()]
            .concat()
            .into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, OpeningError> {
        let (version, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
        match u32::from_le_bytes(*version) {
            VERSION => Ok(decode(rest)?),
            other => Err(OpeningError::Version(other)),
        }
    }
}

impl Answer {
    pub fn encode(&self) -> Bytes {
        encode(self).into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes)
    }
}

impl Card {
    /// Short, and safe to show.
    pub fn tidied(self) -> Self {
        let [name, map, mode] = [&self.name, &self.map, &self.mode].map(|text| plain(text, 40));
        Self {
            name,
            map,
            mode,
            ..self
        }
    }
}
