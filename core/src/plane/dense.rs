//! A step taken on a bounded field, for chaos.
//!
//! Where nothing repeats, remembering results is wasted work, and the kernel's overlapping blocks
//! compute each cell three times. The bounded engine is then several times faster, on a field with
//! margins that nothing can cross during the step.

use alloc::vec::Vec;

use super::Area;
use super::combine::add_grid;
use super::leaf::SIDE;
use super::set::Full;
use super::store::Store;
use super::tree::Tree;
use crate::grid::{MAX_SIDE, Word};
use crate::life::{self, AnyRule, Edges, Lattice, Life};

/// In fewer ticks than this, copying the cells out and back would cost more than it saves.
pub(super) const MIN_TICKS: u64 = 32;
const MAX_TICKS: u64 = 256;
/// The copying costs about as much as this many ticks.
const COPY_TICKS: u64 = 32;

/// The place and the length of such a step.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub area: Area,
    pub ticks: u64,
}

impl Plan {
    /// For at most `most` ticks of the cells in `live`; `None` if no field is large enough.
    pub(super) fn new(live: Area, lattice: Lattice, most: u64) -> Option<Self> {
        // Longer steps need wider margins, and shorter ones more copying.
        let ticks = (live.width().min(live.height()) / 16).clamp(MIN_TICKS, MAX_TICKS);
        let ticks = (ticks - ticks % MIN_TICKS).min(most);
        let (rows, columns) = match lattice {
            Lattice::Square => (ticks as i64, ticks as i64),
            Lattice::Triangle => (ticks as i64, 2 * ticks as i64),
        };
        // Starting on a leaf's corner also keeps triangles the right way up.
        let area = Area {
            left: (live.left - columns) & -(SIDE as i64),
            top: (live.top - rows) & -(SIDE as i64),
            right: live.right + columns,
            bottom: live.bottom + rows,
        };
        let fits = area.is_in_range() && area.width().max(area.height()) <= MAX_SIDE.into();
        fits.then_some(Self { area, ticks })
    }

    /// The cells to update in one tick.
    pub(super) fn cells(self) -> u64 {
        self.area.width() * self.area.height()
    }

    /// The whole step's cost, in updates of a cell.
    pub(super) fn updates(self) -> u64 {
        self.cells() * (self.ticks + COPY_TICKS)
    }

    pub(super) fn bytes(self) -> usize {
        self.words().saturating_mul(size_of::<Word>())
    }

    fn words(self) -> usize {
        life::words(self.area.width() as u32, self.area.height() as u32)
    }
}

/// A step that may be half done.
#[derive(Clone)]
pub(super) struct Dense {
    pub plan: Plan,
    pub field: Life<Vec<Word>, AnyRule>,
}

impl Dense {
    /// With an empty field; `None` if there is no memory for it.
    pub(super) fn new(plan: Plan, rule: AnyRule) -> Option<Self> {
        let mut storage = Vec::new();
        storage.try_reserve_exact(plan.words()).ok()?;
        storage.resize(plan.words(), 0);
        let (width, height) = (plan.area.width() as u32, plan.area.height() as u32);
        let field = Life::with_rule(storage, width, height, rule, Edges::Dead).ok()?;
        Some(Self { plan, field })
    }

    pub(super) fn is_done(&self) -> bool {
        self.field.tick() == self.plan.ticks
    }

    /// Goes on for about `updates` updates of a cell, and gives what that cost.
    pub(super) fn resume(&mut self, updates: u64) -> u64 {
        // The engine repacks the field for each run, so very short ones are slow.
        let left = self.plan.ticks - self.field.tick();
        let ticks = (updates / self.plan.cells()).max(8).min(left);
        self.field.advance(ticks);
        self.plan.updates() / self.plan.ticks * ticks
    }

    pub(super) fn tree(&self, store: &mut Store) -> Result<Tree, Full> {
        add_grid(store, Tree::EMPTY, self.field.grid(), self.plan.area)?.trimmed(store)
    }
}
