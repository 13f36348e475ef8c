//! Going back: undo, redo and reset.

use super::step::{Step, Travel};
use super::{Sandbox, Store};

impl<S: Store> Sandbox<S> {
    /// Takes back the last stroke, change or run, and pauses. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.travel(Travel::Undo)
    }

    /// Does again what was last undone, and pauses. Says whether there was anything.
    pub fn redo(&mut self) -> bool {
        self.travel(Travel::Redo)
    }

    /// Returns to where the latest run began, and pauses. Says whether there was a run.
    ///
    /// On the heap this is a step that can be undone, and the next reset goes on to the run before.
    /// In lent storage it is an undo of the run.
    pub fn reset(&mut self) -> bool {
        self.travel(Travel::Reset)
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        self.store.can_travel(Travel::Undo)
    }

    /// Whether [`redo`](Self::redo) has anything to do.
    pub fn can_redo(&self) -> bool {
        self.store.can_travel(Travel::Redo)
    }

    /// Whether [`reset`](Self::reset) has anywhere to go.
    pub fn can_reset(&self) -> bool {
        self.store.can_travel(Travel::Reset)
    }

    /// Keeps the world as it is, before a step that changes it in place.
    pub(super) fn record(&mut self, step: Step) {
        self.stroke = None;
        self.store.record(step, self.origin);
    }

    fn travel(&mut self, travel: Travel) -> bool {
        let Some(origin) = self.store.travel(travel, self.origin) else {
            return false;
        };
        self.origin = origin;
        self.set_running(false);
        self.changed();
        true
    }
}
