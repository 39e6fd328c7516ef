//! The messages that must arrive, and in order.

use bytes::Bytes;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Chat, Element, MAX_SEATS, Malformed, Poll, Proposal};
use crate::codec::{self, encode};
use crate::content::{Definitions, FileHash, Listing};
use crate::sim::{PlayerId, Team};

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    codec::decode::<T, { 16 << 20 }>(bytes).ok_or(Malformed)
}

/// A request to play or, with nobody in any seat, to watch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// Random, and the same when the client comes back, so that it gets its seats again.
    pub secret: u128,
    pub entrants: Entrants,
    /// What it is called while it only watches.
    pub watcher: String,
    pub password: Option<String>,
}

/// Who would like each of a connection's seats.
pub type Entrants = [Option<Entrant>; MAX_SEATS];
/// The player in each of them.
pub type Seats = [Option<PlayerId>; MAX_SEATS];

/// A person's wishes. The mode has the last word on team and tank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Below [`COLOURS`](super::COLOURS).
    pub colour: Option<u8>,
    pub team: Option<Team>,
    pub tank: Option<String>,
}

impl Entrant {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }
}

/// What a client asks for, after its hello.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// A piece of one of the map's files.
    Chunk {
        file: FileHash,
        offset: u64,
    },
    /// It has loaded the arena, and wants its seats.
    Ready,
    /// People have come, gone or changed their minds.
    Seats(Box<Entrants>),
    /// Where a spectator is looking from.
    Watch(glam::Vec3),
    Say {
        text: String,
        is_for_team: bool,
    },
    Propose(Proposal),
    Vote(bool),
}

impl Request {
    pub fn encode(&self) -> Bytes {
        encode(self).into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes)
    }
}

/// All that a client needs to build the arena, once it has the listed files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArenaPlan {
    pub definitions: Definitions,
    pub listing: Listing,
    pub seed: u64,
    /// How many tanks generated terrain makes room for.
    pub tanks: u16,
}

impl ArenaPlan {
    /// A plan that arrives over the network must pass this before it is used.
    pub fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            usize::from(self.tanks) <= super::MAX_PLAYERS,
            "it is planned for too many tanks"
        );
        self.definitions.check()?;
        self.listing.check()
    }
}

/// What the server tells a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    /// The answer to a hello, and later the news that the match has a new arena.
    Arena(Box<ArenaPlan>),
    /// The answer to a request for one. It is empty for a file that the map no longer has.
    Chunk {
        file: FileHash,
        offset: u64,
        bytes: Bytes,
    },
    /// The answer to `Ready`.
    Welcome(Welcome),
    /// The answer to a request for other seats.
    Seats(Seats),
    /// This seat was asked for and is not given, for this reason.
    NoSeat(u8, String),
    /// A player has joined, or has a new score.
    Player(PlayerInfo),
    Left(PlayerId),
    Kill {
        victim: PlayerId,
        killer: PlayerId,
    },
    /// For one player, or for all.
    Banner(Option<PlayerId>, Banner),
    /// The element with this name is new, changed or gone.
    Element(String, Option<Element>),
    /// The effect with this name is set off here, at this size.
    Effect(String, glam::Vec3, f32),
    /// The sound with this name is played here, or for everyone alike.
    Sound(String, Option<glam::Vec3>),
    Chat(Chat),
    /// How the vote stands, or `None` once it is over.
    Poll(Option<Poll>),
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
    pub seats: Seats,
    pub players: Vec<PlayerInfo>,
    pub elements: Vec<(String, Element)>,
    /// Those that can be voted for.
    pub maps: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerInfo {
    pub id: PlayerId,
    pub name: String,
    pub score: i32,
    pub colour: u8,
    pub team: Option<Team>,
    /// False for a person, even while a bot holds their seat.
    pub is_bot: bool,
}

/// Words across a player's view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Banner {
    pub title: String,
    pub detail: String,
    /// `None` shows it until the next one.
    pub seconds: Option<f32>,
    /// Whether it ends a match, and so comes with the scores.
    pub is_result: bool,
}
