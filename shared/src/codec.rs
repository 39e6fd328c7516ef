//! Values as compact bytes. This is the only module that uses bincode.

use bincode::config::standard;
use serde::{Serialize, de::DeserializeOwned};

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, standard()).expect("every value can be serialised")
}

/// `None` unless `bytes` are exactly one value, which takes at most `LIMIT` bytes of memory. Without
/// a limit, a few bytes that claim to be a huge string abort the process.
pub fn decode<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Option<T> {
    let (value, length) =
        bincode::serde::decode_from_slice(bytes, standard().with_limit::<LIMIT>()).ok()?;
    (length == bytes.len()).then_some(value)
}
