//! The keys that servers and players are known by.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};
use rcgen::{CertificateParams, KeyPair};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::ParsedCertificate;
use serde::{Deserialize, Serialize};

use crate::home::Home;
use crate::text::plain;

#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    /// In PKCS #8.
    #[serde(with = "hex")]
    private_key: Vec<u8>,
}

impl Identity {
    pub fn generate() -> Result<Self> {
        Ok(Self {
            private_key: KeyPair::generate_for(&rcgen::PKCS_ED25519)?.serialize_der(),
        })
    }

    pub fn of_server(home: &Home) -> Result<Self> {
        Self::lasting(home, "server-key.toml")
    }

    pub fn of_player(home: &Home) -> Result<Self> {
        Self::lasting(home, "player-key.toml")
    }

    pub fn fingerprint(&self) -> Result<Fingerprint> {
        Fingerprint::of(&self.certify()?.0).context("the key cannot be read")
    }

    /// It is made and saved on first use. Of two programs that do so at once, both get the first's.
    fn lasting(home: &Home, file: &str) -> Result<Self> {
        let fresh = Self::generate()?;
        if !home.path(file).exists()
            && let Err(error) = home.update(file, |first| Ok(first.unwrap_or(fresh.clone())))
        {
            tracing::warn!("{error:#}; this key will not outlast the program");
            return Ok(fresh);
        }
        let identity = home.load(file)?.unwrap_or(fresh);
        identity
            .certify()
            .with_context(|| format!("{} holds no key", home.path(file).display()))?;
        Ok(identity)
    }

    pub(super) fn certify(&self) -> Result<(CertificateDer<'static>, PrivateKeyDer<'static>)> {
        let key = KeyPair::try_from(self.private_key.as_slice())?;
        let certificate = CertificateParams::default().self_signed(&key)?;
        Ok((
            certificate.into(),
            PrivateKeyDer::Pkcs8(self.private_key.clone().into()),
        ))
    }
}

/// A number that nobody can guess, by which a server knows a client that comes back.
pub fn new_secret() -> Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).context("the system gives no random numbers")?;
    Ok(u128::from_le_bytes(bytes))
}

/// The first half of the BLAKE3 hash of a public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fingerprint(pub [u8; 16]);

impl FromStr for Fingerprint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bytes = hex::FromHex::from_hex(text.trim());
        bytes.map(Self).map_err(|_| {
            format!(
                "`{}` is not a key, which is 32 of the digits 0-9 and a-f",
                plain(text, 60)
            )
        })
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Fingerprint> for String {
    fn from(key: Fingerprint) -> Self {
        key.to_string()
    }
}

impl Fingerprint {
    pub(super) fn of(certificate: &CertificateDer) -> Option<Self> {
        let key = ParsedCertificate::try_from(certificate)
            .ok()?
            .subject_public_key_info();
        blake3::hash(&key)
            .as_bytes()
            .first_chunk()
            .copied()
            .map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_has_the_same_fingerprint_after_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let print = |identity: Identity| Fingerprint::of(&identity.certify().unwrap().0).unwrap();
        let start = || print(Identity::of_server(&Home::at(folder.path())).unwrap());
        assert_eq!(start(), start());
        assert_ne!(start(), print(Identity::generate().unwrap()));
    }
}
