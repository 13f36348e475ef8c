//! Giving the cells on a tile's rim their neighbours, from the next tile or from past the edge.

use super::tiles::{MARGIN, Tiles};
use crate::life::count::Bits;
use crate::life::vector::{Lane, Slot, Vector};

/// Where one of the grid's columns is in a row of vectors.
#[derive(Clone, Copy, Default)]
struct Place {
    slot: usize,
    lane: usize,
}

/// Where the grid's right and bottom edges fall, which need not be on the rim of a tile.
pub(super) struct Border<const REACH: usize> {
    /// All ones on a torus. None on dead edges, where nothing comes round.
    wraps: u64,
    /// The last columns, and the ones just past them. Those may be past the last lane too.
    last_columns: [Place; REACH],
    past_columns: [Place; REACH],
    /// The row and the bit that hold the grid's last row.
    last_row: usize,
    last_bit: u32,
}

impl<const REACH: usize> Border<REACH> {
    #[inline(always)]
    pub(super) fn of<const N: usize>(tiles: &Tiles<N>) -> Self {
        let (width, last_y) = (tiles.shape.width as usize, tiles.shape.height as usize - 1);
        let place = |x: usize| Place {
            slot: MARGIN + x % tiles.columns,
            lane: x / tiles.columns,
        };
        Self {
            wraps: u64::all(tiles.shape.wraps),
            last_columns: core::array::from_fn(|i| place(width - REACH + i)),
            past_columns: core::array::from_fn(|i| place(width + i)),
            last_row: 1 + last_y % tiles.rows,
            last_bit: (last_y / tiles.rows) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn fill<V: Vector<N>, const N: usize>(&self, tiles: &Tiles<N>) {
        for row in 1..=tiles.rows {
            self.fill_sides::<V, N>(tiles.row(row));
        }
        self.fill_top_and_bottom::<V, N>(tiles);
    }

    /// The tile to the left is the next lane down, and the one to the right the next lane up.
    #[inline(always)]
    fn fill_sides<V: Vector<N>, const N: usize>(&self, row: &[Slot<N>]) {
        let end = row.len() - MARGIN;
        for i in 0..REACH {
            let last = self.last_columns[i];
            let came_round = row[last.slot][last.lane].read() & self.wraps;
            let rim = V::load(&row[end - REACH + i]);
            rim.lanes_up(came_round).store(&row[MARGIN - REACH + i]);
            V::load(&row[MARGIN + i]).lanes_down().store(&row[end + i]);
        }
        for (i, past) in self.past_columns.iter().enumerate() {
            let came_round = row[MARGIN + i][0].read() & self.wraps;
            if let Some(cell) = row[past.slot].get(past.lane) {
                cell.write(came_round);
            }
            // A tile's first columns are also the right margin of the tile before it.
            if past.slot < MARGIN + REACH {
                row[end + past.slot - MARGIN][past.lane - 1].write(came_round);
            }
        }
    }

    /// The tile above is the next bit down, and the one below the next bit up.
    #[inline(always)]
    fn fill_top_and_bottom<V: Vector<N>, const N: usize>(&self, tiles: &Tiles<N>) {
        let (top, first) = (tiles.row(0), tiles.row(1));
        let (rim, bottom) = (tiles.row(tiles.rows), tiles.row(tiles.rows + 1));
        let (last, past) = (tiles.row(self.last_row), tiles.row(self.last_row + 1));
        let comes_round = V::splat(self.wraps & 1);
        let others = V::splat(!(1 << self.last_bit));
        for (top, (rim, last)) in top.iter().zip(rim.iter().zip(last)) {
            let came_round = (V::load(last) >> self.last_bit) & comes_round;
            ((V::load(rim) << 1) | came_round).store(top);
        }
        // The row past the grid's last is often the bottom border itself.
        let apart = self.last_row < tiles.rows;
        for (first, (bottom, past)) in first.iter().zip(bottom.iter().zip(past)) {
            let first = V::load(first);
            let mut cells = first >> 1;
            if apart {
                cells.store(bottom);
                cells = V::load(past);
            }
            ((cells & others) | ((first & comes_round) << self.last_bit)).store(past);
        }
    }
}
