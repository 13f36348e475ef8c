//! Noticing that a whole field is exactly as it was.
//!
//! This is Brent's method: the field is compared with a copy, which is renewed ever more rarely. A
//! word that differed last time nearly always differs again, so each comparison starts there, and
//! seldom goes further.

use alloc::vec::Vec;

use crate::grid::Word;

/// The first copy waits until this many scans' worth of work has been done, to be a small part of it.
const FIRST_COPY: u64 = 64;
/// A lively field of more bytes than this is not worth the memory for a copy.
const MAX_LIVELY_BYTES: usize = 4 << 20;

pub(super) struct Cycle {
    /// A number of ticks that changes nothing, though there may be a smaller one.
    period: Option<u64>,
    copy: Vec<Word>,
    /// The ticks since the copy was made.
    age: u64,
    /// Where it last differed from the field.
    witness: usize,
    /// The work after which it is renewed.
    renewal: u64,
}

impl Cycle {
    /// For a field that costs `scan` to read.
    pub(super) fn new(scan: u64) -> Self {
        Self {
            period: None,
            copy: Vec::new(),
            age: 0,
            witness: 0,
            renewal: FIRST_COPY * scan,
        }
    }

    /// What is left of `ticks` without its whole cycles.
    pub(super) fn shorten(&self, ticks: u64) -> u64 {
        self.period.map_or(ticks, |period| ticks % period)
    }

    /// Notes that `period` ticks change nothing.
    pub(super) fn settle(&mut self, period: u64) {
        self.period = Some(self.period.map_or(period, |known| known.min(period)));
        self.copy = Vec::new();
    }

    /// Looks at the cells after `ticks` more ticks, and `work` in all. Gives what that cost.
    pub(super) fn watch(&mut self, cells: &[Word], ticks: u64, work: u64, is_calm: bool) -> u64 {
        if self.period.is_some() {
            return 0;
        }
        self.age += ticks;
        let mut compared = 0;
        if !self.copy.is_empty() {
            let mut order = (self.witness..cells.len()).chain(0..self.witness);
            let Some(passed) = order.position(|index| cells[index] != self.copy[index]) else {
                self.settle(self.age);
                return cells.len() as u64;
            };
            (self.witness, compared) = ((self.witness + passed) % cells.len(), passed as u64);
        }
        if work >= self.renewal && (is_calm || size_of_val(cells) <= MAX_LIVELY_BYTES) {
            self.copy.clear();
            // Without the memory for it, the run is only slower.
            if self.copy.try_reserve_exact(cells.len()).is_ok() {
                self.copy.extend_from_slice(cells);
            }
            (self.age, self.renewal) = (0, 2 * work);
        }
        compared
    }
}
