//! Running a field for the price of what moves in it.
//!
//! Where most of a field is empty or settled, only the tiles that may change are computed
//! ([`awake`]). Where much of it is lively, the kernels are faster, and compute it all. Either way,
//! once the whole field has come back to an earlier state, whole cycles are left out ([`cycle`]).
//!
//! Costs are estimates, in nanoseconds of a desktop core. They choose the way, never the result.

mod awake;
mod cycle;
#[cfg(test)]
mod tests;
mod tiles;

use alloc::boxed::Box;
use core::fmt;

use awake::Awake;
use cycle::Cycle;
use tiles::Tiles;

use super::circuit::Circuit;
use super::{AnyRule, Life, blocks};
use crate::grid::{self, Word};

/// A bounded field on the heap, under any rule.
pub(crate) type Field = Life<Box<[Word]>, AnyRule>;

/// The ticks in the first run of the kernels, and in the longest. A cycle shows only between runs,
/// so these are multiples of the commonest periods.
const FIRST_RUN: u64 = 960;
const LONGEST_RUN: u64 = 4 * FIRST_RUN;
/// The ticks that cost as much as packing a field for the kernels, and as one tick without that.
const PACKING_TICKS: u64 = 24;
const UNPACKED_TICKS: u64 = 10;
/// What gathering a tile's block costs, and writing the tile back.
const GATHERING: u64 = 150;
/// A look at whether the field has calmed down is followed by this many times as much other work.
const PATIENCE: u64 = 64;

/// The means to compute every cell of a field.
struct Kernels<'a> {
    advance: &'a mut dyn FnMut(&mut Field, u64),
    threads: u64,
    /// It takes a multiple of this many ticks to run them well.
    round: u64,
}

impl Field {
    /// Works towards `ticks` more ticks for about `budget` microseconds of a desktop core, and
    /// returns how many have passed: at least one, if any were wanted. This is part of the `plane`
    /// feature, and gives the same cells as [`advance`](Self::advance).
    ///
    /// It skips what is empty or has settled, and whole cycles once the field repeats. The field
    /// keeps what it learns for the next call, until it is changed in any other way. That takes up
    /// to a bit for each cell.
    ///
    /// ```
    /// use pocketgrid_core::life::{self, AnyRule, Edges, Life};
    ///
    /// let storage = vec![0; life::words(500, 500)].into_boxed_slice();
    /// let mut life = Life::with_rule(storage, 500, 500, AnyRule::LIFE, Edges::Torus)?;
    /// life.edit(|grid| grid.set_run(2, 1..4, true));
    /// let mut left = 1_000_000_000_001;
    /// while left > 0 {
    ///     left -= life.advance_within(left, 5_000);
    ///     // Draw a frame here, or stop.
    /// }
    /// assert!(life.grid().cells().eq([(2, 1), (2, 2), (2, 3)]));
    /// # Ok::<(), pocketgrid_core::grid::SizeError>(())
    /// ```
    pub fn advance_within(&mut self, ticks: u64, budget: u32) -> u64 {
        self.skip(ticks, budget).0
    }

    /// As [`advance_within`](Self::advance_within), with the caller's way to compute every cell.
    ///
    /// `advance` must do what [`advance`](Self::advance) does, on `threads` threads. Whatever the
    /// budget, it is given a multiple of 64 ticks, unless fewer are left.
    pub fn advance_on_threads(
        &mut self,
        ticks: u64,
        budget: u32,
        threads: usize,
        mut advance: impl FnMut(&mut Self, u64),
    ) -> u64 {
        let kernels = Kernels {
            advance: &mut advance,
            threads: threads.max(1) as u64,
            round: 64,
        };
        self.skip_with(ticks, budget, kernels).0
    }

    /// As [`advance_within`](Self::advance_within), and also gives the microseconds that it cost.
    pub(crate) fn skip(&mut self, ticks: u64, budget: u32) -> (u64, u64) {
        let kernels = Kernels {
            advance: &mut Self::advance,
            threads: 1,
            round: 1,
        };
        self.skip_with(ticks, budget, kernels)
    }

    fn skip_with(&mut self, ticks: u64, budget: u32, mut kernels: Kernels) -> (u64, u64) {
        let mut skipper = (self.notes.0.take()).unwrap_or_else(|| Box::new(Skipper::new(self)));
        let (began, tick) = (skipper.work, self.tick);
        let deadline = began + 1000 * u64::from(budget.max(1));
        let mut left = skipper.cycle.shorten(ticks);
        while left > 0 && skipper.work < deadline {
            let passed = skipper.advance(self, left, deadline - began, &mut kernels);
            left = skipper.cycle.shorten(left - passed);
        }
        let microseconds = (skipper.work - began).div_ceil(1000);
        (self.tick, self.notes.0) = (tick.wrapping_add(ticks - left), Some(skipper));
        (ticks - left, microseconds)
    }
}

