//! Sending to one socket.

use std::sync::Arc;

use bytes::Bytes;
use pocketgrid_io::Refusal;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use socketioxide::extract::AckSender;
use socketioxide::handler::{FromMessageParts, Value};
use socketioxide::socket::Socket;
use socketioxide::{SendError, SocketError, TransportType};
use tokio_util::sync::CancellationToken;

use super::session::Session;
use crate::server::refusals;

/// A client's socket in one namespace.
///
/// Sending never waits or fails. Whoever sends more than answers should first wait until the peer
/// is [`ready`](Self::ready), and then send what is newest.
#[derive(Clone)]
pub struct Peer(Arc<Inner>);

struct Inner {
    socket: Arc<Socket>,
    session: Arc<Session>,
    closed: CancellationToken,
}

impl Peer {
    pub(super) fn new(
        socket: Arc<Socket>,
        session: Arc<Session>,
        closed: CancellationToken,
    ) -> Self {
        Self(Arc::new(Inner {
            socket,
            session,
            closed,
        }))
    }

    /// The socket's id. Whoever knows it can act as the client, so it is never shown or logged.
    pub fn id(&self) -> &str {
        self.0.socket.id.as_str()
    }

    /// Whether the client has read nearly all that it was sent.
    pub fn is_ready(&self) -> bool {
        !self.0.session.is_behind()
    }

    /// Waits until the client has read nearly all that it was sent. If it goes instead, this never
    /// returns, so that nothing more is made for it.
    pub async fn ready(&self) {
        self.ready_or_gone().await;
        if self.0.closed.is_cancelled() {
            std::future::pending().await
        }
    }

    /// As [`ready`](Self::ready), for whoever has work to finish after the client has gone.
    pub async fn ready_or_gone(&self) {
        if !self.is_ready() {
            // Boxed, because it is rare and would make every idle socket's task larger.
            Box::pin(self.0.closed.run_until_cancelled(self.0.session.catch_up())).await;
        }
    }

    /// Emits an event with one argument.
    pub fn emit(&self, event: &str, argument: &(impl Serialize + ?Sized)) {
        self.emit_json(event, &encode(argument));
    }

    /// Emits an event whose one argument is well-formed JSON already.
    pub fn emit_json(&self, event: &str, json: &str) {
        let bytes = self.packet_bytes(r#"["",]"#.len() + event.len() + json.len());
        self.send(bytes, |socket| socket.emit(event, &Verbatim(json)));
    }

    fn acknowledge(&self, ack: i64, json: &str) {
        let bytes = self.packet_bytes(ack.to_string().len() + "[]".len() + json.len());
        self.send(bytes, |socket| {
            let mut unused = Value::Bytes(Bytes::new());
            let Ok(sender) = AckSender::from_message_parts(socket, &mut unused, &Some(ack));
            sender.send(&Verbatim(json))
        });
    }

    fn send(&self, bytes: usize, send: impl FnOnce(&Arc<Socket>) -> Result<(), SendError>) {
        let Inner {
            socket, session, ..
        } = &*self.0;
        if !session.queue(bytes) {
            return;
        }
        match send(socket) {
            Ok(()) => {}
            Err(SendError::Socket(SocketError::InternalChannelFull)) => {
                session.drop_client("behind")
            }
            Err(_) => session.settle(bytes),
        }
    }

    /// What a packet takes on the wire: `42/namespace,` and its payload, framed.
    ///
    /// One byte too many would stay on the backlog for good. One too few would let a slow reader's
    /// queue creep up.
    fn packet_bytes(&self, payload: usize) -> usize {
        let namespace = match self.0.socket.ns() {
            "/" => 0,
            path => path.len() + ",".len(),
        };
        self.framed("42".len() + namespace + payload)
    }

    /// A poll takes the whole queue, and its HTTP headers more than make up for the separators.
    fn framed(&self, bytes: usize) -> usize {
        let header = match (self.0.socket.transport_type(), bytes) {
            (TransportType::Polling, _) => 0,
            (TransportType::Websocket, ..126) => 2,
            (TransportType::Websocket, 126..65_536) => 4,
            (TransportType::Websocket, _) => 10,
        };
        header + bytes
    }
}

/// The means to acknowledge one event. It does nothing if the client asked for no acknowledgement.
pub struct Reply {
    peer: Peer,
    ack: Option<i64>,
}

impl Reply {
    pub(super) fn new(peer: Peer, ack: Option<i64>) -> Self {
        Self { peer, ack }
    }

    /// Acknowledges the event with its result.
    pub fn send(self, result: &(impl Serialize + ?Sized)) {
        if let Some(ack) = self.ack {
            self.peer.acknowledge(ack, &encode(result));
        }
    }

    /// Acknowledges the event with `{error: {code, message}}`, and counts the refusal.
    pub fn refuse(self, error: &Refusal) {
        #[derive(Serialize)]
        struct Failure<'a> {
            error: &'a Refusal,
        }
        refusals::count(&error);
        self.send(&Failure { error });
    }
}

fn encode(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("the server's messages have only string keys")
}

/// JSON that is written out as it is, the way that serde_json writes a `RawValue`. Making a real
/// one parses the text, which takes longer than everything else in a Life tick.
struct Verbatim<'a>(&'a str);

impl Serialize for Verbatim<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const RAW_VALUE: &str = "$serde_json::private::RawValue";
        let mut raw = serializer.serialize_struct(RAW_VALUE, 1)?;
        raw.serialize_field(RAW_VALUE, self.0)?;
        raw.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbatim_json_is_not_quoted() {
        assert_eq!(encode(&[Verbatim(r#"{"a": [1]}"#)]), r#"[{"a": [1]}]"#);
    }
}
