//! Running for any number of ticks: which steps to take, and what to do when memory is full.

use super::Plane;
use super::error::PlaneError;
use super::set::Full;
use super::step::MAX_BATCH;
use super::store::PLANE_LEVEL;
use super::tree::Tree;

/// About how much of the stepper's work a desktop core does in a microsecond.
pub(super) const WORK_PER_MICROSECOND: u64 = 30;
/// What starting and finishing a step costs.
const STEP_WORK: u64 = 30;
/// A step that takes less work than this, about a millisecond, is too short to be worth showing.
const QUICK_WORK: u64 = 1000 * WORK_PER_MICROSECOND;

const FIRST_STRIDE: u64 = 256;
const MAX_STRIDE: u64 = 1 << 60;

/// Chooses the length of steps.
///
/// One long step is the least work, but the cells and the tick stand still until it ends. So steps
/// start short, and grow with the run.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The longest step to take now: a power of two.
    stride: u64,
    /// Ticks since the cells were edited, or memory was too short for a step.
    elapsed: u64,
    /// The stepper's work when the step began.
    began: u64,
    is_cramped: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            stride: FIRST_STRIDE,
            elapsed: 0,
            began: 0,
            is_cramped: false,
        }
    }
}

impl Pace {
    fn finish(&mut self, ticks: u64, work: u64) {
        self.elapsed = self.elapsed.saturating_add(ticks);
        if ticks < self.stride {
            return;
        }
        let patience = if self.is_cramped { 32 } else { 4 };
        if work - self.began < QUICK_WORK && !self.is_cramped {
            self.stride = (self.stride * 4).min(MAX_STRIDE);
        } else if self.elapsed / patience >= self.stride {
            self.stride = (self.stride * 2).min(MAX_STRIDE);
        }
    }

    /// A step of `ticks` held too many moments in memory at once.
    fn shorten(&mut self, ticks: u64) {
        self.stride = 1 << (ticks / 8).max(1).ilog2();
        (self.elapsed, self.is_cramped) = (0, true);
    }
}

impl Plane {
    /// Moves on any number of ticks.
    ///
    /// # Errors
    /// If the cells come to need more than the [memory limit](Self::memory_limit), or would leave
    /// the plane, or the count of ticks would overflow. [`tick`](Self::tick) tells how far it got.
    pub fn advance(&mut self, mut ticks: u64) -> Result<(), PlaneError> {
        while ticks > 0 {
            ticks -= self.advance_within(ticks, u32::MAX)?;
        }
        Ok(())
    }

    /// Works towards `ticks` more ticks for about `budget` microseconds of a desktop core, and
    /// returns how many have passed, which may be none.
    ///
    /// The plane keeps what it has half done, for the next call to go on with. Meanwhile its cells
    /// are those of its [`tick`](Self::tick), and may be read or edited. The budget is counted in
    /// work, not on a clock, and a garbage collection overruns it.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Rule, plane::{Area, Plane}};
    /// # let mut plane = Plane::new(Rule::LIFE);
    /// # plane.fill(Area::new(0, 0, 56, 1), true)?;
    /// let mut left = 1_000_000;
    /// while left > 0 {
    ///     left -= plane.advance_within(left, 5_000)?;
    ///     // Draw a frame here, or stop.
    /// }
    /// assert_eq!(plane.tick(), 1_000_000);
    /// # Ok::<(), pocketgrid_core::plane::PlaneError>(())
    /// ```
    ///
    /// # Errors
    /// As [`advance`](Self::advance).
    pub fn advance_within(&mut self, ticks: u64, budget: u32) -> Result<u64, PlaneError> {
        let start = self.tick;
        let end = start.checked_add(ticks).ok_or(PlaneError::TooManyTicks)?;
        let deadline = self.stepper.work + u64::from(budget.max(1)) * WORK_PER_MICROSECOND;
        while self.tick < end && self.stepper.work < deadline {
            if self.is_empty() {
                self.tick = end;
                break;
            }
            self.step(end - self.tick, deadline)?;
        }
        Ok(self.tick - start)
    }

    /// Works on a step of at most `most` ticks, until it ends or the deadline comes.
    fn step(&mut self, most: u64, deadline: u64) -> Result<(), PlaneError> {
        let pending = self.stepper.pending().filter(|&ticks| ticks <= most);
        let ticks = pending.unwrap_or_else(|| match most.min(self.pace.stride) {
            ticks if ticks < self.stepper.base_ticks() => ticks,
            ticks => 1 << ticks.ilog2(),
        });
        if pending.is_none() {
            self.pace.began = self.stepper.work;
            self.stepper.work += STEP_WORK;
        }
        match self.work(ticks, pending.is_none(), deadline) {
            Ok(None) => return Ok(()),
            Ok(Some(tree)) if tree.level <= PLANE_LEVEL => {
                (self.tree, self.tick) = (tree, self.tick + ticks);
                self.pace.finish(ticks, self.stepper.work);
            }
            Ok(Some(_)) => return Err(PlaneError::OutOfRange),
            Err(full) => {
                self.collect_garbage();
                if ticks == 1 {
                    return Err(self.store.error(full));
                }
                self.pace.shorten(ticks);
            }
        }
        Ok(())
    }

    /// Starts or resumes a step, and collects garbage for as long as that makes room.
    fn work(&mut self, ticks: u64, mut is_new: bool, deadline: u64) -> Result<Option<Tree>, Full> {
        let mut collected_at = None;
        loop {
            let full = match self.attempt(ticks, &mut is_new, deadline) {
                Ok(outcome) => return Ok(outcome),
                Err(full) => full,
            };
            let ceiling = match full {
                Full::Limit => self.store.limit,
                Full::System => self.store.bytes(),
            };
            // A collection that leaves little room would soon be followed by another.
            let is_stuck = collected_at == Some(self.stepper.work);
            self.collect(if is_stuck { 0 } else { ceiling / 8 * 5 });
            if self.store.bytes() > ceiling / 8 * 7 || is_stuck {
                return Err(full);
            }
            collected_at = Some(self.stepper.work);
        }
    }

    fn attempt(
        &mut self,
        ticks: u64,
        is_new: &mut bool,
        deadline: u64,
    ) -> Result<Option<Tree>, Full> {
        if *is_new {
            // A round sets aside room for all that its batch might add.
            let batch = (self.store.limit >> 16).clamp(1, MAX_BATCH);
            (self.stepper).start(&mut self.store, self.tree, ticks, batch)?;
            *is_new = false;
        }
        self.stepper.resume(&mut self.store, deadline)
    }
}
