//! What a search runs: a plane, on which the cells may come back in another place, or a field, on
//! which they must come back in the same one.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash, Hasher};

use hashbrown::DefaultHashBuilder;

use super::fingerprint::fingerprint;
use crate::grid::{self, Area, Grid, Word};
use crate::life::Lattice;
use crate::life::skip::Field;
use crate::objects::cell::{Cell, SPAN};
use crate::objects::step::push_row;
use crate::plane::pace::WORK_PER_MICROSECOND;
use crate::plane::{Plane, PlaneError, Snapshot};

/// The cells of a field that are copied, compared or hashed in a microsecond.
const CELLS_PER_MICROSECOND: u64 = 1 << 16;

/// The most cells that are looked at one by one.
pub(super) const MAX_LISTED: usize = 4_000_000;

#[allow(clippy::large_enum_variant, reason = "a search has only one")]
pub(super) enum Subject {
    Plane(Plane),
    Field(Field, DefaultHashBuilder),
}

/// A subject's cells at some tick.
#[derive(Clone)]
pub(super) struct Moment {
    pub tick: u64,
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    Plane(Snapshot),
    Field(Arc<Grid<Vec<Word>>>),
}

/// Columns and rows.
pub(super) type Move = (i64, i64);

impl Subject {
    pub(super) fn tick(&self) -> u64 {
        match self {
            Self::Plane(plane) => plane.tick(),
            Self::Field(field, _) => field.tick(),
        }
    }

    pub(super) fn population(&self) -> u128 {
        match self {
            Self::Plane(plane) => plane.population(),
            Self::Field(field, _) => field.grid().population().into(),
        }
    }

    /// A plane's live cells in order, counted from (`x`, `y`), unless they are too many or too far.
    pub(super) fn cells(&self, (x, y): Move) -> Option<Vec<Cell>> {
        let Self::Plane(plane) = self else {
            return None;
        };
        let near = Area::new(x - SPAN as i64, y - SPAN as i64, 2 * SPAN, 2 * SPAN);
        let is_near = plane.bounds().is_none_or(|live| near.union(live) == near);
        (is_near && plane.population() <= MAX_LISTED as u128).then_some(())?;
        let mut cells = Vec::with_capacity(plane.population() as usize);
        plane
            .for_each_row(|left, top, row| push_row(&mut cells, Cell::new(left - x, top - y), row));
        Some(cells)
    }

    /// Works towards `ticks` for about `budget` microseconds. Gives the ticks and the microseconds.
    pub(super) fn advance(&mut self, ticks: u64, budget: u32) -> Result<(u64, u64), PlaneError> {
        match self {
            Self::Plane(plane) => {
                let before = plane.stepper.work;
                let passed = plane.advance_within(ticks, budget)?;
                let work = plane.stepper.work - before;
                Ok((passed, work.div_ceil(WORK_PER_MICROSECOND)))
            }
            Self::Field(field, _) => Ok(field.skip(ticks, budget)),
        }
    }

    /// A hash that is the same whenever the cells have come back, and its cost in microseconds.
    pub(super) fn fingerprint(&self) -> (u64, u64) {
        match self {
            Self::Plane(plane) => {
                let (fingerprint, squares) = fingerprint(plane);
                (fingerprint, 10 + squares / 16)
            }
            Self::Field(field, hashes) => {
                let (cells, mut hasher) = (field.grid(), hashes.build_hasher());
                (0..cells.height()).for_each(|y| cells.row(y).hash(&mut hasher));
                let count = u64::from(cells.width()) * u64::from(cells.height());
                (hasher.finish(), 1 + count / CELLS_PER_MICROSECOND)
            }
        }
    }

    pub(super) fn moment(&mut self) -> Result<Moment, PlaneError> {
        let cells = match self {
            Self::Plane(plane) => Cells::Plane(plane.snapshot()),
            Self::Field(field, _) => {
                let (width, height) = (field.width(), field.height());
                let (mut words, count) = (Vec::new(), grid::words(width, height));
                let limit = field.capacity() * size_of::<Word>();
                (words.try_reserve_exact(count)).map_err(|_| PlaneError::OutOfMemory { limit })?;
                (0..height).for_each(|y| words.extend_from_slice(field.grid().row(y)));
                Cells::Field(Arc::new(Grid::over(words, width, height)))
            }
        };
        let tick = self.tick();
        Ok(Moment { tick, cells })
    }

    pub(super) fn restore(&mut self, moment: &Moment) -> Result<(), PlaneError> {
        match (self, &moment.cells) {
            (Self::Plane(plane), Cells::Plane(snapshot)) => plane.restore(snapshot),
            (Self::Field(field, _), Cells::Field(cells)) => {
                field.set_tick(moment.tick);
                field.edit(|grid| {
                    grid.clear();
                    grid.paste(cells.view(), 0, 0);
                });
                Ok(())
            }
            _ => Err(PlaneError::ForeignSnapshot),
        }
    }

    /// Goes back to `earlier`, and gives how far the cells had moved since, if they were the same.
    pub(super) fn rewind(&mut self, earlier: &Moment) -> Result<Option<Move>, PlaneError> {
        let moved = match (&mut *self, &earlier.cells) {
            (Self::Plane(plane), Cells::Plane(snapshot)) => displacement(plane, snapshot)?,
            (Self::Field(field, _), Cells::Field(cells)) => {
                (field.grid() == **cells).then_some((0, 0))
            }
            _ => None,
        };
        self.restore(earlier)?;
        Ok(moved)
    }
}

/// How far the plane's cells are from the snapshot's, if they are the same. This moves them.
fn displacement(plane: &mut Plane, earlier: &Snapshot) -> Result<Option<Move>, PlaneError> {
    let (later, after) = (plane.snapshot(), plane.bounds());
    plane.restore(earlier)?;
    let (Some(before), Some(after)) = (plane.bounds(), after) else {
        return Ok(plane.is_empty().then_some((0, 0)));
    };
    let (dx, dy) = (after.left - before.left, after.top - before.top);
    let is_flipped = plane.rule().lattice() == Lattice::Triangle && (dx ^ dy) & 1 == 1;
    if is_flipped || after != before.moved(dx, dy) {
        return Ok(None);
    }
    plane.translate(dx, dy)?;
    Ok(plane.matches(&later).then_some((dx, dy)))
}
