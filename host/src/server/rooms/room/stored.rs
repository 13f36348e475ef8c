//! A room as a store's record.
//!
//! | Part | Holds, in postcard |
//! |---|---|
//! | 0 | the format's number, the head, the notes, the replaced game and the origin |
//! | a player's number | that seat |
//! | 2³² + a line's number | that line of chat |
//!
//! postcard writes fields by position. Any change to the fields of a head, a seat, a line or what
//! they hold is therefore a new format, and the old ones must still be read. In format 1,
//! part 0 ends after the notes, or after the head if they are empty.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::{Chat, Head, Notes, Room, Seats};
use crate::server::store::{Change, Part, Record, Revision};

const FORMAT: u32 = 2;
const HEAD: Part = 0;
const FIRST_LINE: Part = 1 << 32;

// The most that each takes in a store, with its key and without its texts.
const HEAD_BYTES: usize = 320;
const REPLACED_BYTES: usize = 160;
const ORIGIN_BYTES: usize = 64;
const SEAT_BYTES: usize = 112;
const LINE_BYTES: usize = 40;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it was stored by a newer version of Pocketgrid (format {0})")]
    Newer(u32),
    #[error("its record is damaged, or is not a room's")]
    Damaged,
}

impl From<postcard::Error> for Unreadable {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every sequence in a room knows its length")
}

impl Room {
    pub(crate) fn read(record: &Record) -> Result<Self, Unreadable> {
        let head = record.parts.get(&HEAD).ok_or(Unreadable::Damaged)?;
        let (head, notes, replaced, origin): (Head, _, _, _) =
            match postcard::take_from_bytes(head)? {
                (FORMAT, part) => postcard::from_bytes(part)?,
                (1, part) => match postcard::take_from_bytes(part)? {
                    (head, []) => (head, Notes::default(), None, None),
                    (head, notes) => (head, postcard::from_bytes(notes)?, None, None),
                },
                (0, _) => return Err(Unreadable::Damaged),
                (newer, _) => return Err(Unreadable::Newer(newer)),
            };
        let mut seats = Seats::default();
        for (_, seat) in record.parts.range(HEAD + 1..FIRST_LINE) {
            seats.put(postcard::from_bytes(seat)?);
        }
        seats.take_unsaved();
        let (mut lines, mut end) = (VecDeque::new(), 0);
        for (part, line) in record.parts.range(FIRST_LINE..) {
            lines.push_back(Arc::new(postcard::from_bytes(line)?));
            end = part - FIRST_LINE + 1;
        }
        Ok(Self {
            saved: Some(head.version),
            head,
            notes,
            replaced,
            origin,
            seats,
            chat: Chat::saved(lines, end),
        })
    }

    /// The most that the room's record takes.
    pub(crate) fn stored_bytes(&self) -> u64 {
        let seats = self
            .seats
            .all()
            .iter()
            .map(|seat| SEAT_BYTES + seat.name.len());
        let (lines, text) = self.chat.size();
        let head = HEAD_BYTES
            + self.replaced.as_ref().map_or(0, |_| REPLACED_BYTES)
            + self.origin.as_ref().map_or(0, |_| ORIGIN_BYTES);
        (head + seats.sum::<usize>() + lines * LINE_BYTES + text) as u64
    }

    pub(crate) fn is_saved(&self) -> bool {
        let same_head = self.saved == Some(self.head.version) && !self.has_ended();
        same_head && self.seats.is_saved() && self.chat.is_saved()
    }

    /// The change that brings the store up to date: the head, and only the seats and lines that
    /// differ. The room counts as saved from here on, so it must be read again if the commit fails.
    pub(crate) fn save(&mut self, revision: Revision) -> Change {
        if self.has_ended() {
            return Change::Remove;
        }
        self.saved = Some(self.head.version);
        let head = (FORMAT, &self.head, self.notes, &self.replaced, &self.origin);
        let mut parts = vec![(HEAD, Some(bytes(&head)))];
        for player in self.seats.take_unsaved() {
            parts.push((player.into(), self.seats.get(player).map(bytes)));
        }
        let (dropped, first_added) = self.chat.take_unsaved();
        parts.extend(dropped.map(|number| (FIRST_LINE + number, None)));
        for (number, line) in self.chat.since(first_added) {
            parts.push((FIRST_LINE + number, Some(bytes(&**line))));
        }
        Change::Write { revision, parts }
    }
}
