//! The account of one socket.io client, across its namespaces and TCP connections.
//!
//! socketioxide counts its outbox in packets and does not say when it drains. So a [`Peer`] adds
//! each packet's size to the session's backlog, and the [`Wire`] takes off what the kernel accepts.
//!
//! [`Peer`]: super::Peer
//! [`Wire`]: super::Wire

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use pocketgrid_io::Refusal;
use socketioxide::socket::Sid;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::Gate;
use crate::server::limits::{Bucket, Slot};

/// With this many bytes unwritten, a client is behind and whoever sends to it should wait.
pub(super) const WINDOW: usize = 64 << 10;

/// With this many, it is dropped: a backstop for senders that do not wait.
const MAX_BACKLOG: usize = 16 << 20;

/// While a client's unhandled events take this many bytes, no more is read from it.
const INTAKE: usize = 256 << 10;

/// An event over the rate is charged as this many bytes, so a flood is read 2,048 events a second.
const EXCESS_EVENT_BYTES: usize = 2 << 10;

/// How long reading pauses, each time that it finds the client too far ahead.
pub(super) const PAUSE: Duration = Duration::from_millis(5);

pub(super) struct Session {
    account: Mutex<Account>,
    caught_up: Notify,
    /// Cancelled when the client is dropped or the server stops.
    pub(super) ending: CancellationToken,
    /// The session's entry in the directory, if it has one.
    listed_as: OnceLock<Sid>,
    gate: Gate,
    _slot: Slot,
}

struct Account {
    /// Bytes emitted and not yet written.
    backlog: usize,
    /// When the client fell behind, or has last read something since.
    progressed_at: Instant,
    /// Bytes of events received and not yet handled.
    intake: usize,
    events: Bucket,
    bytes: Bucket,
    dropped: bool,
}

impl Session {
    pub(super) fn open(gate: &Gate) -> Result<Arc<Self>, Refusal> {
        Ok(Arc::new(Self {
            _slot: gate.admit()?,
            account: Mutex::new(Account {
                backlog: 0,
                progressed_at: Instant::now(),
                intake: 0,
                events: gate.bucket(),
                bytes: Bucket::for_bytes(),
                dropped: false,
            }),
            caught_up: Notify::new(),
            ending: gate.0.stopping.child_token(),
            listed_as: OnceLock::new(),
            gate: gate.clone(),
        }))
    }

    /// Lets later requests find this session by its id.
    pub(super) fn list(self: &Arc<Self>, id: Sid) {
        if self.listed_as.set(id).is_ok() {
            self.gate
                .0
                .sessions
                .0
                .lock()
                .insert(id, Arc::downgrade(self));
        }
    }

    /// Accounts for a packet about to be emitted, and says whether it still should be.
    pub(super) fn queue(&self, bytes: usize) -> bool {
        let mut account = self.account.lock();
        if account.backlog > MAX_BACKLOG {
            drop(account);
            self.drop_client("behind");
            return false;
        }
        if account.backlog < WINDOW && account.backlog + bytes >= WINDOW {
            account.progressed_at = Instant::now();
        }
        account.backlog += bytes;
        !account.dropped
    }

    /// Takes bytes off the backlog. Heartbeats and HTTP headers were never on it.
    pub(super) fn settle(&self, bytes: usize) {
        let mut account = self.account.lock();
        let was_behind = account.backlog >= WINDOW;
        account.backlog = account.backlog.saturating_sub(bytes);
        if account.backlog >= WINDOW {
            account.progressed_at = Instant::now();
        } else if was_behind {
            self.caught_up.notify_waiters();
        }
    }

    pub(super) fn is_behind(&self) -> bool {
        self.account.lock().backlog >= WINDOW
    }

    /// Waits until the client is not behind, or drops it once it has stopped reading.
    ///
    /// All who wait go on together, so that one namespace's large frames cannot starve another.
    pub(super) async fn catch_up(&self) {
        let mut caught_up = pin!(self.caught_up.notified());
        while let Some(deadline) = self.stall_deadline() {
            if deadline <= Instant::now() {
                return self.drop_client("stalled");
            }
            if timeout_at(deadline, &mut caught_up).await.is_ok() {
                return;
            }
        }
    }

    /// The time by which a client that is behind must have read something more.
    fn stall_deadline(&self) -> Option<Instant> {
        let account = self.account.lock();
        let deadline = account.progressed_at + self.gate.0.limits.patience();
        (account.backlog >= WINDOW).then_some(deadline)
    }

    /// Takes the token for one event.
    pub(super) fn rate(&self) -> Result<(), Refusal> {
        let mut account = self.account.lock();
        let taken = account.events.take();
        taken.inspect_err(|_| account.bytes.charge(EXCESS_EVENT_BYTES))
    }

    /// Accounts for bytes read from the client.
    pub(super) fn charge(&self, bytes: usize) {
        self.account.lock().bytes.charge(bytes);
    }

    /// Counts an event's bytes as waiting, until [`release`](Self::release).
    pub(super) fn hold(&self, bytes: usize) {
        self.account.lock().intake += bytes;
    }

    pub(super) fn release(&self, bytes: usize) {
        self.account.lock().intake -= bytes;
    }

    /// Whether the client must wait before more is read from it.
    pub(super) fn is_ahead(&self) -> bool {
        let account = self.account.lock();
        account.intake >= INTAKE || account.bytes.is_overdrawn()
    }

    /// Waits until the client is not ahead.
    pub(super) async fn turn(&self) {
        while self.is_ahead() && !self.is_dropped() {
            tokio::time::sleep(PAUSE).await;
        }
    }

    pub(super) fn is_dropped(&self) -> bool {
        self.account.lock().dropped
    }

    /// Gives up on a client that is at fault.
    pub(super) fn drop_client(&self, cause: &'static str) {
        if !self.is_dropped() {
            tracing::info!(cause, "dropped a client");
            metrics::counter!("pocketgrid_dropped_clients_total", "cause" => cause).increment(1);
        }
        self.end();
    }

    /// Ends the session's sockets, and turns away whatever else it sends.
    pub(super) fn end(&self) {
        self.account.lock().dropped = true;
        self.ending.cancel();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(id) = self.listed_as.get() {
            self.gate.0.sessions.0.lock().remove(id);
        }
    }
}

/// The sessions that began by polling, whose every later request names them by id.
#[derive(Default)]
pub(super) struct Directory(Mutex<HashMap<Sid, Weak<Session>>>);

impl Directory {
    pub(super) fn find(&self, id: Sid) -> Option<Arc<Session>> {
        self.0.lock().get(&id)?.upgrade()
    }
}
