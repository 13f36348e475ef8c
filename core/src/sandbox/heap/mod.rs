//! The sandbox on the heap: a [`World`], which may be the plane, and a long history.

mod clip;
mod history;
mod shape;
mod snapshot;
mod store;
mod travel;

use alloc::vec;

pub use clip::Clip;
pub(super) use store::{Heap, copy_of};

use super::step::Step;
use super::{Error, Sandbox, Store};
use crate::grid::{self, Grid, ViewMut};
use crate::life::{AnyRule, Lattice, Rule};
use crate::pattern::Builtin;
use crate::plane::{Area, Plane};
use crate::world::{Space, World};
use snapshot::Snapshot;
use store::lean_copy;

impl Sandbox<'static> {
    /// An empty plane, on the heap, under B3/S23. The seed is for its soups.
    ///
    /// ```
    /// use pocketgrid_core::{life::Lattice, sandbox::Sandbox};
    ///
    /// let mut sandbox = Sandbox::new(Lattice::Square, 1);
    /// for cell in [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)] {
    ///     sandbox.paint(cell, true); // The R-pentomino.
    /// }
    /// sandbox.go_to(1103)?;
    /// while sandbox.work().is_some() {}
    /// assert_eq!(sandbox.population(), 116);
    ///
    /// sandbox.reset();
    /// assert_eq!((sandbox.tick(), sandbox.population()), (0, 5));
    /// # Ok::<(), pocketgrid_core::sandbox::Error>(())
    /// ```
    pub fn new(lattice: Lattice, seed: u64) -> Self {
        let rule = match lattice {
            Lattice::Square => Rule::LIFE,
            Lattice::Triangle => Rule::TRILIFE,
        };
        Self::with_world(World::new(Space::Plane(Plane::new(rule))), seed)
    }

    /// A sandbox on the heap that starts with `world`, and has nothing to undo.
    pub fn with_world(world: World, seed: u64) -> Self {
        Self::with_store(world.rule().lattice(), Store::Heap(Heap::new(world)), seed)
    }
}

