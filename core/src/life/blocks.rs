//! The kernel for scattered work: what the middle of a 64×64 block becomes. It is the base case of
//! the plane, and runs the tiles of a field that is mostly at rest.
//!
//! A row of a block is one 64-bit word, and each lane of a vector holds the same row of a different
//! block. So the cells above and below are in other vectors, and those beside are a shift away.
//! Every tick spoils the outermost cells. Spoilt rows are dropped, and spoilt columns ignored.

use core::array;

use super::circuit::{Circuit, Kernel};
use super::fate::Fate;
use super::row::{self, Row, beside};
use super::rule::{Lattice, Rule};
use super::table::Table;
use super::vector::{self, Job, Vector};

/// The cells on a side of a tile.
pub(crate) const SIDE: usize = 32;
/// The cells between a block's edge and its middle.
pub(crate) const MARGIN: usize = SIDE / 2;

/// Rows from the top. Column `x` is bit `x`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile(pub [u32; SIDE]);

impl Tile {
    /// A bit for each column that has a live cell.
    pub(crate) fn columns(&self) -> u32 {
        self.0.iter().fold(0, |all, row| all | row)
    }

    /// A bit for each row that has a live cell.
    pub(crate) fn rows(&self) -> u32 {
        (self.0.iter().rev()).fold(0, |all, &row| all << 1 | u32::from(row != 0))
    }
}

/// A square of twice a tile's side, likewise. Its first triangle points up.
pub(crate) type Block = [u64; 2 * SIDE];

/// The blocks to run.
#[derive(Clone, Copy)]
pub(crate) enum Blocks<'a> {
    /// Each is four of `tiles`: north-west, north-east, south-west and south-east.
    Quartered {
        tiles: &'a [Tile],
        quarters: &'a [[u32; 4]],
    },
    /// No cell lives outside its block's mask, unless there are no masks.
    Whole {
        cells: &'a [Block],
        masks: &'a [Block],
    },
}

/// The most ticks in which nothing crosses the margin.
pub(crate) const fn most_ticks(lattice: Lattice) -> u64 {
    match lattice {
        Lattice::Square => MARGIN as u64,
        Lattice::Triangle => MARGIN as u64 / 2,
    }
}

/// How long a circuit takes: about the nanoseconds in which the packed kernel ticks a tile.
pub(crate) fn effort(circuit: &Circuit) -> u64 {
    match circuit {
        Circuit::Counts(Rule::LIFE) => 7,
        Circuit::Counts(_) => 10,
        Circuit::Table(_) => 40,
    }
}

/// Fills `results` with the middle of each block, after up to [`most_ticks`].
pub(crate) fn advance(circuit: &Circuit, blocks: Blocks, ticks: usize, results: &mut [Tile]) {
    vector::dispatch(Batch {
        circuit,
        blocks,
        ticks,
        results,
    });
}

struct Batch<'a> {
    circuit: &'a Circuit,
    blocks: Blocks<'a>,
    ticks: usize,
    results: &'a mut [Tile],
}

#[repr(align(64))]
struct Aligned<T>(T);

/// The rows of `N` blocks, a lane each.
type Lanes<const N: usize> = [[u64; N]; 2 * SIDE];

impl Job for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize>(self) {
        let Aligned(rows) = &mut Aligned([[0; N]; 2 * SIDE]);
        let mut mask = None;
        let first = MARGIN - self.ticks;
        for (start, results) in (0..).step_by(N).zip(self.results.chunks_mut(N)) {
            match self.blocks {
                Blocks::Quartered { tiles, quarters } => {
                    for (lane, block) in (0..N).zip(&quarters[start..]) {
                        let [nw, ne, sw, se] = block.map(|id| &tiles[id as usize].0);
                        for y in 0..SIDE {
                            rows[y][lane] = u64::from(nw[y]) | u64::from(ne[y]) << SIDE;
                            rows[y + SIDE][lane] = u64::from(sw[y]) | u64::from(se[y]) << SIDE;
                        }
                    }
                }
                Blocks::Whole { cells, masks } => {
                    deal(&cells[start..], rows);
                    if !masks.is_empty() {
                        deal(&masks[start..], mask.get_or_insert([[0; N]; 2 * SIDE]));
                    }
                }
            }
            self.circuit.run(Ticks::<V, N> {
                rows: &mut rows[first..2 * SIDE - first],
                mask: mask.as_ref(),
                even_columns: V::splat(0x5555_5555_5555_5555),
            });
            let middle = &rows[first..][..SIDE];
            for (lane, result) in (0..N).zip(results) {
                result.0 = array::from_fn(|y| (middle[y][lane] >> MARGIN) as u32);
            }
        }
    }
}

