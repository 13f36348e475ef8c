//! What a pattern becomes: a still life, an oscillator, a spaceship, ash, steady growth, or nothing.
//!
//! ```
//! use pocketgrid_core::life::Rule;
//! use pocketgrid_core::plane::{Plane, identify::Search};
//!
//! let mut plane = Plane::new(Rule::LIFE);
//! for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
//!     plane.set(x, y, true)?;
//! }
//! let mut search = Search::new(&plane, 1000)?;
//! let identity = loop {
//!     if let Some(identity) = search.resume(5_000)? {
//!         break identity;
//!     }
//! };
//! assert_eq!(identity.to_string(), "spaceship, period 4, c/4 diagonal, 5 cells, xq4_153");
//! # Ok::<(), pocketgrid_core::plane::PlaneError>(())
//! ```

mod cycle;
mod finder;
mod fingerprint;
mod growth;
mod identity;
mod lift;
mod parts;
mod speed;
mod subject;

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::pin::Pin;
use core::sync::atomic::Ordering::Relaxed;
use core::task::{Context, Poll, Waker};

pub use identity::{Identity, Kind, Plot, Profile};

use super::{Plane, PlaneError};
use crate::grid::Area;
use crate::life::skip::Field;
use finder::{Finder, Shared};
use subject::Subject;

/// The most ticks that a search can cover.
pub const MAX_TICKS: u64 = 1 << 60;

/// A search for what a pattern becomes. Each answer but "unsettled" is proved, not guessed.
pub struct Search {
    /// A future only so that it can pause anywhere: it never waits for anything.
    finder: Pin<Box<dyn Future<Output = Result<Identity, PlaneError>> + Send + Sync>>,
    shared: Arc<Shared>,
    /// The pattern's own tick. The finder counts from 0.
    tick: u64,
    has_edges: bool,
    outcome: Option<Result<Identity, PlaneError>>,
}

impl Search {
    /// Prepares to look for `max_ticks`. That finds any cycle that starts by then, and is no longer.
    ///
    /// It works on a copy of the cells, with a limit on memory of its own, equal to the plane's.
    ///
    /// # Errors
    /// If there is no memory for the copy.
    pub fn new(plane: &Plane, max_ticks: u64) -> Result<Self, PlaneError> {
        Self::within(plane, Area::ALL, max_ticks)
    }

    /// Likewise for the cells of `area` alone.
    ///
    /// # Errors
    /// If there is no memory for the copy.
    pub fn within(plane: &Plane, area: Area, max_ticks: u64) -> Result<Self, PlaneError> {
        let subject = Subject::Plane(plane.copy(area)?);
        Ok(Self::start(subject, plane.tick(), max_ticks))
    }

    /// Likewise for a whole field, with its edges. Nothing can leave one, so a glider on a torus is
    /// an oscillator.
    pub fn on_field(mut field: Field, max_ticks: u64) -> Self {
        let tick = field.tick();
        field.set_tick(0);
        Self::start(Subject::Field(field, Default::default()), tick, max_ticks)
    }

    /// Likewise for what the cells in an area of a field would become on the plane, where they may
    /// take `memory` bytes. What lies across a torus's seam stays in one piece.
    ///
    /// If a torus's cells reach right round it, they are no pattern of the plane. The search is
    /// then [`on_field`](Self::on_field).
    ///
    /// # Errors
    /// If there is no memory for the copy.
    pub fn lifted(
        field: &Field,
        area: Area,
        memory: usize,
        max_ticks: u64,
    ) -> Result<Self, PlaneError> {
        let Some(mut plane) = lift::lift(field, area)? else {
            return Ok(Self::on_field(field.clone(), max_ticks));
        };
        plane.set_memory_limit(memory);
        Ok(Self::start(Subject::Plane(plane), field.tick(), max_ticks))
    }

    fn start(subject: Subject, tick: u64, max_ticks: u64) -> Self {
        let (shared, has_edges) = (Arc::default(), matches!(subject, Subject::Field(..)));
        let finder = Finder {
            subject,
            shared: Arc::clone(&shared),
        };
        Self {
            finder: Box::pin(finder.identify(max_ticks.min(MAX_TICKS))),
            shared,
            tick,
            has_edges,
            outcome: None,
        }
    }

    /// Asks for the answer's [`plot`](Identity::plot) too, which takes another run.
    #[must_use]
    pub fn with_plot(self) -> Self {
        self.shared.wants_plot.store(true, Relaxed);
        self
    }

    /// Whether the answer is for a field with its edges, and not for the plane.
    pub fn has_edges(&self) -> bool {
        self.has_edges
    }

    /// Works for about `budget` microseconds, as [`Plane::advance_within`] does. Gives `None` until
    /// it has the answer.
    ///
    /// # Errors
    /// If the pattern outgrows the memory or the plane.
    pub fn resume(&mut self, budget: u32) -> Result<Option<Identity>, PlaneError> {
        if self.outcome.is_none() {
            self.shared.budget.store(budget.max(1), Relaxed);
            let context = &mut Context::from_waker(Waker::noop());
            if let Poll::Ready(outcome) = self.finder.as_mut().poll(context) {
                self.outcome = Some(outcome.map(|identity| Identity {
                    tick: if identity == Identity::UNSETTLED {
                        0
                    } else {
                        self.tick
                    },
                    ..identity
                }));
            }
        }
        self.outcome.clone().transpose()
    }

    /// How far it has got: no cycle starts within this many ticks and is no longer than that.
    pub fn ticks_checked(&self) -> u64 {
        self.shared.checked.load(Relaxed)
    }

    /// Whether it has found a cycle or ash, so that the answer will not be "unsettled".
    pub fn has_found_cycle(&self) -> bool {
        self.shared.has_found.load(Relaxed)
    }
}
