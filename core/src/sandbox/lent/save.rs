//! A board's field and its history as bytes.
//!
//! They are the entries of a [journal](super::journal), of which one is the present, after their
//! length in four bytes from the lowest. In version 1 of the app's save there was only the present,
//! as a [record](super::record) that was never packed.

use super::Lent;
use super::journal::{self, Entry, Journal, PREFIX, Side, Tag};
use super::record::{HEADER_BYTES, Record};
use crate::life::Lattice;
use crate::sandbox::Sandbox;
use crate::sandbox::step::{Origin, Step};

const LENGTH_BYTES: usize = 4;

/// The storage for a history of fields whose rows take up to this many bytes: room for the latest
/// drawing, and for the two fields that an undo swaps.
pub(crate) const fn undo_bytes(rows: usize) -> usize {
    3 * (PREFIX + HEADER_BYTES + rows)
}

/// The least room in which a save of such a field always has the latest drawing.
pub(crate) const fn save_bytes(rows: usize) -> usize {
    LENGTH_BYTES + PREFIX + HEADER_BYTES + rows
}

/// A save that has been read and found sound.
#[derive(Clone, Copy)]
pub(crate) enum Saved<'a> {
    Entries(&'a [u8]),
    /// Version 1.
    Record(&'a [u8]),
}

impl<'a> Saved<'a> {
    /// Reads the save at the start of `bytes`, and moves past it.
    pub(crate) fn take(bytes: &mut &'a [u8], version: u8, lattice: Lattice) -> Option<Self> {
        let read = |bytes| Record::read(bytes).filter(|it| it.rule.lattice() == lattice);
        if version == 1 {
            let record = read(bytes)?;
            let length = (bytes.len() - record.rows.len()).checked_add(record.plain_bytes())?;
            return bytes.split_off(..length).map(Self::Record);
        }
        let length = u32::from_le_bytes(*bytes.split_off(..LENGTH_BYTES)?.first_chunk()?);
        let entries = bytes.split_off(..length as usize)?;
        let sound = journal::entries(entries).filter(|entry| read(entry.record).is_some());
        let sound: usize = sound.map(|entry| entry.len()).sum();
        (sound == entries.len()).then_some(Self::Entries(entries))
    }
}

impl Sandbox<Lent<'_>> {
    /// Writes the field and as much of its history as fits, and gives the length; `None` if there is
    /// room for neither. The latest drawing has more right to the room than a soup that is open.
    pub(crate) fn save(&self, into: &mut [u8]) -> Option<usize> {
        let (length, room) = into.split_first_chunk_mut::<LENGTH_BYTES>()?;
        let mut save = Journal::new(room);
        if let Some(history) = &self.store.history {
            journal::entries(history.journal.bytes()).for_each(|entry| copy(entry, &mut save));
        }
        // Work that is open is the latest drawing, even where Redo leads on from it.
        let present = Tag::new(Side::Present, Step::Fresh, self.origin, Step::Fresh);
        save.push_field(present, &self.store.field, self.origin);
        let used = save.bytes().len();
        *length = (used as u32).to_le_bytes();
        (used > 0).then_some(LENGTH_BYTES + used)
    }

    /// Puts back what was saved, and pauses. A field that is too large for this storage stays in the
    /// history, for a display that can show it.
    pub(crate) fn resume(&mut self, saved: Saved<'_>) {
        let Lent { field, history } = &mut self.store;
        let mut journal = history.as_mut().map(|history| &mut history.journal);
        journal.iter_mut().for_each(|journal| journal.clear());
        let (mut opened, mut has_present) = (None, false);
        let mut take = |mut entry: Entry<'_>| {
            if entry.tag.is_on(Side::Present) {
                (opened, has_present) = (entry.open(field), true);
                entry.tag = entry.tag.moved_to(Side::Aside);
            }
            if let (None, Some(journal)) = (opened, &mut journal) {
                copy(entry, journal);
            }
        };
        match saved {
            Saved::Entries(bytes) => journal::entries(bytes).for_each(take),
            Saved::Record(record) => take(Entry::alone(record)),
        }
        if let Some(origin) = opened {
            self.started(origin);
        } else if !has_present {
            // It gave way to a drawing.
            self.origin = Origin::SOUP;
            self.undo();
        }
        self.set_running(false);
    }
}

impl<'a> Entry<'a> {
    /// A field of version 1, which did not say what was drawn. So all but a soup counts as work.
    fn alone(record: &'a [u8]) -> Self {
        let is_soup = Record::read(record).is_some_and(|record| record.is_soup());
        let origin = if is_soup { Origin::SOUP } else { Origin::WORK };
        let tag = Tag::new(Side::Present, Step::Fresh, origin, Step::Fresh);
        Self { at: 0, tag, record }
    }
}

fn copy(entry: Entry<'_>, to: &mut Journal<'_>) {
    if let Some(room) = to.add(entry.tag, entry.record.len()) {
        room.copy_from_slice(entry.record);
    }
}