/// Puts the first blocks in the lanes.
#[inline(never)]
fn deal<const N: usize>(blocks: &[Block], rows: &mut Lanes<N>) {
    for (lane, block) in (0..N).zip(blocks) {
        for (row, &cells) in rows.iter_mut().zip(block) {
            row[lane] = cells;
        }
    }
}

/// Kills the cells outside the mask, in the rows that are left.
#[inline(never)]
fn trim<const N: usize>(rows: &mut [[u64; N]], mask: &Lanes<N>) {
    let mask = mask[SIDE - rows.len() / 2..].as_flattened();
    for (cells, inside) in rows.as_flattened_mut().iter_mut().zip(mask) {
        *cells &= inside;
    }
}

/// Runs until only [`SIDE`] rows are left. A tick writes each new row over the one above it, so
/// the rows that are left are the first.
struct Ticks<'a, V, const N: usize> {
    rows: &'a mut [[u64; N]],
    mask: Option<&'a Lanes<N>>,
    even_columns: V,
}

impl<V: Vector<N>, const N: usize> Kernel for Ticks<'_, V, N> {
    type Output = ();

    #[inline(always)]
    fn squares(self, fate: &impl Fate) {
        let mut rows = self.rows.as_chunks_mut().0;
        while rows.len() > SIDE / 2 {
            let [mut above, mut a] = two_rows::<V, N>(rows[0]);
            for pair in 1..rows.len() {
                let [b, below] = two_rows::<V, N>(rows[pair]);
                let [upper, lower] = row::squares(fate, [above, a, b, below]);
                rows[pair - 1] = [upper.to_lanes(), lower.to_lanes()];
                (above, a) = (b, below);
            }
            rows = shorter(rows);
            if let Some(mask) = self.mask {
                trim(rows.as_flattened_mut(), mask);
            }
        }
    }

    #[inline(always)]
    fn triangles(self, fate: &impl Fate) {
        // The first row that a tick computes is `ticks - 1` above the middle, an even row.
        let ticks = (self.rows.len() - SIDE) / 2;
        let mut a_up = self.even_columns ^ V::all(ticks.is_multiple_of(2));
        let mut rows = self.rows.as_chunks_mut().0;
        while rows.len() > SIDE / 2 {
            let [mut above, mut a] = two_rows::<V, N>(rows[0]);
            for pair in 1..rows.len() {
                let [b, below] = two_rows::<V, N>(rows[pair]);
                let [upper, lower] = row::triangles(fate, a_up, [above, a, b, below]);
                rows[pair - 1] = [upper.to_lanes(), lower.to_lanes()];
                (above, a) = (b, below);
            }
            rows = shorter(rows);
            if let Some(mask) = self.mask {
                trim(rows.as_flattened_mut(), mask);
            }
            a_up = !a_up;
        }
    }

    #[inline(always)]
    fn table(self, table: &impl Table) {
        let mut rows = self.rows;
        while rows.len() > SIDE {
            let (mut above, mut own) = (
                beside(V::from_lanes(rows[0])),
                beside(V::from_lanes(rows[1])),
            );
            for y in 2..rows.len() {
                let below = beside(V::from_lanes(rows[y]));
                rows[y - 2] = table.next([above, own, below]).to_lanes();
                (above, own) = (own, below);
            }
            rows = shorter(shorter(rows));
            if let Some(mask) = self.mask {
                trim(rows, mask);
            }
        }
    }
}

#[inline(always)]
fn shorter<T>(items: &mut [T]) -> &mut [T] {
    let last = items.len() - 1;
    &mut items[..last]
}

#[inline(always)]
fn two_rows<V: Vector<N>, const N: usize>([upper, lower]: [[u64; N]; 2]) -> [Row<V>; 2] {
    [
        Row::new(V::from_lanes(upper)),
        Row::new(V::from_lanes(lower)),
    ]
}
