//! How many rooms a host takes on, and how many may autoplay.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use metrics::Gauge;

/// A limited number of places.
pub(crate) struct Quota {
    limit: usize,
    taken: AtomicUsize,
    gauge: Gauge,
}

/// One of a quota's places, which is given back when this is dropped.
pub(crate) struct Place(Arc<Quota>);

impl Quota {
    pub(crate) fn new(limit: usize, gauge: Gauge) -> Arc<Self> {
        let taken = AtomicUsize::new(0);
        Arc::new(Self {
            limit,
            taken,
            gauge,
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.taken.load(Relaxed) >= self.limit
    }

    pub(crate) fn is_exceeded(&self) -> bool {
        self.taken.load(Relaxed) > self.limit
    }

    pub(crate) fn try_take(self: &Arc<Self>) -> Option<Place> {
        let one_more = |taken| (taken < self.limit).then_some(taken + 1);
        let had_room = self.taken.fetch_update(Relaxed, Relaxed, one_more).is_ok();
        had_room.then(|| self.place())
    }

    /// Takes a place even past the limit, for what another host or an earlier run has admitted.
    pub(crate) fn take(self: &Arc<Self>) -> Place {
        self.taken.fetch_add(1, Relaxed);
        self.place()
    }

    fn place(self: &Arc<Self>) -> Place {
        self.gauge.increment(1);
        Place(self.clone())
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, Relaxed);
        self.0.gauge.decrement(1);
    }
}
