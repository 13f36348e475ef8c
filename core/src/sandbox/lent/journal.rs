//! A board's history, in bytes that it is lent.
//!
//! The bytes are a row of entries, in the order that they were written. An entry is a [`Tag`] of one
//! byte, the length of a [record](super::record) in three bytes from the lowest, and that record.
//! The tags sort the entries into stacks, so one is only ever added at the end.

use core::cmp::Reverse;
use core::iter;

use super::Field;
use super::record::{self, Record};
use crate::sandbox::step::{Origin, Step, Travel};

/// The bytes before an entry's record.
pub(super) const PREFIX: usize = 4;

/// The stack that an entry is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    /// Undo leads here.
    Past,
    /// Redo leads here.
    Future,
    /// A drawing that was undone, and then left for another way. Undo leads here after the past.
    Aside,
    /// The field that is about to open.
    Present,
}

/// What an entry is.
///
/// ```text
/// bit   7   6        5     4 3   2 1 0
///       0   drawing  work  side  step
/// ```
#[derive(Clone, Copy)]
pub(super) struct Tag(u8);

impl Tag {
    const SIDE: u8 = 3;
    const WORK: u8 = 1 << 5;
    const DRAWING: u8 = 1 << 6;

    /// `step` lies between the entry and the present. `next` is the step that led on from the entry:
    /// work that went no further is a *drawing*.
    pub(super) fn new(side: Side, step: Step, origin: Origin, next: Step) -> Self {
        let worth = match (origin.is_work, next.goes_on()) {
            (false, _) => 0,
            (true, true) => Self::WORK,
            (true, false) => Self::WORK | Self::DRAWING,
        };
        Self(worth | step as u8).moved_to(side)
    }

    pub(super) fn moved_to(self, side: Side) -> Self {
        Self(self.0 & !(3 << Self::SIDE) | (side as u8) << Self::SIDE)
    }

    pub(super) fn is_on(self, side: Side) -> bool {
        self.0 >> Self::SIDE & 3 == side as u8
    }

    fn step(self) -> Step {
        use Step::*;
        [Draw, Rub, Edit, Cut, Run, Reset, Fresh, Refill][usize::from(self.0 & 7)]
    }

    fn is_drawing(self) -> bool {
        self.0 & Self::DRAWING != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// Where it starts.
    pub at: usize,
    pub tag: Tag,
    pub record: &'a [u8],
}

impl Entry<'_> {
    pub(super) fn len(&self) -> usize {
        PREFIX + self.record.len()
    }

    /// Makes `field` the entry's, if that fits in its storage.
    pub(super) fn open(&self, field: &mut Field<'_>) -> Option<Origin> {
        Some(Origin {
            is_soup: Record::read(self.record)?.apply(field)?,
            is_work: self.tag.0 & Tag::WORK != 0,
        })
    }
}

/// The whole entries at the start of `bytes`.
pub(super) fn entries(bytes: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut at = 0;
    iter::from_fn(move || {
        let (&[tag, low, middle, high], rest) = bytes.get(at..)?.split_first_chunk()?;
        let record = rest.get(..u32::from_le_bytes([low, middle, high, 0]) as usize)?;
        let tag = Tag(tag);
        let entry = Entry { at, tag, record };
        at += entry.len();
        Some(entry)
    })
}

pub(super) struct Journal<'a> {
    storage: &'a mut [u8],
    used: usize,
}

impl<'a> Journal<'a> {
    pub(super) fn new(storage: &'a mut [u8]) -> Self {
        Self { storage, used: 0 }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.storage.get(..self.used).unwrap_or_default()
    }

    pub(super) fn clear(&mut self) {
        self.used = 0;
    }

    /// Keeps `field` as it is before `step`.
    pub(super) fn record(&mut self, step: Step, field: &Field<'_>, origin: Origin) {
        while let Some(Entry { at, tag, .. }) = self.top(Side::Future) {
            match tag.is_drawing() {
                true => self.move_to(Side::Aside, at),
                false => self.remove(at),
            }
        }
        let latest = self.top(Side::Past).map(|entry| (entry.at, entry.tag));
        match (step, latest.filter(|(_, tag)| tag.step() == Step::Run)) {
            (Step::Run, Some(_)) if !origin.is_work => {}
            // A settled soup is not worth keeping, and neither is its start unless someone drew it.
            (Step::Refill, Some((at, tag))) if tag.is_drawing() => self.set_step(Step::Fresh, at),
            (Step::Refill, Some((at, _))) => self.remove(at),
            (Step::Refill, None) => {}
            _ => self.push_field(Tag::new(Side::Past, step, origin, step), field, origin),
        }
    }

