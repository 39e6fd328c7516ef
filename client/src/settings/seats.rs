//! Lists in the settings that have one entry for each seat.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use treadfall_shared::protocol::MAX_SEATS;

/// The seats that a file leaves out have the defaults.
pub(crate) fn for_each_seat<'de, T: Deserialize<'de> + Default, D: Deserializer<'de>>(
    input: D,
) -> Result<[T; MAX_SEATS], D::Error> {
    let mut given = Vec::deserialize(input)?.into_iter();
    if given.len() > MAX_SEATS {
        return Err(D::Error::custom(format!(
            "there are {} of these, and only {MAX_SEATS} seats",
            given.len()
        )));
    }
    Ok(std::array::from_fn(|_| given.next().unwrap_or_default()))
}
