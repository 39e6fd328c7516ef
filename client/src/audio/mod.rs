//! Sound for up to four listeners who share one pair of speakers.
//!
//! The [`Conductor`] decides each frame what is heard and how. It tells the [`Mixer`], which runs in the
//! sound card's callback, through a queue that neither side ever waits on.

mod bank;
mod conductor;
mod hearing;
mod mixer;
mod speakers;

pub use conductor::Conductor;
pub use hearing::Listener;
pub use mixer::{Line, Mixer};
pub use speakers::Speakers;

/// The most sounds at once. Past it, the faintest are left out.
pub const VOICES: usize = 64;
