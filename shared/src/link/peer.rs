//! Carries one QUIC connection: its datagrams, and a stream of framed messages each way.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use quinn::{Connecting, Connection, ConnectionError, RecvStream};
use rustls::pki_types::CertificateDer;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::{ConnectionId, Fingerprint, LinkEvent, Packet, Party};
use crate::text::plain;

/// The largest control message from a client, and from a server.
const MAX_FROM_CLIENT: usize = 4 << 10;
const MAX_FROM_SERVER: usize = 4 << 20;
/// A peer that lets this many bytes of control messages pile up is not reading them.
const MAX_QUEUED_BYTES: usize = 2 * MAX_FROM_SERVER;
/// What a queued message costs besides its own bytes.
const QUEUEING_BYTES: usize = 128;
const MAX_REASON_CHARS: usize = 300;
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);

/// What a connection's task tells the [`Network`](super::Network).
pub(super) enum Report {
    Ready(Peer),
    Event(LinkEvent),
}

pub(super) type Reports = mpsc::Sender<(ConnectionId, Report)>;

/// The sending side of a connection.
pub(super) struct Peer {
    connection: Connection,
    control: mpsc::UnboundedSender<(Bytes, OwnedSemaphorePermit)>,
    /// A permit for each byte that the queue may still take.
    room: Arc<Semaphore>,
}

impl Peer {
    pub(super) fn send(&self, packet: Packet) {
        match packet {
            // This fails only on a connection that has ended, which its task reports.
            Packet::Datagram(bytes) => _ = self.connection.send_datagram(bytes),
            Packet::Control(bytes) => {
                let room = Arc::clone(&self.room)
                    .try_acquire_many_owned((bytes.len() + QUEUEING_BYTES) as u32);
                if !room.is_ok_and(|permit| self.control.send((bytes, permit)).is_ok()) {
                    self.send(Packet::Close("the link is too slow for this match".into()));
                }
            }
            Packet::Close(reason) => self
                .connection
                .close(0_u8.into(), plain(&reason, MAX_REASON_CHARS).as_bytes()),
        }
    }

    pub(super) fn round_trip(&self) -> Duration {
        self.connection.rtt()
    }

    pub(super) fn party(&self) -> Option<Party> {
        let address = match self.connection.remote_address() {
            mapped if mapped.ip().to_canonical() != mapped.ip() => {
                SocketAddr::new(mapped.ip().to_canonical(), mapped.port())
            }
            address => address,
        };
        let chain = self
            .connection
            .peer_identity()?
            .downcast::<Vec<CertificateDer>>()
            .ok()?;
        Some(Party {
            key: Fingerprint::of(chain.first()?)?,
            address,
        })
    }
}

/// Runs a connection from its handshake to its end. It holds `handshake` until that is over.
pub(super) async fn run(
    id: ConnectionId,
    connecting: Connecting,
    handshake: impl Send,
    reports: Reports,
) {
    let shaken = tokio::time::timeout(LONGEST_HANDSHAKE, connecting).await;
    drop(handshake);
    let error = match shaken.unwrap_or(Err(ConnectionError::TimedOut)) {
        Ok(connection) => carry(id, connection, &reports).await,
        Err(error) => error,
    };
    let event = match error {
        ConnectionError::ApplicationClosed(close) => {
            let reason = plain(&String::from_utf8_lossy(&close.reason), MAX_REASON_CHARS);
            LinkEvent::Received(Packet::Close(reason))
        }
        ConnectionError::TimedOut => LinkEvent::Lost("no answer".into()),
        other => LinkEvent::Lost(plain(&other.to_string(), MAX_REASON_CHARS)),
    };
    report(&reports, id, Report::Event(event)).await;
}

async fn carry(id: ConnectionId, connection: Connection, reports: &Reports) -> ConnectionError {
    let (control, queued) = mpsc::unbounded_channel();
    let room = Arc::new(Semaphore::new(MAX_QUEUED_BYTES));
    report(
        reports,
        id,
        Report::Ready(Peer {
            connection: connection.clone(),
            control,
            room,
        }),
    )
    .await;
    let streams = tokio::spawn(carry_messages(
        id,
        connection.clone(),
        queued,
        reports.clone(),
    ));
    loop {
        match connection.read_datagram().await {
            Ok(bytes) => receive(reports, id, Packet::Datagram(bytes)).await,
            Err(error) => {
                streams.abort();
                return error;
            }
        }
    }
}

async fn carry_messages(
    id: ConnectionId,
    connection: Connection,
    mut queued: mpsc::UnboundedReceiver<(Bytes, OwnedSemaphorePermit)>,
    reports: Reports,
) {
    let limit = if connection.side().is_server() {
        MAX_FROM_CLIENT
    } else {
        MAX_FROM_SERVER
    };
    let reading = async {
        let mut stream = connection.accept_uni().await.ok()?;
        loop {
            let message = read_message(&mut stream, limit).await?;
            receive(&reports, id, Packet::Control(message)).await;
        }
    };
    let writing = async {
        let mut stream = connection.open_uni().await.ok()?;
        loop {
            let (message, _room) = queued.recv().await?;
            let length = Bytes::copy_from_slice(&(message.len() as u32).to_le_bytes());
            stream.write_all_chunks(&mut [length, message]).await.ok()?;
        }
    };
    let _: Option<()> = tokio::select! { ended = reading => ended, ended = writing => ended };
    if connection.close_reason().is_none() {
        connection.close(0_u8.into(), b"a message was cut short or too long");
    }
}

async fn read_message(stream: &mut RecvStream, limit: usize) -> Option<Bytes> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.ok()?;
    let length = Some(u32::from_le_bytes(length) as usize).filter(|&length| length <= limit)?;
    let mut message = vec![0; length];
    stream.read_exact(&mut message).await.ok()?;
    Some(message.into())
}

async fn receive(reports: &Reports, id: ConnectionId, packet: Packet) {
    report(reports, id, Report::Event(LinkEvent::Received(packet))).await;
}

/// Sending fails only when the network is being dropped, and then nobody is listening.
async fn report(reports: &Reports, id: ConnectionId, report: Report) {
    _ = reports.send((id, report)).await;
}
