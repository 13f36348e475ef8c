//! What every client passes through, whichever game it has come for.
//!
//! The gate puts bounds around socketioxide, which has few of its own. A game registers a
//! [namespace](Gate::namespace) and gets, for each socket, its [`Events`] (in order, and rated)
//! and its [`Peer`] (which says when the client has caught up on reading).
//!
//! ```text
//! TCP ── wire ── transport ── socketioxide ── events ──> a game
//!         │                        ^                       │
//!         └─ bytes written ─> session <─ bytes emitted ─ peer
//! ```

mod events;
mod frames;
mod namespace;
mod peer;
mod post;
mod session;
mod transport;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use pocketgrid_io::{Code, Refusal};
use socketioxide::service::SocketIoService;
use socketioxide::{ParserConfig, SocketIo};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TrackedFuture;

use crate::server::limits::{Bucket, Slot, Slots, Work};
pub use events::{Event, Events};
pub use peer::{Peer, Reply};
pub use wire::{Tap, Wire};

/// The largest message that a transport takes. Past this the connection is closed, so each
/// namespace has a far lower limit of its own, past which only the event is refused.
const MAX_MESSAGE_BYTES: usize = 32 << 20;

/// The size of socketioxide's outbox, in packets. It takes a full outbox at heartbeat time for a
/// dead client, so this is more than the smallest packets that fit in [`session::WINDOW`].
const OUTBOX_PACKETS: usize = 16_384;

/// Every WebSocket keeps a read buffer, and most only ever carry short events.
const READ_BUFFER_BYTES: usize = 1024;

/// The limits and timings that an operator may set.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// socket.io clients and links at once.
    pub connections: usize,
    /// Events a second from one client; 0 for any number.
    pub rate: u32,
    /// Life work a second for all clients together, in [`Work`]'s unit; 0 for any amount.
    pub life_work: u64,
    /// The time between heartbeats.
    pub ping_interval: Duration,
    /// How long a client has to answer a heartbeat.
    pub ping_timeout: Duration,
}

impl Limits {
    /// What a server has unless it is told otherwise.
    pub const DEFAULT: Self = Self {
        connections: 20_000,
        rate: 100,
        life_work: 200_000_000,
        ping_interval: Duration::from_secs(25),
        ping_timeout: Duration::from_secs(20),
    };

    /// How long a client may be silent, or read nothing of what is waiting for it. Heartbeats alone
    /// do not catch the second kind, since a client can answer them unread.
    fn patience(&self) -> Duration {
        self.ping_interval + self.ping_timeout
    }
}

/// A handle to the server's sockets, limits and shutdown signal.
#[derive(Clone)]
pub struct Gate(Arc<Inner>);

struct Inner {
    limits: Limits,
    io: SocketIo,
    service: SocketIoService<transport::NoRoute>,
    sessions: session::Directory,
    slots: Slots,
    work: Work,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Gate {
    /// A gate with no namespaces yet.
    pub fn new(limits: Limits) -> Self {
        let parser = ParserConfig::common().max_incoming_binary_buf_size(MAX_MESSAGE_BYTES);
        let (service, io) = SocketIo::builder()
            .with_parser(parser)
            .ping_interval(limits.ping_interval)
            .ping_timeout(limits.ping_timeout)
            .connect_timeout(limits.patience())
            // An upgrade waits for the requests in flight, which may carry a large seed or tick.
            .upgrade_timeout(limits.patience())
            .max_buffer_size(OUTBOX_PACKETS)
            .max_payload(MAX_MESSAGE_BYTES as u64)
            .ws_max_message_size(MAX_MESSAGE_BYTES)
            .ws_max_frame_size(MAX_MESSAGE_BYTES)
            .ws_read_buffer_size(READ_BUFFER_BYTES)
            .build_with_inner_svc(transport::NoRoute);
        Self(Arc::new(Inner {
            limits,
            io,
            service,
            sessions: session::Directory::default(),
            slots: Slots::new(limits.connections),
            work: Work::new(limits.life_work),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        }))
    }

    /// Puts a new TCP connection under the limits.
    pub fn wire(&self, stream: TcpStream, descriptor: OwnedSemaphorePermit) -> Wire {
        Wire::new(stream, descriptor, self.0.limits.patience())
    }

    /// Takes one of the server's connections. socket.io clients have theirs already.
    pub fn admit(&self) -> Result<Slot, Refusal> {
        if self.is_stopping() {
            return Err(Refusal::new(Code::Unavailable, "the server is stopping"));
        }
        self.0.slots.take()
    }

    /// A new client's allowance of events. socket.io clients have theirs already.
    pub fn bucket(&self) -> Bucket {
        Bucket::for_events(self.0.limits.rate)
    }

    /// The budget that all Life fields share.
    pub fn work(&self) -> &Work {
        &self.0.work
    }

    /// Waits until the server is told to stop.
    pub async fn stopping(&self) {
        self.0.stopping.cancelled().await;
    }

    /// Whether the server has been told to stop.
    pub fn is_stopping(&self) -> bool {
        self.0.stopping.is_cancelled()
    }

    /// Makes [`stop`](Self::stop) wait for `future`.
    pub fn track<F: Future>(&self, future: F) -> TrackedFuture<F> {
        self.0.tasks.track_future(future)
    }

    /// Admits no more clients or events, and waits for those in hand to be answered.
    pub async fn stop(&self) {
        self.0.stopping.cancel();
        self.0.tasks.close();
        self.0.tasks.wait().await;
    }

    /// Sends what is still queued and closes every socket, in the way that has clients reconnect.
    pub async fn close(&self) {
        self.0.io.close().await;
    }
}

#[cfg(test)]
impl Default for Gate {
    fn default() -> Self {
        Self::new(Limits::DEFAULT)
    }
}
