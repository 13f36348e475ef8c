//! A [`Session`] under the real clock, shared by its transports and the layer above.

use std::sync::Arc;
use std::time::Instant;

use engineioxide_core::{Packet, ProtocolVersion, Sid};
use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout_at;
use tokio_util::sync::CancellationToken;

use super::payload::decode;
use super::session::{Cause, Session};
use super::websocket::queue;
use crate::server::limits::{self, MessageBuffer, Share, Slot};
use crate::server::websocket::WebSocket;

/// A text or binary message from a client.
pub struct Message {
    pub packet: Packet,
    /// The bytes that were not kept, for lack of room. Text keeps its head, and binary nothing.
    pub skipped: usize,
    pub share: Share,
}

/// A client's messages, in order, until its session closes. They are read one at a time.
pub type Messages = mpsc::Receiver<Box<Message>>;

/// One Engine.IO client, whichever transport it is on.
#[derive(Clone)]
pub struct Client(Arc<Inner>);

struct Inner {
    sid: Sid,
    version: ProtocolVersion,
    session: Mutex<Session>,
    /// The WebSocket that carries the session, if one does.
    socket: Mutex<Option<WebSocket>>,
    /// What is given up as the session closes.
    while_open: Mutex<Option<(Slot, mpsc::Sender<Box<Message>>)>>,
    closed: CancellationToken,
    has_output: Notify,
    caught_up: Notify,
    deadline_moved: Notify,
}

impl Client {
    pub(super) fn new(session: Session, slot: Slot) -> (Self, Messages) {
        let (sender, messages) = mpsc::channel(1);
        let client = Self(Arc::new(Inner {
            sid: session.sid,
            version: session.version,
            session: Mutex::new(session),
            socket: Mutex::default(),
            while_open: Mutex::new(Some((slot, sender))),
            closed: CancellationToken::new(),
            has_output: Notify::new(),
            caught_up: Notify::new(),
            deadline_moved: Notify::new(),
        }));
        (client, messages)
    }

    /// The session's id. Whoever knows it can act as the client, so it is never shown or logged.
    pub fn sid(&self) -> &Sid {
        &self.0.sid
    }

    pub fn version(&self) -> ProtocolVersion {
        self.0.version
    }

    /// Cancelled when the session closes.
    pub fn closed(&self) -> &CancellationToken {
        &self.0.closed
    }

    pub fn close(&self, cause: Cause) {
        self.update(|session, _| session.close(cause));
    }

    /// Whether the server has given up on the client, so that its waiting events do not matter.
    pub fn is_dropped(&self) -> bool {
        let cause = self.0.session.lock().closed();
        matches!(
            cause,
            Some(Cause::Stalled | Cause::Behind | Cause::Flooding)
        )
    }

    /// Queues packets, with no other sender's between them.
    pub fn send(&self, packets: impl IntoIterator<Item = Packet>) {
        self.update(|session, now| packets.into_iter().for_each(|it| session.send(it, now)));
    }

    /// Writes a packet without waking the WebSocket's task, if nothing is before it. Otherwise, or
    /// on polling, queues it.
    pub fn send_at_once(&self, packet: Packet) {
        self.update(|session, now| match &*self.0.socket.lock() {
            Some(socket) if session.is_idle() => {
                let bytes = packet.get_size_hint(false);
                queue(socket, packet);
                if !socket.try_flush() {
                    session.left_unwritten(bytes);
                }
            }
            _ => session.send(packet, now),
        });
    }

    pub(super) fn set_socket(&self, socket: Option<WebSocket>) {
        *self.0.socket.lock() = socket;
    }

    pub fn is_ready(&self) -> bool {
        self.0.session.lock().is_ready()
    }

    /// Waits until the client has read nearly all that it was sent, or has gone.
    ///
    /// All who wait go on together, so that one namespace's large frames cannot starve another.
    pub async fn ready(&self) {
        let caught_up = self.0.caught_up.notified();
        if !self.is_ready() {
            self.0.closed.run_until_cancelled(caught_up).await;
        }
    }

    /// Takes a packet from a transport, and waits until there is room for it if it is a message.
    pub(super) async fn receive(&self, is_text: bool, content: MessageBuffer) -> Result<(), Cause> {
        // One read can hold thousands of packets, and other clients need the thread too.
        tokio::task::coop::consume_budget().await;
        let MessageBuffer { bytes, size, share } = content;
        let skipped = size - bytes.len();
        let packet = decode(self.0.version, is_text, bytes, skipped > 0).ok_or(Cause::Malformed)?;
        let Some(packet) = self.update(|session, now| session.receive(packet, now)) else {
            return Ok(());
        };
        let sender = self.0.while_open.lock().as_ref().map(|it| it.1.clone());
        let message = Box::new(Message {
            packet,
            skipped,
            share,
        });
        let sent = sender.ok_or(Cause::Transport)?.send(message).await;
        sent.or(Err(Cause::Transport))
    }

    /// Tries `take` on the session whenever there may be something to write, until it succeeds.
    pub(super) async fn output<T>(&self, take: impl Fn(&mut Session, Instant) -> Option<T>) -> T {
        loop {
            let has_output = self.0.has_output.notified();
            match self.update(&take) {
                Some(output) => return output,
                None => has_output.await,
            }
        }
    }

    /// Notes that the client has followed up its handshake.
    pub(super) fn confirm(&self) {
        (self.0.while_open.lock().iter()).for_each(|(slot, _)| slot.confirm());
    }

    /// Runs the session's timers, until it has closed.
    pub(super) async fn run_timers(&self) {
        loop {
            let deadline = self.update(|session, now| {
                session.advance(now);
                session.closed().is_none().then(|| session.deadline())
            });
            let Some(deadline) = deadline else { return };
            let _ = timeout_at(deadline.into(), self.0.deadline_moved.notified()).await;
        }
    }

    /// Changes the session, and wakes whoever waits for what has changed.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Session, Instant) -> T) -> T {
        let status = |it: &Session| (it.closed(), it.is_ready(), it.has_output(), it.deadline());
        let mut session = self.0.session.lock();
        let (was_closed, was_ready, _, old_deadline) = status(&session);
        let outcome = change(&mut session, Instant::now());
        let (closed, is_ready, has_output, deadline) = status(&session);
        drop(session);

        if has_output {
            self.0.has_output.notify_waiters();
        }
        if is_ready && !was_ready {
            self.0.caught_up.notify_waiters();
        }
        if deadline < old_deadline || closed != was_closed {
            self.0.deadline_moved.notify_one();
        }
        if let (None, Some(cause)) = (was_closed, closed) {
            log_close(cause);
            self.0.while_open.lock().take();
            self.0.closed.cancel();
        }
        outcome
    }
}

fn log_close(cause: Cause) {
    tracing::debug!(?cause, "session closed");
    limits::dropped(match cause {
        Cause::Client | Cause::Server | Cause::Transport => return,
        Cause::Silent => "silent",
        Cause::Malformed => "malformed",
        Cause::TooLarge => "too_large",
        Cause::Stalled => "stalled",
        Cause::Behind => "behind",
        Cause::Flooding => "flooding",
    });
}
