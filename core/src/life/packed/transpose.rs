//! Between a grid stored by rows and its tiles.
//!
//! The grid's words hold columns of one row; a lane of a tile's vector holds 64 rows of one
//! column. So they are dealt into blocks of 64 vectors, and each lane of a block is transposed.

use super::tiles::{BLOCK, Tiles};
use crate::grid::{self, Word, low_bits, window};
use crate::life::vector::{Slot, Vector};

const WORD: usize = Word::BITS as usize;

#[inline(always)]
pub(super) fn pack<V: Vector<N>, const N: usize>(cells: &[Word], tiles: &Tiles<N>) {
    let stride = grid::stride(tiles.shape.width);
    for row in 0..tiles.rows {
        let blocks = tiles.blocks(row);
        for bit in 0..BLOCK {
            let start = (bit * tiles.rows + row) * stride;
            let from = cells.get(start..start + stride).unwrap_or(&[]);
            for (index, block) in blocks.iter().enumerate() {
                for (lane, words) in block[bit].iter().enumerate() {
                    let x = lane * tiles.columns + index * BLOCK;
                    for (part, word) in words.iter().enumerate() {
                        word.set(window(from, (x + part * WORD) as u32));
                    }
                }
            }
        }
        for block in blocks {
            transpose::<V, N>(block);
        }
    }
}

#[inline(always)]
pub(super) fn unpack<V: Vector<N>, const N: usize>(tiles: &Tiles<N>, cells: &mut [Word]) {
    let stride = grid::stride(tiles.shape.width);
    for row in 0..tiles.rows {
        let blocks = tiles.blocks(row);
        for block in blocks {
            transpose::<V, N>(block);
        }
        let grid_rows = cells.chunks_exact_mut(stride).skip(row).step_by(tiles.rows);
        for (bit, to) in grid_rows.enumerate() {
            // From left to right, so that each word's junk is overwritten by the next.
            for lane in 0..N {
                for (index, block) in blocks.iter().enumerate() {
                    let x = lane * tiles.columns + index * BLOCK;
                    for (part, word) in block[bit][lane].iter().enumerate() {
                        write_from(to, x + part * WORD, word.get());
                    }
                }
            }
            to[stride - 1] &= low_bits(tiles.shape.width - ((stride - 1) * WORD) as u32);
        }
    }
}

/// Writes a word's worth of cells from column `x` on. It keeps the cells before them.
#[inline(always)]
fn write_from(row: &mut [Word], x: usize, cells: Word) {
    let offset = (x % WORD) as u32;
    match row.get_mut(x / WORD..).unwrap_or(&mut []) {
        [] => {}
        [word, ..] if offset == 0 => *word = cells,
        [word, rest @ ..] => {
            *word = (*word & low_bits(offset)) | (cells << offset);
            if let Some(next) = rest.first_mut() {
                *next = cells >> (Word::BITS - offset);
            }
        }
    }
}

/// Mirrors each lane's 64×64 bits in the diagonal: swaps the top-right and bottom-left quarters of
/// the whole, then of each quarter, and so on down to single bits.
#[inline(always)]
fn transpose<V: Vector<N>, const N: usize>(block: &[Slot<N>; BLOCK]) {
    swap_quarters::<V, N, 32>(block);
    swap_quarters::<V, N, 16>(block);
    swap_quarters::<V, N, 8>(block);
    swap_quarters::<V, N, 4>(block);
    swap_quarters::<V, N, 2>(block);
    swap_quarters::<V, N, 1>(block);
}

#[inline(always)]
fn swap_quarters<V: Vector<N>, const N: usize, const SIDE: usize>(block: &[Slot<N>; BLOCK]) {
    // Runs of SIDE ones and SIDE zeros in turn: 0x5555…, 0x3333…, 0x0F0F… and so on.
    let left = V::splat(u64::MAX / ((1 << SIDE) + 1));
    for pair in 0..BLOCK / 2 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let (upper, lower) = (&block[upper], &block[upper + SIDE]);
        let (top, bottom) = (V::load(upper), V::load(lower));
        let differ = ((top >> SIDE as u32) ^ bottom) & left;
        (top ^ (differ << SIDE as u32)).store(upper);
        (bottom ^ differ).store(lower);
    }
}
