//! What one room takes of its host's limits.

use std::mem::replace;
use std::sync::Arc;
use std::time::Instant;

use crate::server::rooms::abandoned::Rank;
use crate::server::rooms::command::Command;
use crate::server::rooms::host::Host;
use crate::server::rooms::message::Message;
use crate::server::rooms::quota::Place;
use crate::server::rooms::room::{Millis, Moment, Room};
use crate::server::rooms::secret::RoomId;

/// All of it is given back when this is dropped.
pub(crate) struct Places {
    host: Arc<Host>,
    id: RoomId,
    room: Option<Place>,
    autoplay: Option<Place>,
    bytes: u64,
    /// The room's entry in the host's lobby.
    unjoined_until: Option<Millis>,
    abandoned: Option<Rank>,
}

impl Places {
    pub(crate) fn new(host: Arc<Host>, id: RoomId) -> Self {
        Self {
            host,
            id,
            room: None,
            autoplay: None,
            bytes: 0,
            unjoined_until: None,
            abandoned: None,
        }
    }

    pub(crate) fn is_admitted(&self) -> bool {
        self.room.is_some()
    }

    /// Takes what a batch may need, and tells the rules what they may then do. `update` gives back
    /// what the batch did not use.
    pub(crate) fn take_for(&mut self, batch: &[Message], room: &Room, at: &mut Moment) {
        let adds_seat =
            |it: &Message| matches!(it, Message::Join(join) if !room.has_seat_for(&join.arrival));
        let mut commands = batch.iter().filter_map(Message::command);
        let adds_line = commands.clone().any(|it| matches!(it, Command::Chat(_)));
        let adds_seat = batch.iter().any(adds_seat);

        if room.unjoined_until().is_some() {
            if adds_seat && self.room.is_none() {
                self.room = self.host.admit();
            }
        } else if adds_line || adds_seat {
            at.may_grow = self.host.lets_grow(self.id, room.stored_bytes());
        }
        if self.autoplay.is_none() && commands.any(|it| matches!(it, Command::Autoplay(true))) {
            self.autoplay = self.host.autoplaying.try_take();
        }
        at.may_autoplay = self.autoplay.is_some();
    }

    /// Counts the room against the limits that apply to it now.
    pub(crate) fn update(&mut self, room: &Room, was_asked_to_end: bool) {
        let host = &self.host;
        self.room = (room.unjoined_until().is_none())
            .then(|| self.room.take().unwrap_or_else(|| host.rooms.take()));
        self.autoplay = (room.is_autoplaying())
            .then(|| (self.autoplay.take()).unwrap_or_else(|| host.autoplaying.take()));
        // A player came back just in time, so the next room must give way instead.
        if was_asked_to_end && host.rooms.is_exceeded() {
            host.evict(host.abandoned.pop());
        }
        let since = self.abandoned.map_or_else(Instant::now, |rank| rank.since);
        let rank = room.is_abandoned().then(|| Rank::of(self.id, room, since));
        self.register(room.stored_bytes(), room.unjoined_until(), rank);
    }

    fn register(&mut self, bytes: u64, unjoined_until: Option<Millis>, rank: Option<Rank>) {
        let host = &self.host;
        host.stored.update(replace(&mut self.bytes, bytes), bytes);
        let before = replace(&mut self.unjoined_until, unjoined_until);
        if before != unjoined_until {
            host.evict(host.lobby.update(self.id, before, unjoined_until));
        }
        let before = replace(&mut self.abandoned, rank);
        if before.or(rank).is_some() {
            host.abandoned.update(before, rank);
        }
    }
}

impl Drop for Places {
    fn drop(&mut self) {
        self.register(0, None, None);
    }
}
