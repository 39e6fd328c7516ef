//! Asks the router to pass the server's port on, and to stop when the server does.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, Result};
use igd_next::{AddPortError, Gateway, PortMappingProtocol, SearchOptions};
use treadfall_shared::text::plain;

use super::News;

const UDP: PortMappingProtocol = PortMappingProtocol::UDP;
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// A server that crashes leaves the port open for no more than this many seconds.
const LEASE: u32 = 1800;
const RENEWAL: Duration = Duration::from_secs(600);

pub(super) struct Mapping {
    news: Receiver<News>,
    /// Dropping this has the thread close the port, and end.
    running: Option<Sender<()>>,
}

impl Mapping {
    pub(super) fn start(address: SocketAddr) -> Self {
        let (send, news) = mpsc::channel();
        let (running, ended) = mpsc::channel::<()>();
        std::thread::spawn(move || {
            let (port, mut opened) = (address.port(), None);
            loop {
                _ = send.send(match open(address) {
                    Ok((gateway, ip)) => {
                        opened = Some(gateway);
                        describe((ip, port).into())
                    }
                    Err(error) => {
                        let error = plain(&error.to_string(), 200);
                        (None, format!("UPnP did not work: {error}. Forward UDP port {port} to this computer in the router's settings, or use a directory."))
                    }
                });
                if ended.recv_timeout(RENEWAL) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
            _ = opened.map(|gateway| gateway.remove_port(UDP, port));
        });
        Self {
            news,
            running: Some(running),
        }
    }

    pub(super) fn poll(&self) -> Option<News> {
        self.news.try_iter().last()
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        self.running = None;
        // It is given a moment, and then the lease has to do.
        while self.news.recv_timeout(Duration::from_millis(700)).is_ok() {}
    }
}

fn open(address: SocketAddr) -> Result<(Gateway, IpAddr)> {
    let mut options = SearchOptions::default();
    options.timeout = Some(SEARCH_TIME);
    options.single_search_timeout = Some(SEARCH_TIME);
    let gateway = igd_next::search_gateway(options)
        .ok()
        .context("no router answered")?;
    let mut own = address;
    if own.ip().is_unspecified() {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.connect(gateway.addr)?;
        own.set_ip(socket.local_addr()?.ip());
    }
    let ip = gateway.get_external_ip()?;
    let add = |lease| gateway.add_port(UDP, own.port(), own, lease, "Treadfall");
    match add(LEASE) {
        Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
        outcome => outcome,
    }?;
    Ok((gateway, ip))
}

fn describe(outside: SocketAddr) -> News {
    match outside.ip() {
        // 100.64.0.0/10 is what providers use behind routers of their own.
        IpAddr::V4(ip) if ip.is_private() || ip.to_bits() >> 22 == 0x191 => (
            None,
            format!(
                "UPnP worked, but the router's own address, {ip}, is behind another router. Use a directory."
            ),
        ),
        _ => (
            Some(outside),
            format!("UPnP worked: the router lets players in at {outside}."),
        ),
    }
}
