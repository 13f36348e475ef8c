//! How many bytes a host's rooms may store.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use metrics::Gauge;

/// A room that stores more than this is large. A hundred ordinary lines of chat take less, and by
/// default all the rooms that a host admits fit into half of its limit at this size.
pub(crate) const LARGE_ROOM: u64 = 12 << 10;

/// The bytes that this host's rooms store. Large rooms may grow only into the first half of the
/// limit, so a flood of chat leaves the other half to everyone else.
pub(crate) struct StoredBytes {
    limit: u64,
    bytes: AtomicU64,
    gauge: Gauge,
}

impl StoredBytes {
    pub(crate) fn new(limit: u64, gauge: Gauge) -> Self {
        let bytes = AtomicU64::new(0);
        Self {
            limit,
            bytes,
            gauge,
        }
    }

    pub(crate) fn is_half_full(&self) -> bool {
        self.bytes.load(Relaxed) >= self.limit / 2
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) >= self.limit
    }

    /// Notes that a room has gone from one size to another.
    pub(crate) fn update(&self, from: u64, to: u64) {
        if from != to {
            self.bytes.fetch_add(to.wrapping_sub(from), Relaxed);
            self.gauge.increment(to as f64 - from as f64);
        }
    }
}
