//! The sandbox on the heap: a [`World`], which may be the plane, and a long history.
//!
//! The history is [saved](Sandbox::save) with the world. Work that has to leave it is
//! [handed over](Sandbox::take_drawings), for the front end to put on a shelf.

mod checkpoints;
mod clip;
mod history;
mod inquiry;
mod part;
mod save;
mod shape;
mod travel;
mod world;

use alloc::vec;

pub use clip::Clip;
pub use history::Drawing;
pub use inquiry::{Findings, Inquiry};
pub use part::Part;
pub use save::{RestoreError, Save};
pub use world::Heap;

use super::step::{Origin, Step};
use super::{Error, Sandbox};
use crate::draw::CUBE_PERIOD;
use crate::grid::{self, Area, Grid};
use crate::life::{AnyRule, Lattice, Rule};
use crate::pattern::Builtin;
use crate::plane::Plane;
use crate::world::{Space, World};

impl Sandbox<Heap> {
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
        Self::with_store(Heap::new(world), Origin::default(), seed)
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.store.world
    }

    /// The rule.
    pub fn rule(&self) -> AnyRule {
        self.world().rule()
    }

    /// The box around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Area> {
        self.world().bounds()
    }

    /// A number that all the edits and runs of one world share. Clearing, filling or opening another
    /// gives a new one, and Undo the old one again. It is saved with the history.
    pub fn lineage(&self) -> u64 {
        self.store.history.lineage()
    }

    /// Whether the world or its history has any of a person's work.
    pub fn has_work(&self) -> bool {
        self.origin.is_work || self.store.history.has_work()
    }

    /// A copy of the world, without what a plane remembers from its run.
    pub fn to_world(&self) -> World {
        part::lean_copy(self.world())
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
        self.start(world, Origin::default());
        self.set_running(false);
    }

    /// As [`load`](Self::load), for cells that are in no file, and so count as work.
    pub fn paste_alone(&mut self, world: World) {
        self.load(world);
        self.origin = Origin::WORK;
    }

    /// Starts an empty plane under the same rule, and pauses.
    pub fn clear(&mut self) {
        let plane = self.store.empty_plane(self.rule());
        self.load(World::new(Space::Plane(plane)));
    }

    /// Opens a built-in pattern on the plane, under its own rule.
    ///
    /// # Errors
    /// If the plane has no memory for it.
    pub fn place(&mut self, pattern: &Builtin) -> Result<(), Error> {
        // The middle of this grid is whole periods from its corner, so cubes keep their faces.
        const SIDE: u32 = 22 * CUBE_PERIOD.0 * CUBE_PERIOD.1;
        let (width, height) = (SIDE, SIDE);
        let corner = pattern.corner_in(width, height);
        let corner = corner.ok_or(Error::DoesNotFit { width, height })?;
        let mut cells = Grid::new(vec![0; grid::words(width, height)], width, height)?;
        pattern.draw(&mut cells.view_mut(), corner);
        let mut plane = self.store.empty_plane(pattern.rule().into());
        plane.paste(cells.view(), -i64::from(width / 2), -i64::from(height / 2))?;
        let mut world = World::new(Space::Plane(plane));
        world.about.name = pattern.name().into();
        self.start(world, Origin::default());
        Ok(())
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
        if rule == self.rule() {
            return Ok(());
        }
        self.change(Step::Edit, |space| {
            match space {
                Space::Field(field) => field.set_rules(rule, field.edges())?,
                Space::Plane(plane) => plane.set_rule(rule),
            }
            Ok(())
        })
    }

    /// Makes the present the start of the history, as for the soup that a program opens with. Any
    /// work before it is [handed over](Self::take_drawings).
    pub fn forget_history(&mut self) {
        self.store.seal(self.origin);
        self.store.history.forget_past();
    }

    /// Bounds the history, which at first may take 64 MiB, and a quarter as much again to step back
    /// quickly. The oldest steps go first, and the latest is always kept.
    pub fn set_history_limit(&mut self, bytes: usize) {
        self.store.history.limit = bytes;
    }

    /// Bounds the memory of the plane or the field, which at first may take 1 GiB. A world that is
    /// [loaded](Self::load) later keeps the limit that it was opened with.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.store.memory = bytes;
        if let Space::Plane(plane) = &mut self.store.world.space {
            plane.set_memory_limit(bytes);
        }
    }

    fn start(&mut self, world: World, origin: Origin) {
        self.store.replace(world, Step::Fresh, self.origin);
        self.started(origin);
    }

    /// Changes the world in place, as one step of undo. `change` does nothing if it fails.
    fn change(
        &mut self,
        step: Step,
        change: impl FnOnce(&mut Space) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.stroke = None;
        self.store.seal(self.origin);
        change(&mut self.store.world.space)?;
        self.store.begin(step);
        self.changed();
        Ok(())
    }
}
