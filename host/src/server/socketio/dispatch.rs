//! Reads one client's packets, connects it to namespaces, and queues its events for their handlers.

use std::sync::Arc;

use engineioxide_core::{Packet, ProtocolVersion, Sid, Str};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep_until, timeout_at};
use tokio_util::sync::DropGuard;

use super::engine::{Cause, Client, Engine, Message, Messages};
use super::event::Event;
use super::namespaces::Namespaces;
use super::packet::{Header, Kind};
use super::socket::{Events, Peer, Queued};
use crate::server::limits::{self, Bucket, Limits, MAX_ATTACHMENTS, MAX_WAITING_BYTES, Share};
use crate::server::refusal::{Code, Refusal};
use crate::server::shutdown::Shutdown;

/// About what a waiting event or attachment takes beside its own bytes.
const QUEUED_BYTES: usize = 256;

/// The charge for any packet but an event within the rate. A flood is then read 2,048 a second.
const COSTLY_PACKET_BYTES: usize = 2 << 10;

/// How much of an unknown namespace's name is sent back.
const MAX_NAME_BYTES: usize = 256;

/// The Engine.IO server that carries `namespaces`.
pub fn serve(namespaces: Namespaces, limits: Arc<Limits>, shutdown: Shutdown) -> Arc<Engine> {
    let namespaces = Arc::new(namespaces);
    Engine::new(limits.clone(), shutdown.clone(), move |client, messages| {
        let dispatcher = Dispatcher {
            client,
            messages,
            namespaces: namespaces.clone(),
            limits: limits.clone(),
            shutdown: shutdown.clone(),
            sockets: Vec::new(),
            has_connected: false,
            events: limits.event_bucket(),
            bytes: Bucket::for_bytes(),
            room: Arc::new(Semaphore::new(MAX_WAITING_BYTES)),
        };
        Box::pin(dispatcher.run())
    })
}

/// Dropping it disconnects the socket.
struct Socket {
    path: &'static str,
    max_event_bytes: usize,
    queue: UnboundedSender<Box<Queued>>,
    _gone: DropGuard,
}

struct Dispatcher {
    client: Client,
    messages: Messages,
    namespaces: Arc<Namespaces>,
    limits: Arc<Limits>,
    shutdown: Shutdown,
    sockets: Vec<Socket>,
    has_connected: bool,
    events: Bucket,
    bytes: Bucket,
    /// The bytes that the client's waiting events may still take.
    room: Arc<Semaphore>,
}

impl Dispatcher {
    async fn run(mut self) {
        // Clients 1 and 2 are in the main namespace without asking.
        if self.client.version() == ProtocolVersion::V3 {
            self.connect("/", "{}");
        }
        let connect_by = Instant::now() + limits::CONNECT_TIMEOUT;
        // Boxed, so that a client that is idle is small.
        while let Some(message) = match self.has_connected {
            true => self.messages.recv().await,
            false => match Box::pin(timeout_at(connect_by, self.messages.recv())).await {
                Ok(message) => message,
                Err(_) => return self.client.close(Cause::Silent),
            },
        } {
            if let Err(cause) = Box::pin(self.dispatch(*message)).await {
                return self.client.close(cause);
            }
        }
    }

    async fn dispatch(&mut self, message: Message) -> Result<(), Cause> {
        let Packet::Message(text) = &message.packet else {
            return Err(Cause::Malformed);
        };
        let (header, json) = Header::parse(text).ok_or(Cause::Malformed)?;
        let surcharge = match header.kind {
            Kind::Event => QUEUED_BYTES * header.attachments.min(MAX_ATTACHMENTS),
            _ => COSTLY_PACKET_BYTES,
        };
        self.pay(text.len() + message.skipped + surcharge).await;
        match header.kind {
            Kind::Connect => {
                let auth = if json.is_empty() { "{}" } else { json };
                self.client.ready().await;
                self.connect(header.namespace, auth);
            }
            Kind::Disconnect => self.sockets.retain(|it| it.path != header.namespace),
            _ => {
                let mut body = Body {
                    size: json.len() + message.skipped,
                    is_whole: message.skipped == 0,
                    json: text.slice(text.len() - json.len()..),
                    attachments: Vec::new(),
                    shares: vec![message.share],
                };
                self.gather(header.attachments, &mut body).await?;
                // The server asks for no acknowledgements.
                if header.kind == Kind::Event {
                    self.queue(header, body).await?;
                }
            }
        }
        Ok(())
    }

    /// Charges the client for bytes, and waits while it is past its rate.
    async fn pay(&mut self, bytes: usize) {
        if let Some(paid_at) = self.bytes.charge(bytes) {
            sleep_until(paid_at).await;
        }
    }

