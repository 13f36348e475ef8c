//! Choosing the length and the kind of each step.

/// About how much of the stepper's work a desktop core does in a microsecond.
pub(super) const WORK_PER_MICROSECOND: u64 = 15;
/// A step that takes less work than this is too quick to be worth showing.
const QUICK_WORK: u64 = 1000 * WORK_PER_MICROSECOND;

const FIRST_STRIDE: u64 = 16;
const MAX_STRIDE: u64 = 1 << 60;
/// After a hashed step, dense ones may cover this many times its ticks. Hashing so keeps a share of
/// the time, in which to find whatever repeats.
const DENSE_SHARE: u64 = 32;

/// One long step is the least work, but the cells and the tick stand still until it ends. So steps
/// start short, and grow with the run.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The longest hashed step to take now: a power of two.
    stride: u64,
    /// Ticks since the cells were edited, or memory was too short for a step.
    elapsed: u64,
    is_cramped: bool,
    /// The work for each tick that a hashed step is expected to take.
    rate: u64,
    /// The ticks that dense steps may cover before the next hashed one.
    dense_ticks: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            stride: FIRST_STRIDE,
            elapsed: 0,
            is_cramped: false,
            rate: 0,
            dense_ticks: 0,
        }
    }
}

impl Pace {
    pub(super) fn stride(&self) -> u64 {
        self.stride
    }

    pub(super) fn dense_ticks(&self) -> u64 {
        self.dense_ticks
    }

    /// Whether a step of this cost should beat a hashed one.
    pub(super) fn is_faster(&self, ticks: u64, work: u64) -> bool {
        work / ticks < self.rate
    }

    /// Notes a hashed step that took `work`, of which `kernel_work` was in the kernel.
    pub(super) fn hashed(&mut self, ticks: u64, work: u64, kernel_work: u64) {
        let is_quick = work < QUICK_WORK;
        self.elapsed = self.elapsed.saturating_add(ticks);
        // The work on nodes is left out, since longer steps would spread it over more ticks.
        self.rate = kernel_work / ticks;
        self.dense_ticks = match is_quick || ticks < FIRST_STRIDE {
            true => 0,
            false => ticks.saturating_mul(DENSE_SHARE),
        };
        let patience = if self.is_cramped { 32 } else { 4 };
        if ticks == self.stride && is_quick && !self.is_cramped {
            self.stride = (self.stride * 4).min(MAX_STRIDE);
        } else if ticks == self.stride && self.elapsed / patience >= self.stride {
            self.stride = (self.stride * 2).min(MAX_STRIDE);
        }
    }

    /// Notes a dense step, after which hashing should take no more than `rate` work a tick.
    pub(super) fn dense(&mut self, ticks: u64, rate: u64) {
        self.rate = self.rate.min(rate);
        self.elapsed = self.elapsed.saturating_add(ticks);
        self.dense_ticks -= ticks;
    }

    /// Makes the next step a hashed one.
    pub(super) fn end_dense(&mut self) {
        self.dense_ticks = 0;
    }

    /// Notes that a step of `ticks` held too many moments in memory at once.
    pub(super) fn shorten(&mut self, ticks: u64) {
        self.stride = 1 << (ticks / 8).max(1).ilog2();
        (self.elapsed, self.is_cramped) = (0, true);
    }
}
