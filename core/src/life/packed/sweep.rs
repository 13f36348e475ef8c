//! One row of a tick. Each function takes the rows above, at and below it, and writes the new row
//! over the one above, two columns at a time.

use super::tiles::MARGIN;
use crate::life::count::{Few, Many};
use crate::life::fate::Fate;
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
    let mut x = MARGIN;
    while x + 3 < above.len() {
        let b = column([above, own, below], x + 1);
        let east = column([above, own, below], x + 2);
        let near = Many::of_two(a, b);
        let next_a = fate.next(V::load(&own[x]), near, west);
        let next_b = fate.next(V::load(&own[x + 1]), near, east);
        next_a.store(&above[x]);
        next_b.store(&above[x + 1]);
        (west, a) = (b, east);
        x += 2;
    }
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
/// That is a picture of rhombuses, each a triangle and the one at its base, and of apexes, the
/// cells that triangles point at. A rhombus is counted once and used six times.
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
    let (even, odd) = ([base, own, apex], [apex, own, base]);
    let mut before = Triangle::<V>::at(odd, MARGIN - 1);
    let mut west = Triangle::<V>::at(even, MARGIN - 2)
        .rhombus
        .and_one(before.apex);
    let (mut a, mut b) = (
        Triangle::<V>::at(even, MARGIN),
        Triangle::<V>::at(odd, MARGIN + 1),
    );
    let mut x = MARGIN;
    while x + 3 < above.len() {
        let (after, far) = (
            Triangle::<V>::at(even, x + 2),
            Triangle::<V>::at(odd, x + 3),
        );
        let near = Many::of_two_and_one(before.rhombus, a.rhombus, a.apex)
            .plus(Many::of_two_and_one(after.rhombus, b.rhombus, b.apex));
        let east = far.rhombus.and_one(after.apex);
        let next_a = fate.next(V::load(&own[x]), near, west);
        let next_b = fate.next(V::load(&own[x + 1]), near, east);
        next_a.store(&above[x]);
        next_b.store(&above[x + 1]);
        (west, before, a, b) = (a.rhombus.and_one(b.apex), b, after, far);
        x += 2;
    }
}

#[derive(Clone, Copy)]
struct Triangle<V> {
    rhombus: Few<V>,
    apex: V,
}

impl<V> Triangle<V> {
    #[inline(always)]
    fn at<const N: usize>([base, own, apex]: [&[Slot<N>]; 3], x: usize) -> Self
    where
        V: Vector<N>,
    {
        Self {
            rhombus: Few::of_two(V::load(&own[x]), V::load(&base[x])),
            apex: V::load(&apex[x]),
        }
    }
}
