//! What the server and the client agree on: content, the arena, the simulation and the protocol.

pub mod allowance;
pub mod arena;
pub mod codec;
pub mod content;
pub mod disk;
pub mod home;
pub mod link;
pub mod protocol;
pub mod signal;
pub mod sim;
pub mod stats;
pub mod text;
