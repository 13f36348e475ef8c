//! A cell's place, as one number, and lists of them.

use alloc::vec::Vec;
use core::ops::{Add, Sub};

use crate::grid::Area;
use crate::life::Lattice;

/// A list of cells may be this wide and high, and may be followed for as many ticks.
pub(crate) const SPAN: u64 = 1 << 28;

/// `y × 2^32 + x`. So cells sort in reading order, and are moved by adding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(i64);

impl Cell {
    pub(crate) const fn new(x: i64, y: i64) -> Self {
        Self((y << 32) + x)
    }

    pub(crate) const fn x(self) -> i64 {
        self.0 as i32 as i64
    }

    pub(crate) const fn y(self) -> i64 {
        (self.0 - self.x()) >> 32
    }

    pub(crate) const fn times(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// The box around cells that are in order.
pub(crate) fn bounds(cells: &[Cell]) -> Area {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
        return Area::default();
    };
    let widen = |(left, right): (i64, i64), cell: &Cell| (left.min(cell.x()), right.max(cell.x()));
    let (left, last_x) = cells.iter().fold((i64::MAX, i64::MIN), widen);
    Area {
        left,
        top: first.y(),
        right: last_x + 1,
        bottom: last.y() + 1,
    }
}

/// What to take from cells in this box to bring them to the origin, with no triangle turned over.
pub(crate) fn corner(bounds: Area, lattice: Lattice) -> Cell {
    let Area { left, top, .. } = match lattice {
        Lattice::Square => bounds,
        Lattice::Triangle => bounds.upright(),
    };
    Cell::new(left, top)
}

/// Cells that are in order, with their [`corner`] brought to the origin.
pub(crate) fn shape(cells: &[Cell], lattice: Lattice) -> impl Iterator<Item = Cell> {
    let corner = corner(bounds(cells), lattice);
    cells.iter().map(move |&cell| cell - corner)
}

/// Puts cells in reading order.
pub(crate) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

/// The cells that are not among `others`. Both are in order.
pub(crate) fn without(cells: &[Cell], others: &[Cell]) -> impl Iterator<Item = Cell> {
    let mut others = others.iter().peekable();
    cells.iter().copied().filter(move |cell| {
        while others.next_if(|&other| other < cell).is_some() {}
        others.peek() != Some(&cell)
    })
}

/// Whether a move would put each triangle where one points the other way.
pub(crate) fn turns_over(moves: Cell, lattice: Lattice) -> bool {
    lattice == Lattice::Triangle && (moves.x() ^ moves.y()) & 1 == 1
}

/// The columns and rows across which two cells can have a neighbour in common.
pub(crate) const fn reach(lattice: Lattice) -> (i64, i64) {
    match lattice {
        Lattice::Square => (2, 2),
        Lattice::Triangle => (4, 2),
    }
}

/// An area with so many more columns and rows on each side.
pub(crate) const fn widened(area: Area, (columns, rows): (i64, i64)) -> Area {
    Area {
        left: area.left - columns,
        top: area.top - rows,
        right: area.right + columns,
        bottom: area.bottom + rows,
    }
}
