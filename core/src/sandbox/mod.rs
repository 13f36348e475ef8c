//! One world of Life or Trilife, and all that a person can do to it.
//!
//! A [`Sandbox`] holds the rules of use that the app and the pages share: where a soup or a pattern
//! opens, what can be undone, how fast time passes and when a soup has settled. It has no screen.
//!
//! Its [`Store`] is a type. On a board it works in storage that it is [`Lent`]. With the `plane`
//! feature there is also `Heap`, where a world may be unbounded and the history is long.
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
//!
//! # A person's work
//!
//! Cells that someone drew, erased, pasted or edited are their *work*. Soups, library patterns and
//! the ticks that follow are not, since they can be had again. The sandbox alone tells them apart,
//! and its history, which is saved with the world, holds on to the work.

mod edit;
mod error;
mod field;
#[cfg(feature = "plane")]
pub mod heap;
pub(crate) mod lent;
mod run;
mod settings;
mod step;
mod store;
mod undo;

pub use error::{Error, Notice};
pub use lent::Lent;
pub use settings::{Settings, Speed};
pub use store::Store;

use crate::Rng;
use crate::grid::View;
use crate::life::Lattice;
use crate::pattern::Boundary;
use crate::stagnation::Stagnation;
use step::Origin;

/// A cell's column and row. A field's top-left cell is (0, 0).
pub type Cell = (i64, i64);

/// A world, its history and its clock. A method that fails leaves the world as it was.
pub struct Sandbox<S> {
    /// How time passes and how soups are made. A change to these is not a step of undo.
    pub settings: Settings,
    store: S,
    population: u64,
    origin: Origin,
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

impl<S: Store> Sandbox<S> {
    fn with_store(store: S, origin: Origin, seed: u64) -> Self {
        let mut sandbox = Self {
            settings: Settings::for_lattice(store.lattice()),
            store,
            population: 0,
            origin,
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
        self.store.lattice()
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.store.tick()
    }

    /// The number of live cells, up to `u64::MAX`.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// Whether a cell is alive.
    pub fn get(&self, cell: Cell) -> bool {
        self.store.get(cell) == Some(true)
    }

    /// The field's size and edges; `None` on the plane.
    pub fn boundary(&self) -> Option<Boundary> {
        self.store.boundary()
    }

    /// The field's cells; `None` on the plane.
    pub fn field(&self) -> Option<View<'_>> {
        self.store.field()
    }

    /// Whether the cells are a random fill that no one has drawn on. Only those are ever
    /// [refilled](Settings::refill).
    pub fn is_soup(&self) -> bool {
        self.origin.is_soup
    }

    /// Whether the cells are as someone drew them.
    #[cfg(feature = "screens")]
    pub(crate) fn is_work(&self) -> bool {
        self.origin.is_work
    }

    /// Lets a field be [refilled](Settings::refill) as if it were a soup. Work stays in the history.
    pub fn count_as_soup(&mut self) {
        self.origin.is_soup = self.boundary().is_some();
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
        self.population = self.store.population();
    }

    fn is_at_edge(&self) -> bool {
        let field = self.field().zip(self.boundary());
        field.is_some_and(|(cells, boundary)| field::touches_edge(cells, boundary.edges))
    }
}
