//! The tiles that may change in the next round.
//!
//! A round is a fixed number of ticks. If all the cells that can reach a tile in that time are as
//! they were a round ago, the next round gives what the last one gave, and the tile can sleep. So
//! empty space sleeps, and so do still lifes, and oscillators whose period divides the round.

use alloc::vec;
use alloc::vec::Vec;

use super::tiles::{Index, Tiles};
use crate::grid::Word;
use crate::life::blocks::{self, MARGIN, SIDE, Tile};

pub(super) struct Awake {
    /// The ticks in a round.
    ticks: u64,
    list: Vec<Index>,
    is_listed: Vec<bool>,
    /// Changes wait here until every tile has read its surroundings.
    changes: Vec<(Index, Tile)>,
}

impl Awake {
    /// Every tile that a live cell can reach in a round of `ticks`.
    pub(super) fn around_life(tiles: &Tiles, cells: &[Word], ticks: u64) -> Self {
        let mut awake = Self {
            ticks,
            list: Vec::new(),
            is_listed: vec![false; tiles.count() as usize],
            changes: Vec::new(),
        };
        tiles.find_life(cells, |tile, columns| {
            awake.wake(tiles, tile, columns, u32::MAX)
        });
        awake
    }

    pub(super) fn count(&self) -> u64 {
        self.list.len() as u64
    }

    /// Moves the field on by a round.
    pub(super) fn advance(&mut self, tiles: &mut Tiles, cells: &mut [Word]) {
        let mut changes = core::mem::take(&mut self.changes);
        tiles.run(cells, &self.list, self.ticks, &mut changes);
        for tile in self.list.drain(..) {
            self.is_listed[tile as usize] = false;
        }
        for (tile, flips) in &changes {
            tiles.flip(cells, *tile, flips);
            self.wake(tiles, *tile, flips.columns(), flips.rows());
        }
        changes.clear();
        self.changes = changes;
    }

    /// Wakes every tile within reach of some columns and rows of `tile`, which are a bit each.
    fn wake(&mut self, tiles: &Tiles, tile: Index, columns: u32, rows: u32) {
        let around = |corner: i32, lines: u32, reach: u64| {
            let (first, end) = (lines.trailing_zeros(), u32::BITS - lines.leading_zeros());
            corner + first as i32 - reach as i32..corner + end as i32 + reach as i32
        };
        let sideways = MARGIN as u64 / blocks::most_ticks(tiles.circuit.lattice());
        let (left, top) = tiles.corner(tile);
        let columns = around(left, columns, sideways * self.ticks);
        for down in tiles.rows.pieces(around(top, rows, self.ticks)) {
            for across in tiles.columns.pieces(columns.clone()) {
                let tile = down.start / SIDE * tiles.columns.tiles() + across.start / SIDE;
                if !core::mem::replace(&mut self.is_listed[tile], true) {
                    self.list.push(tile as Index);
                }
            }
        }
    }
}
