//! What all of this host's rooms share, and the way to each room's task.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::abandoned::Abandoned;
use super::heartbeat::{self, Heartbeat};
use super::lobby::Lobby;
use super::message::Message;
use super::meters::Meters;
use super::options::Options;
use super::queue::Queue;
use super::quota::{Place, Quota};
use super::room::{Millis, Moment};
use super::secret::RoomId;
use super::stored_bytes::{LARGE_ROOM, StoredBytes};
use crate::server::store::{Store, Unavailable};

/// How many rooms with no players here may be read at once.
const READS: usize = 32;

pub(crate) struct Host {
    pub heartbeat: Heartbeat,
    pub meters: Meters,
    pub rooms: Arc<Quota>,
    pub lobby: Lobby,
    pub abandoned: Abandoned,
    pub stored: StoredBytes,
    pub autoplaying: Arc<Quota>,
    /// Bounds the memory that is needed when many rooms fall due together.
    pub reads: Semaphore,
    /// Autoplay's searches may use half of the cores.
    pub searches: Semaphore,
    /// The rooms' turns in progress, for a drain to wait on.
    pub turns: TaskTracker,
    pub draining: CancellationToken,
    /// The rooms that have been logged as unreadable, which is done once for each.
    pub unreadable: Mutex<HashSet<RoomId>>,
    options: Options,
    inboxes: Mutex<HashMap<RoomId, Arc<Queue<Message>>>>,
}

impl Host {
    /// Joins the hosts that share the store.
    pub(crate) async fn new(
        options: Options,
        store: Box<dyn Store>,
    ) -> Result<Arc<Self>, Unavailable> {
        let meters = Meters::register();
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Arc::new(Self {
            heartbeat: Heartbeat::start(store, &meters).await?,
            rooms: Quota::new(options.max_rooms.get(), meters.rooms.clone()),
            lobby: Lobby::new(meters.unjoined.clone()),
            abandoned: Abandoned::new(meters.abandoned.clone()),
            stored: StoredBytes::new(
                u64::from(options.max_stored.get()) << 20,
                meters.stored.clone(),
            ),
            reads: Semaphore::new(READS),
            autoplaying: Quota::new(options.max_autoplay, meters.autoplaying.clone()),
            meters,
            searches: Semaphore::new((cores / 2).max(1)),
            turns: TaskTracker::new(),
            draining: CancellationToken::new(),
            unreadable: Mutex::default(),
            options,
            inboxes: Mutex::default(),
        }))
    }

    /// Whether the store can be reached, though it may be full.
    pub(crate) fn is_open(&self) -> bool {
        self.heartbeat.is_up() && !self.draining.is_cancelled()
    }

    pub(crate) fn moment(&self, may_autoplay: bool) -> Moment {
        Moment {
            now: heartbeat::now(),
            grace: self.options.grace.as_millis() as Millis,
            open_since: self.heartbeat.open_since(),
            max_seats: self.options.max_seats.get(),
            may_autoplay,
            may_grow: true,
        }
    }

    /// Whether a new room would get a place if it were joined now.
    pub(crate) fn has_place(&self) -> bool {
        !(self.rooms.is_full() || self.stored.is_full()) || !self.abandoned.is_empty()
    }

    /// A place for a room that gets its first player. On a full host an abandoned room gives way.
    pub(crate) fn admit(&self) -> Option<Place> {
        let free = (!self.stored.is_full()).then(|| self.rooms.try_take());
        (free.flatten()).or_else(|| self.evict(self.abandoned.pop()).then(|| self.rooms.take()))
    }

    /// Whether a room of this size may take more chat or seats. Only large rooms give way for that:
    /// ending a small one would cost someone a game, and free next to nothing.
    pub(crate) fn lets_grow(&self, id: RoomId, bytes: u64) -> bool {
        if !self.stored.is_half_full() || (bytes <= LARGE_ROOM && !self.stored.is_full()) {
            return true;
        }
        self.evict(self.abandoned.pop_large(id)) && !self.stored.is_full()
    }

    /// Asks a room to end, if there is one to ask.
    pub(crate) fn evict(&self, room: Option<RoomId>) -> bool {
        room.inspect(|&id| self.post_if_running(id, Message::Evict))
            .is_some()
    }

    /// Puts a message in a room's inbox. If that is new, it is returned, and needs a task to read it.
    pub(crate) fn enqueue(&self, id: RoomId, message: Message) -> Option<Arc<Queue<Message>>> {
        let mut inboxes = self.inboxes.lock();
        let is_new = !inboxes.contains_key(&id);
        let inbox = inboxes.entry(id).or_default();
        inbox.push(message);
        is_new.then(|| inbox.clone())
    }

    /// Hands a message to a room's task if it has one.
    pub(crate) fn post_if_running(&self, id: RoomId, message: Message) {
        if let Some(inbox) = self.inboxes.lock().get(&id) {
            inbox.push(message);
        }
    }

    /// Forgets a room's task, unless a message has just reached it.
    pub(crate) fn retire(&self, id: RoomId, inbox: &Queue<Message>) -> bool {
        let mut inboxes = self.inboxes.lock();
        inbox.is_empty() && inboxes.remove(&id).is_some()
    }

    /// The rooms that have a task here.
    pub(crate) fn running(&self) -> HashSet<RoomId> {
        self.inboxes.lock().keys().copied().collect()
    }
}
