//! The kernel that works on the grid as it is stored, a word at a time.
//!
//! It walks down each column of words, two rows at a step. A cell's neighbours to the side are the
//! same word shifted, so each row's horizontal counts are made once and serve three rows of output.
//! Boards use this kernel for everything; desktops for single ticks and small grids.
//!
//! The loop is shaped for a Cortex-M and its dozen registers: it knows nothing of edges. Rows at the
//! ends of a walk are copied into a little grid of their own, and go through the same loop.

use core::ops::{Range, Shl, Shr};

use super::any_rule::AnyRule;
use super::circuit::Circuit;
use super::count::{Bits, Few, Many};
use super::fate::{Conway, Fate, Polynomial};
use super::rule::{Lattice, Rule};
use super::shape::Shape;
use super::table::Table;
use crate::grid::Word;

/// Rows walked in one go, so that the next column finds them still in the cache. It is even, so
/// that every walk starts with the same triangles.
const STRIP: usize = 128;

/// A word of cells side by side, the leftmost in the lowest bit.
pub(super) trait Cells: Bits + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    const BITS: u32;
    const EVEN_COLUMNS: Self;

    /// Wrapping multiplication.
    fn times(self, factor: Self) -> Self;
}

macro_rules! impl_cells {
    ($($word:ty),*) => {$(
        impl Cells for $word {
            const BITS: u32 = <$word>::BITS;
            const EVEN_COLUMNS: Self = <$word>::MAX / 3;

            #[inline(always)]
            fn times(self, factor: Self) -> Self {
                self.wrapping_mul(factor)
            }
        }
    )*};
}

impl_cells!(usize);
#[cfg(test)]
impl_cells!(u32, u64);

/// Writes the tick after `from` into `to`. Both are exactly as long as the grid.
pub(super) fn tick<W: Cells>(from: &[W], to: &mut [W], shape: Shape, rule: Rule) {
    let other = (!Conway::decides(rule)).then(|| Polynomial::<0, 14>::new(rule));
    let mut window = Window::EMPTY;
    let mut feed = |column: &Column<W>, from: &[W], to: &mut [W]| match (rule.lattice(), &other) {
        (Lattice::Square, None) => window.feed::<false>(column, from, to, &Conway),
        (Lattice::Square, Some(rule)) => window.feed::<false>(column, from, to, rule),
        (Lattice::Triangle, None) => window.feed::<true>(column, from, to, &Conway),
        (Lattice::Triangle, Some(rule)) => window.feed::<true>(column, from, to, rule),
    };

    let height = shape.height as usize;
    for top in (0..height).step_by(STRIP) {
        for index in 0..shape.width.div_ceil(W::BITS) {
            let rows = top..height.min(top + STRIP);
            Column::new(shape, index).walk(shape, rows, from, to, &mut feed);
        }
    }
}

/// As [`tick`], under any rule.
pub(super) fn tick_any(from: &[Word], to: &mut [Word], shape: Shape, rule: AnyRule) {
    match Circuit::new(rule) {
        Circuit::Counts(rule) => tick(from, to, shape, rule),
        Circuit::Table(table) => tick_table(from, to, shape, &table),
    }
}

pub(super) fn tick_table<W: Cells>(from: &[W], to: &mut [W], shape: Shape, table: &impl Table) {
    let height = shape.height as usize;
    for top in (0..height).step_by(STRIP) {
        for index in 0..shape.width.div_ceil(W::BITS) {
            let column = Column::new(shape, index);
            let row = |y: usize| column.beside(column.words(shape, from, y));
            let (mut above, mut own) = (row(top.wrapping_sub(1)), row(top));
            for y in top..height.min(top + STRIP) {
                let below = row(y + 1);
                to[y * column.stride + column.index] =
                    table.next([above, own, below]) & column.inside;
                (above, own) = (own, below);
            }
        }
    }
}

/// The counts of the last two rows that were read, the second of which is not decided yet.
#[derive(Clone, Copy)]
struct Window<W> {
    upper: Counts<W>,
    lower: Counts<W>,
}

impl<W: Cells> Window<W> {
    const EMPTY: Self = Self {
        upper: Counts::NONE,
        lower: Counts::NONE,
    };

    /// Reads pairs of rows from `from`, and for each row writes to `to` the one above, a tick later.
    #[inline(never)]
    fn feed<const TRIANGLES: bool>(
        &mut self,
        column: &Column<W>,
        mut from: &[W],
        to: &mut [W],
        fate: &impl Fate,
    ) {
        let (stride, step) = (column.stride, 2 * column.stride);
        // Where each row of a pair has the column's word, between its neighbours.
        let first = [column.west.index, column.index, column.east.index];
        let second = [first[0] + stride, first[1] + stride, first[2] + stride];
        // Checked once here, these need no check in the loop.
        assert!(first[0] < step && first[1] < step && first[2] < step);
        assert!(second[0] < step && second[1] < step && second[2] < step);
        let Some((mut to, _)) = to.split_at_mut_checked(from.len()) else {
            return;
        };
        let (mut a, mut b) = (self.upper, self.lower);
        while let Some((pair, rest)) = from.split_at_checked(step)
            && let Some((ticked, others)) = to.split_at_mut_checked(step)
        {
            // Of four rows `a` to `d`, the middle two are decided together, since both count both.
            let c = column.count(pair, first);
            let middle = Many::of_two(c.three, b.three);
            // A triangle also counts the two cells beyond those nine in its own row, and in the row
            // at its base, which is below and above by turns.
            let near = if TRIANGLES {
                Many::of_four([c.three, b.three], [b.far, by_turns(c.far, a.far)])
            } else {
                middle
            };
            ticked[first[1]] = fate.next(b.alive, near, a.three) & column.inside;
            let d = column.count(pair, second);
            let near = if TRIANGLES {
                Many::of_four([c.three, b.three], [c.far, by_turns(b.far, d.far)])
            } else {
                middle
            };
            ticked[second[1]] = fate.next(c.alive, near, d.three) & column.inside;
            (a, b, from, to) = (c, d, rest, others);
        }
        (self.upper.three, self.lower.three, self.lower.alive) = (a.three, b.three, b.alive);
        if TRIANGLES {
            (self.upper.far, self.lower.far) = (a.far, b.far);
        }
    }
}

