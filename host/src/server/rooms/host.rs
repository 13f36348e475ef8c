//! What all of this host's rooms share, and the way to each room's task.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::heartbeat::{self, Heartbeat};
use super::message::Message;
use super::meters::Meters;
use super::options::Options;
use super::queue::Queue;
use super::quota::{Lobby, Quota};
use super::room::{Millis, Moment};
use super::secret::RoomId;
use crate::server::store::{Store, Unavailable};

pub struct Host {
    pub heartbeat: Heartbeat,
    pub meters: Meters,
    pub rooms: Arc<Quota>,
    pub lobby: Lobby,
    pub autoplaying: Arc<Quota>,
    /// Autoplay's searches may use half of the cores.
    pub searches: Semaphore,
    /// The rooms' turns in progress, for a drain to wait on.
    pub turns: TaskTracker,
    pub draining: CancellationToken,
    options: Options,
    inboxes: Mutex<HashMap<RoomId, Arc<Queue<Message>>>>,
}

impl Host {
    /// Joins the hosts that share the store.
    pub async fn new(options: Options, store: Box<dyn Store>) -> Result<Arc<Self>, Unavailable> {
        let meters = Meters::register();
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Arc::new(Self {
            heartbeat: Heartbeat::start(store, meters.store_up.clone()).await?,
            rooms: Quota::new(options.max_rooms.get(), meters.rooms.clone()),
            lobby: Lobby::new(meters.unjoined.clone()),
            autoplaying: Quota::new(options.max_autoplay, meters.autoplaying.clone()),
            meters,
            searches: Semaphore::new((cores / 2).max(1)),
            turns: TaskTracker::new(),
            draining: CancellationToken::new(),
            options,
            inboxes: Mutex::default(),
        }))
    }

    pub fn is_open(&self) -> bool {
        self.heartbeat.is_up() && !self.draining.is_cancelled()
    }

    pub fn moment(&self, may_autoplay: bool) -> Moment {
        Moment {
            now: heartbeat::now(),
            grace: self.options.grace.as_millis() as Millis,
            open_since: self.heartbeat.open_since(),
            max_seats: self.options.max_seats.get(),
            may_autoplay,
        }
    }

    /// Puts a message in a room's inbox. If that is new, it is returned, and needs a task to read it.
    pub fn enqueue(&self, id: RoomId, message: Message) -> Option<Arc<Queue<Message>>> {
        let mut inboxes = self.inboxes.lock();
        let is_new = !inboxes.contains_key(&id);
        let inbox = inboxes.entry(id).or_default();
        inbox.push(message);
        is_new.then(|| inbox.clone())
    }

    /// Hands a message to a room's task if it has one.
    pub fn post_if_running(&self, id: RoomId, message: Message) {
        if let Some(inbox) = self.inboxes.lock().get(&id) {
            inbox.push(message);
        }
    }

    /// Forgets a room's task, unless a message has just reached it.
    pub fn retire(&self, id: RoomId, inbox: &Queue<Message>) -> bool {
        let mut inboxes = self.inboxes.lock();
        inbox.is_empty() && inboxes.remove(&id).is_some()
    }

    /// The rooms that have a task here.
    pub fn running(&self) -> HashSet<RoomId> {
        self.inboxes.lock().keys().copied().collect()
    }
}
