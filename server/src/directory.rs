//! A directory: it lists the servers that ask for that and can be reached, and introduces players to servers.
//!
//! A server stays connected from its game's own port. That keeps a way through its router open, shows
//! where it is, and ends when it dies. A player asks from the port that they will play from.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use treadfall_shared::allowance::{Allowance, Rate, household};
use treadfall_shared::link::{
    ConnectionId, Fingerprint, Identity, LinkEvent, Network, Packet, Party,
};
use treadfall_shared::protocol::{Answer, Card, DIRECTORY_PORT, Opening};

const MAX_SERVERS: usize = 256;
const MAX_FOR_ONE_ADDRESS: usize = 16;
/// A browser may ask to meet every server.
const MESSAGES: Rate = Rate::new(2 * MAX_SERVERS as u32, 200);
/// Only a server stays connected for longer than this.
const LONGEST_VISIT: Duration = Duration::from_secs(15);
const PROBE_INTERVAL: Duration = Duration::from_secs(60);

struct Caller {
    party: Party,
    since: Duration,
    messages: Allowance,
    server: Option<Server>,
}

#[derive(Default)]
struct Server {
    port: u16,
    card: Option<Card>,
    is_reachable: bool,
    next_probe: Duration,
}

struct Directory {
    network: Network,
    callers: BTreeMap<ConnectionId, Caller>,
    /// Its own attempts to get through to servers, from other ports, and whose each is.
    probes: BTreeMap<ConnectionId, ConnectionId>,
}

/// Serves until `stop` is set.
pub fn run(address: Option<SocketAddr>, stop: &AtomicBool) -> Result<()> {
    let mut network = Network::new(&Identity::generate()?)?;
    tracing::info!("listening on {}", network.listen(address, DIRECTORY_PORT)?);
    let mut directory = Directory {
        network,
        callers: BTreeMap::new(),
        probes: BTreeMap::new(),
    };
    let started = Instant::now();
    while !stop.load(Ordering::Relaxed) {
        for (id, event) in directory.network.next_events(Duration::from_millis(250)) {
            if let Err(error) = directory.handle(started.elapsed(), id, event) {
                directory.hang_up(id, &error.to_string());
            }
        }
        directory.make_rounds(started.elapsed());
    }
    directory.network.shut_down("the directory has stopped");
    Ok(())
}

impl Directory {
    fn handle(&mut self, now: Duration, id: ConnectionId, event: LinkEvent) -> Result<()> {
        if let Some(server) = self.probes.remove(&id) {
            self.judge(
                server,
                if let LinkEvent::Opened(party) = event {
                    Some(party.key)
                } else {
                    None
                },
            );
            bail!("that was only a probe");
        }
        match event {
            LinkEvent::Opened(party) => {
                _ = self.callers.insert(
                    id,
                    Caller {
                        party,
                        since: now,
                        messages: Allowance::default(),
                        server: None,
                    },
                )
            }
            LinkEvent::Received(Packet::Control(bytes)) => {
                let Some(caller) = self.callers.get_mut(&id) else {
                    return Ok(());
                };
                ensure!(
                    caller.messages.take(MESSAGES, now),
                    "too many messages were sent"
                );
                let party = caller.party;
                match Opening::decode(&bytes)? {
                    Opening::Register(port, card) => self.register(id, party, port, card)?,
                    Opening::List => {
                        let listed = self.servers().filter(|(.., server)| server.is_reachable);
                        let list = listed.filter_map(|(_, party, server)| {
                            Some((party.key, party.address, server.card.clone()?))
                        });
                        self.send(id, &Answer::Servers(list.collect()));
                    }
                    Opening::Meet(key, port) => self.introduce(id, party, key, port)?,
                    Opening::Join(_) | Opening::Ask | Opening::Admin(_) => {
                        bail!("this is a directory, and not a game server")
                    }
                }
            }
            LinkEvent::Received(Packet::Datagram(_)) => {
                bail!("this is a directory, and not a game server")
            }
            LinkEvent::Received(Packet::Close(_)) | LinkEvent::Lost(_) => self.hang_up(id, ""),
        }
        Ok(())
    }

