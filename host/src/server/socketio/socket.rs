//! One client's socket in one namespace, as its handler sees it.

use bytes::Bytes;
use engineioxide_core::{Packet, ProtocolVersion, Sid};
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_util::sync::CancellationToken;

use super::engine::Client;
use super::event::Event;
use super::packet::{Header, Kind};
use crate::server::refusal::Refusal;
use crate::server::refusals;

/// The sending half of a socket.
///
/// Sending never waits or fails. Whoever sends more than answers should first wait until the peer
/// is [`ready`](Self::ready), and then send what is newest.
#[derive(Clone)]
pub struct Peer {
    pub(super) id: Sid,
    pub(super) client: Client,
    pub(super) namespace: &'static str,
    /// Cancelled when the client leaves the namespace, or its session closes.
    pub(super) gone: CancellationToken,
}

impl Peer {
    /// The socket's id. In protocol 3 it is the session's secret, so it is never shown or logged.
    pub fn id(&self) -> &str {
        self.id.as_str()
    }

    /// Whether the client is there, and has read nearly all that it was sent.
    pub fn is_ready(&self) -> bool {
        self.client.is_ready()
    }

    /// Whether the client has left the namespace, or its session has closed.
    pub fn is_gone(&self) -> bool {
        self.gone.is_cancelled() || self.client.closed().is_cancelled()
    }

    /// Waits until the client has read nearly all that it was sent. If it goes instead, this never
    /// returns, so that nothing more is made for it.
    pub async fn ready(&self) {
        self.ready_or_gone().await;
        if self.is_gone() {
            std::future::pending().await
        }
    }

    /// As [`ready`](Self::ready), for whoever has work to finish after the client has gone.
    pub async fn ready_or_gone(&self) {
        if !self.is_ready() {
            // Boxed, because it is rare and would make every idle socket's task larger.
            Box::pin(self.gone.run_until_cancelled(self.client.ready())).await;
        }
    }

    /// Emits an event with one argument.
    pub fn emit(&self, event: &str, argument: &(impl Serialize + ?Sized)) {
        self.emit_json(event, &encode(argument));
    }

    /// Emits an event whose one argument is well-formed JSON already.
    pub fn emit_json(&self, event: &str, json: &str) {
        self.emit_with(event, &[], |packet| {
            packet.reserve(json.len() + "]".len());
            packet.push_str(json);
        });
    }

    /// Emits an event whose arguments `write` adds to the packet. Its name must need no escapes.
    pub fn emit_with(&self, event: &str, attachments: &[Bytes], write: impl FnOnce(&mut String)) {
        self.send(Kind::Event, None, attachments, named(event, write));
    }

    /// As [`emit_with`](Self::emit_with), for an event with no attachments.
    pub fn emit_by(&self, delivery: Delivery, event: &str, write: impl FnOnce(&mut String)) {
        if let Some(packet) = self.packet(Kind::Event, None, 0, named(event, write)) {
            match delivery {
                Delivery::Queued => self.client.send([packet]),
                Delivery::AtOnce => self.client.send_at_once(packet),
            }
        }
    }

    pub(super) fn send(
        &self,
        kind: Kind,
        ack: Option<u64>,
        attachments: &[Bytes],
        write_json: impl FnOnce(&mut String),
    ) {
        let binary = match self.client.version() {
            ProtocolVersion::V3 => Packet::BinaryV3,
            ProtocolVersion::V4 => Packet::Binary,
        };
        if let Some(text) = self.packet(kind, ack, attachments.len(), write_json) {
            let attachments = attachments.iter().cloned().map(binary);
            self.client.send([text].into_iter().chain(attachments));
        }
    }

    /// `None` if the client has gone.
    fn packet(
        &self,
        kind: Kind,
        ack: Option<u64>,
        attachments: usize,
        write_json: impl FnOnce(&mut String),
    ) -> Option<Packet> {
        let header = Header {
            kind,
            attachments,
            namespace: self.namespace,
            ack,
        };
        (!self.gone.is_cancelled()).then(|| {
            let mut text = header.encode();
            write_json(&mut text);
            Packet::Message(text.into())
        })
    }
}

/// Writes an event's JSON around its arguments.
fn named(event: &str, write: impl FnOnce(&mut String)) -> impl FnOnce(&mut String) {
    move |packet| {
        packet.extend(["[\"", event, "\","]);
        write(packet);
        packet.push(']');
    }
}

/// Who writes a packet to a WebSocket. Either way, packets keep their order.
#[derive(Clone, Copy)]
pub enum Delivery {
    /// The socket's task does, in one system call with any others that wait.
    Queued,
    /// The sender does if it can, which is cheaper for a packet that comes alone.
    AtOnce,
}

/// The means to acknowledge one event. It does nothing if the client asked for no acknowledgement.
pub struct Reply {
    peer: Peer,
    ack: Option<u64>,
}

impl Reply {
    /// Acknowledges the event with its result.
    pub fn send(self, result: &(impl Serialize + ?Sized)) {
        self.send_arguments((&encode(result), &[]));
    }

    /// Acknowledges the event with [arguments](Event::arguments) of any kind.
    pub fn send_arguments(self, (json, attachments): (&str, &[Bytes])) {
        if self.ack.is_some() {
            let write = |packet: &mut String| packet.extend(["[", json, "]"]);
            self.peer.send(Kind::Ack, self.ack, attachments, write);
        }
    }

    /// Acknowledges the event with `{error: {code, message}}`, and counts the refusal.
    pub fn refuse(self, error: &Refusal) {
        refusals::count(error);
        self.send(&serde_json::json!({ "error": error }));
    }
}

fn encode(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("the server's messages have only string keys")
}

/// An event in a socket's queue.
pub(super) struct Queued {
    pub(super) event: Result<Event, Refusal>,
    pub(super) ack: Option<u64>,
    pub(super) _room: OwnedSemaphorePermit,
}

/// The receiving half of a socket: its events, in the order sent.
pub struct Events {
    /// Of boxes, because a channel sets aside room for 32 items.
    pub(super) queue: UnboundedReceiver<Box<Queued>>,
    pub(super) peer: Peer,
    pub(super) stopping: CancellationToken,
}

impl Events {
    /// The next event, or the refusal that it has earned, and the means to answer. It is held back
    /// while the client is behind on reading, so answers cannot pile up.
    ///
    /// `None` follows a disconnected socket's last event, and comes at once when the client is
    /// dropped or the server stops. Cancelling the wait loses nothing.
    pub async fn next(&mut self) -> Option<(Result<Event, Refusal>, Reply)> {
        let next = async {
            self.peer.ready_or_gone().await;
            self.queue.recv().await
        };
        let Queued { event, ack, .. } = *self.stopping.run_until_cancelled(next).await??;
        let peer = self.peer.clone();
        (!peer.client.is_dropped()).then_some((event, Reply { peer, ack }))
    }
}
