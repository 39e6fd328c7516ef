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

impl KnownServers {
    /// Accepts `key` for `address` if it is the one seen before, or the first.
    pub fn vet(home: &Home, address: &str, key: Fingerprint) -> Result<()> {
        let mut known: Self = home.load(FILE)?.unwrap_or_default();
        let address = address.to_lowercase();
        if let Some(&pinned) = known.servers.get(&address) {
            ensure!(
                pinned == key,
                "the server at {address} has a different key from last time, so it may be an \
                 impostor; if its host says that the key changed, delete its line from {}",
                home.path(FILE).display()
            );
            return Ok(());
        }
        known.servers.insert(address, key);
        if let Err(error) = home.save(FILE, &known) {
            tracing::warn!("{error:#}; this server's key will not be remembered");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_whose_key_has_changed_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let vet = |address, byte| KnownServers::vet(&home, address, Fingerprint([byte; 32]));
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
