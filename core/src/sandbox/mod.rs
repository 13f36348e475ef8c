//! One world of Life or Trilife, and all that a person can do to it.
//!
//! A [`Sandbox`] holds the rules of use that the app and the pages share: where a soup or a pattern
//! opens, what can be undone, how fast time passes and when a soup has settled. It has no screen.
//!
//! On a board it works in storage that it is [lent](Sandbox::over). With the `plane` feature it can
//! live on the heap instead, where a world may be unbounded and the history is long. A method that
//! needs the heap moves the sandbox there.
//!
//! ```
//! use pocketgrid_core::life::{self, Edges, Life, Rule};
//! use pocketgrid_core::sandbox::Sandbox;
//!
//! let (mut cells, mut history) = ([0; life::words(16, 16)], [0; 256]);
//! let field = Life::new(&mut cells[..], 16, 16, Rule::LIFE, Edges::Torus)?;
//! let mut sandbox = Sandbox::over(field, 1);
//! sandbox.keep_undo(&mut history);
//!
//! (4..7).for_each(|x| sandbox.paint((x, 5), true));
//! sandbox.step();
//! assert!(sandbox.get((5, 4)));
//!
//! sandbox.reset();
//! assert_eq!((sandbox.tick(), sandbox.get((5, 4))), (0, false));
//! sandbox.undo(); // The whole stroke.
//! assert_eq!(sandbox.population(), 0);
//! # Ok::<(), pocketgrid_core::grid::SizeError>(())
//! ```

mod edit;
mod error;
mod field;
#[cfg(feature = "plane")]
mod heap;
mod journal;
pub(crate) mod record;
mod run;
mod settings;
mod stagnation;
mod step;
mod undo;

pub use error::{Error, Notice};
#[cfg(feature = "plane")]
pub use heap::Clip;
#[cfg(feature = "screens")]
pub(crate) use journal::bytes as undo_bytes;
pub use settings::{Settings, Speed};

use crate::Rng;
use crate::grid::{View, Word};
use crate::life::{Lattice, Life, Rule};
use crate::pattern::Boundary;
use journal::Journal;
use stagnation::Stagnation;

/// A cell's column and row. A field's top-left cell is (0, 0).
pub type Cell = (i64, i64);

/// A field in its owner's storage.
type LentField<'a> = Life<&'a mut [Word]>;

/// A world, its history and its clock. A method that fails leaves the world as it was.
pub struct Sandbox<'a> {
    /// How time passes and how soups are made. A change to these is not a step of undo.
    pub settings: Settings,
    store: Store<'a>,
    population: u64,
    is_soup: bool,
    /// Whether a stroke is under way, and whether it has changed a cell yet.
    stroke: Option<bool>,
    clock: run::Clock,
    stagnation: Stagnation,
    /// Whether live cells have been at the edge since the last change.
    reached_edge: bool,
    notice: Option<Notice>,
    revision: u32,
    edits: u32,
    rng: Rng,
}

enum Store<'a> {
    Lent(LentField<'a>, Option<Journal<'a>>),
    #[cfg(feature = "plane")]
    Heap(alloc::boxed::Box<heap::Heap>),
}

impl<'a> Sandbox<'a> {
    /// A sandbox that works in `field`'s storage, without an allocator or a history. The seed is for
    /// its soups.
    pub fn over(field: Life<&'a mut [Word]>, seed: u64) -> Self {
        Self::with_store(field.rule().lattice(), Store::Lent(field, None), seed)
    }

    fn with_store(lattice: Lattice, store: Store<'a>, seed: u64) -> Self {
        let mut sandbox = Self {
            settings: Settings::for_lattice(lattice),
            store,
            population: 0,
            is_soup: false,
            stroke: None,
            clock: run::Clock::default(),
            stagnation: Stagnation::default(),
            reached_edge: false,
            notice: None,
            revision: 0,
            edits: 0,
            rng: Rng::new(seed),
        };
        sandbox.changed();
        sandbox
    }

    /// The shape of the cells.
    pub fn lattice(&self) -> Lattice {
        match &self.store {
            Store::Lent(field, _) => field.rule().lattice(),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.world.rule().lattice(),
        }
    }

    /// The rule, if it goes by counts of neighbours alone. In lent storage it always does.
    pub fn counts(&self) -> Option<Rule> {
        match &self.store {
            Store::Lent(field, _) => Some(field.rule()),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.world.rule().totalistic(),
        }
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        match &self.store {
            Store::Lent(field, _) => field.tick(),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.world.tick(),
        }
    }

    /// The number of live cells, up to `u64::MAX`.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Whether a cell is alive.
    pub fn get(&self, cell: Cell) -> bool {
        match &self.store {
            Store::Lent(field, _) => field::get(field, cell) == Some(true),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.world.get(cell.0, cell.1),
        }
    }

    /// The field's size and edges; `None` on the plane.
    pub fn boundary(&self) -> Option<Boundary> {
        match &self.store {
            Store::Lent(field, _) => Some(field::boundary(field)),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.world.boundary(),
        }
    }

    /// The field's cells; `None` on the plane.
    pub fn field(&self) -> Option<View<'_>> {
        match &self.store {
            Store::Lent(field, _) => Some(field.grid()),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.field().map(Life::grid),
        }
    }

    /// Whether the cells are a random fill that no one has drawn on. Only those are ever
    /// [refilled](Settings::refill).
    pub fn is_soup(&self) -> bool {
        self.is_soup
    }

    /// Says whether the cells are a [soup](Self::is_soup), which a file does not record.
    pub fn set_soup(&mut self, is_soup: bool) {
        self.is_soup = is_soup && self.boundary().is_some();
    }

    /// A number that changes whenever the world does, so that a viewer knows when to draw.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// A number that changes with all that a person does to the world, except letting time pass.
    pub fn edits(&self) -> u32 {
        self.edits
    }

    /// Takes the latest thing that the user should be told, if there is one.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    /// Takes note of a change that was not a tick.
    fn changed(&mut self) {
        self.edits = self.edits.wrapping_add(1);
        self.stagnation = Stagnation::default();
        self.reached_edge = self.is_at_edge();
        self.recount();
    }

    fn recount(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.population = match &self.store {
            Store::Lent(field, _) => field.grid().population(),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.world.population().try_into().unwrap_or(u64::MAX),
        };
    }

    fn is_at_edge(&self) -> bool {
        let field = self.field().zip(self.boundary());
        field.is_some_and(|(cells, boundary)| field::touches_edge(cells, boundary.edges))
    }
}