    fn connect(&mut self, path: &str, auth: &str) {
        let Some(namespace) = self.namespaces.0.iter().find(|it| it.path == path) else {
            let name = &path[..path.floor_char_boundary(MAX_NAME_BYTES)];
            let error = r#"{"message":"Invalid namespace"}"#;
            let packet = Header::new(Kind::ConnectError, name).encode() + error;
            return self.client.send([Packet::Message(packet.into())]);
        };
        let peer = Peer {
            id: match self.client.version() {
                // These clients take the session's id for their socket's, whatever they are told.
                ProtocolVersion::V3 => *self.client.sid(),
                ProtocolVersion::V4 => Sid::new(),
            },
            client: self.client.clone(),
            namespace: namespace.path,
            gone: self.client.closed().child_token(),
        };
        let (queue, receiver) = unbounded_channel();
        self.has_connected = true;
        self.sockets.retain(|socket| socket.path != path);
        self.sockets.reserve_exact(1);
        self.sockets.push(Socket {
            path: namespace.path,
            max_event_bytes: namespace.max_event_bytes,
            queue,
            _gone: peer.gone.clone().drop_guard(),
        });
        peer.send(Kind::Connect, None, &[], |packet| {
            if self.client.version() == ProtocolVersion::V4 {
                packet.extend(["{\"sid\":\"", peer.id(), "\"}"]);
            }
        });
        let events = Events {
            queue: receiver,
            peer: peer.clone(),
            stopping: self.shutdown.signal(),
        };
        let handling = (namespace.handler)(peer, events, auth);
        tokio::spawn(self.shutdown.track(handling));
    }

    /// Reads the `count` binary messages that follow a packet.
    async fn gather(&mut self, count: usize, body: &mut Body) -> Result<(), Cause> {
        if count > MAX_ATTACHMENTS {
            return Err(Cause::Flooding);
        }
        for _ in 0..count {
            let message = self.messages.recv().await.ok_or(Cause::Transport)?;
            let (Packet::Binary(bytes) | Packet::BinaryV3(bytes)) = message.packet else {
                return Err(Cause::Malformed);
            };
            self.pay(bytes.len() + message.skipped).await;
            body.size += bytes.len() + message.skipped;
            body.is_whole &= message.skipped == 0;
            body.is_whole &= self.limits.unread.has_room_for(body.size);
            if body.is_whole {
                body.attachments.push(bytes);
                body.shares.push(message.share);
            }
        }
        Ok(())
    }

    /// Queues an event or its refusal, once the client's other events leave room for it.
    async fn queue(&mut self, header: Header<'_>, body: Body) -> Result<(), Cause> {
        // An event that crosses a disconnect on the way has no socket.
        let Some(socket) = self.sockets.iter().find(|it| it.path == header.namespace) else {
            self.pay(COSTLY_PACKET_BYTES).await;
            return Ok(());
        };
        let (size, limit, queue) = (body.size, socket.max_event_bytes, socket.queue.clone());
        let mut event = if size > limit {
            let message = format!("the event takes {size} bytes, and the limit is {limit}");
            Err(Refusal::new(Code::TooLarge, message))
        } else if !body.is_whole {
            let message = "the server holds as many unread messages as it can; try again soon";
            Err(Refusal::new(Code::Full, message))
        } else {
            Ok(Event::new(body.json, body.attachments, body.shares).ok_or(Cause::Malformed)?)
        };
        if let Err(refusal) = self.events.take() {
            event = Err(refusal);
            self.pay(COSTLY_PACKET_BYTES).await;
        }
        // While the shared budget is spent, each client's events wait one at a time.
        let bytes = match event {
            Ok(_) if self.limits.unread.is_spent() => MAX_WAITING_BYTES,
            Ok(_) => MAX_WAITING_BYTES.min(QUEUED_BYTES * (1 + header.attachments) + size),
            Err(_) => QUEUED_BYTES,
        };
        let room = self.room.clone().acquire_many_owned(bytes as u32).await;
        // This fails only if the handler has ended, and then no one wants the event.
        let _ = queue.send(Box::new(Queued {
            event,
            ack: header.ack,
            _room: room.expect("the semaphore is never closed"),
        }));
        Ok(())
    }
}

/// What follows a packet's header.
struct Body {
    json: Str,
    attachments: Vec<bytes::Bytes>,
    shares: Vec<Share>,
    /// The bytes that the client sent.
    size: usize,
    /// Whether there was room to keep them all.
    is_whole: bool,
}
