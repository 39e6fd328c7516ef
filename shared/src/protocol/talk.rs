//! Chat and votes.

use serde::{Deserialize, Serialize};

use crate::link::Fingerprint;
use crate::sim::PlayerId;

pub const MAX_CHAT_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chat {
    /// Their key, which outlasts a change of name, and their name. `None` is the server itself.
    pub speaker: Option<(Fingerprint, String)>,
    pub text: String,
    pub is_for_team: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Proposal {
    Map(String),
    Kick(PlayerId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poll {
    pub question: String,
    pub ayes: u16,
    pub needed: u16,
}
