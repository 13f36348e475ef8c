//! Sorting cells into clusters, of which no two have a neighbour in common.

use alloc::vec::Vec;

use super::cell::{self, Cell};
use super::sets::Sets;
use crate::life::Lattice;

/// The clusters, by their first cells. Each is in reading order.
#[derive(Default)]
pub(crate) struct Clusters {
    cells: Vec<Cell>,
    /// Where each starts in `cells`, then where the last ends.
    starts: Vec<u32>,
    sets: Sets,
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
        self.sets.reset(cells.len());
        // For each row above, the first cell that is not too far west.
        let mut above = [0; ROWS];
        for (index, &cell) in cells.iter().enumerate() {
            if index > 0 && cell - cells[index - 1] <= Cell::new(columns, 0) {
                self.sets.join(index - 1, index);
            }
            for (rows, first) in (1..).zip(&mut above) {
                while cells[*first] < cell - Cell::new(columns, rows) {
                    *first += 1;
                }
                let last = cell - Cell::new(-columns, rows);
                for near in (*first..).take_while(|&near| cells[near] <= last) {
                    self.sets.join(near, index);
                }
            }
        }

        let (numbers, count) = self.sets.number();
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        numbers.iter().for_each(|&n| self.starts[n as usize] += 1);
        for number in 0..count {
            self.starts[number + 1] += self.starts[number];
        }
        // Each cluster is filled from its end.
        self.cells.resize(cells.len(), Cell::default());
        for (&number, &cell) in numbers.iter().zip(cells).rev() {
            let start = &mut self.starts[number as usize];
            *start -= 1;
            self.cells[*start as usize] = cell;
        }
    }

    pub(crate) fn get(&self, index: usize) -> &[Cell] {
        &self.cells[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        (1..self.starts.len()).map(|end| self.get(end - 1))
    }
}
