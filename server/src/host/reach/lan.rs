//! Announces a server by mDNS. It says only where the server is, and browsers ask the rest of it there.

use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use treadfall_shared::link::Fingerprint;
use treadfall_shared::protocol::SERVICE;

/// It is withdrawn when this is dropped.
pub(super) struct Announcement(ServiceDaemon);

impl Announcement {
    pub(super) fn start(address: SocketAddr, key: Fingerprint) -> mdns_sd::Result<Self> {
        let announcement = Self(ServiceDaemon::new()?);
        // A cable may be plugged in at any time.
        announcement.0.set_ip_check_interval(1)?;
        let name = format!("{}-{}", &key.to_string()[..16], address.port());
        let mut service = ServiceInfo::new(
            SERVICE,
            &name,
            &format!("{name}.local."),
            (),
            address.port(),
            None,
        )?
        .enable_addr_auto();
        // Nobody else has this name, and probing for it would take most of a second.
        service.set_requires_probe(false);
        service.set_interfaces(vec![match address {
            _ if !address.ip().is_unspecified() => IfKind::Addr(address.ip()),
            SocketAddr::V4(_) => IfKind::IPv4,
            SocketAddr::V6(_) => IfKind::All,
        }]);
        announcement.0.register(service)?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        _ = self
            .0
            .shutdown()
            .map(|done| done.recv_timeout(Duration::from_millis(200)));
    }
}
