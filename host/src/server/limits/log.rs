//! Logging that a limit was reached, without letting a flood fill the log.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// The least time between two lines about one limit.
const INTERVAL: Duration = Duration::from_secs(10);

static LIMITS: Mutex<BTreeMap<&str, Tally>> = Mutex::new(BTreeMap::new());

/// Notes that `limit` was reached. A line says how often that happened since the line before.
pub fn reached(limit: &'static str, detail: &str) {
    let times = (LIMITS.lock().entry(limit).or_default()).add(Instant::now());
    if let Some(times) = times {
        tracing::warn!(limit, times, detail, "a limit was reached");
    }
}

/// Logs and counts a client that the server has given up on.
pub fn dropped(cause: &'static str) {
    reached(cause, "dropped a client");
    metrics::counter!("pocketgrid_dropped_clients_total", "cause" => cause).increment(1);
}

#[derive(Default)]
struct Tally {
    logged_at: Option<Instant>,
    unlogged: u64,
}

impl Tally {
    /// Counts one more, and returns the count if it is time to log it.
    fn add(&mut self, now: Instant) -> Option<u64> {
        self.unlogged += 1;
        if self.logged_at.is_some_and(|at| now < at + INTERVAL) {
            return None;
        }
        self.logged_at = Some(now);
        Some(std::mem::take(&mut self.unlogged))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_is_logged_at_once_and_the_rest_are_summed() {
        let (start, mut tally) = (Instant::now(), Tally::default());
        let lines = [0, 1, 9, 10, 19, 60].map(|at| tally.add(start + Duration::from_secs(at)));
        assert_eq!(lines, [Some(1), None, None, Some(3), None, Some(2)]);
    }
}
