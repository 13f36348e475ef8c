//! Sorting cells into clusters, of which no two have a neighbour in common.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::cell::{self, Cell};
use super::sets::Sets;
use crate::life::Lattice;

/// The clusters, by their first cells. Each is in reading order.
#[derive(Default)]
pub(crate) struct Clusters {
    cells: Vec<Cell>,
    /// Where each starts in `cells`, then where the last ends.
    starts: Vec<u32>,
    spans: Vec<Span>,
    sets: Sets,
}

/// Some cells of a row.
#[derive(Clone, Copy)]
struct Span {
    first: Cell,
    last: Cell,
    /// How many cells there are up to its last.
    end: u32,
}

impl Span {
    /// After every cell.
    const END: Self = Self {
        first: Cell::new(0, 1 << 30),
        last: Cell::new(0, 1 << 30),
        end: 0,
    };
}

impl Clusters {
    /// Replaces the clusters by those of `cells`, which are in order.
    pub(crate) fn find(&mut self, cells: &[Cell], lattice: Lattice) {
        self.join::<2>(cells, cell::reach(lattice).0);
    }

    /// Likewise by smaller groups, which are only so far apart that no cells of two are neighbours.
    pub(crate) fn find_touching(&mut self, cells: &[Cell], lattice: Lattice) {
        self.join::<1>(cells, cell::reach(lattice).0 / 2);
    }

    fn join<const ROWS: usize>(&mut self, cells: &[Cell], columns: i64) {
        // Cells that are near along a row make a span. This finds them without a branch.
        self.spans.clear();
        self.spans.resize(cells.len() + 1, Span::END);
        let (mut count, mut previous) = (0, Cell::default() - Span::END.first);
        for (end, &cell) in (1..).zip(cells) {
            count += usize::from(cell - previous > Cell::new(columns, 0));
            let span = &mut self.spans[count - 1];
            (span.first, span.last, span.end) = (span.first.min(cell), cell, end);
            previous = cell;
        }
        let spans = &self.spans[..=count];

        self.sets.reset(count);
        // For each row above, the first span that is not too far west.
        let mut above = [0; ROWS];
        for (index, span) in spans[..count].iter().enumerate() {
            for (rows, first) in (1..).zip(&mut above) {
                while spans[*first].last < span.first - Cell::new(columns, rows) {
                    *first += 1;
                }
                let last = span.last - Cell::new(-columns, rows);
                for near in (*first..).take_while(|&near| spans[near].first <= last) {
                    self.sets.join(near, index);
                }
            }
        }

        let (numbers, count) = self.sets.number();
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        let mut start = 0;
        for (&number, span) in numbers.iter().zip(spans) {
            self.starts[number as usize] += span.end - mem::replace(&mut start, span.end);
        }
        for number in 0..count {
            self.starts[number + 1] += self.starts[number];
        }
        // Each cluster is filled from its end.
        self.cells.resize(cells.len(), Cell::default());
        let mut span = numbers.len();
        for &cell in cells.iter().rev() {
            span -= usize::from(cell < spans[span].first);
            let start = &mut self.starts[numbers[span] as usize];
            *start -= 1;
            self.cells[*start as usize] = cell;
        }
    }

    pub(crate) fn get(&self, index: usize) -> &[Cell] {
        &self.cells[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// The clusters whose first cells are in some rows.
    pub(crate) fn starting_in(&self, rows: Range<i64>) -> Range<usize> {
        let starts = &self.starts[..self.starts.len() - 1];
        let before = |y| starts.partition_point(|&start| self.cells[start as usize].y() < y);
        before(rows.start)..before(rows.end)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        (1..self.starts.len()).map(|end| self.get(end - 1))
    }
}
