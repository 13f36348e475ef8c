//! What a pattern becomes: a still life, an oscillator, a spaceship, or nothing.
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

mod apgcode;
mod cycle;
mod fingerprint;
mod identity;

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::pin::Pin;
use core::sync::atomic::Ordering::Relaxed;
use core::task::{Context, Poll, Waker};

pub use identity::{Identity, Kind};

use super::{Plane, PlaneError};
use cycle::{Finder, Shared};

/// The most ticks that a search can cover.
pub const MAX_TICKS: u64 = 1 << 60;

/// A search for the cycle that a whole pattern falls into. One that sends out a glider, or grows
/// for ever, has none.
pub struct Search {
    /// A future only so that it can pause anywhere: it never waits for anything.
    finder: Pin<Box<dyn Future<Output = Result<Identity, PlaneError>> + Send + Sync>>,
    shared: Arc<Shared>,
    outcome: Option<Result<Identity, PlaneError>>,
}

impl Search {
    /// Prepares to find any cycle that starts within `max_ticks`, and is no longer than that.
    ///
    /// It works on a copy of the cells, with a limit on memory of its own, equal to the plane's.
    ///
    /// # Errors
    /// If there is no memory for the copy.
    pub fn new(plane: &Plane, max_ticks: u64) -> Result<Self, PlaneError> {
        let mut copy = plane.blank();
        copy.paste_plane(plane, 0, 0)?;
        let shared = Arc::new(Shared::default());
        let finder = Finder::new(copy, Arc::clone(&shared));
        Ok(Self {
            finder: Box::pin(finder.identify(max_ticks.min(MAX_TICKS))),
            shared,
            outcome: None,
        })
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
                self.outcome = Some(outcome);
            }
        }
        self.outcome.clone().transpose()
    }

    /// How far it has got: no cycle starts within this many ticks and is no longer than that.
    pub fn ticks_checked(&self) -> u64 {
        self.shared.checked.load(Relaxed)
    }

    /// Whether it has found the period, so that the answer will not be "unsettled".
    pub fn has_found_cycle(&self) -> bool {
        self.shared.has_found.load(Relaxed)
    }
}
