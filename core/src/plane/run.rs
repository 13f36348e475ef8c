//! Running for any number of ticks: which steps to take, and what to do when memory is full.

use super::Plane;
use super::dense::{self, Dense, Plan};
use super::error::PlaneError;
use super::leaf::LEAF_LEVEL;
use super::pace::WORK_PER_MICROSECOND;
use super::set::Full;
use super::step::MAX_BATCH;
use super::store::PLANE_LEVEL;
use super::tree::Tree;
use crate::life::vector;

impl Plane {
    /// Moves on any number of ticks.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Rule, plane::{Area, Plane}};
    /// let mut plane = Plane::new(Rule::LIFE);
    /// plane.fill(Area::new(-1, 0, 3, 1), true)?; // A blinker.
    /// plane.advance((1 << 60) + 1)?;
    /// assert_eq!(plane.bounds(), Some(Area::new(0, -1, 1, 3)));
    /// # Ok::<(), pocketgrid_core::plane::PlaneError>(())
    /// ```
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
            let most = end - self.tick;
            match self.dense_step(most) {
                Some(step) => self.resume_dense(step, deadline),
                None => self.step(most, deadline)?,
            }
        }
        Ok(self.tick - start)
    }

    /// The dense step that is half done, or a new one if that should be faster than a hashed one.
    fn dense_step(&mut self, most: u64) -> Option<Dense> {
        if let Some(step) = self.dense.take().filter(|step| step.plan.ticks <= most) {
            return Some(step);
        }
        let most = most.min(self.pace.dense_ticks());
        if most < dense::MIN_TICKS || !vector::AVAILABLE || self.stepper.pending().is_some() {
            return None;
        }
        let plan = Plan::new(self.bounds()?, self.rule.lattice(), most)?;
        let work = plan.updates() / self.stepper.updates_per_work();
        // The new leaves will take about as much again as the field.
        let fits = plan.bytes() <= self.store.limit.saturating_sub(self.store.bytes()) / 2;
        if !fits || !self.pace.is_faster(plan.ticks, work) {
            return None;
        }
        let mut step = Dense::new(plan, self.rule)?;
        (step.field).edit(|cells| self.draw(cells, plan.area.left, plan.area.top, 0));
        Some(step)
    }

    fn resume_dense(&mut self, mut step: Dense, deadline: u64) {
        let rate = self.stepper.updates_per_work();
        self.stepper.work += step.resume((deadline - self.stepper.work) * rate) / rate;
        if !step.is_done() {
            self.dense = Some(step);
            return;
        }
        let known = self.store.count(LEAF_LEVEL);
        let Ok(tree) = step.tree(&mut self.store) else {
            // A hashed step knows how to make room.
            return self.pace.end_dense();
        };
        (self.tree, self.tick) = (tree, self.tick + step.plan.ticks);
        // Hashing would run each new leaf's block, and about one of its neighbours'.
        let blocks = 2 * (self.store.count(LEAF_LEVEL) - known) as u64;
        self.pace.dense(step.plan.ticks, self.stepper.rate(blocks));
    }

    /// Works on a hashed step of at most `most` ticks, until it ends or the deadline comes.
    fn step(&mut self, most: u64, deadline: u64) -> Result<(), PlaneError> {
        let pending = self.stepper.pending().filter(|&ticks| ticks <= most);
        let base = self.stepper.base_ticks();
        let ticks = pending.unwrap_or_else(|| match most.min(self.pace.stride()) {
            ticks if ticks < base => ticks,
            // A short step costs as much as the pattern is large, so those come before it grows.
            ticks => 1 << ticks.ilog2().min((most - most % base).trailing_zeros()),
        });
        match self.work(ticks, pending.is_none(), deadline) {
            Ok(None) => return Ok(()),
            Ok(Some(tree)) if tree.level <= PLANE_LEVEL => {
                (self.tree, self.tick) = (tree, self.tick + ticks);
                let (work, kernel_work) = self.stepper.cost();
                self.pace.hashed(ticks, work, kernel_work);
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
            self.collect(if is_stuck { 0 } else { ceiling / 4 * 3 });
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
