//! The sandbox on the heap: a [`World`], which may be the plane, and a long history.

mod clip;
mod history;
mod shape;
mod snapshot;
mod travel;

use alloc::boxed::Box;
use alloc::vec;

pub use clip::Clip;

use super::undo::Step;
use super::{Cell, Error, LentField, Sandbox, Store, field};
use crate::Rng;
use crate::grid::{self, Grid, ViewMut, Word};
use crate::life::{self, AnyRule, Edges, Lattice, Life, Rule};
use crate::pattern::{Boundary, Builtin};
use crate::plane::{self, Area, Plane, PlaneError};
use crate::world::{Field, Space, World};
use history::History;
use snapshot::Snapshot;

/// The microseconds of work in a slice on the plane.
const PLANE_SLICE: u32 = 2000;
/// The cells that a slice on a field moves on by a tick.
const FIELD_SLICE: u64 = 1 << 26;
/// The most ticks in a slice on a field, however small.
const MOST_TICKS: u64 = 1024;

pub(super) struct Heap {
    pub world: World,
    pub history: History,
    /// The most bytes that a plane or a field may take.
    memory: usize,
    /// The size of the latest field, for a world that comes back from the plane.
    room: (u32, u32),
    /// The revision at which the cells moved from that field to the plane.
    left_room: Option<u32>,
}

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
        Self::with_store(world.rule().lattice(), Heap::store(world), seed)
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

    /// Bounds the memory of the plane or the field, which at first may take 1 GiB.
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
        self.store = Heap::store(world);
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
            self.store = Heap::store(copy_of(field));
        }
        match &mut self.store {
            Store::Heap(heap) => heap,
            Store::Lent(..) => unreachable!("it has just moved"),
        }
    }
}

impl Heap {
    fn store(world: World) -> Store<'static> {
        Store::Heap(Box::new(Self {
            world,
            history: History::default(),
            memory: plane::DEFAULT_MEMORY,
            room: (64, 64),
            left_room: None,
        }))
    }

    pub fn field(&self) -> Option<&Field> {
        match &self.world.space {
            Space::Field(field) => Some(field),
            Space::Plane(_) => None,
        }
    }

    /// Whether a cell is alive; `None` outside the world.
    pub fn get(&self, cell @ (x, y): Cell) -> Option<bool> {
        match &self.world.space {
            Space::Field(field) => field::get(field, cell),
            Space::Plane(plane) => Area::ALL.contains(x, y).then(|| plane.get(x, y)),
        }
    }

    /// Sets a cell that is inside the world.
    pub fn set(&mut self, (x, y): Cell, alive: bool) -> Result<(), Error> {
        match &mut self.world.space {
            Space::Field(field) => field.edit(|cells| cells.set(x as u32, y as u32, alive)),
            Space::Plane(plane) => plane.set(x, y, alive)?,
        }
        Ok(())
    }

    pub fn edit_field(&mut self, change: impl FnOnce(&mut ViewMut<'_>)) {
        if let Space::Field(field) = &mut self.world.space {
            field.edit(change);
        }
    }

    pub fn scatter(&mut self, rng: &mut Rng, density: u8) {
        self.edit_field(|cells| cells.soup_percent(rng, density));
        self.world.set_tick(0);
    }

    pub fn record(&mut self, step: Step, is_soup: bool) {
        self.history.record(step, &mut self.world, is_soup);
    }

    /// Goes back to the start of the run, and says whether that was a soup.
    pub fn reset(&mut self, is_soup: bool) -> Option<bool> {
        self.history.reset(&mut self.world, is_soup)
    }

    /// Does a slice of `ticks`, and says how many passed.
    pub fn advance(&mut self, ticks: u64) -> Result<u64, Error> {
        let passed = match &mut self.world.space {
            Space::Field(field) => {
                // A row takes whole words, and a hexagon is run by the slower kernel.
                let effort = if field.edges() == Edges::Hexagon {
                    8
                } else {
                    1
                };
                let cells = grid::words(field.width(), field.height()) as u64
                    * u64::from(Word::BITS)
                    * effort;
                let ticks = ticks.min((FIELD_SLICE / cells).clamp(1, MOST_TICKS));
                if field.tick().checked_add(ticks).is_none() {
                    return Err(PlaneError::TooManyTicks.into());
                }
                field.advance(ticks);
                ticks
            }
            Space::Plane(plane) => match plane.advance_within(ticks, PLANE_SLICE) {
                // The plane's snapshots are kept in its own memory, and the run needs that more.
                Err(PlaneError::OutOfMemory { .. }) if self.history.make_room() => 0,
                outcome => outcome?,
            },
        };
        self.history.mark(&mut self.world);
        Ok(passed)
    }

    fn empty_plane(&self, rule: AnyRule) -> Plane {
        let mut plane = Plane::new(rule);
        plane.set_memory_limit(self.memory);
        plane
    }

    pub fn empty_world(&self, rule: AnyRule, boundary: Option<Boundary>) -> Result<World, Error> {
        Ok(World::new(match boundary {
            Some(boundary) => Space::Field(shape::empty_field(rule, boundary, self.memory)?),
            None => Space::Plane(self.empty_plane(rule)),
        }))
    }
}

/// A field in lent storage, as a world of its own.
pub(super) fn copy_of(field: &LentField<'_>) -> World {
    let (width, height) = (field.width(), field.height());
    let storage = vec![0; life::words(width, height)].into_boxed_slice();
    let mut copy: Field =
        Life::with_rule(storage, width, height, field.rule().into(), field.edges())
            .expect("the original has this shape");
    copy.edit(|cells| cells.paste(field.grid(), 0, 0));
    copy.set_tick(field.tick());
    World::new(Space::Field(copy))
}

/// A copy of a world, without the results that a plane remembers from its run.
fn lean_copy(world: &World) -> World {
    let Space::Plane(plane) = &world.space else {
        return world.clone();
    };
    let mut cells = plane.copy(Area::ALL).unwrap_or_else(|_| plane.clone());
    cells.set_tick(plane.tick());
    let mut copy = World::new(Space::Plane(cells));
    copy.about = world.about.clone();
    copy
}
