//! Where the packed grid's vectors are in memory.

use core::cell::Cell;

use crate::grid::Word;
use crate::life::rule::Lattice;
use crate::life::shape::Shape;
use crate::life::vector::{LANE_WORDS, Slot};

/// The columns of border on each side of a row.
pub(super) const MARGIN: usize = 2;
/// The side of the squares of bits that packing transposes.
pub(super) const BLOCK: usize = u64::BITS as usize;

/// The words that hold a grid under any lattice, in vectors of up to `lanes` lanes.
pub(super) const fn words(width: u32, height: u32, lanes: usize) -> usize {
    let (columns, rows) = (columns(width, lanes), rows(height, Lattice::Triangle) + 2);
    // After the rows come the two lists of diagonals, and one vector of room to align them all.
    let vectors = rows.saturating_mul(stride(columns));
    vectors
        .saturating_add(2 * (columns + rows) + 1)
        .saturating_mul(lanes * LANE_WORDS)
}

/// Even, because the sweep takes columns in pairs, and so that a vector's triangles all point the
/// same way.
const fn columns(width: u32, lanes: usize) -> usize {
    (width as usize).div_ceil(lanes).next_multiple_of(2)
}

const fn rows(height: u32, lattice: Lattice) -> usize {
    let rows = (height as usize).div_ceil(BLOCK);
    match lattice {
        Lattice::Square => rows,
        Lattice::Triangle => rows.next_multiple_of(2),
    }
}

const fn stride(columns: usize) -> usize {
    columns.next_multiple_of(BLOCK) + 2 * MARGIN
}

/// One tile of vectors, with a row of border above and below.
///
/// The grid's cell (x, y) is in column `x % columns` and row `y % rows`, at lane `x / columns` and
/// bit `y / rows`. Where the tiles overhang the grid they hold junk, which the border keeps out.
///
/// The rows form a ring. A sweep writes each new row over the old one above it, which nothing
/// needs any more, so one copy of the grid is enough and each write finds its line in the cache.
pub(super) struct Tiles<'a, const N: usize> {
    slots: &'a [Slot<N>],
    /// Where the top border is in the ring.
    top: usize,
    pub shape: Shape,
    pub columns: usize,
    pub rows: usize,
}

impl<'a, const N: usize> Tiles<'a, N> {
    #[inline(always)]
    pub(super) fn new(room: &'a mut [Word], shape: Shape, lattice: Lattice) -> Self {
        let misaligned = room.as_ptr().addr().wrapping_neg() / size_of::<Word>() % (N * LANE_WORDS);
        let words = Cell::from_mut(&mut room[misaligned..]).as_slice_of_cells();
        Self {
            slots: words.as_chunks().0.as_chunks().0,
            top: 0,
            shape,
            columns: columns(shape.width, N),
            rows: rows(shape.height, lattice),
        }
    }

    /// A row with its margins. Row 0 and row `rows + 1` are border.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &'a [Slot<N>] {
        &self.padded_row(row)[..self.columns + 2 * MARGIN]
    }

    /// Row `first` and those after it.
    #[inline(always)]
    pub(super) fn rows_from<const ROWS: usize>(&self, first: usize) -> [&'a [Slot<N>]; ROWS] {
        let mut rows = [self.row(first); ROWS];
        for (below, row) in rows.iter_mut().enumerate() {
            *row = self.row(first + below);
        }
        rows
    }

    /// The cells of a row, with room after them to make up whole blocks. Row 0 is not border.
    #[inline(always)]
    pub(super) fn blocks(&self, row: usize) -> &'a [[Slot<N>; BLOCK]] {
        self.padded_row(row + 1)[MARGIN..].as_chunks().0
    }

    /// Room for two lists, each with a vector for every diagonal of the tile.
    pub(super) fn diagonals(&self) -> [&'a [Slot<N>]; 2] {
        let (start, length) = (
            (self.rows + 2) * stride(self.columns),
            self.columns + self.rows,
        );
        [start, start + length].map(|start| &self.slots[start..][..length])
    }

    /// Renumbers the rows after a sweep has moved them all up by one.
    #[inline(always)]
    pub(super) fn follow_sweep(&mut self) {
        self.top = self.top.checked_sub(1).unwrap_or(self.rows + 1);
    }

    #[inline(always)]
    fn padded_row(&self, row: usize) -> &'a [Slot<N>] {
        let (place, stride) = (self.top + row, stride(self.columns));
        let place = place.checked_sub(self.rows + 2).unwrap_or(place);
        &self.slots[place * stride..][..stride]
    }
}
