//! One tick of a list of cells.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::cell::{self, Cell};
use crate::life::AnyRule;
use crate::life::blocks::{self, Block, Blocks, MARGIN, SIDE, Tile};
use crate::life::circuit::Circuit;

pub(crate) struct Stepper {
    circuit: Circuit,
    /// Where the block around each tile is, by the tile's corner.
    places: HashMap<Cell, usize>,
    blocks: Vec<Block>,
    tiles: Vec<Tile>,
}

impl Stepper {
    pub(crate) fn new(rule: AnyRule) -> Self {
        Self {
            circuit: Circuit::new(rule),
            places: HashMap::new(),
            blocks: Vec::new(),
            tiles: Vec::new(),
        }
    }

    /// What cells become. Both lists are in order.
    pub(crate) fn step(&mut self, cells: &[Cell]) -> Vec<Cell> {
        const SIZE: i64 = SIDE as i64;
        // With this at a tile's corner, a small pattern needs only that tile.
        let origin = cell::widened(cell::bounds(cells), (2, 1)).upright();
        let origin = Cell::new(origin.left, origin.top);
        self.places.clear();
        self.blocks.clear();
        let mut latest = None;
        for &cell in cells {
            let (x, y) = ((cell - origin).x(), (cell - origin).y());
            for row in (y - 1) / SIZE..(y + 1) / SIZE + 1 {
                for column in (x - 2) / SIZE..(x + 2) / SIZE + 1 {
                    let corner = Cell::new(column, row).times(SIZE);
                    let known = latest.filter(|&(at, _)| at == corner);
                    let (_, place) = *latest.insert(known.unwrap_or_else(|| self.block(corner)));
                    let [x, y] = [x - corner.x(), y - corner.y()].map(|at| at + MARGIN as i64);
                    self.blocks[place][y as usize] |= 1 << x;
                }
            }
        }

        self.tiles.resize(self.blocks.len(), Tile([0; SIDE]));
        let (cells, masks) = (&self.blocks[..], &[][..]);
        let blocks = Blocks::Whole { cells, masks };
        blocks::advance(&self.circuit, blocks, 1, &mut self.tiles);
        let mut next = Vec::new();
        for (&corner, &place) in &self.places {
            for (y, &row) in (0..).zip(&self.tiles[place].0) {
                push_row(&mut next, origin + corner + Cell::new(0, y), row);
            }
        }
        cell::sorted(next)
    }

    fn block(&mut self, corner: Cell) -> (Cell, usize) {
        let place = self.places.entry(corner).or_insert_with(|| {
            self.blocks.push([0; 2 * SIDE]);
            self.blocks.len() - 1
        });
        (corner, *place)
    }
}

/// Adds the cells of a row whose lowest bit is `first`.
#[inline]
pub(crate) fn push_row(cells: &mut Vec<Cell>, first: Cell, mut row: u32) {
    while row != 0 {
        cells.push(first + Cell::new(row.trailing_zeros().into(), 0));
        row &= row - 1;
    }
}
