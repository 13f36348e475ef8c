//! The rooms that wait for their first player.

use std::collections::BTreeSet;

use metrics::Gauge;
use parking_lot::Mutex;

use super::room::Millis;
use super::secret::RoomId;

/// The rooms that nobody has joined. They are counted apart from the real ones, and a new one
/// pushes out the oldest, so no number of them keeps anyone from playing.
pub(crate) struct Lobby {
    rooms: Mutex<BTreeSet<(Millis, RoomId)>>,
    gauge: Gauge,
}

impl Lobby {
    pub(crate) const LIMIT: usize = 10_000;

    pub(crate) fn new(gauge: Gauge) -> Self {
        let rooms = Mutex::default();
        Self { rooms, gauge }
    }

    /// Moves a room from one end of its wait to another, where `None` is not waiting. Returns the
    /// room that this pushes out, if any.
    pub(crate) fn update(
        &self,
        id: RoomId,
        from: Option<Millis>,
        to: Option<Millis>,
    ) -> Option<RoomId> {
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
