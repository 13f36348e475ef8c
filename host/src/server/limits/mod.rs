//! How much a client may take, and the budgets that all clients share.

mod bucket;
mod log;
mod slots;
mod tcp;
mod unread;
mod work;

use std::time::Duration;

pub use bucket::Bucket;
pub use log::{dropped, reached};
pub use slots::{Slot, Slots};
pub use tcp::LimitedStream;
pub use unread::{MessageBuffer, Share, Unread};
pub use work::{Claim, Load, MIN_SHARES, Work};

/// The largest event that any namespace takes. The largest seed is 6 MiB, and more from a client
/// that writes JSON with spaces.
pub const MAX_EVENT_BYTES: usize = 16 << 20;

/// The binary attachments of one event. Past this the client is dropped.
pub const MAX_ATTACHMENTS: usize = 10_000;

/// While a client's unhandled events take this many bytes, no more is read from it.
pub const MAX_WAITING_BYTES: usize = 256 << 10;

/// With this many bytes unwritten, a client is behind and whoever sends to it should wait.
pub const SEND_WINDOW: usize = 64 << 10;

/// With this many, it is dropped: a backstop for senders that do not wait.
pub const MAX_BACKLOG: usize = 16 << 20;

/// How long a polling client has to send one request's body.
pub const POST_TIMEOUT: Duration = Duration::from_secs(120);

/// How long a new socket.io client has to connect to a namespace.
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(45);

/// The limits and timings that can be set.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// socket.io clients and links at once.
    pub connections: usize,
    /// Events a second from one client; 0 for any number.
    pub rate: u32,
    /// Life work a second for all clients together, in [`Work`]'s unit; 0 for any amount.
    pub life_work: u64,
    /// The largest WebSocket message or polling request. A larger one ends the session.
    pub max_payload: usize,
    /// The time between heartbeats.
    pub ping_interval: Duration,
    /// How long a client has to answer a heartbeat.
    pub ping_timeout: Duration,
    /// Whether clients of Engine.IO 3 are served, and so those that name no protocol.
    pub allows_protocol_3: bool,
}

impl Settings {
    /// What a server has unless it is told otherwise.
    pub const DEFAULT: Self = Self {
        connections: 20_000,
        rate: 100,
        life_work: 200_000_000,
        max_payload: 32 << 20,
        ping_interval: Duration::from_secs(25),
        ping_timeout: Duration::from_secs(20),
        allows_protocol_3: true,
    };

    /// How long a client may be silent, or read nothing of what is waiting for it. Heartbeats alone
    /// do not catch the second kind, since a client can answer them unread.
    pub fn idle_timeout(&self) -> Duration {
        self.ping_interval + self.ping_timeout
    }
}

/// One server's settings and shared budgets.
pub struct Limits {
    pub settings: Settings,
    pub slots: Slots,
    pub unread: Unread,
    pub work: Work,
}

impl Limits {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            slots: Slots::new(settings.connections),
            unread: Unread::default(),
            work: Work::new(settings.life_work),
        }
    }

    /// A new client's allowance of events.
    pub fn event_bucket(&self) -> Bucket {
        Bucket::for_events(self.settings.rate)
    }
}
