//! QUIC connections behind a plain blocking interface.
//!
//! All the work happens on the caller's thread, while it waits or pumps, so a server is one
//! thread with no locks to contend for.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use quinn::{ClientConfig, Endpoint, EndpointConfig, ServerConfig, TokioRuntime};
use socket2::{Domain, Socket, Type};
use tokio::runtime::Runtime;
use tokio::sync::{Notify, mpsc};

use super::peer::{self, Peer, Report, Reports};
use super::{ConnectionId, Identity, LinkEvent, Packet, gate, transport};

/// When this many events wait, connections stop reading until there is room.
const MAX_QUEUED_EVENTS: usize = 4096;
/// Holds a second of inputs from a full server. The system may allow less.
const SOCKET_BUFFER_BYTES: usize = 4 << 20;

/// Under a flood the work never runs out, and the caller must still get its turn.
const LONGEST_PUMP: Duration = Duration::from_millis(10);

#[derive(Debug, thiserror::Error)]
#[error(
    "UDP port {} is in use; stop the other server or pass --bind {}",
    .0.port(),
    SocketAddr::new(.0.ip(), .0.port().checked_add(1).unwrap_or(1024))
)]
pub struct PortInUse(pub SocketAddr);

pub struct Network {
    peers: HashMap<ConnectionId, Peer>,
    identity: Identity,
    dialling: ClientConfig,
    /// A second handle on the socket that it listens on.
    socket: Option<UdpSocket>,
    /// A connection that is dialled usually has its own. `None` is the port that the rest share.
    endpoints: HashMap<Option<ConnectionId>, Endpoint>,
    ids: Arc<AtomicU64>,
    reports: Reports,
    inbox: mpsc::Receiver<(ConnectionId, Report)>,
    /// Told whenever the runtime runs out of work.
    idle: Arc<Notify>,
    runtime: Runtime,
}

impl Network {
    /// It shows this key to all that it dials or answers.
    pub fn new(identity: &Identity) -> Result<Self> {
        let idle = Arc::new(Notify::new());
        let on_idle = Arc::clone(&idle);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .on_thread_park(move || on_idle.notify_waiters())
            .build()?;
        let (reports, inbox) = mpsc::channel(MAX_QUEUED_EVENTS);
        Ok(Self {
            identity: identity.clone(),
            dialling: transport::client_config(identity)?,
            socket: None,
            peers: HashMap::new(),
            endpoints: HashMap::new(),
            ids: Arc::default(),
            reports,
            inbox,
            idle,
            runtime,
        })
    }

    /// Accepts connections on `address`, or on `port` of every interface. Returns the address that it got.
    pub fn listen(&mut self, address: Option<SocketAddr>, port: u16) -> Result<SocketAddr> {
        match address {
            Some(address) => self.listen_on(address),
            // An IPv6 socket takes IPv4 as well, on a system that has IPv6 at all.
            None => self
                .listen_on((Ipv6Addr::UNSPECIFIED, port).into())
                .or_else(|_| self.listen_on((Ipv4Addr::UNSPECIFIED, port).into())),
        }
    }

    fn listen_on(&mut self, address: SocketAddr) -> Result<SocketAddr> {
        let socket = bind(address).map_err(|error| explain_bind(address, &error))?;
        self.socket = Some(socket.try_clone()?);
        let endpoint = self.open(socket, Some(transport::server_config(&self.identity)?))?;
        let accepting = gate::accept(
            endpoint.clone(),
            Arc::clone(&self.ids),
            self.reports.clone(),
        );
        self.runtime.spawn(accepting);
        Ok(self
            .endpoints
            .entry(None)
            .insert_entry(endpoint)
            .get()
            .local_addr()?)
    }

    /// Starts to connect to `server`, from a port of its own. The outcome comes as an event.
    pub fn dial(&mut self, server: SocketAddr) -> Result<ConnectionId> {
        let endpoint = self.open_towards(server)?;
        let id = self.connect(&endpoint, server)?;
        self.endpoints.insert(Some(id), endpoint);
        Ok(id)
    }

    /// The same from the port that it listens on, or else from one that all such connections share.
    /// A router that lets the answer to one in can then be brought to let in others.
    pub fn dial_from_own_port(&mut self, server: SocketAddr) -> Result<ConnectionId> {
        let endpoint = match self.endpoints.get(&None) {
            Some(endpoint) => endpoint.clone(),
            None => self.open_towards(server)?,
        };
        let id = self.connect(&endpoint, server);
        self.endpoints.insert(None, endpoint);
        id
    }

    /// Sends one byte from the port that it listens on, so that its router expects `address` to answer.
    pub fn punch(&self, address: SocketAddr) {
        let Some(socket) = &self.socket else { return };
        let ip = match (address.ip(), socket.local_addr()) {
            (IpAddr::V4(ip), Ok(SocketAddr::V6(_))) => ip.to_ipv6_mapped().into(),
            (ip, _) => ip,
        };
        // Like any datagram, it may be lost.
        _ = socket.send_to(&[0], (ip, address.port()));
    }

