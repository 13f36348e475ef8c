//! The kernel for small patterns: a window of 32×32 cells that stays in registers.
//!
//! A row is half a lane. The rows are dealt round the vectors like cards, so the row below is at the
//! same place in the next vector, and only the last vector's must be moved. With four vectors:
//!
//! ```text
//!     0  4  8 12 16 20 24 28
//!     1  5  9 13 17 21 25 29
//!     2  6 10 14 18 22 26 30
//!     3  7 11 15 19 23 27 31
//! ```
//!
//! Row 0 is below row 31, so a window may start at any row. A tick spoils the cells along that seam,
//! and along both sides.

use super::circuit::{Circuit, Kernel};
use super::count::Few;
use super::fate::Fate;
use super::row::{self, Row, beside};
use super::table::Table;
use super::vector::{self, Job, Vector};

/// The cells on a side.
pub(crate) const SIDE: usize = 32;
/// The lanes in all of a window's vectors.
pub(crate) const LANES: usize = SIDE / 2;

/// A window's vectors: the first `LANES / N` of these. Its first triangle points up.
pub(crate) type Window<V> = [V; LANES / 2];

/// Which half of a lane holds row `y`, counted through all the vectors, if each has `lanes`.
pub(crate) const fn place(y: usize, lanes: usize) -> usize {
    let vectors = LANES / lanes;
    y % vectors * 2 * lanes + y % SIDE / vectors
}

/// One rule's tick.
pub(crate) trait Tick {
    fn tick<V: Vector<N>, const N: usize>(&self, window: Window<V>) -> Window<V>;
}

/// A loop over windows, which is compiled for each kind of vector and circuit, as a [`Job`] is.
pub(crate) trait Sweep {
    fn sweep<V: Vector<N>, const N: usize>(self, rule: impl Tick);
}

/// Runs `sweep` with the widest vectors.
pub(crate) fn run(circuit: &Circuit, sweep: impl Sweep) {
    vector::dispatch(Swept(circuit, sweep));
}

struct Swept<'a, S>(&'a Circuit, S);

impl<S: Sweep> Job for Swept<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize>(self) {
        self.0
            .run(With::<S, V, N>(self.1, core::marker::PhantomData));
    }
}

struct With<S, V, const N: usize>(S, core::marker::PhantomData<V>);

impl<S: Sweep, V: Vector<N>, const N: usize> Kernel for With<S, V, N> {
    type Output = ();

    #[inline(always)]
    fn squares(self, fate: &impl Fate) {
        self.0.sweep::<V, N>(Counted::<_, false>(fate));
    }

    #[inline(always)]
    fn triangles(self, fate: &impl Fate) {
        self.0.sweep::<V, N>(Counted::<_, true>(fate));
    }

    #[inline(always)]
    fn table(self, table: &impl Table) {
        self.0.sweep::<V, N>(Tabled(table));
    }
}

struct Counted<'a, F, const TRIANGLES: bool>(&'a F);

impl<F: Fate, const TRIANGLES: bool> Tick for Counted<'_, F, TRIANGLES> {
    #[inline(always)]
    fn tick<V: Vector<N>, const N: usize>(&self, mut window: Window<V>) -> Window<V> {
        let count = LANES / N;
        let (first, last) = (Row::new(window[0]), Row::new(window[count - 1]));
        let (mut above, mut a) = (moved::<V, N, true>(last), first);
        for y in (0..count / 2).map(|pair| 2 * pair) {
            let (b, below) = match y + 2 < count {
                true => (Row::new(window[y + 1]), Row::new(window[y + 2])),
                false => (last, moved::<V, N, false>(first)),
            };
            let rows = [above, a, b, below];
            [window[y], window[y + 1]] = match TRIANGLES {
                true => row::triangles(self.0, V::splat(0x5555_5555_5555_5555), rows),
                false => row::squares(self.0, rows),
            };
            (above, a) = (b, below);
        }
        window
    }
}

/// A vector's rows and their counts, each moved to the next place or to the one before.
#[inline(always)]
fn moved<V: Vector<N>, const N: usize, const UP: bool>(row: Row<V>) -> Row<V> {
    #[inline(always)]
    fn both<V: Vector<N>, const N: usize, const UP: bool>(Few { ones, twos }: Few<V>) -> Few<V> {
        let (ones, twos) = match UP {
            true => (ones.halves_up(), twos.halves_up()),
            false => (ones.halves_down(), twos.halves_down()),
        };
        Few { ones, twos }
    }

    Row {
        // Only its counts are wanted.
        cells: V::NONE,
        three: both::<V, N, UP>(row.three),
        outer: both::<V, N, UP>(row.outer),
    }
}

struct Tabled<'a, T>(&'a T);

impl<T: Table> Tick for Tabled<'_, T> {
    #[inline(always)]
    fn tick<V: Vector<N>, const N: usize>(&self, mut window: Window<V>) -> Window<V> {
        let count = LANES / N;
        let (mut above, after_last) = (window[count - 1].halves_up(), window[0].halves_down());
        for y in 0..count {
            let (own, below) = (
                window[y],
                *window[..count].get(y + 1).unwrap_or(&after_last),
            );
            window[y] = self.0.next([beside(above), beside(own), beside(below)]);
            above = own;
        }
        window
    }
}
