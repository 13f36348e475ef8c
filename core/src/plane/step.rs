//! One step of HashLife: what the centre of a node becomes.
//!
//! A node's result comes from results one level down, in two rounds that each cover half the time.
//! Its 4×4 grandchildren make nine overlapping squares. Their results make four, and the results
//! of those make the answer:
//!
//! ```text
//!     ┌──┬──┬──┬──┐
//!     ├──┼──┼──┼──┤       ┌──┬──┬──┐
//!     ├──┼──┼──┼──┤  ──>  ├──┼──┼──┤  ──>  ┌──┬──┐
//!     ├──┼──┼──┼──┤       ├──┼──┼──┤       ├──┼──┤
//!     └──┴──┴──┴──┘       └──┴──┴──┘       └──┴──┘
//! ```
//!
//! When the step is too short to need both, the first round lets no time pass: it takes the centres
//! of the nine.
//!
//! Nodes go through the rounds in batches, so that their lookups overlap and the kernel's lanes are
//! full. The recursion is a stack with one [`Frame`] for each level. So it can stop after any
//! round, to return to its caller or to have the garbage collected.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::leaf::{LEAF_LEVEL, SIDE};
use super::node::{BASE_LEVEL, Span};
use super::rounds::Rounds;
use super::set::{Full, Id, ones};
use super::store::Store;
use super::tree::Tree;
use crate::life::circuit::Circuit;
use crate::life::{AnyRule, blocks};

/// The most nodes in a batch.
pub(super) const MAX_BATCH: usize = 512;

/// Work is counted in rounds of one node. A round's own overhead costs about this many.
const ROUND_WORK: u64 = 3;
/// What starting and finishing a step costs.
const STEP_WORK: u64 = 30;

/// A step that may be half done, and the buffers that all steps use.
#[derive(Clone)]
pub(super) struct Stepper {
    circuit: Circuit,
    /// The most ticks that the kernel can run a block for.
    base_ticks: u64,
    ticks: u64,
    batch: usize,
    /// From the root's frame down to the one at work; none between steps.
    stack: Vec<Frame>,
    spare: Vec<Frame>,
    /// The node whose result is wanted.
    root: Tree,
    rounds: Rounds,
    /// All the work so far.
    pub work: u64,
    /// The work before this step, and the blocks that the kernel has run in it.
    began: u64,
    blocks: u64,
    /// The work of one block.
    block_work: u64,
}

#[derive(Clone, Default)]
struct Frame {
    /// Nodes of this level that are marked as having a result, and do not have it yet. The batch
    /// is the last of them.
    waiting: Vec<Id>,
    /// Nine or four nodes of the level below for each node in the batch.
    parts: Vec<Id>,
    next: Round,
}

#[derive(Clone, Copy, Default)]
enum Round {
    #[default]
    Nine,
    Four,
    One,
}

impl Stepper {
    pub(super) fn new(rule: AnyRule) -> Self {
        let circuit = Circuit::new(rule);
        Self {
            block_work: blocks::effort(&circuit),
            circuit,
            base_ticks: blocks::most_ticks(rule.lattice()),
            ticks: 0,
            batch: MAX_BATCH,
            stack: Vec::new(),
            spare: Vec::new(),
            root: Tree::EMPTY,
            rounds: Rounds::default(),
            work: 0,
            began: 0,
            blocks: 0,
        }
    }

    pub(super) fn base_ticks(&self) -> u64 {
        self.base_ticks
    }

    /// The work of the latest step, and the kernel's part of that.
    pub(super) fn cost(&self) -> (u64, u64) {
        (self.work - self.began, self.blocks * self.block_work)
    }

    /// The kernel's work for each tick, if it must run this many blocks at a time.
    pub(super) fn rate(&self, blocks: u64) -> u64 {
        blocks * self.block_work / self.base_ticks
    }

    /// The cells that the bounded engine updates for one unit of work. It is about three times as
    /// fast as the kernel, whose blocks overlap.
    pub(super) fn updates_per_work(&self) -> u64 {
        3 * (SIDE * SIDE) as u64 * self.base_ticks / self.block_work
    }

    /// The ticks of the step that is half done, if one is.
    pub(super) fn pending(&self) -> Option<u64> {
        (!self.stack.is_empty()).then_some(self.ticks)
    }

    /// Starts a step of `ticks`: a power of two, or fewer than [`base_ticks`](Self::base_ticks).
    pub(super) fn start(
        &mut self,
        store: &mut Store,
        tree: Tree,
        ticks: u64,
        batch: usize,
    ) -> Result<(), Full> {
        self.abandon(store);
        // With the cells in the middle quarter of the root, and half the time that it could cover,
        // they cannot leave its result.
        let doublings = (ticks / self.base_ticks).max(1).ilog2() as usize;
        self.root = tree.padded(store, (tree.level + 2).max(BASE_LEVEL + doublings + 1))?;
        (self.ticks, self.batch) = (ticks, batch);
        (self.began, self.blocks) = (self.work, 0);
        self.work += STEP_WORK;
        self.descend(store, self.root.level, &[self.root.id]);
        Ok(())
    }

