//! Killing the cells outside a hexagon.
//!
//! A mask for each vector would be as large as the grid. But a step down a tile changes x + y just
//! as a step to the right does, so one list of masks, read from a different place in each row,
//! serves for two of the hexagon's sides. Another, by x − y, serves for two more.

use core::ops::Range;

use super::tiles::{BLOCK, MARGIN, Tiles};
use crate::life::count::{Bits, gate};
use crate::life::hexagon::Hexagon;
use crate::life::vector::{Lane, Slot, Vector};

pub(super) struct Mask<'a, const N: usize> {
    /// The grid's rows that are inside, and the rows in a tile.
    inside: Range<i32>,
    rows: usize,
    /// By `column + row`.
    sums: &'a [Slot<N>],
    /// By `column + rows - row`.
    differences: &'a [Slot<N>],
}

impl<'a, const N: usize> Mask<'a, N> {
    pub(super) fn new(hexagon: Hexagon, tiles: &Tiles<'a, N>) -> Self {
        let [inside, by_sum, by_difference] = hexagon.ranges();
        let [sums, differences] = tiles.diagonals();
        for (index, (sum, difference)) in sums.iter().zip(differences).enumerate() {
            for lane in 0..N {
                // In bit 0. Each further bit is `tiles.rows` lower in the grid.
                let x_plus_y = (lane * tiles.columns + index) as i32;
                let x_minus_y = x_plus_y - tiles.rows as i32;
                let to_sum = by_sum.start - x_plus_y..by_sum.end - x_plus_y;
                let to_difference =
                    x_minus_y - by_difference.end + 1..x_minus_y - by_difference.start + 1;
                sum[lane].write(bits_within(to_sum, tiles.rows));
                difference[lane].write(bits_within(to_difference, tiles.rows));
            }
        }
        Self {
            inside,
            rows: tiles.rows,
            sums,
            differences,
        }
    }

    /// Trims `cells`, which hold row `y` of the tile between their margins.
    #[inline(always)]
    pub(super) fn apply<V: Vector<N>>(&self, cells: &[Slot<N>], y: usize) {
        let to_inside = self.inside.start - y as i32..self.inside.end - y as i32;
        let inside = V::splat(bits_within(to_inside, self.rows));
        let masks = self.sums[y..]
            .iter()
            .zip(&self.differences[self.rows - y..]);
        for (slot, (sum, difference)) in cells[MARGIN..cells.len() - MARGIN].iter().zip(masks) {
            let (sum, difference) = (V::load(sum), V::load(difference));
            (V::load(slot) & gate!(inside, sum, difference => inside & sum & difference))
                .store(slot);
        }
    }
}

/// The bits `b` for which `b × rows` is in `range`.
#[inline(always)]
fn bits_within(range: Range<i32>, rows: usize) -> u64 {
    let below = |limit: i32| match (limit.max(0) as u32).div_ceil(rows as u32) {
        count if count < BLOCK as u32 => (1 << count) - 1,
        _ => u64::MAX,
    };
    below(range.end) & !below(range.start)
}