    /// The port that a connection was dialled from, if it has one of its own.
    pub fn port_of(&self, id: ConnectionId) -> Option<u16> {
        Some(self.endpoints.get(&Some(id))?.local_addr().ok()?.port())
    }

    pub fn round_trip(&self, id: ConnectionId) -> Option<Duration> {
        self.peers.get(&id).map(Peer::round_trip)
    }

    fn open_towards(&self, server: SocketAddr) -> Result<Endpoint> {
        let local: IpAddr = match server {
            _ if server.ip().is_loopback() => server.ip(),
            SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok(self.open(
            bind((local, 0).into()).context("cannot open a UDP socket")?,
            None,
        )?)
    }

    fn connect(&self, endpoint: &Endpoint, server: SocketAddr) -> Result<ConnectionId> {
        let _inside = self.runtime.enter();
        let connecting = endpoint.connect_with(self.dialling.clone(), server, "treadfall")?;
        let id = next_id(&self.ids);
        self.runtime
            .spawn(peer::run(id, connecting, (), self.reports.clone()));
        Ok(id)
    }

    /// Queues a packet. It leaves during the next wait or pump.
    pub fn send(&mut self, id: ConnectionId, packet: Packet) {
        if let Some(peer) = self.peers.get(&id) {
            peer.send(packet);
        }
    }

    /// Sends and receives until `deadline`, passing each event to `handle` as it comes.
    pub fn wait_until(&mut self, deadline: Instant, handle: impl FnMut(ConnectionId, LinkEvent)) {
        self.run_until(
            async { tokio::time::sleep_until(deadline.into()).await },
            handle,
        );
    }

    /// The events that come first, or none if `longest` passes.
    pub fn next_events(&mut self, longest: Duration) -> Vec<(ConnectionId, LinkEvent)> {
        let (news, mut events) = (Notify::new(), Vec::new());
        self.run_until(
            async { _ = tokio::time::timeout(longest, news.notified()).await },
            |id, event| {
                events.push((id, event));
                news.notify_one();
            },
        );
        events
    }

    /// Sends what is queued and takes in what has arrived, without waiting for more.
    pub fn pump(&mut self, handle: impl FnMut(ConnectionId, LinkEvent)) {
        let idle = Arc::clone(&self.idle);
        self.run_until(
            async { _ = tokio::time::timeout(LONGEST_PUMP, idle.notified()).await },
            handle,
        );
    }

    fn run_until(
        &mut self,
        end: impl Future<Output = ()>,
        mut handle: impl FnMut(ConnectionId, LinkEvent),
    ) {
        let Self {
            peers,
            endpoints,
            inbox,
            runtime,
            ..
        } = self;
        let mut take = |id, report| match report {
            Report::Ready(peer) => match peer.party() {
                Some(party) => {
                    handle(id, LinkEvent::Opened(party));
                    peers.insert(id, peer);
                }
                None => peer.send(Packet::Close("no key was shown".into())),
            },
            Report::Event(event) => {
                if matches!(
                    event,
                    LinkEvent::Lost(_) | LinkEvent::Received(Packet::Close(_))
                ) {
                    peers.remove(&id);
                    endpoints.remove(&Some(id));
                }
                handle(id, event);
            }
        };
        runtime.block_on(async {
            let receiving = async {
                while let Some((id, report)) = inbox.recv().await {
                    take(id, report);
                }
            };
            let waiting = async {
                // However soon the end is, the sockets get one turn.
                tokio::task::yield_now().await;
                end.await;
            };
            tokio::select! { () = receiving => {}, () = waiting => {} }
        });
    }

    /// Tells every peer why it ends, and waits a moment for that to arrive.
    pub fn shut_down(self, reason: &str) {
        for endpoint in self.endpoints.values() {
            endpoint.close(0_u8.into(), reason.as_bytes());
        }
        let drained = async {
            for endpoint in self.endpoints.values() {
                endpoint.wait_idle().await;
            }
        };
        let limit = Duration::from_millis(300);
        self.runtime
            .block_on(async { _ = tokio::time::timeout(limit, drained).await });
    }

    fn open(&self, socket: UdpSocket, server: Option<ServerConfig>) -> io::Result<Endpoint> {
        let _inside = self.runtime.enter();
        Endpoint::new(
            EndpointConfig::default(),
            server,
            socket,
            Arc::new(TokioRuntime),
        )
    }
}

pub(super) fn next_id(ids: &AtomicU64) -> ConnectionId {
    ConnectionId(ids.fetch_add(1, Ordering::Relaxed))
}

fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // A system that allows less still gives a working socket.
    _ = socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES);
    socket.bind(&address.into())?;
    Ok(socket.into())
}

fn explain_bind(address: SocketAddr, error: &io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::AddrInUse => PortInUse(address).into(),
        ErrorKind::AddrNotAvailable => {
            anyhow!("{} is not an address of this machine", address.ip())
        }
        _ => anyhow!("cannot listen on {address}: {error}"),
    }
}
