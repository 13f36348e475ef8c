//! Going back: undo, redo and reset.

use super::journal::{Journal, Operation};
use super::step::Step;
use super::{Sandbox, Store};

impl<'a> Sandbox<'a> {
    /// Lets a sandbox in lent storage undo its last two steps. For that, `storage` needs three
    /// times the bytes of the field's rows, and 96 more. On the heap this does nothing.
    pub fn keep_undo(&mut self, storage: &'a mut [u8]) {
        match &mut self.store {
            Store::Lent(_, journal) => *journal = Some(Journal::new(storage)),
            #[cfg(feature = "plane")]
            Store::Heap(_) => {}
        }
    }

    /// Takes back the last stroke, change or run, and pauses. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.travel(Operation::Undo)
    }

    /// Does again what was last undone, and pauses. Says whether there was anything.
    pub fn redo(&mut self) -> bool {
        self.travel(Operation::Redo)
    }

    /// Returns to where the latest run began, and pauses. Says whether there was a run.
    ///
    /// On the heap this is a step that can be undone. In lent storage it is an undo of the run.
    pub fn reset(&mut self) -> bool {
        match &mut self.store {
            Store::Lent(..) => self.can_reset() && self.undo(),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => {
                let is_soup = heap.reset(self.is_soup);
                self.arrive(is_soup)
            }
        }
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        self.latest_step().is_some()
    }

    /// Whether [`redo`](Self::redo) has anything to do.
    pub fn can_redo(&self) -> bool {
        match &self.store {
            Store::Lent(_, journal) => journal.as_ref().is_some_and(Journal::can_redo),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.history.can_redo(),
        }
    }

    /// Whether [`reset`](Self::reset) has anywhere to go.
    pub fn can_reset(&self) -> bool {
        match &self.store {
            Store::Lent(..) => self.latest_step() == Some(Step::Run),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.history.run_start().is_some(),
        }
    }

    #[cfg_attr(not(feature = "screens"), expect(dead_code))]
    pub(crate) fn has_history(&self) -> bool {
        !matches!(self.store, Store::Lent(_, None))
    }

    fn latest_step(&self) -> Option<Step> {
        match &self.store {
            Store::Lent(_, journal) => journal.as_ref()?.latest(),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.history.latest(),
        }
    }

    /// Keeps the world as it is, before a step that changes it in place.
    pub(super) fn record(&mut self, step: Step) {
        self.stroke = None;
        match &mut self.store {
            Store::Lent(field, Some(journal)) => {
                journal.serve(Operation::Record(step), field, self.is_soup);
            }
            Store::Lent(_, None) => {}
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.record(step, self.is_soup),
        }
    }

    fn travel(&mut self, operation: Operation) -> bool {
        let is_soup = match &mut self.store {
            Store::Lent(field, Some(journal)) => journal.serve(operation, field, self.is_soup),
            Store::Lent(_, None) => None,
            #[cfg(feature = "plane")]
            Store::Heap(heap) => {
                let back = matches!(operation, Operation::Undo);
                heap.history.travel(back, &mut heap.world, self.is_soup)
            }
        };
        self.arrive(is_soup)
    }

    /// Takes note of a move through the history, if there was one.
    fn arrive(&mut self, is_soup: Option<bool>) -> bool {
        let Some(is_soup) = is_soup else {
            return false;
        };
        self.is_soup = is_soup;
        self.set_running(false);
        self.changed();
        true
    }
}
