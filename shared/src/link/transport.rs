//! QUIC and TLS, set up for a game: quinn's defaults are made for downloads.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use quinn::congestion::{Controller, ControllerFactory};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{AckFrequencyConfig, ClientConfig, ServerConfig, TransportConfig};

use super::Identity;
use super::verifier::OwnsItsKey;
use crate::protocol::MAX_SNAPSHOT_BYTES;

/// Silence for this long ends a connection, or an attempt at one.
const IDLE_TIMEOUT: Duration = Duration::from_secs(6);

pub(super) fn server_config(identity: &Identity) -> Result<ServerConfig> {
    let (certificate, key) = identity.certify()?;
    let verifier = OwnsItsKey::new();
    let tls = rustls::ServerConfig::builder_with_provider(Arc::clone(&verifier.0))
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_client_cert_verifier(verifier)
        .with_single_cert(vec![certificate], key)?;
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
    config.transport_config(transport()?).max_incoming(1024);
    Ok(config)
}

pub(super) fn client_config(identity: &Identity) -> Result<ClientConfig> {
    let (certificate, key) = identity.certify()?;
    let verifier = OwnsItsKey::new();
    let mut tls = rustls::ClientConfig::builder_with_provider(Arc::clone(&verifier.0))
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_client_auth_cert(vec![certificate], key)?;
    // Every server has the same name here, so one's session must not be offered to another.
    tls.resumption = rustls::client::Resumption::disabled();
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
    config.transport_config(transport()?);
    Ok(config)
}

fn transport() -> Result<Arc<TransportConfig>> {
    // Both ends send often enough for acknowledgements to ride along instead of travelling alone.
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(10_u8.into())
        .max_ack_delay(Some(Duration::from_millis(100)))
        .reordering_threshold(0_u8.into());
    let mut transport = TransportConfig::default();
    transport
        .max_idle_timeout(Some(IDLE_TIMEOUT.try_into()?))
        .keep_alive_interval(Some(Duration::from_secs(1)))
        .initial_rtt(Duration::from_millis(100))
        .ack_frequency_config(Some(acks))
        .congestion_controller_factory(Arc::new(FixedWindow))
        .mtu_discovery_config(None)
        // A queued datagram only gets staler, so a new one pushes out the old.
        .datagram_send_buffer_size(2 * MAX_SNAPSHOT_BYTES)
        .datagram_receive_buffer_size(Some(64 << 10))
        .max_concurrent_bidi_streams(0_u8.into())
        .max_concurrent_uni_streams(1_u8.into())
        .send_window(512 << 10)
        .stream_receive_window((256_u32 << 10).into());
    Ok(Arc::new(transport))
}

/// Cubic takes random loss for congestion, and at 10% its window shrinks below the game's small,
/// steady rate. The server's byte budget backs off instead, when the round trip grows.
#[derive(Clone)]
struct FixedWindow;

impl Controller for FixedWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        128 << 10
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn initial_window(&self) -> u64 {
        self.window()
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for FixedWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}
