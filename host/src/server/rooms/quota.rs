//! How many rooms a host takes on, and how many bytes.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use metrics::Gauge;
use parking_lot::Mutex;

use super::room::Millis;
use super::secret::RoomId;

/// A limited number of places.
pub struct Quota {
    limit: usize,
    taken: AtomicUsize,
    gauge: Gauge,
}

/// One of a quota's places, which is given back when this is dropped.
pub struct Place(Arc<Quota>);

impl Quota {
    pub fn new(limit: usize, gauge: Gauge) -> Arc<Self> {
        let taken = AtomicUsize::new(0);
        Arc::new(Self {
            limit,
            taken,
            gauge,
        })
    }

    pub fn is_full(&self) -> bool {
        self.taken.load(Relaxed) >= self.limit
    }

    pub fn is_exceeded(&self) -> bool {
        self.taken.load(Relaxed) > self.limit
    }

    pub fn try_take(self: &Arc<Self>) -> Option<Place> {
        let one_more = |taken| (taken < self.limit).then_some(taken + 1);
        let had_room = self.taken.fetch_update(Relaxed, Relaxed, one_more).is_ok();
        had_room.then(|| self.place())
    }

    /// Takes a place even past the limit, for what another host or an earlier run has admitted.
    pub fn take(self: &Arc<Self>) -> Place {
        self.taken.fetch_add(1, Relaxed);
        self.place()
    }

    fn place(self: &Arc<Self>) -> Place {
        self.gauge.increment(1);
        Place(self.clone())
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, Relaxed);
        self.0.gauge.decrement(1);
    }
}

/// A room that stores more than this is large. A hundred ordinary lines of chat take less, and by
/// default all the rooms that a host admits fit into half of its limit at this size.
pub const LARGE_ROOM: u64 = 12 << 10;

/// The bytes that this host's rooms store. Large rooms may grow only into the first half of the
/// limit, so a flood of chat leaves the other half to everyone else.
pub struct Stored {
    limit: u64,
    bytes: AtomicU64,
    gauge: Gauge,
}

impl Stored {
    pub fn new(limit: u64, gauge: Gauge) -> Self {
        let bytes = AtomicU64::new(0);
        Self {
            limit,
            bytes,
            gauge,
        }
    }

    pub fn is_half_full(&self) -> bool {
        self.bytes.load(Relaxed) >= self.limit / 2
    }

    pub fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) >= self.limit
    }

    /// Notes that a room has gone from one size to another.
    pub fn update(&self, from: u64, to: u64) {
        if from != to {
            self.bytes.fetch_add(to.wrapping_sub(from), Relaxed);
            self.gauge.increment(to as f64 - from as f64);
        }
    }
}

/// The rooms that nobody has joined. They are counted apart from the real ones, and a new one
/// pushes out the oldest, so no number of them keeps anyone from playing.
pub struct Lobby {
    rooms: Mutex<BTreeSet<(Millis, RoomId)>>,
    gauge: Gauge,
}

impl Lobby {
    pub const LIMIT: usize = 10_000;

    pub fn new(gauge: Gauge) -> Self {
        let rooms = Mutex::default();
        Self { rooms, gauge }
    }

    /// Moves a room from one end of its wait to another, where `None` is not waiting. Returns the
    /// room that this pushes out, if any.
    pub fn update(&self, id: RoomId, from: Option<Millis>, to: Option<Millis>) -> Option<RoomId> {
        let mut rooms = self.rooms.lock();
        if let Some(until) = from {
            rooms.remove(&(until, id));
        }
        rooms.extend(to.map(|until| (until, id)));
        let oldest = (rooms.len() > Self::LIMIT).then(|| rooms.pop_first());
        self.gauge.set(rooms.len() as f64);
        Some(oldest??.1)
    }
}
