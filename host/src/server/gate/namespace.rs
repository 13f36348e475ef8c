//! Hooks a game's handler into socketioxide.
//!
//! socketioxide's own handlers are spawned, one task for each event, which loses their order. These
//! implement its traits directly, and only put the event in a queue.

use std::fmt::Display;
use std::pin::Pin;
use std::sync::Arc;

use socketioxide::adapter::LocalAdapter;
use socketioxide::handler::{ConnectHandler, DisconnectHandler, MessageHandler, Value};
use socketioxide::socket::{DisconnectReason, Socket};

use super::events::Inbox;
use super::session::Session;
use super::{Events, Gate, Peer};

impl Gate {
    /// Runs `handler`, as a task of its own, for each socket that connects to the namespace `path`,
    /// and disconnects the socket when it returns. Events past `max_event_bytes` are refused.
    pub fn namespace<H, F>(&self, path: &'static str, max_event_bytes: usize, handler: H)
    where
        H: Fn(Peer, Events) -> F + Send + Sync + 'static,
        F: Future<Output = ()> + Send + 'static,
    {
        let (tasks, stopping) = (self.0.tasks.clone(), self.0.stopping.clone());
        let start = move |socket: Arc<Socket>, inbox: Arc<Inbox>| {
            let peer = Peer::new(socket.clone(), inbox.session.clone(), inbox.closed.clone());
            // Boxed, or the task would hold the handler's state twice: as captured and as awaited.
            let handling = Box::pin(handler(peer.clone(), Events::new(inbox, peer)));
            let stopping = stopping.clone();
            tasks.spawn(async move {
                handling.await;
                // A client that is told to disconnect stays away; after a restart it should return.
                if socket.connected() && !stopping.is_cancelled() {
                    // With a full outbox this fails, and so will the next heartbeat.
                    let _ = socket.disconnect();
                }
            });
        };
        self.0.io.ns(
            path,
            Door {
                max_event_bytes,
                start: Arc::new(start),
            },
        );
    }
}

#[derive(Clone)]
struct Door {
    max_event_bytes: usize,
    start: Arc<dyn Fn(Arc<Socket>, Arc<Inbox>) + Send + Sync>,
}

type Admission = Result<(), Box<dyn Display + Send>>;

impl Door {
    fn open_inbox(&self, socket: &Socket) -> Admission {
        let Some(session) = socket.req_parts().extensions.get::<Arc<Session>>() else {
            return Err(Box::new("the connection has no session"));
        };
        let inbox = Arc::new(Inbox::new(session.clone(), self.max_event_bytes));
        socket.on_fallback(Postbox(inbox.clone()));
        socket.on_disconnect(Postbox(inbox.clone()));
        socket.extensions.insert(inbox);
        Ok(())
    }
}

impl ConnectHandler<LocalAdapter, ()> for Door {
    /// Runs before the client hears that it is connected, so its first event cannot be missed.
    fn call_middleware<'a>(
        &'a self,
        socket: Arc<Socket>,
        _: &'a Option<Value>,
    ) -> Pin<Box<dyn Future<Output = Admission> + Send + 'a>> {
        Box::pin(std::future::ready(self.open_inbox(&socket)))
    }

    fn call(&self, socket: Arc<Socket>, _: Option<Value>) {
        if let Some(inbox) = socket.extensions.remove() {
            (self.start)(socket, inbox);
        }
    }
}

/// socketioxide's end of an inbox.
struct Postbox(Arc<Inbox>);

impl MessageHandler<LocalAdapter, ()> for Postbox {
    fn call(&self, _: Arc<Socket>, packet: Value, ack: Option<i64>) {
        self.0.post(packet, ack);
    }
}

impl DisconnectHandler<LocalAdapter, ()> for Postbox {
    fn call_with_defer(&self, socket: Arc<Socket>, why: DisconnectReason, forget: fn(Arc<Socket>)) {
        tracing::debug!(namespace = socket.ns(), cause = %why, "socket closed");
        self.0.closed.cancel();
        forget(socket);
    }
}
