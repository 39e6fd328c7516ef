//! The line that a host gives to friends: `KEY@ADDRESS,ADDRESS/DIRECTORY`.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::Fingerprint;
use crate::protocol::DEFAULT_PORT;
use crate::text::plain;

#[derive(Clone, Debug, PartialEq)]
pub struct Invite {
    pub key: Fingerprint,
    /// As they would be typed. There is at least one.
    pub addresses: Vec<String>,
    /// One that can introduce a player to the server, through their routers.
    pub directory: Option<String>,
}

impl Invite {
    pub const MAX_ADDRESSES: usize = 4;

    /// Without its port, if that is the usual one.
    pub fn shortest(address: SocketAddr) -> String {
        match address {
            SocketAddr::V6(address) if address.scope_id() != 0 => address.to_string(),
            _ if address.port() == DEFAULT_PORT => address.ip().to_string(),
            _ => address.to_string(),
        }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}@{}", self.key, self.addresses.join(","))?;
        self.directory
            .iter()
            .try_for_each(|directory| write!(out, "/{directory}"))
    }
}

impl FromStr for Invite {
    type Err = Error;

    /// Mail and chat programs break long lines, and people quote them.
    fn from_str(pasted: &str) -> Result<Self> {
        let line = plain(pasted, 2000).replace(char::is_whitespace, "");
        let (key, rest) = line
            .trim_matches(['"', '\'', '`', '<', '>', '.'])
            .split_once('@')
            .context("an invite has an @ in it")?;
        let key = key
            .parse()
            .map_err(Error::msg)
            .context("the invite is cut short or mistyped")?;
        let (addresses, directory) = rest.split_once('/').unwrap_or((rest, ""));
        let addresses: Vec<_> = addresses
            .split(',')
            .filter(|address| !address.is_empty())
            .map(String::from)
            .collect();
        ensure!(
            (1..=Self::MAX_ADDRESSES).contains(&addresses.len()),
            "an invite has 1 to {} addresses after its @",
            Self::MAX_ADDRESSES
        );
        Ok(Self {
            key,
            addresses,
            directory: Some(directory.to_owned()).filter(|name| !name.is_empty()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_survives_being_pasted_and_a_damaged_one_never_panics() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let ip = |rng: &mut fastrand::Rng| {
                if rng.bool() {
                    rng.u32(..).to_be_bytes().into()
                } else {
                    std::net::IpAddr::from(rng.u128(..).to_be_bytes())
                }
            };
            let invite = Invite {
                key: Fingerprint(rng.u128(..).to_le_bytes()),
                addresses: (0..rng.usize(1..=4))
                    .map(|_| Invite::shortest((ip(&mut rng), DEFAULT_PORT + rng.u16(..2)).into()))
                    .collect(),
                directory: rng.bool().then(|| "example.org:9".into()),
            };
            let mut line = invite.to_string();
            line.insert_str(rng.usize(..line.len()), "\r\n ");
            assert_eq!(format!(" `{line}`.\n").parse::<Invite>().unwrap(), invite);
            line.insert(rng.usize(..line.len()), rng.char(..'\u{300}'));
            assert!(
                line.parse::<Invite>()
                    .map_or(true, |read| !read.addresses.is_empty())
            );
        }
    }
}
