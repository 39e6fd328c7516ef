//! A server for the LAN, on a thread of this program. Its host joins it like anyone else.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use treadfall_server::Setup;
use treadfall_server::host::Dedicated;
use treadfall_shared::home::Home;
use treadfall_shared::link::{Identity, PortInUse};
use treadfall_shared::protocol::DEFAULT_PORT;

/// It stops when this is dropped.
pub(super) struct Hosting {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    /// Listens on `address`, or on the usual port of every interface.
    pub(super) fn start(setup: Setup, address: Option<SocketAddr>, home: &Home) -> Result<Self> {
        let (identity, stop, (report, outcome)) = (
            Identity::lasting(home)?,
            Arc::<AtomicBool>::default(),
            mpsc::channel(),
        );
        let stopper = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            match Dedicated::listen(
                Setup {
                    awaits_people: true,
                    ..setup
                },
                address,
                &identity,
            ) {
                Ok(server) => {
                    _ = report.send(Ok(server.address()));
                    server.stop_on(stopper).run(None);
                }
                Err(error) => _ = report.send(Err(error)),
            }
        });
        let address = outcome
            .recv()?
            .map_err(|error| match error.downcast_ref() {
                Some(PortInUse(address)) => anyhow!(
                    "UDP port {} is in use; stop the other server on this computer",
                    address.port()
                ),
                None => error,
            })?;
        Ok(Self {
            address,
            stop,
            thread: Some(thread),
        })
    }

    /// How this machine reaches it.
    pub(super) fn own_address(&self) -> SocketAddr {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified());
        (
            ip.unwrap_or(Ipv4Addr::LOCALHOST.into()),
            self.address.port(),
        )
            .into()
    }

    /// Tells the host what others should type.
    pub(super) fn invitation(&self) -> String {
        let mut ips = vec![self.address.ip()];
        if self.address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            ips = interfaces
                .iter()
                .filter(|interface| !interface.is_loopback())
                .map(if_addrs::Interface::ip)
                .collect();
            ips.sort_by_key(IpAddr::is_ipv6);
        }
        let typed = |&ip: &IpAddr| match self.address.port() {
            DEFAULT_PORT => ip.to_string(),
            port => SocketAddr::new(ip, port).to_string(),
        };
        let has_ipv4 = ips.iter().any(IpAddr::is_ipv4);
        match ips
            .iter()
            .filter(|ip| ip.is_ipv4() == has_ipv4)
            .take(3)
            .map(typed)
            .collect::<Vec<_>>()
            .join(" or ")
        {
            none if none.is_empty() => {
                "This computer is on no network, so nobody else can join.".into()
            }
            some => format!("Others can join at {some}"),
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // It tells its players, and frees its port for the next match.
        _ = self.thread.take().map(JoinHandle::join);
    }
}
