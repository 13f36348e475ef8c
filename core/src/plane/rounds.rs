//! The lookups that take a batch of nodes through the rounds of a [step](super::step).
//!
//! `level` is always the batch's own. The store must have room for all that a round might add.

use alloc::vec::Vec;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::node::{BASE_LEVEL, Node, Quad, window};
use super::set::{EMPTY, Entry, Id, prefetch};
use super::store::Store;
use crate::life::blocks::{self, Blocks, MARGIN};
use crate::life::circuit::Circuit;

/// Buffers that every round reuses.
#[derive(Clone, Default)]
pub(super) struct Rounds {
    keys: Vec<Quad>,
    leaves: Vec<Leaf>,
    /// What one part of a round hands to the next.
    pub ids: Vec<Id>,
}

impl Rounds {
    /// Puts in `ids` the results of nodes of the base level.
    pub(super) fn blocks(
        &mut self,
        store: &mut Store,
        circuit: &Circuit,
        ticks: usize,
        batch: &[Id],
    ) {
        self.keys.clear();
        (self.keys).extend(batch.iter().map(|&id| store.children(BASE_LEVEL, id)));
        let leaves = store.leaves.entries();
        for &id in self.keys.as_flattened() {
            prefetch(leaves, id as usize);
        }
        let results = room(&mut self.leaves, batch.len(), Leaf::EMPTY);
        let blocks = Blocks::Quartered {
            tiles: leaves,
            quarters: &self.keys,
        };
        blocks::advance(circuit, blocks, ticks, results);
        self.ids.clear();
        store.leaves.intern_all(results, &mut self.ids);
    }

    /// Puts in `parts` the nine squares of each node. The four at its corners are its children.
    pub(super) fn nine_squares(
        &mut self,
        store: &mut Store,
        level: usize,
        batch: &[Id],
        parts: &mut Vec<Id>,
    ) {
        let (nodes, below) = (store.level(level), store.level(level - 1));
        let (nodes, below) = (nodes.entries(), below.entries());
        for &id in batch {
            for child in nodes[id as usize].children {
                prefetch(below, child as usize);
            }
        }
        let keys = room(&mut self.keys, 5 * batch.len(), [EMPTY; 4]);
        for (keys, &id) in keys.as_chunks_mut().0.iter_mut().zip(batch) {
            let quads = grandchildren(nodes, below, id);
            let at = |x, y| window(&quads, x, y);
            *keys = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
        }
        self.ids.clear();
        (store.level_mut(level - 1)).intern_all(keys, &mut self.ids);
        let nodes = store.level(level).entries();
        for (&id, &[n, w, centre, e, s]) in batch.iter().zip(self.ids.as_chunks().0) {
            let [nw, ne, sw, se] = nodes[id as usize].children;
            parts.extend([nw, n, ne, w, centre, e, sw, s, se]);
        }
    }

    /// Puts in `ids` the centres of the nine squares of each node.
    pub(super) fn nine_centres(&mut self, store: &mut Store, level: usize, batch: &[Id]) {
        let (nodes, below) = (store.level(level), store.level(level - 1));
        self.keys.clear();
        for &id in batch {
            let quads = grandchildren(nodes.entries(), below.entries(), id);
            (self.keys).extend((0..9).map(|index| window(&quads, index % 3, index / 3)));
        }
        self.ids.clear();
        if level - 2 == LEAF_LEVEL {
            let centres = room(&mut self.leaves, self.keys.len(), Leaf::EMPTY);
            for (centre, quad) in centres.iter_mut().zip(&self.keys) {
                *centre = Leaf::window(quad.map(|id| store.leaf(id)), MARGIN, MARGIN);
            }
            store.leaves.intern_all(centres, &mut self.ids);
        } else {
            for quad in &mut self.keys {
                *quad = window(&quad.map(|id| store.children(level - 2, id)), 1, 1);
            }
            (store.level_mut(level - 2)).intern_all(&self.keys, &mut self.ids);
        }
    }

    /// Puts in `parts` the four overlapping squares of each nine in `ids`.
    pub(super) fn four_squares(&mut self, store: &mut Store, level: usize, parts: &mut Vec<Id>) {
        self.keys.clear();
        for &[nw, n, ne, w, centre, e, sw, s, se] in self.ids.as_chunks().0 {
            self.keys.extend([
                [nw, n, w, centre],
                [n, ne, centre, e],
                [w, centre, sw, s],
                [centre, e, s, se],
            ]);
        }
        parts.clear();
        store.level_mut(level - 1).intern_all(&self.keys, parts);
    }

    /// Replaces each four in `ids` by the square that they make. `spare` is overwritten.
    pub(super) fn join(&mut self, store: &mut Store, level: usize, spare: &mut Vec<Id>) {
        spare.clear();
        store
            .level_mut(level - 1)
            .intern_all(self.ids.as_chunks().0, spare);
        core::mem::swap(spare, &mut self.ids);
    }

    /// Puts in `ids` the results of `parts`.
    pub(super) fn read_results(&mut self, store: &Store, level: usize, parts: &[Id]) {
        let nodes = store.level(level - 1).entries();
        self.ids.clear();
        (self.ids).extend(parts.iter().map(|&id| nodes[id as usize].result));
    }
}

#[inline(always)]
fn grandchildren(nodes: &[Node], below: &[Node], id: Id) -> [Quad; 4] {
    let [nw, ne, sw, se] = nodes[id as usize].children;
    let children = |id: Id| below[id as usize].children;
    [children(nw), children(ne), children(sw), children(se)]
}

/// The first `count` items of a buffer, whatever they hold.
fn room<T: Copy>(buffer: &mut Vec<T>, count: usize, filler: T) -> &mut [T] {
    buffer.resize(count.max(buffer.len()), filler);
    &mut buffer[..count]
}
