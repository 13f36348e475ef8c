//! The base case: what the middle of a 64×64 block becomes, computed cell by cell.
//!
//! A row of a block is one 64-bit word, and each lane of a vector holds the same row of a different
//! block. So the cells above and below are in other vectors, and those beside are a shift away.
//! Every tick spoils the outermost cells. Spoilt rows are dropped, and spoilt columns ignored.

use core::array;

use super::leaf::{Leaf, SIDE};
use super::node::Quad;
use crate::life::circuit::{Circuit, Kernel};
use crate::life::count::{Few, Many};
use crate::life::fate::Fate;
use crate::life::table::Table;
use crate::life::vector::{self, Job, Vector};

/// The cells between a block's edge and its middle.
pub(super) const MARGIN: usize = SIDE / 2;

/// Writes to `results` the middle of each block of `leaves`, `ticks` later. Nothing may travel
/// further than [`MARGIN`] in that time.
pub(super) fn advance(
    circuit: &Circuit,
    leaves: &[Leaf],
    blocks: &[Quad],
    ticks: usize,
    results: &mut [Leaf],
) {
    vector::dispatch(Blocks {
        circuit,
        leaves,
        blocks,
        ticks,
        results,
    });
}

struct Blocks<'a> {
    circuit: &'a Circuit,
    leaves: &'a [Leaf],
    blocks: &'a [Quad],
    ticks: usize,
    results: &'a mut [Leaf],
}

#[repr(align(64))]
struct Aligned<T>(T);

impl Job for Blocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize>(self) {
        let Aligned(rows) = &mut Aligned([[0; N]; 2 * SIDE]);
        let first = MARGIN - self.ticks;
        for (blocks, results) in self.blocks.chunks(N).zip(self.results.chunks_mut(N)) {
            for (lane, block) in (0..N).zip(blocks) {
                let [nw, ne, sw, se] = block.map(|id| &self.leaves[id as usize].0);
                for y in 0..SIDE {
                    rows[y][lane] = u64::from(nw[y]) | u64::from(ne[y]) << SIDE;
                    rows[y + SIDE][lane] = u64::from(sw[y]) | u64::from(se[y]) << SIDE;
                }
            }
            self.circuit.run(Ticks::<V, N> {
                rows: &mut rows[first..2 * SIDE - first],
                even_columns: V::splat(0x5555_5555_5555_5555),
            });
            let middle = &rows[first..][..SIDE];
            for (lane, result) in (0..N).zip(results) {
                result.0 = array::from_fn(|y| (middle[y][lane] >> MARGIN) as u32);
            }
        }
    }
}

/// Runs until only [`SIDE`] rows are left. A tick writes each new row over the one above it, so
/// the rows that are left are the first.
struct Ticks<'a, V, const N: usize> {
    rows: &'a mut [[u64; N]],
    even_columns: V,
}

impl<V: Vector<N>, const N: usize> Kernel for Ticks<'_, V, N> {
    type Output = ();

    /// Each row's cells are counted in threes once. Two cells, one above the other, then share
    /// two of their three rows.
    #[inline(always)]
    fn squares(self, fate: &impl Fate) {
        let mut rows = self.rows.as_chunks_mut().0;
        while rows.len() > SIDE / 2 {
            let [mut above, mut a] = Row::<V>::pair(rows[0]);
            for pair in 1..rows.len() {
                let [b, below] = Row::<V>::pair(rows[pair]);
                let near = Many::of_two(a.three, b.three);
                rows[pair - 1] = [
                    fate.next(a.cells, near, above.three).to_lanes(),
                    fate.next(b.cells, near, below.three).to_lanes(),
                ];
                (above, a) = (b, below);
            }
            rows = shorter(rows);
        }
    }

    /// As on squares, but a triangle also counts the cells two columns away in its own row, and
    /// in the row at its base.
    #[inline(always)]
    fn triangles(self, fate: &impl Fate) {
        // The first row that a tick computes is `ticks - 1` above the middle, an even row.
        let ticks = (self.rows.len() - SIDE) / 2;
        let mut a_up = self.even_columns ^ V::all(ticks.is_multiple_of(2));
        let mut rows = self.rows.as_chunks_mut().0;
        while rows.len() > SIDE / 2 {
            let [mut above, mut a] = Row::<V>::pair(rows[0]);
            for pair in 1..rows.len() {
                let [b, below] = Row::<V>::pair(rows[pair]);
                let threes = [a.three, b.three];
                let near_a = Many::of_four(threes, [a.outer, select(a_up, b.outer, above.outer)]);
                let near_b = Many::of_four(threes, [b.outer, select(a_up, a.outer, below.outer)]);
                rows[pair - 1] = [
                    fate.next(a.cells, near_a, above.three).to_lanes(),
                    fate.next(b.cells, near_b, below.three).to_lanes(),
                ];
                (above, a) = (b, below);
            }
            rows = shorter(rows);
            a_up = !a_up;
        }
    }

    #[inline(always)]
    fn table(self, table: &impl Table) {
        let mut rows = self.rows;
        while rows.len() > SIDE {
            let (mut above, mut own) = (beside::<V, N>(rows[0]), beside::<V, N>(rows[1]));
            for y in 2..rows.len() {
                let below = beside::<V, N>(rows[y]);
                rows[y - 2] = table.next([above, own, below]).to_lanes();
                (above, own) = (own, below);
            }
            rows = shorter(shorter(rows));
        }
    }
}

#[inline(always)]
fn shorter<T>(items: &mut [T]) -> &mut [T] {
    let last = items.len() - 1;
    &mut items[..last]
}

/// For each cell of a row: the cell to its west, itself, and the cell to its east.
#[inline(always)]
fn beside<V: Vector<N>, const N: usize>(row: [u64; N]) -> [V; 3] {
    let cells = V::from_lanes(row);
    [cells << 1, cells, cells >> 1]
}

#[inline(always)]
fn select<V: Vector<N>, const N: usize>(choice: V, set: Few<V>, clear: Few<V>) -> Few<V> {
    Few {
        ones: choice.select(set.ones, clear.ones),
        twos: choice.select(set.twos, clear.twos),
    }
}

/// A row, and for each cell how many live among the five around it: `outer three three three outer`.
#[derive(Clone, Copy)]
struct Row<V> {
    cells: V,
    three: Few<V>,
    outer: Few<V>,
}

impl<V> Row<V> {
    #[inline(always)]
    fn new<const N: usize>(row: [u64; N]) -> Self
    where
        V: Vector<N>,
    {
        let [west, cells, east] = beside::<V, N>(row);
        Self {
            cells,
            three: Few::of_three(west, east, cells),
            outer: Few::of_two(cells << 2, cells >> 2),
        }
    }

    #[inline(always)]
    fn pair<const N: usize>([upper, lower]: [[u64; N]; 2]) -> [Self; 2]
    where
        V: Vector<N>,
    {
        [Self::new(upper), Self::new(lower)]
    }
}
