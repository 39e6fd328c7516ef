//! The bytes that a server and a client exchange. `docs/networking.md` tells the whole story.

mod bits;
mod control;
mod hud;
mod inputs;
mod opening;
mod record;
mod snapshot;
mod state;
mod talk;
#[cfg(test)]
mod tests;

pub use control::{
    ArenaPlan, Banner, Entrant, Entrants, Hello, Notice, PlayerInfo, Request, Seats, Welcome,
};
pub use hud::{Anchor, Element, MAX_COLUMNS, MAX_ELEMENTS, MAX_ROWS, Shape};
pub use inputs::{Acks, InputPacket};
pub use opening::{Answer, Card, Opening, OpeningError};
pub use record::{Ending, Record};
pub use snapshot::{Echo, Header, Snapshot};
pub use state::{Detail, Update};
pub(crate) use state::{quantise, quantise_crate, quantise_missile, quantise_prop};
pub use talk::{Chat, MAX_CHAT_CHARS, Poll, Proposal};

/// Changes whenever a server and a client of the two builds could misunderstand each other.
pub const VERSION: u32 = 1;
pub const DEFAULT_PORT: u16 = 27876;
pub const DIRECTORY_PORT: u16 = 27877;
/// What servers are announced as, by mDNS.
pub const SERVICE: &str = "_treadfall._udp.local.";

pub const MAX_PLAYERS: usize = 256;
pub const MAX_SEATS: usize = 4;
/// How many colours players have to choose from.
pub const COLOURS: u8 = 8;
pub const MAX_NAME_CHARS: usize = 20;
pub const MAX_BANNER_CHARS: usize = 300;

/// Ticks from one of a connection's snapshots to the next.
pub const SNAPSHOT_INTERVAL: u32 = 2;
/// Fits any path that QUIC itself can cross.
pub const MAX_SNAPSHOT_BYTES: usize = 1100;
/// How many ticks early an input may be.
pub const INPUT_WINDOW: u32 = 120;

/// Files are downloaded in pieces of this size, with up to this many asked for at once.
pub const CHUNK_BYTES: usize = 16 << 10;
pub const CHUNKS_IN_FLIGHT: usize = 64;

/// The reasons given for a close that is nobody's fault.
pub const SERVER_STOPPED: &str = "the server has stopped";
pub const PLAYER_LEFT: &str = "the player has left";

/// Those that a client answers by asking for a password.
pub const PASSWORD_NEEDED: &str = "the server needs a password";
pub const WRONG_PASSWORD: &str = "the password is wrong";

/// Bytes that are not a message of this protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a message could not be read")]
pub struct Malformed;
