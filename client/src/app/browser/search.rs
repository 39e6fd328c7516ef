//! Finds servers, on the LAN by mDNS and in a directory, and asks each for its card and its ping.

use std::collections::BTreeMap;
use std::net::{SocketAddr, SocketAddrV6};
use std::sync::{Mutex, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;
use mdns_sd::{ScopedIp, ServiceDaemon, ServiceEvent};
use treadfall_shared::link::{
    ConnectionId, Fingerprint, Identity, Invite, LinkEvent, Network, Packet, Party, resolve,
};
use treadfall_shared::protocol::{Answer, Card, DIRECTORY_PORT, Opening, PLAYER_LEFT, SERVICE};

use super::{Findings, Found, publish};

/// From one question to the next, for a server on the LAN and for a directory.
const LAN_INTERVAL: Duration = Duration::from_secs(2);
const DIRECTORY_INTERVAL: Duration = Duration::from_secs(10);
/// Of addresses on the LAN, and again of servers in a directory.
const MOST: usize = 256;
#[derive(Clone, Copy, PartialEq)]
enum Call {
    Lan(SocketAddr),
    Directory,
    Listed(Fingerprint, SocketAddr),
}

struct Search {
    network: Network,
    directory: Option<String>,
    /// With who has answered.
    calls: BTreeMap<ConnectionId, (Call, Option<Party>)>,
    /// Each address that has been announced: when to ask it next, and what it last said.
    lan: BTreeMap<SocketAddr, (Instant, Option<(Fingerprint, Found)>)>,
    listed: BTreeMap<(Fingerprint, SocketAddr), Found>,
    trouble: Option<String>,
}

pub(super) fn run(
    searches_lan: bool,
    directory: Option<String>,
    shared: &Weak<Mutex<Findings>>,
) -> Result<()> {
    // Looking around shows nobody the player's own key.
    let network = Network::new(&Identity::generate()?)?;
    let mut search = Search {
        network,
        directory,
        calls: BTreeMap::new(),
        lan: BTreeMap::new(),
        listed: BTreeMap::new(),
        trouble: None,
    };
    let daemon = searches_lan.then(ServiceDaemon::new).transpose()?;
    let announcements = daemon
        .as_ref()
        .map(|daemon| {
            daemon
                .set_ip_check_interval(1)
                .and_then(|()| daemon.browse(SERVICE))
        })
        .transpose()?;
    let mut directory_due = Instant::now();
    while publish(shared, search.findings()) {
        announcements
            .iter()
            .flat_map(|events| events.try_iter())
            .for_each(|event| search.note(event));
        search.call_the_due();
        if Instant::now() >= directory_due {
            directory_due += DIRECTORY_INTERVAL;
            search.call_directory();
        }
        for (id, event) in search.network.next_events(Duration::from_millis(50)) {
            search.hear(id, event);
        }
    }
    _ = daemon.map(|daemon| daemon.shutdown());
    search.network.shut_down(PLAYER_LEFT);
    Ok(())
}

impl Search {
    /// A server is there once, however many ways there are to it. IPv4 on the LAN comes first.
    fn findings(&self) -> Findings {
        let mut once = BTreeMap::new();
        let lan = self.lan.iter().filter_map(|(address, (_, answer))| {
            answer.as_ref().map(|(key, found)| (*key, address, found))
        });
        for (key, address, found) in lan.chain(
            self.listed
                .iter()
                .map(|((key, address), found)| (*key, address, found)),
        ) {
            once.entry((key, address.port()))
                .or_insert_with(|| found.clone());
        }
        let mut servers: Vec<_> = once.into_values().collect();
        servers.sort_by_key(|found| found.card.name.to_lowercase());
        Findings {
            servers,
            trouble: self.trouble.clone(),
        }
    }

    fn note(&mut self, event: ServiceEvent) {
        let ServiceEvent::ServiceResolved(service) = event else {
            return;
        };
        for ip in service
            .addresses
            .iter()
            .filter(|ip| !ip.to_ip_addr().is_loopback() || service.addresses.len() == 1)
        {
            let address = match ip {
                ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
                    SocketAddrV6::new(*ip.addr(), service.port, 0, ip.scope_id().index).into()
                }
                _ => SocketAddr::new(ip.to_ip_addr(), service.port),
            };
            if self.lan.len() < MOST {
                self.lan.entry(address).or_insert((Instant::now(), None)).0 = Instant::now();
            }
        }
    }

    fn call_the_due(&mut self) {
        for (&address, (due, _)) in self
            .lan
            .iter_mut()
            .filter(|(_, (due, _))| Instant::now() >= *due)
        {
            *due = Instant::now() + LAN_INTERVAL;
            if !self.calls.values().any(|call| call.0 == Call::Lan(address)) {
                self.calls.extend(
                    self.network
                        .dial(address)
                        .map(|id| (id, (Call::Lan(address), None))),
                );
            }
        }
    }

    fn call_directory(&mut self) {
        match self
            .directory
            .as_ref()
            .map_or(Ok(Vec::new()), |name| resolve(name, DIRECTORY_PORT))
        {
            Ok(addresses) => {
                let dialled = addresses
                    .into_iter()
                    .min()
                    .map(|address| self.network.dial_from_own_port(address));
                self.calls.extend(
                    dialled
                        .and_then(Result::ok)
                        .map(|id| (id, (Call::Directory, None))),
                );
            }
            Err(error) => self.trouble = Some(format!("{error:#}")),
        }
    }

    fn hear(&mut self, id: ConnectionId, event: LinkEvent) {
        let Some((call, party)) = self.calls.get_mut(&id) else {
            return;
        };
        match (event, *call, *party) {
            (LinkEvent::Opened(opened), call, _) => {
                *party = Some(opened);
                self.ask(
                    id,
                    &if call == Call::Directory {
                        Opening::List
                    } else {
                        Opening::Ask
                    },
                );
            }
            (LinkEvent::Received(Packet::Control(bytes)), call, Some(party)) => {
                self.take_answer(id, call, party, Answer::decode(&bytes).ok())
            }
            (LinkEvent::Received(Packet::Close(reason)) | LinkEvent::Lost(reason), call, party) => {
                self.calls.remove(&id);
                match call {
                    Call::Lan(address) => {
                        _ = self
                            .lan
                            .entry(address)
                            .and_modify(|(_, answer)| *answer = None)
                    }
                    Call::Directory if party.is_none() || self.listed.is_empty() => {
                        self.trouble = Some(format!("the directory cannot be used: {reason}"))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn take_answer(&mut self, id: ConnectionId, call: Call, party: Party, answer: Option<Answer>) {
        let ping_ms = self
            .network
            .round_trip(id)
            .map(|time| time.as_millis() as u32);
        match (call, answer) {
            (Call::Lan(address), Some(Answer::Card(card))) => {
                let found = Found {
                    card: card.tidied(),
                    address: address.to_string(),
                    ping_ms,
                };
                self.lan
                    .entry(address)
                    .and_modify(|(_, answer)| *answer = Some((party.key, found)));
            }
            (Call::Listed(key, address), Some(Answer::Card(_))) => {
                _ = self
                    .listed
                    .entry((key, address))
                    .and_modify(|found| found.ping_ms = ping_ms)
            }
            (Call::Directory, Some(Answer::Servers(servers))) => {
                self.take_list(id, servers);
                if !self.listed.is_empty() {
                    return;
                }
            }
            // It hangs up by itself, once the introductions are made.
            (Call::Directory, Some(Answer::FoundAt(_))) => return,
            _ => {}
        }
        self.calls.remove(&id);
        self.network.send(id, Packet::Close(PLAYER_LEFT.into()));
    }

    fn take_list(&mut self, id: ConnectionId, servers: Vec<(Fingerprint, SocketAddr, Card)>) {
        let old = std::mem::take(&mut self.listed);
        for (key, address, card) in servers.into_iter().take(MOST) {
            let invite = Invite {
                key,
                addresses: vec![address.to_string()],
                directory: self.directory.clone(),
            };
            let ping_ms = old.get(&(key, address)).and_then(|found| found.ping_ms);
            self.listed.insert(
                (key, address),
                Found {
                    card: card.tidied(),
                    address: invite.to_string(),
                    ping_ms,
                },
            );
            if ping_ms.is_none() {
                self.ask(id, &Opening::Meet(key, address.port()));
                self.calls.extend(
                    self.network
                        .dial_from_own_port(address)
                        .map(|id| (id, (Call::Listed(key, address), None))),
                );
            }
        }
        self.trouble = None;
    }

    fn ask(&mut self, id: ConnectionId, question: &Opening) {
        self.network.send(id, Packet::Control(question.encode()));
    }
}
