//! Garbage collection: mark what to keep, then close the gaps.
//!
//! A node refers only to the level below its own. So marking is one pass over the levels from the
//! top, and moving is one pass from the bottom, each in order through memory.

use alloc::vec;
use alloc::vec::Vec;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::node::{BASE_LEVEL, Node, Span};
use super::set::{EMPTY, Id, Set};
use super::store::{Store, TOP_LEVEL};

/// Whatever holds ids from outside the store.
pub(super) trait Roots {
    /// Gives `visit` the level and id of each, and whether its result is needed too.
    fn visit(&mut self, visit: impl FnMut(usize, &mut Id, bool));
}

/// Frees what the roots do not need, but for recently used results that fit in `room` bytes along
/// with the roots. Every id changes.
pub(super) fn collect(store: &mut Store, roots: &mut impl Roots, room: usize) {
    let mut marks = choose(store, roots, room);
    marks.iter_mut().for_each(Marks::number);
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
                used: node.used / 4,
            }
        };
        (store.level_mut(level)).rebuild(|nodes| at(level).compact(nodes, moved));
    }
    roots.visit(|level, id, _| *id = at(level).new_id(*id));
    store.recount();
}

/// Marks as much of the recent past as fits.
fn choose(store: &Store, roots: &mut impl Roots, room: usize) -> Vec<Marks> {
    let now = store.clock();
    if room > 0 {
        for age in [now / 3, now / 6, now / 16] {
            let marks = mark(store, roots, Some(now - age));
            let (leaves, nodes) = (marks[0].count(), marks[1..].iter().map(Marks::count));
            let bytes =
                leaves * Set::<Leaf>::ENTRY_BYTES + nodes.sum::<usize>() * Set::<Node>::ENTRY_BYTES;
            if bytes <= room {
                return marks;
            }
        }
    }
    mark(store, roots, None)
}

/// Marks what the roots need, and the nodes used `since` that time, with their results.
fn mark(store: &Store, roots: &mut impl Roots, since: Option<u8>) -> Vec<Marks> {
    let levels = LEAF_LEVEL..=TOP_LEVEL;
    let mut marks: Vec<_> = levels.map(|level| Marks::new(store.count(level))).collect();
    roots.visit(|level, &mut id, needs_result| {
        marks[level - LEAF_LEVEL].set(id);
        if needs_result {
            marks[level - 1 - LEAF_LEVEL].set(store.level(level).entries()[id as usize].result);
        }
    });
    for level in (BASE_LEVEL..=TOP_LEVEL).rev() {
        let (lower, upper) = marks.split_at_mut(level - LEAF_LEVEL);
        let (own, below) = (&mut upper[0], &mut lower[level - 1 - LEAF_LEVEL]);
        let nodes = store.level(level).entries();
        if let Some(since) = since {
            for (word, nodes) in own.words.iter_mut().zip(nodes.chunks(64)) {
                let is_recent = |node: &Node| u64::from(node.used >= since);
                *word |= (nodes.iter().rev()).fold(0, |bits, node| bits << 1 | is_recent(node));
            }
        }
        own.for_each(|id| {
            nodes[id]
                .children
                .iter()
                .for_each(|&child| below.set(child));
            if since.is_some() {
                below.set(nodes[id].result);
            }
        });
    }
    marks
}

/// A bit for each square of one level.
struct Marks {
    words: Vec<u64>,
    /// The marks before each word, once they are numbered.
    before: Vec<Id>,
}

impl Marks {
    fn new(count: usize) -> Self {
        let mut marks = Self {
            words: vec![0; count.div_ceil(64)],
            before: Vec::new(),
        };
        marks.set(EMPTY);
        marks
    }

    fn set(&mut self, id: Id) {
        self.words[id as usize / 64] |= 1 << (id % 64);
    }

    fn has(&self, id: Id) -> bool {
        self.words[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn count(&self) -> usize {
        (self.words.iter().map(|word| word.count_ones() as usize)).sum()
    }

    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.words.iter().copied().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    fn number(&mut self) {
        let mut count = 0;
        self.before.extend(self.words.iter().map(|word| {
            count += word.count_ones();
            count - word.count_ones()
        }));
    }

    /// Marked squares keep their order, so a new id is the number of marks before the old one.
    fn new_id(&self, id: Id) -> Id {
        let index = id as usize / 64;
        self.before[index] + (self.words[index] & ((1 << (id % 64)) - 1)).count_ones()
    }

    fn compact<T>(&self, entries: &mut Vec<T>, moved: impl Fn(&T) -> T) {
        let mut count = 0;
        self.for_each(|id| {
            entries[count] = moved(&entries[id]);
            count += 1;
        });
        entries.truncate(count);
    }
}
