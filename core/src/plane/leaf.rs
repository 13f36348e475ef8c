//! The smallest square in the tree: 32×32 cells, a bit each.

use core::array;
use core::ops::Range;

use super::set::{Entry, mix};
use crate::grid::{self, View};
pub(super) use crate::life::blocks::{SIDE, Tile as Leaf};

/// A leaf is `2^LEAF_LEVEL` cells on a side.
pub(super) const LEAF_LEVEL: usize = SIDE.ilog2() as usize;

impl Leaf {
    /// The bits of these columns, which must be within the leaf.
    pub(super) fn mask(columns: Range<u32>) -> u32 {
        ((1_u64 << columns.end) - (1_u64 << columns.start)) as u32
    }

    /// The leaf whose corner is at (`x`, `y`) in a block of four. Neither is over [`SIDE`].
    pub(super) fn window([nw, ne, sw, se]: [&Self; 4], x: usize, y: usize) -> Self {
        let mut rows = [0; 2 * SIDE];
        let (upper, lower) = rows.split_at_mut(SIDE);
        for (half, west, east) in [(upper, nw, ne), (lower, sw, se)] {
            for (row, (&west, &east)) in half.iter_mut().zip(west.0.iter().zip(&east.0)) {
                *row = ((u64::from(west) | u64::from(east) << SIDE) >> x) as u32;
            }
        }
        let rows = &rows[y..][..SIDE];
        Self(array::from_fn(|row| rows[row]))
    }

    /// The leaf whose corner is at (`x`, `y`) in a grid, which it must overlap.
    pub(super) fn cut(source: View<'_>, x: i32, y: i32) -> Self {
        let mut leaf = Self::EMPTY;
        for (cells, y) in leaf.0.iter_mut().zip(y..) {
            // A row above the grid wraps round to one below it, which is as empty.
            let row = source.row(y.cast_unsigned());
            *cells = (grid::window(row, x.max(0) as u32) << (-x).max(0)) as u32;
        }
        leaf
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }

    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }
}

/// The columns of each run of ones, from bit 0.
pub(super) fn runs(mut row: u32) -> impl Iterator<Item = Range<u32>> {
    core::iter::from_fn(move || {
        let start = row.trailing_zeros();
        let run = start..start + row.checked_shr(start)?.trailing_ones();
        row ^= Leaf::mask(run.clone());
        Some(run)
    })
}

/// A different odd constant for each row.
const SALT: [u32; SIDE] = {
    let mut salt = [0; SIDE];
    let mut row = 0;
    while row < SIDE {
        salt[row] = mix(mix(row as u64 + 1) as u64) | 1;
        row += 1;
    }
    salt
};

impl Entry for Leaf {
    type Key = Self;

    const EMPTY: Self = Self([0; SIDE]);

    #[inline(always)]
    fn new(key: &Self) -> Self {
        *key
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }

    /// UMAC's NH hash: a sum of products of salted rows, none of which waits for another.
    #[inline(always)]
    fn hash(key: &Self) -> u32 {
        let salted = |y: usize| u64::from(key.0[y].wrapping_add(SALT[y]));
        let products = (0..SIDE / 2).map(|y| salted(y) * salted(y + SIDE / 2));
        mix(products.fold(0, u64::wrapping_add))
    }

    #[inline(always)]
    fn has(&self, key: &Self) -> bool {
        (0..SIDE).fold(0, |differences, y| differences | (self.0[y] ^ key.0[y])) == 0
    }
}
