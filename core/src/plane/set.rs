//! Squares of one size, each stored once and known by its index.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// An index into a [`Set`]. Two squares of one size are equal exactly when their ids are.
pub(super) type Id = u32;

/// The square with no live cell, at every size.
pub(super) const EMPTY: Id = 0;

/// How many slots are fetched together while a table is filled.
const GROUP: usize = 256;

/// What a [`Set`] holds.
pub(super) trait Entry: Copy {
    /// The part that tells it from other entries.
    type Key;

    const EMPTY: Self;

    fn new(key: &Self::Key) -> Self;

    fn key(&self) -> &Self::Key;

    fn hash(key: &Self::Key) -> u32;

    fn has(&self, key: &Self::Key) -> bool;
}

/// Spreads every bit of `value` over the result.
#[inline(always)]
pub(super) const fn mix(value: u64) -> u32 {
    ((value ^ value >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// There is no room for more squares.
#[derive(Clone, Copy, Debug)]
pub(super) enum Full {
    /// They would pass the plane's limit.
    Limit,
    /// The allocator refused.
    System,
}

/// Entries in the order that they came, and a linearly probed table that finds them by key.
///
/// The table has `2^n` slots and is at most half full, so an id fits in a slot's low `n` bits. The
/// low `n` bits of a hash choose the slot, and the rest are kept in it as a tag, so that most
/// wrong entries are passed without being read. A vacant slot is 0: [`EMPTY`] is not in the table.
///
/// ```text
///     hash   │ tag │ first slot to try │
///     slot   │ tag │        id         │
/// ```
#[derive(Clone)]
pub(super) struct Set<T> {
    entries: Vec<T>,
    slots: Vec<u32>,
}

impl<T: Entry> Set<T> {
    /// What an entry takes on average, with its share of the table.
    pub(super) const ENTRY_BYTES: usize = size_of::<T>() + 3 * size_of::<u32>();

    pub(super) fn new() -> Self {
        Self {
            entries: vec![T::EMPTY],
            slots: vec![0; 2],
        }
    }

    /// The entries by id.
    #[inline(always)]
    pub(super) fn entries(&self) -> &[T] {
        &self.entries
    }

    /// The entries by id. Their keys must not be changed.
    #[inline(always)]
    pub(super) fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    pub(super) fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<T>() + self.slots.capacity() * size_of::<u32>()
    }

    /// Whether `count` more entries fit without growing.
    #[inline(always)]
    pub(super) fn has_room(&self, count: usize) -> bool {
        self.entries.len() + count <= self.entries.capacity().min(self.slots.len() / 2)
    }

    /// Makes room for `count` more entries, with at most `spare` more bytes.
    pub(super) fn grow(&mut self, count: usize, spare: usize) -> Result<(), Full> {
        let needed = self.entries.len() + count;
        let slots = (2 * needed).next_power_of_two().max(self.slots.len());
        u32::try_from(slots).map_err(|_| Full::System)?;
        let more_slots = slots - self.slots.len();
        let spare = (spare.checked_sub(more_slots * size_of::<u32>())).ok_or(Full::Limit)?;
        if needed > self.entries.capacity() {
            let affordable = spare / size_of::<T>();
            if needed - self.entries.capacity() > affordable {
                return Err(Full::Limit);
            }
            // Near the limit, one set must not take what the others will need.
            let extra = (needed / 2).min(affordable.saturating_sub(count) / 8);
            (self.entries.try_reserve_exact(count + extra)).map_err(|_| Full::System)?;
        }
        if more_slots > 0 {
            (self.slots.try_reserve_exact(more_slots)).map_err(|_| Full::System)?;
            self.index(slots);
        }
        Ok(())
    }

    /// Lets `change` drop and rewrite entries, then gives back the memory that is left over.
    pub(super) fn rebuild(&mut self, change: impl FnOnce(&mut Vec<T>)) {
        change(&mut self.entries);
        self.entries.shrink_to_fit();
        self.index((2 * self.entries.len()).next_power_of_two());
        self.slots.shrink_to_fit();
    }

    /// Fills a table of `slots` slots anew, in the old one's memory.
    fn index(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, 0);
        let mask = slots - 1;
        let mut hashes = [0; GROUP];
        let mut id = 1;
        for group in self.entries[1..].chunks(GROUP) {
            for (hash, entry) in hashes.iter_mut().zip(group) {
                *hash = T::hash(entry.key());
                prefetch(&self.slots, *hash as usize & mask);
            }
            for &hash in &hashes[..group.len()] {
                let mut place = hash as usize & mask;
                while self.slots[place] != 0 {
                    place = (place + 1) & mask;
                }
                self.slots[place] = hash & !(mask as u32) | id;
                id += 1;
            }
        }
    }

    /// The id of the entry with this key, which is added if it is new. There must be room.
    #[inline(always)]
    pub(super) fn intern(&mut self, key: &T::Key) -> Id {
        if T::EMPTY.has(key) {
            return EMPTY;
        }
        let (hash, mask) = (T::hash(key), self.slots.len() - 1);
        let tag = hash & !(mask as u32);
        let mut place = hash as usize & mask;
        while self.slots[place] != 0 {
            let id = self.slots[place] ^ tag;
            if id as usize <= mask && self.entries[id as usize].has(key) {
                return id;
            }
            place = (place + 1) & mask;
        }
        debug_assert!(self.has_room(1));
        let id = self.entries.len() as Id;
        self.slots[place] = tag | id;
        self.entries.push(T::new(key));
        id
    }

    /// Likewise for many keys, appending their ids to `ids`.
    ///
    /// A lookup waits twice for main memory: for the slot, then for the entry. Here each pass asks
    /// for what the next will read, for all the keys, so that the waits overlap. Only the
    /// last pass has branches that are hard to predict, and few keys but new ones reach it.
    pub(super) fn intern_all(&mut self, keys: &[T::Key], ids: &mut Vec<Id>) {
        let (slots, entries) = (&self.slots[..], &self.entries[..]);
        let mask = slots.len().checked_sub(1).expect("a table has slots");
        let first = ids.len();
        ids.resize(first + keys.len(), EMPTY);
        let ids = &mut ids[first..];

        for (hash, key) in ids.iter_mut().zip(keys) {
            *hash = T::hash(key);
            prefetch(slots, *hash as usize & mask);
        }

        for id in ids.iter_mut() {
            let (place, tag) = (*id as usize, *id & !(mask as u32));
            // With the right tag, only an id is left; with a wrong one, more than any id.
            let found = (slots[place & mask] ^ tag).min(slots[place.wrapping_add(1) & mask] ^ tag);
            *id = select_unpredictable(found as usize <= mask, found, EMPTY);
            prefetch(entries, *id as usize);
        }

        for (keys, ids) in keys.chunks(64).zip(ids.chunks_mut(64)) {
            let entries = &self.entries[..];
            let mut wrong = 0_u64;
            for (key, &id) in keys.iter().zip(&*ids).rev() {
                wrong = wrong << 1 | u64::from(!entries[id as usize].has(key));
            }
            for index in ones(wrong) {
                ids[index] = self.intern(&keys[index]);
            }
        }
    }
}

/// The place of each 1 in a word, from the lowest.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Starts to bring an item of up to 128 bytes into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_line(item);
    if size_of::<T>() > 64 {
        prefetch_line(item.wrapping_add(64));
    }
    // An item that is larger than its alignment may end in a further line.
    if size_of::<T>() > align_of::<T>() {
        prefetch_line(item.wrapping_add(size_of::<T>() - 1));
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is only a hint.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

/// Stable Rust has no prefetch here. The passes' independent loads still overlap.
#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: *const i8) {}