    /// Where `travel` leads. Fields that are too large for this storage are passed over.
    pub(super) fn target(&self, travel: Travel, field: &Field<'_>) -> Option<Entry<'_>> {
        let fits = |entry: &Entry<'_>| Record::read(entry.record).is_some_and(|it| it.fits(field));
        let top = |side| self.last(&|entry| entry.tag.is_on(side) && fits(entry));
        match travel {
            Travel::Undo => top(Side::Past).or_else(|| top(Side::Aside)),
            Travel::Redo => top(Side::Future),
            Travel::Reset => top(Side::Past).filter(|entry| entry.tag.step() == Step::Run),
        }
    }

    /// Swaps `field` with the entry that `travel` leads to.
    pub(super) fn travel(
        &mut self,
        travel: Travel,
        field: &mut Field<'_>,
        origin: Origin,
    ) -> Option<Origin> {
        let Entry { at, tag, .. } = self.target(travel, field)?;
        let step = match tag.is_on(Side::Aside) {
            true => Step::Fresh,
            false => tag.step(),
        };
        let side = match travel {
            Travel::Redo => Side::Past,
            Travel::Undo | Travel::Reset => Side::Future,
        };
        let left = Tag::new(side, step, origin, self.next_step());
        self.move_to(Side::Present, at);
        self.push_field(left, field, origin);
        let target = self.top(Side::Present)?;
        let (at, origin) = (target.at, target.open(field));
        self.remove(at);
        origin
    }

    /// The step that leads on from the present: any that ends a drawing, if there is none.
    fn next_step(&self) -> Step {
        (self.top(Side::Future)).map_or(Step::Fresh, |entry| entry.tag.step())
    }

    pub(super) fn push_field(&mut self, tag: Tag, field: &Field<'_>, origin: Origin) {
        let mut length = 0;
        record::write(field, origin.is_soup, &mut |_| length += 1);
        let mut room = self.add(tag, length).unwrap_or_default().iter_mut();
        record::write(field, origin.is_soup, &mut |byte| {
            room.next().into_iter().for_each(|place| *place = byte);
        });
    }

    /// Adds an entry, and gives the place for its record; `None` if others have more right to it.
    pub(super) fn add(&mut self, tag: Tag, length: usize) -> Option<&mut [u8]> {
        let [low, middle, high, 0] = u32::try_from(length).ok()?.to_le_bytes() else {
            return None;
        };
        let most = self.storage.len().checked_sub(PREFIX + length)?;
        while self.used > most {
            self.remove(self.least_missed(tag)?);
        }
        let entry = self
            .storage
            .get_mut(self.used..self.used + PREFIX + length)?;
        self.used += entry.len();
        let (prefix, record) = entry.split_first_chunk_mut()?;
        *prefix = [tag.0, low, middle, high];
        Some(record)
    }

    /// The entry that makes way for a new one. That is never the latest drawing, and only for a
    /// drawing is it the field that is about to open.
    fn least_missed(&self, new: Tag) -> Option<usize> {
        let (mut drawn, mut latest) = (0, None);
        for entry in entries(self.bytes()).filter(|entry| entry.tag.is_drawing()) {
            drawn += entry.len();
            latest = Some(entry.at).filter(|_| !new.is_drawing());
        }
        let is_crowded = drawn > self.storage.len() / 2;
        let rank = |entry: &Entry<'_>| match entry.tag.is_drawing() {
            _ if latest == Some(entry.at) => None,
            _ if entry.tag.is_on(Side::Present) => new.is_drawing().then_some(2),
            is_drawing => Some(u8::from(is_drawing != is_crowded)),
        };
        // Of drawings the largest goes, which is most often a soup that someone touched.
        let size = |entry: &Entry<'_>| Reverse(usize::from(entry.tag.is_drawing()) * entry.len());
        let order = |entry: Entry<'_>| Some((rank(&entry)?, size(&entry), entry.at));
        let (.., at) = entries(self.bytes()).filter_map(order).min()?;
        Some(at)
    }

    fn top(&self, side: Side) -> Option<Entry<'_>> {
        self.last(&|entry| entry.tag.is_on(side))
    }

    fn last(&self, is_wanted: &dyn Fn(&Entry<'_>) -> bool) -> Option<Entry<'_>> {
        entries(self.bytes()).filter(is_wanted).last()
    }

    fn move_to(&mut self, side: Side, at: usize) {
        self.storage[at] = Tag(self.storage[at]).moved_to(side).0;
    }

    fn set_step(&mut self, step: Step, at: usize) {
        self.storage[at] = self.storage[at] & !7 | step as u8;
    }

    fn remove(&mut self, at: usize) {
        let entry = entries(&self.bytes()[at..]).next();
        let length = entry.map_or(0, |entry| entry.len());
        self.storage.copy_within(at + length..self.used, at);
        self.used -= length;
    }
}
