//! A field as tiles of 32×32 cells, each of which can be run alone for a few ticks.
//!
//! A tile is copied with 16 cells of its surroundings on every side. That makes a block, whose
//! middle comes out right for as long as nothing can cross the margin.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use super::Field;
use crate::grid::{self, Word};
use crate::life::blocks::{self, Block, Blocks, MARGIN, SIDE, Tile};
use crate::life::circuit::Circuit;
use crate::life::hexagon::Hexagon;
use crate::life::shape::Shape;

/// The blocks that go to the kernel together.
const BATCH: usize = 16;
const SAMPLES: u64 = 64;

/// A tile's place in reading order.
pub(super) type Index = u32;

pub(super) struct Tiles {
    pub circuit: Circuit,
    pub columns: Axis,
    pub rows: Axis,
    hexagon: Option<Hexagon>,
    /// The words in a row of the field.
    stride: usize,
    blocks: Vec<Block>,
    masks: Vec<Block>,
}

impl Tiles {
    pub(super) fn new(field: &Field, circuit: Circuit) -> Self {
        let Shape {
            width,
            height,
            wraps,
        } = field.shape();
        let axis = |cells| Axis {
            cells: cells as i32,
            wraps,
        };
        Self {
            circuit,
            columns: axis(width),
            rows: axis(height),
            hexagon: field.hexagon(),
            stride: grid::stride(width),
            blocks: vec![[0; 2 * SIDE]; BATCH],
            masks: Vec::new(),
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.columns.tiles() as u64 * self.rows.tiles() as u64
    }

    /// The column and the row of a tile's first cell.
    pub(super) fn corner(&self, tile: Index) -> (i32, i32) {
        let across = self.columns.tiles() as Index;
        (
            (tile % across) as i32 * SIDE as i32,
            (tile / across) as i32 * SIDE as i32,
        )
    }

    /// Gives `found` each tile that has live cells, and a bit for each of its columns that does.
    pub(super) fn find_life(&self, cells: &[Word], mut found: impl FnMut(Index, u32)) {
        let (mut merged, across) = (vec![0; self.stride], self.columns.tiles());
        for (row, strip) in cells.chunks(SIDE * self.stride).enumerate() {
            merged.fill(0);
            for words in strip.chunks(self.stride) {
                iter::zip(&mut merged, words).for_each(|(all, word)| *all |= word);
            }
            for column in 0..across {
                let (word, shift) = place(column * SIDE);
                match (merged[word] >> shift) as u32 {
                    0 => {}
                    columns => found((row * across + column) as Index, columns),
                }
            }
        }
    }

    /// Runs tiles from all over the field for `ticks`. Gives their number, and how many change.
    pub(super) fn sample(&mut self, cells: &[Word], ticks: u64) -> (u64, u64) {
        // Steps of a prime over any count of tiles meet none of them twice.
        let scattered = |step| (step * 2_654_435_761 % self.count()) as Index;
        let tiles: Vec<_> = (0..SAMPLES.min(self.count())).map(scattered).collect();
        let mut changes = Vec::new();
        self.run(cells, &tiles, ticks, &mut changes);
        (tiles.len() as u64, changes.len() as u64)
    }

    /// Adds to `changes` each of `tiles` that differs after `ticks`, with the cells that do.
    pub(super) fn run(
        &mut self,
        cells: &[Word],
        tiles: &[Index],
        ticks: u64,
        changes: &mut Vec<(Index, Tile)>,
    ) {
        let mut results = [Tile([0; SIDE]); BATCH];
        for batch in tiles.chunks(BATCH) {
            self.masks.clear();
            for (place, &tile) in batch.iter().enumerate() {
                self.gather(cells, tile, place);
            }
            if batch.iter().any(|&tile| self.meets_dead_edge(tile)) {
                batch
                    .iter()
                    .for_each(|&tile| self.masks.push(self.mask(tile)));
            }
            let blocks = Blocks::Whole {
                cells: &self.blocks,
                masks: &self.masks,
            };
            let results = &mut results[..batch.len()];
            blocks::advance(&self.circuit, blocks, ticks as usize, results);

            for ((&tile, before), after) in batch.iter().zip(&self.blocks).zip(results) {
                // The last tiles may overhang the field.
                let (left, top) = self.corner(tile);
                let columns = grid::low_bits((self.columns.cells - left) as u32) as u32;
                let mut flips = Tile([0; SIDE]);
                for y in 0..SIDE.min((self.rows.cells - top) as usize) {
                    flips.0[y] = ((before[MARGIN + y] >> MARGIN) as u32 ^ after.0[y]) & columns;
                }
                if flips.columns() != 0 {
                    changes.push((tile, flips));
                }
            }
        }
    }

    pub(super) fn flip(&self, cells: &mut [Word], tile: Index, flips: &Tile) {
        let (left, top) = self.corner(tile);
        let (word, shift) = place(left as usize);
        let rows = cells[top as usize * self.stride..].chunks_exact_mut(self.stride);
        for (row, &flips) in rows.zip(&flips.0) {
            row[word] ^= (flips as Word) << shift;
        }
    }

    /// The columns and the rows of a tile's block.
    fn block(&self, tile: Index) -> (Range<i32>, Range<i32>) {
        let around = |start| start - MARGIN as i32..start + (SIDE + MARGIN) as i32;
        let (left, top) = self.corner(tile);
        (around(left), around(top))
    }

    /// Copies a tile's block to a place in the batch.
    fn gather(&mut self, cells: &[Word], tile: Index, place_in_batch: usize) {
        let (columns, rows) = self.block(tile);
        let block = &mut self.blocks[place_in_batch];
        if self.columns.has(&columns) && self.rows.has(&rows) {
            let rows = cells[rows.start as usize * self.stride..].chunks_exact(self.stride);
            for (to, row) in block.iter_mut().zip(rows) {
                let part = |x| (grid::window(row, columns.start as u32 + x) as u64) << x;
                *to = (0..u64::BITS).step_by(Word::BITS as usize).map(part).sum();
            }
            return;
        }
        block.fill(0);
        for across in self.columns.pieces(columns) {
            let (word, shift) = place(across.start);
            let wanted = u64::MAX >> (u64::BITS as usize - across.length);
            for down in self.rows.pieces(rows.clone()) {
                let mut index = down.start * self.stride + word;
                for row in &mut block[down.offset..][..down.length] {
                    *row |= ((cells[index] >> shift) as u64 & wanted) << across.offset;
                    index += self.stride;
                }
            }
        }
    }

    /// The columns of a row that are inside a field with dead edges.
    fn span(&self, y: i32) -> Range<i32> {
        let span = match self.hexagon {
            Some(hexagon) => hexagon.span(y as u32),
            None if (0..self.rows.cells).contains(&y) => 0..self.columns.cells as u32,
            None => 0..0,
        };
        span.start as i32..span.end as i32
    }

    fn meets_dead_edge(&self, tile: Index) -> bool {
        let (columns, rows) = self.block(tile);
        let is_cut = |span: Range<i32>| span.start > columns.start || span.end < columns.end;
        // A field is convex, so a block is inside it if its corners are.
        !self.rows.wraps && (is_cut(self.span(rows.start)) || is_cut(self.span(rows.end - 1)))
    }

    /// The cells of a tile's block that are inside a field with dead edges.
    fn mask(&self, tile: Index) -> Block {
        let (columns, rows) = self.block(tile);
        let before = |x: i32| ((1_u128 << (x - columns.start).clamp(0, 64)) - 1) as u64;
        let mut mask = [0; 2 * SIDE];
        for (row, span) in mask.iter_mut().zip(rows.map(|y| self.span(y))) {
            *row = before(span.end) & !before(span.start);
        }
        mask
    }
}

/// The word of a row that has column `x`, and the column's bit in it.
fn place(x: usize) -> (usize, usize) {
    (x / Word::BITS as usize, x % Word::BITS as usize)
}

/// The columns of a field, or its rows.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    cells: i32,
    wraps: bool,
}

/// The part of a range that lies in one tile.
pub(super) struct Piece {
    /// Where it starts in the field, and in the range.
    pub start: usize,
    offset: usize,
    length: usize,
}

impl Axis {
    pub(super) fn tiles(self) -> usize {
        (self.cells as usize).div_ceil(SIDE)
    }

    fn has(self, range: &Range<i32>) -> bool {
        range.start >= 0 && range.end <= self.cells
    }

    /// Cuts up a range that may run past the edges: round a torus, even many times, or else into
    /// nothing.
    pub(super) fn pieces(self, range: Range<i32>) -> impl Iterator<Item = Piece> {
        let (mut at, end) = match self.wraps {
            true => (range.start, range.end),
            false => (range.start.max(0), range.end.min(self.cells)),
        };
        let mut start = at.rem_euclid(self.cells);
        iter::from_fn(move || {
            let length = (SIDE as i32 - start % SIDE as i32)
                .min(self.cells - start)
                .min(end - at);
            let piece = (length > 0).then_some(Piece {
                start: start as usize,
                offset: (at - range.start) as usize,
                length: length as usize,
            })?;
            at += length;
            start = if start + length < self.cells {
                start + length
            } else {
                0
            };
            Some(piece)
        })
    }
}
