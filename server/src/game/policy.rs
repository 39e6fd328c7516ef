//! Who may come in, and what they may do there.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use treadfall_shared::allowance::{Allowances, Rate};
use treadfall_shared::link::{Fingerprint, Party};
use treadfall_shared::protocol::{PASSWORD_NEEDED, WRONG_PASSWORD};

const GUESSES: Rate = Rate::new(10, 10_000);
/// Somebody who is kicked cannot come back for this long.
const EXILE: Duration = Duration::from_secs(120);

/// The host's part of it.
#[derive(Clone, Default)]
pub struct Policy {
    pub name: String,
    pub password: Option<String>,
    pub admins: BTreeSet<Fingerprint>,
    /// With the names that they had.
    pub bans: BTreeMap<Fingerprint, String>,
    pub has_votes: bool,
    /// Those that can be voted for.
    pub maps: Vec<String>,
    /// While anybody plays, bots bring the number of tanks up to this.
    pub fill: usize,
}

#[derive(Default)]
pub(super) struct Bouncer {
    guesses: Allowances,
    /// Until when.
    exiles: BTreeMap<Fingerprint, Duration>,
}

impl Bouncer {
    pub(super) fn check(
        &mut self,
        policy: &Policy,
        party: Party,
        guess: Option<&str>,
        now: Duration,
    ) -> Result<()> {
        ensure!(
            !policy.bans.contains_key(&party.key),
            "you are banned from this server"
        );
        self.exiles.retain(|_, until| *until > now);
        if let Some(until) = self.exiles.get(&party.key) {
            bail!(
                "you were kicked, and can come back in {} s",
                (*until - now).as_secs() + 1
            );
        }
        let Some(password) = &policy.password else {
            return Ok(());
        };
        let Some(guess) = guess else {
            bail!(PASSWORD_NEEDED)
        };
        let ip = party.address.ip();
        ensure!(
            self.guesses.has_some(ip, GUESSES, now),
            "too many wrong passwords have come from your address; wait a minute"
        );
        // Hashes are compared in constant time.
        if blake3::hash(guess.as_bytes()) != blake3::hash(password.as_bytes()) {
            self.guesses.take(ip, GUESSES, now);
            bail!(WRONG_PASSWORD);
        }
        Ok(())
    }

    pub(super) fn exile(&mut self, key: Fingerprint, now: Duration) {
        self.exiles.insert(key, now + EXILE);
    }

    pub(super) fn pardon(&mut self, key: Fingerprint) {
        self.exiles.remove(&key);
    }
}