/// One count in the even columns, and another in the odd.
#[inline(always)]
fn by_turns<W: Cells>(even: Few<W>, odd: Few<W>) -> Few<W> {
    Few {
        ones: W::EVEN_COLUMNS.select(even.ones, odd.ones),
        twos: W::EVEN_COLUMNS.select(even.twos, odd.twos),
    }
}

/// A word of cells, and the live cells around each in its own row.
#[derive(Clone, Copy)]
struct Counts<W> {
    alive: W,
    /// Among the three that are centred on it.
    three: Few<W>,
    /// Among the two that are two columns away.
    far: Few<W>,
}

impl<W: Cells> Counts<W> {
    const NONE: Self = {
        let none = Few {
            ones: W::NONE,
            twos: W::NONE,
        };
        Self {
            alive: W::NONE,
            three: none,
            far: none,
        }
    };
}

/// A column of words, and where its neighbours to each side are.
#[derive(Clone, Copy)]
struct Column<W> {
    /// The words in a row.
    stride: usize,
    index: usize,
    /// The bits that are cells: fewer in a row's last word.
    inside: W,
    west: Side<W>,
    east: Side<W>,
}

#[derive(Clone, Copy)]
struct Side<W> {
    index: usize,
    /// A power of two that shifts the neighbour's nearest cell to the top of the column, or 0 past
    /// a dead edge. A shift and a mask would take two registers.
    factor: W,
}

impl<W: Cells> Column<W> {
    fn new(shape: Shape, index: u32) -> Self {
        let last = (shape.width - 1) / W::BITS;
        let padding = |index| {
            if index == last {
                shape.width.wrapping_neg() % W::BITS
            } else {
                0
            }
        };
        let side = |neighbour: u32, at_edge: bool, shift: u32| Side {
            index: neighbour as usize,
            factor: W::all(shape.wraps || !at_edge) >> (W::BITS - 1) << shift,
        };
        let west = index.checked_sub(1).unwrap_or(last);
        let east = if index == last { 0 } else { index + 1 };
        Self {
            stride: last as usize + 1,
            index: index as usize,
            inside: !W::NONE >> padding(index),
            west: side(west, index == 0, padding(west)),
            east: side(east, index == last, W::BITS - 1 - padding(index)),
        }
    }

    /// Ticks this column's words in `rows`, by feeding a window from the row above to the row below.
    fn walk(
        &self,
        shape: Shape,
        rows: Range<usize>,
        from: &[W],
        to: &mut [W],
        feed: &mut impl FnMut(&Self, &[W], &mut [W]),
    ) {
        let stride = self.stride;
        // This column, in a grid that holds only it and its two neighbours.
        let apart = Self {
            stride: 3,
            index: 1,
            west: Side {
                index: 0,
                ..self.west
            },
            east: Side {
                index: 2,
                ..self.east
            },
            ..*self
        };
        let mut ticked = [W::NONE; 6];
        let pair = |y: usize| {
            [
                self.words(shape, from, y),
                self.words(shape, from, y.wrapping_add(1)),
            ]
        };

        feed(
            &apart,
            pair(rows.start.wrapping_sub(1)).as_flattened(),
            &mut ticked,
        );
        // One or two rows are left for the end.
        let last = rows.start + (rows.end - rows.start - 1) / 2 * 2;
        feed(
            self,
            &from[(rows.start + 1) * stride..(last + 1) * stride],
            &mut to[rows.start * stride..],
        );
        feed(&apart, pair(last + 1).as_flattened(), &mut ticked);
        to[last * stride + self.index] = ticked[1];
        if last + 1 < rows.end {
            to[(last + 1) * stride + self.index] = ticked[4];
        }
    }

    /// This column's word in row `y`, which may be past an edge, between its neighbours.
    fn words(&self, shape: Shape, grid: &[W], y: usize) -> [W; 3] {
        let height = shape.height as usize;
        let y = match y {
            _ if y < height => y,
            _ if !shape.wraps => return [W::NONE; 3],
            usize::MAX => height - 1,
            _ => 0,
        };
        let at = y * self.stride;
        [
            grid[at + self.west.index],
            grid[at + self.index],
            grid[at + self.east.index],
        ]
    }

    /// From a word between its neighbours: the cells to the west, its own, and those to the east.
    #[inline(always)]
    fn beside(&self, [west, own, east]: [W; 3]) -> [W; 3] {
        [
            (own << 1) | (west.times(self.west.factor) >> (W::BITS - 1)),
            own,
            (own >> 1) | east.times(self.east.factor),
        ]
    }

    #[inline(always)]
    fn count(&self, words: &[W], [west, own, east]: [usize; 3]) -> Counts<W> {
        let (west, alive, east) = (words[west], words[own], words[east]);
        let [before, _, after] = self.beside([west, alive, east]);
        Counts {
            alive,
            three: Few::of_three(alive, after, before),
            far: Few::of_two(
                (alive << 2) | (west.times(self.west.factor) >> (W::BITS - 2)),
                (alive >> 2) | east.times(self.east.factor >> 1),
            ),
        }
    }
}
