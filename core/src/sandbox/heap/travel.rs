//! Moves through time that only the long history allows.

use super::Heap;
use crate::sandbox::step::Step;
use crate::sandbox::{Error, Sandbox};

impl Sandbox<Heap> {
    /// Pauses, and heads for a tick: forwards, or back as far as the start of the run. One slice is
    /// done at once, and [`work`](Self::work) does the rest.
    ///
    /// # Errors
    /// If the tick is before the run began.
    pub fn go_to(&mut self, tick: u64) -> Result<(), Error> {
        if tick < self.tick() {
            self.rewind(tick)?;
        }
        self.head_for(tick - self.tick());
        Ok(())
    }

    /// Goes back along the present run, to `tick` or to some way before it.
    fn rewind(&mut self, tick: u64) -> Result<(), Error> {
        let start = self.store.history.run_began().unwrap_or(self.tick());
        if tick < start {
            return Err(Error::Past { start });
        }
        let heap = &mut self.store;
        heap.history.extend(Step::Run);
        if !heap.checkpoints.rewind(tick, &mut heap.world) {
            heap.world = heap.history.world_at(heap.history.present - 1);
        }
        if tick == start {
            self.origin = heap.history.forget_step();
        }
        self.recount();
        Ok(())
    }

    /// Goes back one tick, and says whether it could. It never takes back an edit.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Lattice, sandbox::Sandbox};
    /// let mut sandbox = Sandbox::new(Lattice::Square, 1);
    /// (0..3).for_each(|x| sandbox.paint((x, 0), true));
    /// sandbox.step();
    /// assert!(sandbox.step_back());
    /// assert!(!sandbox.step_back());
    /// assert_eq!((sandbox.tick(), sandbox.population()), (0, 3));
    /// ```
    pub fn step_back(&mut self) -> bool {
        // During an earlier step back, the world is at some tick before the one that it is to show.
        let shown = self
            .goal()
            .filter(|_| self.is_rewinding())
            .unwrap_or(self.tick());
        self.can_step_back() && self.go_to(shown - 1).is_ok()
    }

    /// Whether [`step_back`](Self::step_back) has anywhere to go.
    pub fn can_step_back(&self) -> bool {
        (self.store.history.run_began()).is_some_and(|start| start < self.tick())
    }

    fn is_rewinding(&self) -> bool {
        self.store.checkpoints.rewound_to == self.goal()
    }

    /// Takes back the stroke that is under way, and leaves nothing to redo. It is for a touch that
    /// turns out to be the start of a pinch.
    pub fn cancel_stroke(&mut self) {
        if self.stroke.take() == Some(true) {
            let running = self.is_running();
            self.undo();
            self.store.history.forget_future();
            self.set_running(running);
        }
    }
}
