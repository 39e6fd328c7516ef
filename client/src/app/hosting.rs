//! A server on a thread of this program. Its host joins it like anyone else.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use treadfall_server::Setup;
use treadfall_server::host::{Bulletin, Config, Dedicated};
use treadfall_shared::home::Home;
use treadfall_shared::link::PortInUse;

/// It stops when this is dropped.
pub(super) struct Hosting {
    address: SocketAddr,
    pub(super) bulletins: Receiver<Bulletin>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub(super) fn start(setup: Setup, config: Config, home: Home) -> Result<Self> {
        let (report, outcome) = mpsc::channel();
        let (publish, bulletins) = mpsc::channel();
        let thread = thread::spawn(move || {
            match Dedicated::listen(
                Setup {
                    awaits_people: true,
                    ..setup
                },
                config,
                None,
                home,
            ) {
                Ok(server) => {
                    _ = report.send(Ok((server.address(), Arc::clone(&server.stop))));
                    server.run(None, |bulletin| _ = publish.send(bulletin));
                }
                Err(error) => _ = report.send(Err(error)),
            }
        });
        let (address, stop) = outcome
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
            bulletins,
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
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // It tells its players, and frees its port for the next match.
        _ = self.thread.take().map(JoinHandle::join);
    }
}