    /// Drops a step that is half done. The results that it found are kept.
    pub(super) fn abandon(&mut self, store: &mut Store) {
        for (depth, frame) in self.stack.drain(..).enumerate() {
            let nodes = store.level_mut(self.root.level - depth).entries_mut();
            for id in frame.waiting {
                nodes[id as usize].span = Span::NONE;
            }
        }
    }

    /// Works until the step is done, and gives the new cells, or until [`work`](Self::work) has
    /// reached `deadline`. After an error it can go on, once there is room.
    pub(super) fn resume(
        &mut self,
        store: &mut Store,
        deadline: u64,
    ) -> Result<Option<Tree>, Full> {
        loop {
            let level = self.root.level + 1 - self.stack.len();
            let frame = self.stack.last().expect("a step has been started");
            if !frame.waiting.is_empty() {
                if self.work >= deadline {
                    return Ok(None);
                }
                self.round(store, level)?;
            } else if level < self.root.level {
                self.spare.extend(self.stack.pop());
            } else {
                let id = store.level(level).entries()[self.root.id as usize].result;
                let level = level - 1;
                let tree = Tree { level, id }.trimmed(store)?;
                self.spare.extend(self.stack.pop());
                return Ok(Some(tree));
            }
        }
    }

    /// Gives `visit` the level and id of every node that the step holds, and whether it will read
    /// that node's result.
    pub(super) fn visit(&mut self, mut visit: impl FnMut(usize, &mut Id, bool)) {
        if !self.stack.is_empty() {
            visit(self.root.level, &mut self.root.id, true);
        }
        for (depth, frame) in self.stack.iter_mut().enumerate() {
            let level = self.root.level - depth;
            (frame.waiting.iter_mut()).for_each(|id| visit(level, id, false));
            (frame.parts.iter_mut()).for_each(|id| visit(level - 1, id, true));
        }
    }

    /// The ticks that a result covers at `level`, in this step.
    fn ticks_at(&self, level: usize) -> u64 {
        let most = u128::from(self.base_ticks) << (level - BASE_LEVEL);
        most.min(self.ticks.into()) as u64
    }

    /// Pushes a frame for those of `ids` that have no result.
    fn descend(&mut self, store: &mut Store, level: usize, ids: &[Id]) {
        let (span, clock) = (Span::new(self.ticks_at(level)), store.clock());
        let nodes = store.level_mut(level).entries_mut();
        nodes[0].span = span;
        let mut frame = self.spare.pop().unwrap_or_default();
        for ids in ids.chunks(64) {
            let mut unknown = 0;
            for &id in ids.iter().rev() {
                // Marking a node at once keeps it from waiting twice.
                let node = &mut nodes[id as usize];
                unknown = unknown << 1 | u64::from(node.span != span);
                node.used = select_unpredictable(node.span == span, clock, node.used);
                node.span = span;
            }
            frame.waiting.extend(ones(unknown).map(|index| ids[index]));
        }
        self.stack.push(frame);
    }

    /// Takes the batch of the lowest frame through its next round.
    fn round(&mut self, store: &mut Store, level: usize) -> Result<(), Full> {
        let depth = self.stack.len() - 1;
        let frame = &self.stack[depth];
        let count = frame.waiting.len().min(self.batch);
        let ticks = self.ticks_at(level);
        let is_short = level > BASE_LEVEL && ticks == self.ticks_at(level - 1);
        // Nothing can fail after this.
        match frame.next {
            Round::Nine if level == BASE_LEVEL => store.reserve(LEAF_LEVEL, count)?,
            Round::Nine if is_short => {
                store.reserve(level - 2, 9 * count)?;
                store.reserve(level - 1, 4 * count)?;
            }
            Round::Nine => store.reserve(level - 1, 5 * count)?,
            Round::Four => store.reserve(level - 1, 4 * count)?,
            Round::One => store.reserve(level - 1, count)?,
        }
        self.work += count as u64 + ROUND_WORK;

        let mut frame = core::mem::take(&mut self.stack[depth]);
        let first = frame.waiting.len() - count;
        let (batch, parts) = (&frame.waiting[first..], &mut frame.parts);
        let rounds = &mut self.rounds;
        frame.next = match frame.next {
            Round::Nine if level == BASE_LEVEL => {
                rounds.blocks(store, &self.circuit, ticks as usize, batch);
                self.blocks += count as u64;
                self.work += count as u64 * self.block_work;
                Round::Nine
            }
            Round::Nine if is_short => {
                rounds.nine_centres(store, level, batch);
                self.work += 2 * count as u64;
                rounds.four_squares(store, level, parts);
                Round::One
            }
            Round::Nine => {
                rounds.nine_squares(store, level, batch, parts);
                Round::Four
            }
            Round::Four => {
                rounds.read_results(store, level, parts);
                rounds.four_squares(store, level, parts);
                Round::One
            }
            Round::One => {
                rounds.read_results(store, level, parts);
                rounds.join(store, level, parts);
                Round::Nine
            }
        };

        if let Round::Nine = frame.next {
            let span = Span::new(ticks);
            let nodes = store.level_mut(level).entries_mut();
            for (id, &result) in frame.waiting.drain(first..).zip(&self.rounds.ids) {
                (nodes[id as usize].result, nodes[id as usize].span) = (result, span);
            }
            frame.parts.clear();
        } else {
            self.descend(store, level - 1, &frame.parts);
        }
        self.stack[depth] = frame;
        Ok(())
    }
}
