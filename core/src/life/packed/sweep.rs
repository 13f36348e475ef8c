//! One or two rows of a tick. Each function also takes the rows above and below them, and writes
//! each new row over the one above it.

use super::tiles::MARGIN;
use crate::life::count::{Few, Many};
use crate::life::fate::{Fate, Scratch};
use crate::life::table::Table;
use crate::life::vector::{Slot, Vector};

/// Each column's three cells are counted once. Two cells side by side then share two columns:
///
/// ```text
///     w n n e      A counts n + w
///     w A B e      B counts n + e     (n includes A and B)
///     w n n e
/// ```
#[inline(always)]
pub(super) fn squares<V: Vector<N>, const N: usize>(rows: [&[Slot<N>]; 3], fate: &impl Fate) {
    let [above, own, below] = rows;
    let (own, below) = (&own[..above.len()], &below[..above.len()]);
    let mut west = column([above, own, below], MARGIN - 1);
    let mut a = column([above, own, below], MARGIN);
    let (scratch, mut x) = (&mut Scratch::new(), MARGIN);
    while x + 3 < above.len() {
        let b = column([above, own, below], x + 1);
        let east = column([above, own, below], x + 2);
        let near = Many::of_two(a, b);
        let next_a = fate.next_with(scratch, V::load(&own[x]), near, west);
        let next_b = fate.next_with(scratch, V::load(&own[x + 1]), near, east);
        next_a.store(&above[x]);
        next_b.store(&above[x + 1]);
        (west, a) = (b, east);
        x += 2;
    }
}

/// As [`squares`], for the middle two of four rows. Both count those two, which saves a gate in
/// each column and a third of the loads.
#[inline(always)]
pub(super) fn two_rows_of_squares<V: Vector<N>, const N: usize>(
    [above, upper, lower, below]: [&[Slot<N>]; 4],
    fate: &impl Fate,
) {
    let end = above.len();
    let rows @ [_, upper, lower, _] = [above, &upper[..end], &lower[..end], &below[..end]];
    let mut west = two_columns::<V, N>(rows, MARGIN - 1);
    let mut a = two_columns::<V, N>(rows, MARGIN);
    let (scratch, mut x) = (&mut Scratch::new(), MARGIN);
    while x + 3 < end {
        // In this order, the fewest vectors are held at once.
        let b = two_columns(rows, x + 1);
        let near = [Many::of_two(a[0], b[0]), Many::of_two(a[1], b[1])];
        fate.next_with(scratch, V::load(&upper[x]), near[0], west[0])
            .store(&above[x]);
        fate.next_with(scratch, V::load(&lower[x]), near[1], west[1])
            .store(&upper[x]);
        let east = two_columns(rows, x + 2);
        fate.next_with(scratch, V::load(&upper[x + 1]), near[0], east[0])
            .store(&above[x + 1]);
        fate.next_with(scratch, V::load(&lower[x + 1]), near[1], east[1])
            .store(&upper[x + 1]);
        (west, a) = (b, east);
        x += 2;
    }
}

#[inline(always)]
fn two_columns<V: Vector<N>, const N: usize>(rows: [&[Slot<N>]; 4], x: usize) -> [Few<V>; 2] {
    let (upper, lower) = (V::load(&rows[1][x]), V::load(&rows[2][x]));
    [
        Few::of_three(upper, lower, V::load(&rows[0][x])),
        Few::of_three(upper, lower, V::load(&rows[3][x])),
    ]
}

#[inline(always)]
fn column<V: Vector<N>, const N: usize>([above, own, below]: [&[Slot<N>]; 3], x: usize) -> Few<V> {
    Few::of_three(V::load(&above[x]), V::load(&below[x]), V::load(&own[x]))
}

/// A column at a time, since such a circuit needs every register.
#[inline(always)]
pub(super) fn table<V: Vector<N>, const N: usize>(rows: [&[Slot<N>]; 3], table: &impl Table) {
    let [above, own, below] = rows;
    let (own, below) = (&own[..above.len()], &below[..above.len()]);
    // This one has been written over by the time that it is needed.
    let mut north_west = V::load(&above[MARGIN - 1]);
    let mut x = MARGIN;
    while x + 2 < above.len() {
        let north = V::load(&above[x]);
        let cells = [
            [north_west, north, V::load(&above[x + 1])],
            [V::load(&own[x - 1]), V::load(&own[x]), V::load(&own[x + 1])],
            [
                V::load(&below[x - 1]),
                V::load(&below[x]),
                V::load(&below[x + 1]),
            ],
        ];
        table.next(cells).store(&above[x]);
        (north_west, x) = (north, x + 1);
    }
}

/// Two triangles side by side share ten of their thirteen cells. With A pointing up:
///
/// ```text
///     . n n n e e      A counts n + w
///     w n A B n e      B counts n + e     (n includes A and B)
///     w w n n n .
/// ```
///
/// A triangle and the one at its base make a rhombus. The ten are the rhombuses before and after
/// the pair, and the rhombuses of A and B, each with the cell that the other points at. Those last
/// two counts are also w for the next pair, and e for the pair before.
#[inline(always)]
pub(super) fn triangles<V: Vector<N>, const N: usize>(
    [above, own, below]: [&[Slot<N>]; 3],
    starts_up: bool,
    fate: &impl Fate,
) {
    let (own, below) = (&own[..above.len()], &below[..above.len()]);
    let (base, apex) = if starts_up {
        (below, above)
    } else {
        (above, below)
    };
    let rows = [base, own, apex];
    let (mut before, mut pair) = (Pair::<V>::at(rows, MARGIN - 2), Pair::<V>::at(rows, MARGIN));
    let (scratch, mut x) = (&mut Scratch::new(), MARGIN);
    while x + 3 < above.len() {
        let after = Pair::<V>::at(rows, x + 2);
        let near = Many::of_four(pair.threes, [before.rhombuses[1], after.rhombuses[0]]);
        let next_a = fate.next_with(scratch, V::load(&own[x]), near, before.threes[0]);
        let next_b = fate.next_with(scratch, V::load(&own[x + 1]), near, after.threes[1]);
        next_a.store(&above[x]);
        next_b.store(&above[x + 1]);
        (before, pair) = (pair, after);
        x += 2;
    }
}

/// The counts of two triangles side by side.
#[derive(Clone, Copy)]
struct Pair<V> {
    rhombuses: [Few<V>; 2],
    /// Each rhombus, and the cell that the other triangle points at.
    threes: [Few<V>; 2],
}

impl<V> Pair<V> {
    /// The rows are at the first triangle's base, its own, and at its apex.
    #[inline(always)]
    fn at<const N: usize>([base, own, apex]: [&[Slot<N>]; 3], x: usize) -> Self
    where
        V: Vector<N>,
    {
        let a = Few::of_two(V::load(&own[x]), V::load(&base[x]));
        let b = Few::of_two(V::load(&own[x + 1]), V::load(&apex[x + 1]));
        Self {
            rhombuses: [a, b],
            threes: [
                a.and_one(V::load(&base[x + 1])),
                b.and_one(V::load(&apex[x])),
            ],
        }
    }
}
