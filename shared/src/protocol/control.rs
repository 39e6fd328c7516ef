//! The messages that must arrive, and in order. This is the only module that uses bincode.

use bincode::config::{Config, standard};
use bytes::Bytes;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Malformed, VERSION};
use crate::arena::ArenaPlan;
use crate::content::Definitions;
use crate::sim::PlayerId;

/// Without a limit, a few bytes that claim to be a huge string abort the process.
fn config() -> impl Config {
    standard().with_limit::<{ 4 << 20 }>()
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, config()).expect("every message can be serialised")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match bincode::serde::decode_from_slice(bytes, config()) {
        Ok((message, length)) if length == bytes.len() => Ok(message),
        _ => Err(Malformed),
    }
}

/// A client's first message. In every version it starts with that version, as four bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// Random, and the same when the client comes back, so that it gets its seats again.
    pub secret: u128,
    /// One for each seat.
    pub names: Vec<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum HelloError {
    #[error(
        "the server speaks protocol version {VERSION} and this game speaks version {0}; \
         update the older one"
    )]
    Version(u32),
    #[error(transparent)]
    Malformed(#[from] Malformed),
}

impl Hello {
    pub fn encode(&self) -> Bytes {
        [&VERSION.to_le_bytes(), encode(self).as_slice()]
            .concat()
            .into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, HelloError> {
        let (version, rest) = bytes.split_first_chunk().ok_or(Malformed)?;
        match u32::from_le_bytes(*version) {
            VERSION => Ok(decode(rest)?),
            other => Err(HelloError::Version(other)),
        }
    }
}

/// What the server tells a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Welcome(Box<Welcome>),
    /// The match goes on in a new arena.
    Arena(Box<ArenaPlan>),
    /// A player has joined, or has a new score.
    Player(PlayerInfo),
    Left(PlayerId),
    Kill {
        victim: PlayerId,
        killer: PlayerId,
    },
    /// For one player, or for all.
    Banner(Option<PlayerId>, Banner),
}

impl Notice {
    pub fn encode(&self) -> Bytes {
        encode(self).into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// The player in each of the client's seats.
    pub seats: Vec<PlayerId>,
    pub definitions: Definitions,
    pub arena: ArenaPlan,
    pub players: Vec<PlayerInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerInfo {
    pub id: PlayerId,
    pub name: String,
    pub score: i32,
}

/// Words across a player's view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    /// `None` shows it until the next one.
    pub seconds: Option<f32>,
}
