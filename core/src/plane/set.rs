//! Squares of one size, each stored once and known by its index.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use wide::u32x8;

/// An index into a [`Set`]. Two squares of one size are equal exactly when their ids are.
pub(super) type Id = u32;

/// The square with no live cell, at every size.
pub(super) const EMPTY: Id = 0;

/// The slots in a bucket, and the most that are in use on average.
const BUCKET: usize = 8;
const LOAD: usize = 5;
/// How many buckets are fetched together while a table is filled.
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

/// Slots that are searched together, and filled in order.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; BUCKET]);

impl Bucket {
    /// A bit for each slot that has `wanted` in the bits of `mask`.
    #[inline(always)]
    fn find(&self, mask: u32, wanted: u32) -> u32 {
        let found = (u32x8::from_array(self.0) & u32x8::splat(mask)).simd_eq(u32x8::splat(wanted));
        found.to_bitmask()
    }

    /// Fills the next slot, if one is vacant.
    #[inline(always)]
    fn add(&mut self, slot: u32) -> bool {
        let vacant = self.find(!0, 0).trailing_zeros() as usize;
        self.0
            .get_mut(vacant)
            .map(|vacant| *vacant = slot)
            .is_some()
    }
}

/// Entries in the order that they came, and a table that finds them by key.
///
/// The table has `2^n` slots and is never full, so an id fits in a slot's low `n` bits. The lowest
/// bits of a hash choose a bucket, or the next if that is full. The highest are kept in the slot as
/// a tag, so that most wrong entries are passed without being read. A vacant slot is 0: [`EMPTY`]
/// is not in the table.
///
/// ```text
///     hash   │ tag │   │ first bucket │
///     slot   │ tag │        id        │
/// ```
#[derive(Clone)]
pub(super) struct Set<T> {
    entries: Vec<T>,
    buckets: Vec<Bucket>,
}

impl<T: Entry> Set<T> {
    /// What an entry takes on average, with its share of the table.
    pub(super) const ENTRY_BYTES: usize = size_of::<T>() + 3 * size_of::<u32>();

    pub(super) fn new() -> Self {
        Self {
            entries: vec![T::EMPTY],
            buckets: vec![Bucket::default()],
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
        self.entries.capacity() * size_of::<T>() + self.buckets.capacity() * size_of::<Bucket>()
    }

    /// Whether `count` more entries fit without growing.
    #[inline(always)]
    pub(super) fn has_room(&self, count: usize) -> bool {
        self.entries.len() + count <= self.entries.capacity().min(self.buckets.len() * LOAD)
    }

    /// Makes room for `count` more entries, with at most `spare` more bytes.
    pub(super) fn grow(&mut self, count: usize, spare: usize) -> Result<(), Full> {
        let needed = self.entries.len() + count;
        let buckets = buckets_for(needed).max(self.buckets.len());
        u32::try_from(buckets * BUCKET).map_err(|_| Full::System)?;
        let more_buckets = buckets - self.buckets.len();
        let spare = (spare.checked_sub(more_buckets * size_of::<Bucket>())).ok_or(Full::Limit)?;
        if needed > self.entries.capacity() {
            let affordable = spare / size_of::<T>();
            if needed - self.entries.capacity() > affordable {
                return Err(Full::Limit);
            }
            // Near the limit, one set must not take what the others will need.
            let extra = (needed / 2).min(affordable.saturating_sub(count) / 8);
            (self.entries.try_reserve_exact(count + extra)).map_err(|_| Full::System)?;
        }
        if more_buckets > 0 {
            let mut larger = Vec::new();
            larger
                .try_reserve_exact(buckets)
                .map_err(|_| Full::System)?;
            self.buckets = larger;
            self.index(buckets);
        }
        Ok(())
    }

    /// Lets `change` drop and rewrite entries, then gives back the memory that is left over.
    pub(super) fn rebuild(&mut self, change: impl FnOnce(&mut Vec<T>)) {
        change(&mut self.entries);
        self.entries.shrink_to_fit();
        self.index(buckets_for(self.entries.len()));
        self.buckets.shrink_to_fit();
    }

    /// The bits of a hash that choose a bucket, and those that are its tag.
    #[inline(always)]
    fn masks(&self) -> (usize, u32) {
        let last = (self.buckets.len().checked_sub(1)).expect("a table has buckets");
        (last, ((self.buckets.len() * BUCKET) as u32).wrapping_neg())
    }

    /// Fills a table of `buckets` buckets anew.
    fn index(&mut self, buckets: usize) {
        self.buckets.clear();
        self.buckets.resize(buckets, Bucket::default());
        let (places, tags) = self.masks();
        let mut hashes = [0; GROUP];
        let mut id = 1;
        for group in self.entries[1..].chunks(GROUP) {
            for (hash, entry) in hashes.iter_mut().zip(group) {
                *hash = T::hash(entry.key());
                prefetch(&self.buckets, *hash as usize & places);
            }
            for &hash in &hashes[..group.len()] {
                let mut place = hash as usize & places;
                while !self.buckets[place].add(hash & tags | id) {
                    place = (place + 1) & places;
                }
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
        let (hash, (places, tags)) = (T::hash(key), self.masks());
        let mut place = hash as usize & places;
        loop {
            let bucket = &mut self.buckets[place];
            for index in ones(bucket.find(tags, hash & tags).into()) {
                let id = bucket.0[index % BUCKET] & !tags;
                if self.entries[id as usize].has(key) {
                    return id;
                }
            }
            let id = self.entries.len() as Id;
            if bucket.add(hash & tags | id) {
                self.entries.push(T::new(key));
                debug_assert!(self.has_room(0));
                return id;
            }
            place = (place + 1) & places;
        }
    }

    /// Likewise for many keys, appending their ids to `ids`.
    ///
    /// A lookup waits twice for main memory: for the bucket, then for the entry. Here each pass
    /// asks for what the next will read, for all the keys, so that the waits overlap. Only the
    /// last pass has branches that are hard to predict, and few keys but new ones reach it.
    pub(super) fn intern_all(&mut self, keys: &[T::Key], ids: &mut Vec<Id>) {
        let (buckets, entries) = (&self.buckets[..], &self.entries[..]);
        let (places, tags) = self.masks();
        let first = ids.len();
        ids.resize(first + keys.len(), EMPTY);
        let ids = &mut ids[first..];

        for (hash, key) in ids.iter_mut().zip(keys) {
            *hash = T::hash(key);
            prefetch(buckets, *hash as usize & places);
        }

        for id in ids.iter_mut() {
            let bucket = &buckets[*id as usize & places];
            let found = bucket.find(tags, *id & tags);
            let slot = bucket.0[found.trailing_zeros() as usize % BUCKET];
            *id = select_unpredictable(found != 0, slot & !tags, EMPTY);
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

fn buckets_for(entries: usize) -> usize {
    entries.div_ceil(LOAD).next_power_of_two()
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
