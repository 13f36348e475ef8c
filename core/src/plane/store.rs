//! Every square that a plane knows, within its limit on memory.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::error::PlaneError;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::node::{BASE_LEVEL, Node, Quad, Span};
use super::set::{EMPTY, Full, Id, Set};

/// The level of the whole plane.
pub(super) const PLANE_LEVEL: usize = 63;
/// A step pads the plane with empty space, and may be longer than the plane is wide.
pub(super) const TOP_LEVEL: usize = 66;

#[derive(Clone)]
pub(super) struct Store {
    pub leaves: Set<Leaf>,
    /// From [`BASE_LEVEL`] up.
    levels: Vec<Set<Node>>,
    pub limit: usize,
    bytes: usize,
    clock: u8,
}

impl Store {
    pub(super) fn new(limit: usize) -> Self {
        let mut store = Self {
            leaves: Set::new(),
            levels: (BASE_LEVEL..=TOP_LEVEL).map(|_| Set::new()).collect(),
            limit,
            bytes: 0,
            clock: 0,
        };
        store.recount();
        store
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Brings [`bytes`](Self::bytes) up to date after a set has changed size.
    pub(super) fn recount(&mut self) {
        self.bytes = self.leaves.bytes() + self.levels.iter().map(Set::bytes).sum::<usize>();
        self.clock = (self.bytes / (self.limit / 250).max(1)).min(250) as u8;
    }

    /// Rises from 0 to 250 as the memory fills.
    pub(super) fn clock(&self) -> u8 {
        self.clock
    }

    pub(super) fn error(&self, full: Full) -> PlaneError {
        let limit = match full {
            Full::Limit => self.limit,
            Full::System => self.bytes,
        };
        PlaneError::OutOfMemory { limit }
    }

    #[inline(always)]
    pub(super) fn level(&self, level: usize) -> &Set<Node> {
        &self.levels[level - BASE_LEVEL]
    }

    #[inline(always)]
    pub(super) fn level_mut(&mut self, level: usize) -> &mut Set<Node> {
        &mut self.levels[level - BASE_LEVEL]
    }

    /// How many squares there are of a level, which may be the leaves'.
    pub(super) fn count(&self, level: usize) -> usize {
        match level {
            LEAF_LEVEL => self.leaves.entries().len(),
            _ => self.level(level).entries().len(),
        }
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries()[id as usize]
    }

    #[inline(always)]
    pub(super) fn children(&self, level: usize, id: Id) -> Quad {
        self.level(level).entries()[id as usize].children
    }

    /// Makes room for `count` more squares of a level, which may be the leaves'.
    #[inline(always)]
    pub(super) fn reserve(&mut self, level: usize, count: usize) -> Result<(), Full> {
        let has_room = match level {
            LEAF_LEVEL => self.leaves.has_room(count),
            _ => self.level(level).has_room(count),
        };
        if has_room {
            return Ok(());
        }
        self.grow(level, count)
    }

    #[cold]
    fn grow(&mut self, level: usize, count: usize) -> Result<(), Full> {
        let spare = self.limit.saturating_sub(self.bytes);
        let outcome = match level {
            LEAF_LEVEL => self.leaves.grow(count, spare),
            _ => self.level_mut(level).grow(count, spare),
        };
        self.recount();
        outcome
    }

    pub(super) fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        self.reserve(LEAF_LEVEL, 1)?;
        Ok(self.leaves.intern(leaf))
    }

    /// The node of `level` that has these children.
    pub(super) fn join(&mut self, level: usize, children: Quad) -> Result<Id, Full> {
        self.reserve(level, 1)?;
        Ok(self.level_mut(level).intern(&children))
    }

    /// The node of `level` whose children `child` makes, given 0 to 3.
    pub(super) fn join_with(
        &mut self,
        level: usize,
        mut child: impl FnMut(&mut Self, usize) -> Result<Id, Full>,
    ) -> Result<Id, Full> {
        let mut children = [EMPTY; 4];
        for (corner, id) in children.iter_mut().enumerate() {
            *id = child(self, corner)?;
        }
        self.join(level, children)
    }

    /// Forgets what every node becomes, as a change of rule must.
    pub(super) fn forget_results(&mut self) {
        for node in self.levels.iter_mut().flat_map(Set::entries_mut) {
            node.span = Span::NONE;
        }
    }

    /// Computes a value for a square from its children's, visiting each distinct square once.
    pub(super) fn fold<F: Fold>(&self, level: usize, id: Id, fold: &mut F) -> F::Value {
        self.fold_with(level, id, fold, &mut HashMap::new())
    }

    fn fold_with<F: Fold>(
        &self,
        level: usize,
        id: Id,
        fold: &mut F,
        known: &mut HashMap<(u8, Id), F::Value>,
    ) -> F::Value {
        if id == EMPTY {
            return F::Value::default();
        }
        if let Some(&value) = known.get(&(level as u8, id)) {
            return value;
        }
        let value = if level == LEAF_LEVEL {
            fold.leaf(self.leaf(id))
        } else {
            let children = self.children(level, id);
            let values = children.map(|child| self.fold_with(level - 1, child, fold, known));
            fold.node(level, values)
        };
        known.insert((level as u8, id), value);
        value
    }
}

/// A computation from the leaves up. An empty square has the default value.
pub(super) trait Fold {
    type Value: Copy + Default;

    fn leaf(&mut self, leaf: &Leaf) -> Self::Value;

    fn node(&mut self, level: usize, children: [Self::Value; 4]) -> Self::Value;
}
