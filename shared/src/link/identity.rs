//! The key that a server is known by, and the secret that a client is.

use std::fmt;

use anyhow::{Context, Result};
use rcgen::{CertificateParams, KeyPair};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::ParsedCertificate;
use serde::{Deserialize, Serialize};

use crate::home::Home;

const FILE: &str = "server-key.toml";

#[derive(Serialize, Deserialize)]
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

    /// The key kept in `home`, made and saved on first use.
    pub fn lasting(home: &Home) -> Result<Self> {
        if let Some(identity) = home.load::<Self>(FILE)? {
            let label = home.path(FILE);
            identity
                .certify()
                .with_context(|| format!("{} holds no key", label.display()))?;
            return Ok(identity);
        }
        let identity = Self::generate()?;
        if let Err(error) = home.save(FILE, &identity) {
            tracing::warn!("{error:#}; players will not recognise this server after a restart");
        }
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

/// The BLAKE3 hash of a public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] pub [u8; 32]);

impl Fingerprint {
    pub(super) fn of(certificate: &CertificateDer) -> Option<Self> {
        let key = ParsedCertificate::try_from(certificate)
            .ok()?
            .subject_public_key_info();
        Some(Self(blake3::hash(&key).into()))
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
        let start = || print(Identity::lasting(&Home::at(folder.path())).unwrap());
        assert_eq!(start(), start());
        assert_ne!(start(), print(Identity::generate().unwrap()));
    }
}
