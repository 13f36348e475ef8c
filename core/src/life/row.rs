//! Ticking rows that each lie along a lane, so that the cells beside one are a shift away.

use super::count::{Bits, Few, Many};
use super::fate::Fate;
use super::vector::Vector;

/// For each cell of a row: the cell to its west, itself, and the cell to its east.
#[inline(always)]
pub(super) fn beside<V: Vector<N>, const N: usize>(cells: V) -> [V; 3] {
    [cells << 1, cells, cells >> 1]
}

/// A row, and for each cell how many live among the five around it: `outer three three three outer`.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    pub cells: V,
    pub three: Few<V>,
    pub outer: Few<V>,
}

impl<V> Row<V> {
    #[inline(always)]
    pub(super) fn new<const N: usize>(cells: V) -> Self
    where
        V: Vector<N>,
    {
        let [west, cells, east] = beside(cells);
        Self {
            cells,
            three: Few::of_three(west, east, cells),
            outer: Few::of_two(cells << 2, cells >> 2),
        }
    }
}

/// What the middle two of four rows become. Two cells, one above the other, share two of their
/// three rows.
#[inline(always)]
pub(super) fn squares<B: Bits>(fate: &impl Fate, [above, a, b, below]: [Row<B>; 4]) -> [B; 2] {
    let near = Many::of_two(a.three, b.three);
    [
        fate.next(a.cells, near, above.three),
        fate.next(b.cells, near, below.three),
    ]
}

/// Likewise, but a triangle also counts the cells two columns away in its own row, and in the row at
/// its base. `a_up` has those that point up in the second row.
#[inline(always)]
pub(super) fn triangles<B: Bits>(fate: &impl Fate, a_up: B, rows: [Row<B>; 4]) -> [B; 2] {
    let [above, a, b, below] = rows;
    let threes = [a.three, b.three];
    let near_a = Many::of_four(threes, [a.outer, select(a_up, b.outer, above.outer)]);
    let near_b = Many::of_four(threes, [b.outer, select(a_up, a.outer, below.outer)]);
    [
        fate.next(a.cells, near_a, above.three),
        fate.next(b.cells, near_b, below.three),
    ]
}

#[inline(always)]
fn select<B: Bits>(choice: B, set: Few<B>, clear: Few<B>) -> Few<B> {
    Few {
        ones: choice.select(set.ones, clear.ones),
        twos: choice.select(set.twos, clear.twos),
    }
}
