//! The servers that can be joined, kept up to date by a thread of its own.

mod search;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::Serialize;
use treadfall_shared::protocol::Card;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Found {
    #[serde(flatten)]
    pub card: Card,
    /// What to join: an address on the LAN, or else an invite.
    pub address: String,
    /// `None` until it has answered.
    pub ping_ms: Option<u32>,
}

#[derive(Clone, Default)]
struct Findings {
    servers: Vec<Found>,
    trouble: Option<String>,
}

/// It looks for as long as it is kept.
pub struct Browser(Arc<Mutex<Findings>>);

impl Browser {
    pub fn start(searches_lan: bool, directory: Option<String>) -> Self {
        let findings = Arc::<Mutex<Findings>>::default();
        let shared = Arc::downgrade(&findings);
        std::thread::spawn(move || {
            if let Err(error) = search::run(searches_lan, directory, &shared) {
                publish(
                    &shared,
                    Findings {
                        servers: Vec::new(),
                        trouble: Some(format!("{error:#}")),
                    },
                );
            }
        });
        Self(findings)
    }

    /// By name, and with what has gone wrong.
    pub fn findings(&self) -> (Vec<Found>, Option<String>) {
        let findings = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        (findings.servers, findings.trouble)
    }
}

/// Returns whether anybody is still looking.
fn publish(shared: &Weak<Mutex<Findings>>, findings: Findings) -> bool {
    shared
        .upgrade()
        .map(|shared| *shared.lock().unwrap_or_else(PoisonError::into_inner) = findings)
        .is_some()
}
