//! The unbounded plane, run by HashLife. This module is the `plane` feature, and needs an allocator.
//!
//! The plane is a quadtree in which equal squares are stored once, and each square remembers what
//! it becomes. So a pattern that repeats itself, in space or in time, takes little of either:
//!
//! ```
//! use pocketgrid_core::life::Rule;
//! use pocketgrid_core::plane::{Area, Plane};
//!
//! let mut plane = Plane::new(Rule::LIFE);
//! for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
//!     plane.set(x, y, true)?;
//! }
//! plane.advance(4_000_000_000_000)?;
//! assert_eq!(plane.bounds(), Some(Area::new(1_000_000_000_000, 1_000_000_000_000, 3, 3)));
//! # Ok::<(), pocketgrid_core::plane::PlaneError>(())
//! ```
//!
//! [`macrocell`] reads and writes the tree as a file, and [`identify`] finds what a pattern becomes.

mod builder;
mod collect;
mod combine;
mod dense;
mod edit;
mod error;
pub mod identify;
mod leaf;
pub mod macrocell;
mod node;
mod pace;
mod rounds;
mod run;
mod scan;
mod set;
mod snapshot;
mod step;
mod store;
mod tree;
mod view;

use core::fmt;

pub use builder::Builder;
pub use error::PlaneError;
pub use snapshot::Snapshot;

pub use crate::grid::{Area, LIMIT};

use crate::life::AnyRule;
use collect::Roots;
use dense::Dense;
use pace::Pace;
use set::{Full, Id};
use snapshot::Held;
use step::Stepper;
use store::{PLANE_LEVEL, Store};
use tree::Tree;

/// A new plane's limit on memory, in bytes.
pub const DEFAULT_MEMORY: usize = 1 << 30;

/// Cells without edges, under any rule.
///
/// Coordinates are column then row, in `-LIMIT..LIMIT`. As on a grid, the triangle at (`x`, `y`)
/// points up where `x + y` is even. A clone copies all the memory in use, and the snapshots stay
/// with the original.
#[derive(Clone)]
pub struct Plane {
    store: Store,
    /// Always trimmed.
    tree: Tree,
    rule: AnyRule,
    tick: u64,
    stepper: Stepper,
    /// A dense step that is half done.
    dense: Option<Dense>,
    pace: Pace,
    held: Held,
}

impl Plane {
    /// An empty plane at tick 0, which may use [`DEFAULT_MEMORY`].
    pub fn new(rule: impl Into<AnyRule>) -> Self {
        let rule = rule.into();
        Self {
            store: Store::new(DEFAULT_MEMORY),
            tree: Tree::EMPTY,
            rule,
            tick: 0,
            stepper: Stepper::new(rule),
            dense: None,
            pace: Pace::default(),
            held: Held::default(),
        }
    }

    /// The rule.
    pub fn rule(&self) -> AnyRule {
        self.rule
    }

    /// Changes the rule, and no cell.
    pub fn set_rule(&mut self, rule: impl Into<AnyRule>) {
        let rule = rule.into();
        if rule != self.rule {
            self.replace(self.tree);
            self.store.forget_results();
            (self.rule, self.stepper) = (rule, Stepper::new(rule));
        }
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Sets the count of ticks, and changes no cell.
    pub fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// The most bytes that the cells, the snapshots and the remembered results may take together.
    pub fn memory_limit(&self) -> usize {
        self.store.limit
    }

    /// Changes that limit. A run that reaches it forgets results, and so gets slower.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.store.limit = bytes;
        self.store.recount();
        if self.memory_used() > bytes {
            self.collect(bytes / 2);
        }
    }

    /// The bytes that count towards the limit now.
    pub fn memory_used(&self) -> usize {
        self.store.bytes() + self.dense.as_ref().map_or(0, |step| step.plan.bytes())
    }

    /// Frees all but the cells and the snapshots. The plane does so itself when it has to.
    pub fn collect_garbage(&mut self) {
        self.stepper.abandon(&mut self.store);
        self.collect(0);
    }

    /// Remembers the cells, the tick and the rule. That takes no time, and no memory but what keeps
    /// these cells from being freed.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Rule, plane::{Area, Plane}};
    /// let mut plane = Plane::new(Rule::LIFE);
    /// plane.fill(Area::new(0, 0, 7, 1), true)?;
    /// let start = plane.snapshot();
    /// plane.advance(100)?;
    /// assert_eq!(plane.population(), 24);
    /// plane.restore(&start)?;
    /// assert_eq!((plane.tick(), plane.population()), (0, 7));
    /// # Ok::<(), pocketgrid_core::plane::PlaneError>(())
    /// ```
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot {
            root: self.held.hold(self.tree),
            tick: self.tick,
            rule: self.rule,
        }
    }

    /// Goes back to a snapshot's cells, tick and rule.
    ///
    /// # Errors
    /// If the snapshot was taken of another plane.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), PlaneError> {
        let tree = (self.held.tree(snapshot)).ok_or(PlaneError::ForeignSnapshot)?;
        self.replace(tree);
        self.set_rule(snapshot.rule);
        self.tick = snapshot.tick;
        Ok(())
    }

    /// Whether the snapshot is of this plane, and has the cells that it has now.
    pub fn matches(&self, snapshot: &Snapshot) -> bool {
        self.held.tree(snapshot) == Some(self.tree)
    }

    /// An empty plane with the same rule and limit.
    fn blank(&self) -> Self {
        let mut blank = Self::new(self.rule);
        blank.store.limit = self.store.limit;
        blank
    }

    /// Replaces the cells, and drops any step that is half done.
    fn replace(&mut self, tree: Tree) {
        self.stepper.abandon(&mut self.store);
        (self.tree, self.dense, self.pace) = (tree, None, Pace::default());
    }

    /// Replaces the cells by what `change` makes of them. If memory is short, it runs again after a
    /// collection.
    fn change(
        &mut self,
        mut change: impl FnMut(&mut Store, Tree) -> Result<Tree, Full>,
    ) -> Result<(), PlaneError> {
        let mut attempt = |plane: &mut Self| {
            let store = &mut plane.store;
            change(store, plane.tree)?.trimmed(store)
        };
        let tree = attempt(self).or_else(|_| {
            self.collect_garbage();
            attempt(self).map_err(|full| self.store.error(full))
        })?;
        if tree.level > PLANE_LEVEL {
            return Err(PlaneError::OutOfRange);
        }
        self.replace(tree);
        Ok(())
    }

    /// Collects garbage, and keeps recent results if all then fits in `room` bytes.
    fn collect(&mut self, room: usize) {
        struct All<'a>(&'a mut Tree, &'a mut Held, &'a mut Stepper);

        impl Roots for All<'_> {
            fn visit(&mut self, mut visit: impl FnMut(usize, &mut Id, bool)) {
                let Self(tree, held, stepper) = self;
                visit(tree.level, &mut tree.id, false);
                held.visit(|level, id| visit(level, id, false));
                stepper.visit(visit);
            }
        }

        self.dense = None;
        self.held.release();
        let roots = &mut All(&mut self.tree, &mut self.held, &mut self.stepper);
        collect::collect(&mut self.store, roots, room);
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("rule", &format_args!("{}", self.rule))
            .field("tick", &self.tick)
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