    fn servers(&self) -> impl Iterator<Item = (ConnectionId, Party, &Server)> {
        self.callers
            .iter()
            .filter_map(|(&id, caller)| Some((id, caller.party, caller.server.as_ref()?)))
    }

    fn register(
        &mut self,
        id: ConnectionId,
        party: Party,
        port: u16,
        card: Option<Card>,
    ) -> Result<()> {
        // A server that has restarted takes the place of its old self.
        let stale: Vec<_> = self
            .servers()
            .filter(|&(other, known, _)| other != id && known == party)
            .map(|(other, ..)| other)
            .collect();
        for other in stale {
            self.hang_up(other, "it has registered again");
        }
        let home = household(party.address.ip());
        let others = || self.servers().filter(|&(other, ..)| other != id);
        ensure!(
            others().count() < MAX_SERVERS,
            "it has its {MAX_SERVERS} servers already"
        );
        let neighbours = others()
            .filter(|(_, other, _)| home.is_some() && household(other.address.ip()) == home);
        ensure!(
            neighbours.count() < MAX_FOR_ONE_ADDRESS,
            "it has {MAX_FOR_ONE_ADDRESS} servers at this address already"
        );
        self.callers.entry(id).and_modify(|caller| {
            let server = caller.server.get_or_insert_default();
            server.port = port;
            server.card = card.map(Card::tidied);
        });
        Ok(())
    }

    fn introduce(
        &mut self,
        id: ConnectionId,
        player: Party,
        key: Fingerprint,
        port: u16,
    ) -> Result<()> {
        let keyed = self.servers().filter(|(_, party, _)| party.key == key);
        let found = keyed
            .max_by_key(|(_, party, server)| party.address.port() == port || server.port == port);
        let (server, party, _) = found
            .context("the invite's directory does not know the server, which may have stopped")?;
        self.send(server, &Answer::Expect(player.address));
        self.send(id, &Answer::FoundAt(party.address));
        Ok(())
    }

    /// Each probe is made as a player's call would be, from a port that the server has not spoken to.
    fn make_rounds(&mut self, now: Duration) {
        for (&id, caller) in &mut self.callers {
            match &mut caller.server {
                None if now > caller.since + LONGEST_VISIT => self
                    .network
                    .send(id, Packet::Close("the visit is over".into())),
                Some(server) if now >= server.next_probe => {
                    server.next_probe = now + PROBE_INTERVAL;
                    if let Ok(probe) = self.network.dial(caller.party.address) {
                        self.probes.insert(probe, id);
                        let port = self.network.port_of(probe).unwrap_or_default();
                        self.network
                            .send(id, Packet::Control(Answer::ExpectProbe(port).encode()));
                    }
                }
                _ => {}
            }
        }
    }

    /// `key` is that of whoever answered the probe.
    fn judge(&mut self, id: ConnectionId, key: Option<Fingerprint>) {
        let Some(Caller {
            party,
            server: Some(server),
            ..
        }) = self.callers.get_mut(&id)
        else {
            return;
        };
        let address = party.address;
        let is_reachable = key == Some(party.key);
        if std::mem::replace(&mut server.is_reachable, is_reachable) != is_reachable {
            tracing::info!(%address, is_reachable, "a server has been probed");
        }
        self.send(id, &Answer::Verdict(address, is_reachable));
    }

    fn send(&mut self, id: ConnectionId, answer: &Answer) {
        self.network.send(id, Packet::Control(answer.encode()));
    }

    fn hang_up(&mut self, id: ConnectionId, reason: &str) {
        if let Some(caller) = self
            .callers
            .remove(&id)
            .filter(|caller| caller.server.is_some())
        {
            tracing::info!(address = %caller.party.address, "a server has gone");
        }
        self.network.send(id, Packet::Close(reason.into()));
    }
}