/// What a field has learnt about its cells. A copy of the field starts without it.
pub(super) struct Notes(Option<Box<Skipper>>);

impl Notes {
    pub(super) const NONE: Self = Self(None);

    pub(super) fn forget(&mut self) {
        self.0 = None;
    }
}

impl Clone for Notes {
    fn clone(&self) -> Self {
        Self::NONE
    }
}

impl fmt::Debug for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

struct Skipper {
    tiles: Tiles,
    /// The ticks that a tile runs for at a time, unless fewer are left.
    longest_round: u64,
    /// What a tick costs in the kernels, for a tile's worth of cells and for the whole field.
    tile_tick: u64,
    field_tick: u64,
    /// What reading every cell costs.
    scan: u64,
    /// `None` while the kernels compute every cell.
    awake: Option<Awake>,
    cycle: Cycle,
    /// The length of the latest round, or of the one that the kernels ran in place of.
    round: u64,
    /// The ticks in the next run of the kernels.
    run: u64,
    /// The cost so far, and what it will be at the next look for calm.
    work: u64,
    next_look: u64,
}

impl Skipper {
    fn new(field: &Field) -> Self {
        let circuit = Circuit::new(field.rule);
        // A narrow or shallow field does not fill the kernels' vectors.
        let cells = u64::from(field.width.max(256)) * u64::from(field.height.max(64));
        let scan = (grid::words(field.width, field.height) * size_of::<Word>() / 16) as u64;
        Self {
            longest_round: blocks::most_ticks(circuit.lattice()),
            tile_tick: blocks::effort(&circuit),
            field_tick: cells / 1024 * blocks::effort(&circuit),
            tiles: Tiles::new(field, circuit),
            scan,
            awake: None,
            cycle: Cycle::new(scan),
            round: 0,
            run: FIRST_RUN,
            work: 0,
            next_look: 0,
        }
    }

    /// Does one round of the tiles, or one run of the kernels, and gives its ticks.
    fn advance(&mut self, field: &mut Field, left: u64, budget: u64, kernels: &mut Kernels) -> u64 {
        let round = left.min(self.longest_round);
        let affordable = (budget * kernels.threads / self.field_tick).clamp(1, self.run);
        let run = match affordable / self.longest_round {
            0 => affordable,
            rounds => rounds * self.longest_round,
        };
        let run = run.next_multiple_of(kernels.round).min(left);
        let run_cost = self.field_tick * (run + PACKING_TICKS).min(run * UNPACKED_TICKS);
        let run_cost = run_cost / kernels.threads;

        // A block has four times a tile's cells, but its edges drop out as they are spoilt.
        let tile_cost = GATHERING + 3 * self.tile_tick * round;
        let most_awake = (run_cost * round / run / tile_cost).min(self.tiles.count() / 4);

        let is_steady = round == self.round;
        if !is_steady && self.awake.take().is_some() {
            self.next_look = 0;
        }
        self.round = round;
        self.awake.take_if(|awake| awake.count() > most_awake);
        if self.awake.is_none() && self.work >= self.next_look {
            // All that lives is awake for the first round, which pays only if more rounds follow.
            let will_last = is_steady || left >= 16 * round;
            self.look(field, tile_cost, most_awake, will_last);
        }

        let ticks = if let Some(awake) = &mut self.awake {
            self.work += (awake.count() + 1) * tile_cost;
            awake.advance(&mut self.tiles, field.cells_and_spare().0);
            if awake.count() == 0 {
                self.cycle.settle(round);
            }
            round
        } else {
            (kernels.advance)(field, run);
            self.work += run_cost;
            self.run = (2 * self.run).min(LONGEST_RUN);
            run
        };
        let (cells, is_calm) = (field.cells_and_spare().0, self.awake.is_some());
        self.work += self.cycle.watch(cells, ticks, self.work, is_calm);
        ticks
    }

    /// Goes over to the tiles, if a sample suggests that at most `most_awake` would stay awake.
    fn look(&mut self, field: &mut Field, tile_cost: u64, most_awake: u64, will_last: bool) {
        let cells = field.cells_and_spare().0;
        let (sampled, changing) = self.tiles.sample(cells, self.round);
        self.work += sampled * tile_cost;
        // The longer a field has been lively, the less a late look loses.
        self.next_look = self.work + self.work / 8 + PATIENCE * sampled * tile_cost;
        // A tile that changes keeps about one other awake.
        if 2 * changing * self.tiles.count() > most_awake * sampled {
            return;
        }
        let awake = Awake::around_life(&self.tiles, cells, self.round);
        self.work += self.scan;
        if will_last || awake.count() <= most_awake {
            self.next_look += PATIENCE * (self.scan + awake.count() * tile_cost);
            self.awake = Some(awake);
        }
    }
}
