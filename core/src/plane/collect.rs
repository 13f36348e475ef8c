//! Garbage collection: mark what to keep, then close the gaps.
//!
//! A node refers only to the level below its own. So marking is one pass over the levels from the
//! top, and moving is one pass from the bottom, each in order through memory.

use alloc::vec;
use alloc::vec::Vec;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::node::{BASE_LEVEL, Node, Span};
use super::set::{EMPTY, Id, Set, ones};
use super::store::{Store, TOP_LEVEL};

/// The worth of a square that must be kept. The store's clock stays below it.
const NEEDED: u8 = u8::MAX;

/// Whatever holds ids from outside the store.
pub(super) trait Roots {
    /// Gives `visit` the level and id of each, and whether its result is needed too.
    fn visit(&mut self, visit: impl FnMut(usize, &mut Id, bool));
}

/// Frees what the roots do not need, except the most recently reused results, as far as all fits in
/// `room` bytes. Every id changes.
pub(super) fn collect(store: &mut Store, roots: &mut impl Roots, room: usize) {
    let worths = worths(store, roots);
    let least = least_worth(&worths, room);
    let marks: Vec<_> = (worths.into_iter().map(|worths| Marks::new(&worths, least))).collect();
    let at = |level: usize| &marks[level - LEAF_LEVEL];

    (store.leaves).rebuild(|leaves| at(LEAF_LEVEL).compact(leaves, |leaf| *leaf));
    for level in BASE_LEVEL..=TOP_LEVEL {
        let below = at(level - 1);
        let moved = |node: &Node| {
            let has_result = below.has(node.result);
            Node {
                children: node.children.map(|child| below.new_id(child)),
                result: below.new_id(if has_result { node.result } else { EMPTY }),
                span: if has_result { node.span } else { Span::NONE },
                used: node.used / 2,
            }
        };
        (store.level_mut(level)).rebuild(|nodes| at(level).compact(nodes, moved));
    }
    roots.visit(|level, id, _| *id = at(level).new_id(*id));
    store.recount();
}

/// How much each square is worth keeping, by level and id.
///
/// A node is worth the time when its result was last reused, or as much as any node that refers to
/// it. So the squares above any given worth refer only to each other.
fn worths(store: &Store, roots: &mut impl Roots) -> Vec<Vec<u8>> {
    let levels = LEAF_LEVEL..=TOP_LEVEL;
    let mut worths: Vec<_> = levels.map(|level| vec![0; store.count(level)]).collect();
    roots.visit(|level, &mut id, needs_result| {
        worths[level - LEAF_LEVEL][id as usize] = NEEDED;
        if needs_result {
            let result = store.level(level).entries()[id as usize].result;
            worths[level - 1 - LEAF_LEVEL][result as usize] = NEEDED;
        }
    });
    for level in (BASE_LEVEL..=TOP_LEVEL).rev() {
        let (lower, upper) = worths.split_at_mut(level - LEAF_LEVEL);
        let below = &mut lower[level - 1 - LEAF_LEVEL][..];
        let mut raise = |id: Id, worth: u8| below[id as usize] = below[id as usize].max(worth);
        for (worth, node) in upper[0].iter_mut().zip(store.level(level).entries()) {
            *worth = node.used.max(*worth);
            node.children.iter().for_each(|&child| raise(child, *worth));
            raise(node.result, (NEEDED - 1).min(*worth));
        }
    }
    worths
        .iter_mut()
        .for_each(|level| level[EMPTY as usize] = NEEDED);
    worths
}

/// The least worth whose squares fit in `room` bytes, along with all that are worth more.
fn least_worth(worths: &[Vec<u8>], room: usize) -> u8 {
    let mut bytes = [0; 256];
    for (worths, level) in worths.iter().zip(LEAF_LEVEL..) {
        let each = match level {
            LEAF_LEVEL => Set::<Leaf>::ENTRY_BYTES,
            _ => Set::<Node>::ENTRY_BYTES,
        };
        (worths.iter()).for_each(|&worth| bytes[usize::from(worth)] += each);
    }
    let mut total = bytes[usize::from(NEEDED)];
    let fitting = (1..NEEDED).rev().take_while(|&worth| {
        total += bytes[usize::from(worth)];
        total <= room
    });
    fitting.last().unwrap_or(NEEDED)
}

/// A bit for each square of one level: whether it is kept.
struct Marks {
    words: Vec<u64>,
    /// The marks before each word.
    before: Vec<Id>,
}

impl Marks {
    fn new(worths: &[u8], least: u8) -> Self {
        let mark = |word: u64, &worth: &u8| word << 1 | u64::from(worth >= least);
        let words: Vec<_> = (worths
            .chunks(64)
            .map(|worths| worths.iter().rev().fold(0, mark)))
        .collect();
        let mut count = 0;
        let before = words.iter().map(|word| {
            count += word.count_ones();
            count - word.count_ones()
        });
        Self {
            before: before.collect(),
            words,
        }
    }

    fn has(&self, id: Id) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 == 1
    }

    /// Marked squares keep their order, so a new id is the number of marks before the old one.
    fn new_id(&self, id: Id) -> Id {
        let index = id as usize / 64;
        self.before[index] + (self.words[index] & ((1 << (id % 64)) - 1)).count_ones()
    }

    fn compact<T>(&self, entries: &mut Vec<T>, moved: impl Fn(&T) -> T) {
        let mut count = 0;
        for (index, &word) in self.words.iter().enumerate() {
            for bit in ones(word) {
                entries[count] = moved(&entries[index * 64 + bit]);
                count += 1;
            }
        }
        entries.truncate(count);
    }
}
