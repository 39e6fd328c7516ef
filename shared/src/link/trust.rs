//! Remembers each server's key from the first visit, and refuses a different one later.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Fingerprint;
use crate::home::Home;

const FILE: &str = "known-servers.toml";

#[derive(Default, Serialize, Deserialize)]
pub struct KnownServers {
    servers: BTreeMap<String, Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "the server at {address} has a different key from last time, so it may be an impostor; if its host \
     says that its key is now {key}, join by their invite or delete its line from {file}"
)]
pub struct KeyChanged {
    pub address: String,
    pub key: Fingerprint,
    file: String,
}

impl KnownServers {
    /// Accepts `key` for `address` if it is the one seen before, or the first.
    pub fn vet(home: &Home, address: &str, key: Fingerprint) -> Result<()> {
        let known: Self = home.load(FILE)?.unwrap_or_default();
        match known.servers.get(&address.to_lowercase()) {
            Some(&pinned) => ensure!(
                pinned == key,
                KeyChanged {
                    address: address.into(),
                    key,
                    file: home.path(FILE).display().to_string()
                }
            ),
            None => {
                if let Err(error) = Self::trust(home, address, key) {
                    tracing::warn!("{error:#}; this server's key will not be remembered");
                }
            }
        }
        Ok(())
    }

    pub fn trust(home: &Home, address: &str, key: Fingerprint) -> Result<()> {
        let pin = |known: Option<Self>| {
            let mut known = known.unwrap_or_default();
            known.servers.insert(address.to_lowercase(), key);
            Ok(known)
        };
        home.update(FILE, pin).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_whose_key_has_changed_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let vet = |address, byte| KnownServers::vet(&home, address, Fingerprint([byte; 16]));
        vet("tanks.example:27876", 1).unwrap();
        vet("other.example:27876", 2).unwrap();
        vet("tanks.example:27876", 1).unwrap();
        let error = vet("Tanks.example:27876", 2).unwrap_err().to_string();
        assert!(
            error.contains("different key") && error.contains(FILE),
            "{error}"
        );
    }
}
