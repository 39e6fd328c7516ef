//! Decides which handshakes a server takes on.

use std::net::IpAddr;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Weak};
use std::time::Instant;

use quinn::Endpoint;

use super::network::next_id;
use super::peer::{self, Reports};
use crate::allowance::{Allowances, Rate, household};

/// Twice the largest match, so that a full server can still tell a newcomer why it refuses.
const MAX_CONNECTIONS: usize = 512;
const MAX_HANDSHAKES: usize = 128;
/// A school or a LAN party may be behind one address.
const MAX_FOR_ONE_ADDRESS: usize = 48;
const ARRIVALS: Rate = Rate::new(64, 100);

pub(super) async fn accept(endpoint: Endpoint, ids: Arc<AtomicU64>, reports: Reports) {
    let started = Instant::now();
    let mut arrivals = Allowances::default();
    // Each connection holds a ticket with its address, and while it shakes hands a share of this.
    let mut tickets = Vec::<Weak<Option<IpAddr>>>::new();
    let handshakes = Arc::new(());
    while let Some(incoming) = endpoint.accept().await {
        let ip = incoming.remote_address().ip();
        let home = household(ip);
        // Only a neighbour can send from a link-local address, and quinn's tokens lose its scope.
        let is_neighbour = matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
        if home.is_some() && !is_neighbour && !incoming.remote_address_validated() {
            // A forged address gets back less than it sent, and uses up nobody's allowance.
            _ = incoming.retry();
            continue;
        }
        tickets.retain(|ticket| ticket.strong_count() > 0);
        let neighbours = tickets
            .iter()
            .filter_map(Weak::upgrade)
            .filter(|other| home.is_some() && **other == home);
        let has_room = tickets.len() < MAX_CONNECTIONS
            && Arc::strong_count(&handshakes) <= MAX_HANDSHAKES
            && neighbours.count() < MAX_FOR_ONE_ADDRESS;
        if !has_room || !arrivals.take(ip, ARRIVALS, started.elapsed()) {
            incoming.refuse();
        } else if let Ok(connecting) = incoming.accept() {
            let ticket = Arc::new(home);
            let run = peer::run(
                next_id(&ids),
                connecting,
                Arc::clone(&handshakes),
                reports.clone(),
            );
            tickets.push(Arc::downgrade(&ticket));
            tokio::spawn(async move {
                run.await;
                drop(ticket);
            });
        }
    }
}
