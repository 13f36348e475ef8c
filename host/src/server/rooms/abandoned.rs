//! The rooms that have seats but nobody connected, in the order in which they give way.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use metrics::Gauge;
use parking_lot::Mutex;

use super::room::Room;
use super::secret::RoomId;
use super::stored_bytes::LARGE_ROOM;

/// A room's place in that order: the least played first, then the large, then the longest abandoned.
/// Play is counted in moves, since anyone can start a room with a high score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    moves: u64,
    is_large: Reverse<bool>,
    pub since: Instant,
    id: RoomId,
}

impl Rank {
    pub(crate) fn of(id: RoomId, room: &Room, since: Instant) -> Self {
        Self {
            moves: room.moves(),
            is_large: Reverse(room.stored_bytes() > LARGE_ROOM),
            since,
            id,
        }
    }
}

pub(crate) struct Abandoned {
    rooms: Mutex<Rooms>,
    gauge: Gauge,
}

#[derive(Default)]
struct Rooms {
    all: BTreeSet<Rank>,
    large: BTreeSet<Rank>,
}

impl Rooms {
    fn remove(&mut self, rank: Rank) -> RoomId {
        self.all.remove(&rank);
        self.large.remove(&rank);
        rank.id
    }
}

impl Abandoned {
    pub(crate) fn new(gauge: Gauge) -> Self {
        let rooms = Mutex::default();
        Self { rooms, gauge }
    }

    pub(crate) fn len(&self) -> usize {
        self.rooms.lock().all.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Moves a room from one rank to another, where `None` is not abandoned.
    pub(crate) fn update(&self, from: Option<Rank>, to: Option<Rank>) {
        self.edit(|rooms| {
            from.map(|rank| rooms.remove(rank));
            rooms.all.extend(to);
            rooms.large.extend(to.filter(|rank| rank.is_large.0));
        });
    }

    pub(crate) fn pop(&self) -> Option<RoomId> {
        self.edit(|rooms| Some(rooms.remove(*rooms.all.first()?)))
    }

    /// Takes the first large room other than `spared`.
    pub(crate) fn pop_large(&self, spared: RoomId) -> Option<RoomId> {
        self.edit(|rooms| Some(rooms.remove(*rooms.large.iter().find(|it| it.id != spared)?)))
    }

    /// Takes the first `count` rooms, but for those abandoned within `spared`. The rooms behind
    /// a spared one wait for it, so that a game is never ended before a less played one.
    pub(crate) fn pop_older(&self, spared: Duration, count: usize) -> Vec<RoomId> {
        self.edit(|rooms| {
            let first = rooms.all.iter().take(count).copied();
            let due: Vec<_> = first
                .take_while(|rank| rank.since.elapsed() >= spared)
                .collect();
            due.into_iter().map(|rank| rooms.remove(rank)).collect()
        })
    }

    fn edit<T>(&self, edit: impl FnOnce(&mut Rooms) -> T) -> T {
        let mut rooms = self.rooms.lock();
        let result = edit(&mut rooms);
        self.gauge.set(rooms.all.len() as f64);
        result
    }
}
