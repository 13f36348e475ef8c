//! Moves through time that only the long history allows.

use super::snapshot::Snapshot;
use super::store::lean_copy;
use crate::sandbox::step::Step;
use crate::sandbox::{Error, Sandbox, Store};
use crate::world::{Space, World};

impl Sandbox<'_> {
    /// Pauses, and heads for a tick: forwards, or back as far as the start of the run. One slice is
    /// done at once, and [`work`](Self::work) does the rest.
    ///
    /// # Errors
    /// If the tick is before the run began.
    pub fn go_to(&mut self, tick: u64) -> Result<(), Error> {
        if tick < self.tick() {
            if self.is_lent() {
                return Err(Error::Past { start: self.tick() });
            }
            let heap = self.heap();
            heap.history.rewind(tick, &mut heap.world)?;
            self.recount();
        }
        self.head_for(tick - self.tick());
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
        matches!(&self.store, Store::Heap(heap) if heap.history.latest() == Some(Step::Run))
            && self.tick() > 0
    }

    fn is_rewinding(&self) -> bool {
        matches!(&self.store, Store::Heap(heap) if heap.history.rewound_to == self.goal())
    }

    /// Takes back the stroke that is under way, and leaves nothing to redo. It is for a touch that
    /// turns out to be the start of a pinch.
    pub fn cancel_stroke(&mut self) {
        if self.stroke.take() == Some(true) {
            let running = self.is_running();
            self.undo();
            self.heap().history.forget_redo();
            self.set_running(running);
        }
    }

    /// A copy of the world that [`reset`](Self::reset) would return to, to save beside the present.
    pub fn run_start(&mut self) -> Option<World> {
        let Store::Heap(heap) = &mut self.store else {
            return None;
        };
        let (start, _) = heap.history.start()?;
        let now = Snapshot::take(&mut heap.world);
        start.restore(&mut heap.world);
        let copy = lean_copy(&heap.world);
        now.restore(&mut heap.world);
        Some(copy)
    }

    /// Gives back a saved [`run_start`](Self::run_start), so that `reset` returns to it. One that
    /// is not of this world's lattice and size is ignored.
    ///
    /// `can_step_back` is what [that method](Self::can_step_back) said when the two were saved. If
    /// it is true, the run goes on. Otherwise the next tick starts a new one, as after any edit.
    pub fn set_run_start(&mut self, mut start: World, can_step_back: bool) {
        let size = |world: &World| world.boundary().map(|field| (field.width, field.height));
        let is_soup = self.is_soup;
        let heap = self.heap();
        let world = &mut heap.world;
        if (size(&start), start.rule().lattice()) != (size(world), world.rule().lattice()) {
            return;
        }
        let snapshot = match (&start.space, &mut world.space) {
            // A snapshot belongs to one plane, so the start's cells pay this one a visit.
            (Space::Plane(start), Space::Plane(plane)) => {
                let now = plane.snapshot();
                plane.clear();
                plane.set_rule(start.rule());
                plane.set_tick(start.tick());
                let visit = plane.paste_plane(start, 0, 0).map(|()| plane.snapshot());
                Snapshot::Plane(now).restore(world);
                visit.ok().map(Snapshot::Plane)
            }
            _ => Some(Snapshot::take(&mut start)),
        };
        if let Some(snapshot) = snapshot {
            let step = if can_step_back {
                Step::Run
            } else {
                Step::Resumed
            };
            heap.history.push_snapshot(step, snapshot, is_soup);
        }
    }
}
