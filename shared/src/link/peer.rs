//! Carries one QUIC connection: its datagrams, and a stream of framed messages each way.

use bytes::Bytes;
use quinn::{Connecting, Connection, ConnectionError, RecvStream};
use rustls::pki_types::CertificateDer;
use tokio::sync::mpsc;

use super::{ConnectionId, Fingerprint, LinkEvent, Packet};
use crate::text::plain;

/// The largest control message from a client, and from a server.
const MAX_FROM_CLIENT: usize = 4 << 10;
const MAX_FROM_SERVER: usize = 1 << 20;
/// A peer that lets this many control messages pile up is not reading them.
const MAX_QUEUED_MESSAGES: usize = 4096;
const MAX_REASON_CHARS: usize = 300;

/// What a connection's task tells the [`Network`](super::Network).
pub(super) enum Report {
    Ready(Peer),
    Event(LinkEvent),
}

pub(super) type Reports = mpsc::Sender<(ConnectionId, Report)>;

/// The sending side of a connection.
pub(super) struct Peer {
    connection: Connection,
    control: mpsc::Sender<Bytes>,
}

impl Peer {
    pub(super) fn send(&self, packet: Packet) {
        match packet {
            // This fails only on a connection that has ended, which its task reports.
            Packet::Datagram(bytes) => _ = self.connection.send_datagram(bytes),
            Packet::Control(bytes) => {
                if self.control.try_send(bytes).is_err() {
                    self.send(Packet::Close("the link is too slow for this match".into()));
                }
            }
            Packet::Close(reason) => self.connection.close(0_u8.into(), reason.as_bytes()),
        }
    }

    /// The key of the far end, if that is a server.
    pub(super) fn fingerprint(&self) -> Option<Fingerprint> {
        let chain = self
            .connection
            .peer_identity()?
            .downcast::<Vec<CertificateDer>>()
            .ok()?;
        Fingerprint::of(chain.first()?)
    }
}

/// Runs a connection from its handshake to its end.
pub(super) async fn run(id: ConnectionId, connecting: Connecting, reports: Reports) {
    let error = match connecting.await {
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
    let (control, queued) = mpsc::channel(MAX_QUEUED_MESSAGES);
    report(
        reports,
        id,
        Report::Ready(Peer {
            connection: connection.clone(),
            control,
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
    mut queued: mpsc::Receiver<Bytes>,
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
            let message = queued.recv().await?;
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
