//! Makes a server easy to find: on the LAN, through its router, and through a directory. What comes of
//! that goes into its invite.

mod lan;
mod liaison;
mod upnp;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use treadfall_shared::link::{ConnectionId, Fingerprint, Invite, LinkEvent, Network};
use treadfall_shared::protocol::Card;

use self::lan::Announcement;
use self::liaison::Liaison;
use self::upnp::Mapping;
use super::Config;

/// How it went with the router or the directory: the server's public address if that is known, and a sentence.
type News = (Option<SocketAddr>, String);

/// What the host should know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bulletin {
    pub invite: String,
    /// What to type on the same LAN.
    pub local: Vec<String>,
    pub news: Vec<String>,
}

pub(super) struct Reach {
    key: Fingerprint,
    local: Vec<SocketAddr>,
    config: Config,
    _announcement: Option<Announcement>,
    mapping: Option<Mapping>,
    liaison: Option<Liaison>,
    /// The router's, and the directory's.
    news: [Option<News>; 2],
}

impl Reach {
    /// A server on loopback announces itself nowhere.
    pub(super) fn new(address: SocketAddr, key: Fingerprint, config: &Config) -> Self {
        let is_outward = !address.ip().is_loopback();
        let announce = || {
            Announcement::start(address, key)
                .inspect_err(|error| tracing::warn!("it is not announced on the LAN: {error}"))
                .ok()
        };
        Self {
            key,
            local: local_addresses(address),
            config: config.clone(),
            _announcement: (is_outward && config.lan).then(announce).flatten(),
            mapping: (is_outward && config.online).then(|| Mapping::start(address)),
            liaison: config
                .directory
                .as_ref()
                .map(|name| Liaison::new(name, address.port(), config.listed)),
            news: Default::default(),
        }
    }

    /// Takes the events of its own connection, and hands back all others.
    pub(super) fn filter(&mut self, id: ConnectionId, event: LinkEvent) -> Option<LinkEvent> {
        match &mut self.liaison {
            Some(liaison) if liaison.has(id) => {
                liaison.events.push((id, event));
                None
            }
            _ => Some(event),
        }
    }

    /// Returns whether the bulletin has changed.
    pub(super) fn work(
        &mut self,
        now: Duration,
        network: &mut Network,
        card: impl FnOnce() -> Card,
    ) -> bool {
        let latest = [
            self.mapping.as_ref().and_then(Mapping::poll),
            self.liaison
                .as_mut()
                .and_then(|liaison| liaison.work(now, network, card)),
        ];
        let mut has_changed = false;
        for (known, new) in self.news.iter_mut().zip(latest) {
            if let Some(new) = new.filter(|new| known.as_ref() != Some(new)) {
                tracing::info!("{}", new.1);
                (*known, has_changed) = (Some(new), true);
            }
        }
        has_changed
    }

    pub(super) fn bulletin(&self) -> Bulletin {
        let local: Vec<_> = self.local.iter().copied().map(Invite::shortest).collect();
        let found = self
            .news
            .iter()
            .flatten()
            .find_map(|news| news.0)
            .map(Invite::shortest);
        let with_port = |name: &String| match Invite::shortest(self.local[0]).parse::<SocketAddr>()
        {
            Ok(unusual) if !name.contains(':') => format!("{name}:{}", unusual.port()),
            _ => name.clone(),
        };
        let mut addresses: Vec<_> = self
            .config
            .public_address
            .iter()
            .map(with_port)
            .chain(found)
            .take(1)
            .collect();
        addresses.extend(
            local
                .iter()
                .filter(|&address| !addresses.contains(address))
                .cloned()
                .collect::<Vec<_>>(),
        );
        addresses.truncate(Invite::MAX_ADDRESSES);
        let invite = Invite {
            key: self.key,
            addresses,
            directory: self.config.directory.clone(),
        };
        Bulletin {
            invite: invite.to_string(),
            local,
            news: self
                .news
                .iter()
                .flatten()
                .map(|news| news.1.clone())
                .collect(),
        }
    }
}

/// Two of IPv4 and one of IPv6 at most, so that an invite stays short. There is always one.
fn local_addresses(address: SocketAddr) -> Vec<SocketAddr> {
    if !address.ip().is_unspecified() {
        return vec![address];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ips = interfaces
        .iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(if_addrs::Interface::ip);
    let mut ips: Vec<_> = ips
        .clone()
        .filter(IpAddr::is_ipv4)
        .take(2)
        .chain(ips.filter(|ip| ip.is_ipv6() && address.is_ipv6()).take(1))
        .collect();
    ips.extend(ips.is_empty().then_some(IpAddr::from([127, 0, 0, 1])));
    ips.into_iter()
        .map(|ip| SocketAddr::new(ip, address.port()))
        .collect()
}