impl Sandbox<'_> {
    /// The world, to save it; `None` in lent storage.
    pub fn world(&self) -> Option<&World> {
        match &self.store {
            Store::Lent(..) => None,
            Store::Heap(heap) => Some(&heap.world),
        }
    }

    /// A copy of the world, wherever it is stored.
    pub fn to_world(&self) -> World {
        match &self.store {
            Store::Lent(field, _) => copy_of(field),
            Store::Heap(heap) => lean_copy(&heap.world),
        }
    }

    /// The rule.
    pub fn rule(&self) -> AnyRule {
        match &self.store {
            Store::Lent(field, _) => field.rule().into(),
            Store::Heap(heap) => heap.world.rule(),
        }
    }

    /// The box around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Area> {
        self.read(World::bounds)
    }

    /// Draws part of the world into `out`, at any scale, as [`World::sample`] does.
    pub fn sample(&self, left: i64, top: i64, shrink: u32, out: &mut ViewMut<'_>) {
        self.read(|world| world.sample(left, top, shrink, out));
    }

    /// Opens `world` in place of this one, and pauses.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Lattice, sandbox::Sandbox, world::{Options, World}};
    /// let mut sandbox = Sandbox::new(Lattice::Square, 1);
    /// sandbox.paint((0, 0), true);
    /// sandbox.load(World::open(b"bo$2bo$3o!", &Options::default())?.world);
    /// assert_eq!(sandbox.population(), 5);
    /// sandbox.undo();
    /// assert_eq!(sandbox.population(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(&mut self, world: World) {
        self.replace(world, Step::Fresh);
        self.is_soup = false;
        self.set_running(false);
        self.changed();
    }

    /// Changes the rule. The cells stay.
    ///
    /// # Errors
    /// If it is for the other lattice.
    pub fn set_rule(&mut self, rule: impl Into<AnyRule>) -> Result<(), Error> {
        let rule = rule.into();
        if rule.lattice() != self.lattice() {
            return Err(Error::Lattice);
        }
        if let Some(counts) = rule.totalistic().filter(|_| self.is_lent()) {
            return self.set_counts(counts);
        }
        if rule == self.rule() {
            return Ok(());
        }
        self.change(|space| {
            match space {
                Space::Field(field) => field.set_rules(rule, field.edges())?,
                Space::Plane(plane) => plane.set_rule(rule),
            }
            Ok(())
        })
    }

    /// Bounds the history, which at first may take 64 MiB. The oldest steps go first, and the
    /// latest is always kept.
    pub fn set_history_limit(&mut self, bytes: usize) {
        self.heap().history.set_limit(bytes);
    }

    /// Bounds the memory of the plane or the field, which at first may take 1 GiB. A world that is
    /// [loaded](Self::load) later keeps the limit that it was opened with.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        let heap = self.heap();
        heap.memory = bytes;
        if let Space::Plane(plane) = &mut heap.world.space {
            plane.set_memory_limit(bytes);
        }
    }

    /// Moves to the heap, with this world and nothing to undo.
    #[cfg_attr(not(feature = "screens"), expect(dead_code))]
    pub(crate) fn start_with(&mut self, world: World) {
        self.store = Store::Heap(Heap::new(world));
        self.is_soup = false;
        self.set_running(false);
        self.changed();
    }

    #[cfg_attr(not(feature = "screens"), expect(dead_code))]
    pub(crate) fn use_heap(&mut self) {
        self.heap();
    }

    pub(super) fn place_on_plane(&mut self, pattern: &Builtin) -> Result<(), Error> {
        // The middle of this grid is a multiple of six across and two down, so cubes keep their faces.
        const SIDE: u32 = 264;
        let (width, height) = (SIDE, SIDE);
        let corner = pattern.corner_in(width, height);
        let corner = corner.ok_or(Error::DoesNotFit { width, height })?;
        let mut cells = Grid::new(vec![0; grid::words(width, height)], width, height)?;
        pattern.draw(&mut cells.view_mut(), corner);
        let mut plane = self.heap().empty_plane(pattern.rule().into());
        plane.paste(cells.view(), -i64::from(width / 2), -i64::from(height / 2))?;
        let mut world = World::new(Space::Plane(plane));
        world.about.name = pattern.name().into();
        let running = self.is_running();
        self.load(world);
        self.set_running(running);
        Ok(())
    }

    /// Puts another world in this one's place, as one step of undo.
    pub(super) fn replace(&mut self, world: World, step: Step) {
        let is_soup = self.is_soup;
        self.stroke = None;
        let heap = self.heap();
        let old = core::mem::replace(&mut heap.world, world);
        if let Some(boundary) = old.boundary() {
            heap.room = (boundary.width, boundary.height);
        }
        heap.history.push_world(step, old, is_soup);
    }

    /// Changes the world in place, as one step of undo. `change` does nothing if it fails.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Space) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_soup = self.is_soup;
        self.stroke = None;
        let heap = self.heap();
        let before = Snapshot::take(&mut heap.world);
        change(&mut heap.world.space)?;
        heap.history.push_snapshot(Step::Edit, before, is_soup);
        self.changed();
        Ok(())
    }

    fn read<T>(&self, read: impl FnOnce(&World) -> T) -> T {
        match &self.store {
            Store::Lent(field, _) => read(&copy_of(field)),
            Store::Heap(heap) => read(&heap.world),
        }
    }

    /// Moves to the heap, unless the sandbox is there already.
    fn heap(&mut self) -> &mut Heap {
        if let Store::Lent(field, _) = &self.store {
            self.store = Store::Heap(Heap::new(copy_of(field)));
        }
        match &mut self.store {
            Store::Heap(heap) => heap,
            Store::Lent(..) => unreachable!("it has just moved"),
        }
    }
}
